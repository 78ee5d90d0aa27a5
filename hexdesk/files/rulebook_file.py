"""Reads and writes a rulebook as a file of its own, to share it or to edit it by hand."""

from pathlib import Path
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.campaign.decode import Decoder
from hexdesk.files.campaign.encode import dumps_record
from hexdesk.files.campaign.load import printable
from hexdesk.files.campaign.parse_json import parse_strictly
from hexdesk.files.size_limits import check_json_size, naming_file, read_bytes
from hexdesk.files.storage.atomic import write_atomically
from hexdesk.model.rulebook_data import RulebookData


class LoadedRulebook(NamedTuple):
    """A rulebook that is known to work, and warnings such as those for unknown keys."""

    data: RulebookData
    warnings: list[str]


def load_rulebook(file: Path) -> LoadedRulebook:
    """Raises BadInput, which names the file and the faulty row."""
    decoder = Decoder()
    with naming_file(file):
        try:
            check_json_size(content := read_bytes(file))
            raw = parse_strictly(content, "rulebook")
            if not isinstance(raw, dict) or "values" not in raw:
                raise BadInput('the file is not a Hexdesk rulebook: it has no "values".')
            data = decoder.rulebook(raw, "")
        except RecursionError:
            raise BadInput("the file is nested too deeply to be a Hexdesk rulebook.") from None
        except BadInput as error:
            raise BadInput(printable(str(error))) from None
    return LoadedRulebook(data, [printable(warning) for warning in decoder.warnings])


def save_rulebook(data: RulebookData, file: Path) -> None:
    write_atomically(file, dumps_record(data))
