"""What `hexdesk import` gives the importer of each kind of file, and what it gets back."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportOptions, ImportReport
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.model.campaign import Campaign

T = TypeVar("T")
Outcome = tuple[Campaign, dict[str, Any], list[str]]  # the campaign, and its report as JSON and as text
_CASES_SHOWN = 8


class Request(NamedTuple):
    source: SourceFile
    options: ImportOptions
    file: Path  # where the campaign will be saved
    existing: Campaign | None  # with --merge or --add
    add: bool
    terrains: tuple[str, ...]  # each --terrain
    columns: tuple[str, ...]  # each --column


def parse_pairs(
    option: str, given: Iterable[str], names: Iterable[str], values: Mapping[str, T]
) -> dict[str, T]:
    """Parses an option's NAME=VALUE arguments, ignoring case, against the allowed names and values."""
    known = {name.casefold(): name for name in names}
    found = {}
    for pair in given:
        name, _, value = (part.strip().casefold() for part in pair.rpartition("="))
        if name not in known:
            raise BadInput(
                f"{option} {pair}: before the = goes one of: {', '.join(known.values()) or 'nothing'}."
            )
        if value not in values:
            raise BadInput(f"{option} {pair}: after the = goes one of: {', '.join(values)}.")
        found[known[name]] = values[value]
    return found


def report_lines(report: ImportReport) -> list[str]:
    lines = ["", "Not carried over, or changed:"] if report else []
    for cause, cases in report.items():
        lines += [f"- {cause}", *(f"    {case}" for case in cases[:_CASES_SHOWN])]
        if len(cases) > _CASES_SHOWN:
            lines.append(f"    and {len(cases) - _CASES_SHOWN} more, which --json lists")
    return lines
