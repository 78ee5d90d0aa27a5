"""`hexdesk import`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from msgspec import structs

from hexdesk.cli.campaigns import open_campaign, save_campaign
from hexdesk.cli.options import file_argument, force_option, json_option, one_of
from hexdesk.cli.printing import aligned, print_json
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput
from hexdesk.files.bounded import blaming
from hexdesk.files.importers.assemble import OWN, Imported, assemble, summary
from hexdesk.files.importers.draft import Draft, Options, Role
from hexdesk.files.importers.limits import read_file
from hexdesk.files.importers.source import NoMap, read_source
from hexdesk.files.importers.text import CODE_PAGES
from hexdesk.files.writer import fingerprint
from hexdesk.grid import Orientation, Shifted
from hexdesk.model.campaign import Campaign
from hexdesk.model.terrain import STOCK
from hexdesk.numbers import counted

T = TypeVar("T")
Outcome = tuple[Campaign, dict[str, Any], list[str]]  # with its report as JSON and as text
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}
_CASES_SHOWN = 8


@click.command("import")
@click.argument("source", type=click.Path(path_type=Path))
@file_argument
@click.option("--merge", is_flag=True, help="Add a hex key, or random tables, to the campaign in FILE.")
@force_option
@click.option(
    "--terrain", "terrains", multiple=True, metavar="NAME=TERRAIN", help="A terrain’s id, or “own”."
)
@click.option(
    "--column", "columns", multiple=True, metavar="HEADING=ROLE", help=f"One of {', '.join(_ROLES)}."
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
    "--part", type=click.IntRange(1), default=1, metavar="N", help="Which of a file’s maps or sheets."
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
    force: bool,
    terrains: tuple[str, ...],
    columns: tuple[str, ...],
    part: int,
    encoding: str | None,
    as_json: bool,
    **key_options: Any,
) -> None:
    """Convert another tool's map, or a hex key, and report what could not be carried over."""
    seen = fingerprint(file)
    if seen and source.exists() and source.samefile(file):
        raise BadInput(f"{file} is the source itself. Give the campaign another name.")
    if file.exists() and not (merge or force):
        raise BadInput(
            f"{file} exists already. Give another name, --merge to add to it, or --force to replace it."
        )
    old = open_campaign(file) if merge else None
    options = Options(part - 1, encoding=encoding or "", **key_options)
    with blaming(source):
        try:
            outcome = _map(source, old, options, terrains, columns)
        except NoMap as error:
            outcome = _tables(source, old, options.encoding, error)
    campaign, facts, lines = outcome
    save_campaign(campaign, file, seen)
    if as_json:
        print_json(facts)
    else:
        click.echo("\n".join([*lines, "", f"Saved as {file}."]))


def _map(
    source: Path, old: Campaign | None, options: Options, terrains: Iterable[str], columns: Iterable[str]
) -> Outcome:
    draft = read_source(source, options)
    if roles := _pairs("--column", columns, draft.roles, _ROLES):
        draft = read_source(source, replace(options, roles=roles))
    ids = {id: id for id in (old.terrain_table if old else STOCK)} | {"own": OWN}
    choices = _pairs("--terrain", terrains, [ground.name for ground in draft.grounds], ids)
    done = assemble(draft, options, choices, (old, old.maps[0]) if old else None)
    return done.campaign, _facts(draft, done), _lines(draft, done)


def _tables(source: Path, old: Campaign | None, encoding: str, no_map: NoMap) -> Outcome:
    from hexdesk.files.tables import read_tables

    try:
        tables, warnings = read_tables(read_file(source), source.name, old.tables if old else (), encoding)
    except BadInput:
        raise no_map from None
    if not old:
        raise BadInput(f"{no_map} If it holds random tables, add them to a campaign with --merge.")
    names = [table.name for table in tables]
    lines = [f"Added {counted(len(names), 'random table')}: {', '.join(names)}.", *warnings]
    facts = {"format": "Random tables", "tables": names, "report": {warning: [] for warning in warnings}}
    return structs.replace(old, tables=(*old.tables, *tables)), facts, lines


def _pairs(option: str, given: Iterable[str], names: Iterable[str], values: Mapping[str, T]) -> dict[str, T]:
    known, found = {name.casefold(): name for name in names}, {}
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


def _facts(draft: Draft, done: Imported) -> dict[str, Any]:
    world = done.world
    return {
        "format": draft.format,
        "columns": world.frame.columns,
        "rows": world.frame.rows,
        "orientation": world.orientation,
        "shifted": world.shifted,
        **{kind: len(getattr(world, kind)) for kind in ("sites", "paths", "rivers", "labels", "regions")},
        "parts": draft.parts,
        "code_page": draft.code_page or None,
        "roles": draft.roles,
        "terrains": [
            {"source": match.ground.name, "hexes": match.hexes, "terrain": match.terrain.id, "new": match.new}
            for match in done.matches
        ],
        "report": done.report,
    }


def _lines(draft: Draft, done: Imported) -> list[str]:
    lines = [f"{draft.format}: {summary(done.world)}."]
    if draft.code_page:
        lines.append("If its accents look wrong, name its code page with --encoding.")
    if draft.roles:
        lines += ["", *aligned([("Column", "Read as"), *draft.roles.items()])]
    if done.matches:
        rows = [(m.ground.name, str(m.hexes), m.terrain.id + " (new)" * m.new) for m in done.matches]
        lines += ["", *aligned([("Source terrain", "Hexes", "Becomes"), *rows])]
    if done.report:
        lines += ["", "Not carried over, or changed:"]
    for cause, cases in done.report.items():
        lines += [f"- {cause}", *(f"    {case}" for case in cases[:_CASES_SHOWN])]
        if len(cases) > _CASES_SHOWN:
            lines.append(f"    and {len(cases) - _CASES_SHOWN} more, which --json lists")
    return lines
