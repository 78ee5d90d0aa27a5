"""`hexdesk import`: finds out what a file is, and passes it to the importer for that kind."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from hexdesk.cli.campaigns import open_campaign, save_campaign, under_rules
from hexdesk.cli.importing import calendar, maps, tables
from hexdesk.cli.importing.request import Outcome, Request
from hexdesk.cli.options import file_argument, force_option, json_option, one_of, rules_option
from hexdesk.cli.printing import print_json
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportOptions, Kind
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.common.text_decoding import CODE_PAGES
from hexdesk.files.importers.detect_format import Unsure, detect_format
from hexdesk.files.size_limits import naming_file
from hexdesk.files.storage.save import fingerprint
from hexdesk.grid import Orientation, Shifted
from hexdesk.numbers import read_fraction
from hexdesk.wording import join_words


def _refuse_character(request: Request) -> Outcome:
    raise BadInput("it is a character. Add it to a party with `hexdesk import-character`.")


_IMPORTERS: dict[Kind, Callable[[Request], Outcome]] = {
    "map": maps.import_map,
    "key": maps.import_map,
    "notes": maps.import_map,
    "tables": tables.import_tables,
    "calendar": calendar.import_calendar,
    "character": _refuse_character,
    "campaign": maps.add_campaign,
}
_HEIGHT = click.IntRange(20, 101)
_NAMEABLE_KINDS = [kind for kind in _IMPORTERS if kind not in ("notes", "character", "campaign")]


@click.command("import")
@click.argument("source", type=click.Path(path_type=Path))
@file_argument
@click.option("--as", "kind", type=one_of(_NAMEABLE_KINDS), help="What SOURCE is, where that is unclear.")
@click.option(
    "--merge", is_flag=True, help="Add a hex key, notes, tables or a calendar to the campaign in FILE."
)
@click.option("--add", is_flag=True, help="Add the map, or another campaign’s maps, to the campaign in FILE.")
@force_option
@rules_option
@click.option(
    "--terrain", "terrains", multiple=True, metavar="NAME=TERRAIN", help="A terrain’s id, or “own”."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADING=ROLE",
    help="What a key’s or a table’s column holds.",
)
@click.option(
    "--orientation", type=one_of(get_args(Orientation)), default="flat", help="For a key’s new map."
)
@click.option("--shifted", type=one_of(get_args(Shifted)), default="even", help="For a key’s new map.")
@click.option(
    "--visibility",
    type=one_of(("obvious", "hidden", "secret")),
    default="secret",
    show_default=True,
    help="Of a key’s sites, where it gives none.",
)
@click.option(
    "--part", type=click.IntRange(1), default=1, metavar="N", help="Which of a file’s maps, sheets or realms."
)
@click.option("--all-levels", is_flag=True, help="Every level of a Worldographer file, as nested maps.")
@click.option(
    "--hex-miles", type=read_fraction, metavar="MILES", help="The miles across a hex, for an Azgaar world."
)
@click.option(
    "--hills-from",
    type=_HEIGHT,
    default=ImportOptions.hills_from,
    metavar="HEIGHT",
    show_default=True,
    help="Where an Azgaar world’s hills start.",
)
@click.option(
    "--mountains-from",
    type=_HEIGHT,
    default=ImportOptions.mountains_from,
    metavar="HEIGHT",
    show_default=True,
    help="Where its mountains start.",
)
@click.option(
    "--encoding",
    type=one_of(CODE_PAGES),
    metavar="NAME",
    help=f"The code page of a file that is not Unicode: {', '.join(CODE_PAGES)}.",
)
@json_option
@version_option
def command(
    source: Path,
    file: Path,
    merge: bool,
    add: bool,
    force: bool,
    rules: str | None,
    terrains: tuple[str, ...],
    columns: tuple[str, ...],
    part: int,
    encoding: str | None,
    as_json: bool,
    **key_options: Any,
) -> None:
    """Convert another tool's map, a hex key, a folder of notes, random tables or a calendar.

    Reports what was left out.
    """
    old_fingerprint = fingerprint(file)
    if old_fingerprint and source.exists() and source.samefile(file):
        raise BadInput(f"{file} is the source itself. Give the campaign another name.")
    if file.exists() and not (merge or add or force):
        raise BadInput(
            f"{file} exists already. Give another name, --merge or --add to add to it, "
            "or --force to replace it."
        )
    if add and merge:
        raise BadInput("Give --add for a new map or --merge for the first map, and not both.")
    if rules and (add or merge):
        raise BadInput("--rules is for a new campaign. With --add or --merge, FILE keeps its own.")
    existing = open_campaign(file) if merge or add else None
    options = ImportOptions(part - 1, encoding=encoding or "", **key_options)
    with naming_file(source):
        source_file = SourceFile(source, options.encoding)
        kind = _kind_of(source_file, options.kind)
        request = Request(source_file, replace(options, kind=kind), file, existing, add, terrains, columns)
        campaign, report, lines = _IMPORTERS[kind](request)
    save_campaign(under_rules(campaign, rules), file, old_fingerprint)
    if as_json:
        print_json(report)
    else:
        click.echo("\n".join([*lines, "", f"Saved as {file}."]))


def _kind_of(source: SourceFile, named: Kind | None) -> Kind:
    try:
        return detect_format(source, named).kind
    except Unsure as error:
        options = join_words([f"--as {kind}" for kind in error.kinds], "or")
        raise BadInput(f"{error} If it is, give {options}.") from None
