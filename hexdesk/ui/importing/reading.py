"""The import dialog's work, which runs on a background thread."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.characters import load_character
from hexdesk.files.importers.assemble import Imported, Target, assemble
from hexdesk.files.importers.draft import Draft, Options
from hexdesk.files.importers.limits import read_file
from hexdesk.files.importers.source import IsCampaign, NoMap, read_source
from hexdesk.files.progress import Progress, stage
from hexdesk.files.tables import read_tables

_READING = 0.9  # its share of the work
Other = Literal["campaign", "character", "tables"]


class Read(NamedTuple):
    draft: Draft
    result: Imported


class Reader:
    """Keeps the last draft, so that a change of terrain does not read the file again."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._last: tuple[Options, Draft] | None = None

    def read(
        self, options: Options, choices: Mapping[str, str], into: Target | None, progress: Progress
    ) -> Read | Other:
        progress(0)
        if not self._last or self._last[0] != options:
            try:
                self._last = options, read_source(self.file, options, stage(progress, 0, _READING))
            except IsCampaign:
                return "campaign"
            except NoMap:
                if other := self._other():
                    return other
                raise
        progress(_READING)
        draft = self._last[1]
        return Read(draft, assemble(draft, options, choices, into if draft.is_key else None))

    def _other(self) -> Other | None:
        with suppress(BadInput):
            load_character(self.file)
            return "character"
        with suppress(BadInput):
            read_tables(read_file(self.file), self.file.name)
            return "tables"
        return None
