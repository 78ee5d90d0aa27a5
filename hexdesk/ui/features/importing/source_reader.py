"""Reads a file for the import dialog. This runs on a background thread."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from hexdesk.files.importers.build_campaign import (
    ImportResult,
    MergeTarget,
    build_campaign,
    with_import_added,
)
from hexdesk.files.importers.common.map_draft import ImportOptions, Kind, MapDraft
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.detect_format import detect_format
from hexdesk.files.importers.levels import build_maps, read_drafts
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.model.campaign import Campaign

_READING_SHARE = 0.9  # of the progress bar; building the campaign has the rest


class ReadResult(NamedTuple):
    """A file's draft, and the campaign built from it."""

    draft: MapDraft
    result: ImportResult
    joined: Campaign | None = None  # the open campaign with the import added


class SourceReader:
    """A reader of one file. It caches the last draft, so that a change of terrain does not read it again."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._last: tuple[ImportOptions, list[MapDraft]] | None = None

    def read(
        self,
        options: ImportOptions,
        choices: Mapping[str, str],
        merge_target: MergeTarget | None,
        like: Campaign,
        adding: bool,
        progress: Progress,
    ) -> ReadResult | Kind:
        """The import's result, or the file's kind if it is no map or key.

        `like` is the campaign whose rules and terrains the maps are to have, and which they join if `adding`.
        """
        progress(0)
        if not self._last or self._last[0] != options:
            source = SourceFile(self.file, options.encoding)
            format = detect_format(source, options.kind)
            if not format.read:
                return format.kind
            self._last = options, read_drafts(source, options, sub_progress(progress, 0, _READING_SHARE))
        progress(_READING_SHARE)
        drafts = self._last[1]
        if merge_target and drafts[0].is_key:
            return ReadResult(drafts[0], build_campaign(drafts[0], options, choices, merge_target))
        result = build_maps(drafts, options, choices, like)
        return ReadResult(drafts[0], result, with_import_added(like, result) if adding else None)
