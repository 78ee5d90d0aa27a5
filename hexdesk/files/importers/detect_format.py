"""Decides what a file is from the evidence for each format, and reads a map or a hex key."""

import re
from contextlib import suppress

from hexdesk.errors import BadInput
from hexdesk.files.importers.common import markdown
from hexdesk.files.importers.common.evidence import Evidence
from hexdesk.files.importers.common.map_draft import ImportOptions, Kind, MapDraft
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.common.text_decoding import code_page_notice
from hexdesk.files.importers.formats import FORMATS, KIND_NAMES, Format
from hexdesk.files.importers.unread_formats import unread_format
from hexdesk.files.progress import Progress, ignore_progress
from hexdesk.wording import join_words

OTHER_PARTS = "Other parts of the file, which can be imported in their turn"
_LARGEST_SEARCHED_TWICE = 1_000_000  # bytes; a larger file is not searched for a second kind


class Unsure(BadInput):
    """The file could be read as any of `kinds`, but nothing in it shows that it is one."""

    def __init__(self, kinds: list[Kind]) -> None:
        names = join_words([KIND_NAMES[kind] for kind in kinds], "or")
        super().__init__(f"it could be {names}, but neither its headings nor its shape show that.")
        self.kinds = kinds


def detect_format(source: SourceFile, kind: Kind | None = None) -> Format:
    """The file's format. `kind` is what the GM says that it is, which settles all but certain evidence."""
    if message := unread_format(source):
        raise BadInput(message)
    possible: dict[Kind, Format] = {}
    for format in FORMATS:
        evidence = format.evidence(source)
        kinds = ("notes", "map", "key") if format.kind == "notes" else (format.kind,)
        if evidence >= Evidence.STRONG and kind in (None, *kinds):
            return format
        if evidence == Evidence.CERTAIN and kind:
            raise BadInput(f"it is {KIND_NAMES[format.kind]}, not {KIND_NAMES[kind]}.")
        if evidence:
            possible.setdefault(format.kind, format)
    if kind in possible:
        return possible[kind]
    if kind in ("key", "tables") and source.is_typed:  # their readers say what is missing
        return next(format for format in FORMATS if format.kind == kind)
    if kind:
        raise BadInput(f"it is not {KIND_NAMES[kind]} in any format that Hexdesk reads.")
    if possible:
        raise Unsure(list(possible))
    if source.is_typed:
        raise BadInput(
            "it has no hex numbers (0304 or 03.04), as a map or a key would, "
            "and no rolls (1-3) or list, as a random table would."
        )
    titles = join_words([format.title for format in FORMATS])
    raise BadInput(f"it is nothing that Hexdesk reads. Those are: {titles}.")


def check_holds_tables(source: SourceFile) -> None:
    """For a file that the GM expects tables of. Refuses it as `detect_format` would, or says what it is."""
    with suppress(Unsure):
        format = detect_format(source)
        if format.kind != "tables" and "tables" not in _other_kinds(source, format):
            raise BadInput(f"it is {KIND_NAMES[format.kind]}, which File > Import reads.")


def _other_kinds(source: SourceFile, format: Format) -> list[Kind]:
    """What else a note or a workbook holds: one may have a map, its key and its random tables."""
    kinds: dict[Kind, None] = {}  # an ordered set
    can_hold_more = source.suffix in markdown.SUFFIXES or (source.is_workbook and len(source.sheets) > 1)
    if can_hold_more and format.kind != "notes" and len(source.data) <= _LARGEST_SEARCHED_TWICE:
        for other in FORMATS:
            with suppress(BadInput):  # what is wrong with it as that kind does not matter here
                if other.kind != format.kind and other.evidence(source) == Evidence.STRONG:
                    kinds[other.kind] = None
    return list(kinds)


def read_source(source: SourceFile, options: ImportOptions, progress: Progress = ignore_progress) -> MapDraft:
    """Reads a map or a hex key in any supported format. Errors do not name the file."""
    format = detect_format(source, options.kind)
    if not format.read:
        raise BadInput(f"it is {KIND_NAMES[format.kind]}, and has no hex numbers.")
    draft = format.read(source, options, progress)
    draft.name = draft.name or " ".join(re.split(r"[\s_]+", source.path.stem)).strip()
    if source.code_page:
        draft.report.add(code_page_notice(source.code_page))
        draft.code_page, draft.accented_word = source.code_page, source.accented_word
    if len(draft.parts) > 1 and not draft.resampling:
        for index, name in enumerate(draft.parts):
            if index != options.part:
                draft.report.add(OTHER_PARTS, name)
    draft.kinds = [format.kind, *_other_kinds(source, format)]
    for kind in draft.kinds[1:]:
        draft.report.add(f"The file also holds {KIND_NAMES[kind]}, which can be imported separately")
    if options.part >= max(1, len(draft.parts)):
        raise BadInput(f"it has no part {options.part + 1}.")
    return draft
