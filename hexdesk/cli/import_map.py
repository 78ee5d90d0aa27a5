"""`hexdesk import`: converts another tool's map, a hex key or random tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from msgspec import structs

from hexdesk.cli.campaigns import open_campaign, save_campaign, under_rules
from hexdesk.cli.options import file_argument, force_option, json_option, one_of, rules_option
from hexdesk.cli.printing import aligned, print_json
from hexdesk.cli.version import version_option
from hexdesk.editing.maps.adding import with_maps_of
from hexdesk.errors import BadInput
from hexdesk.files.importers.build_campaign import NEW_TERRAIN, ImportResult, build_campaign, summary
from hexdesk.files.importers.common.limits import read_file
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft, Role
from hexdesk.files.importers.common.text_decoding import CODE_PAGES
from hexdesk.files.importers.detect_format import IsCampaign, NoMap
from hexdesk.files.importers.levels import build_maps, read_drafts
from hexdesk.files.size_limits import naming_file
from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.borrowed_maps import with_maps_from_file
from hexdesk.files.storage.save import fingerprint
from hexdesk.grid import Orientation, Shifted
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.numbers import count_text

T = TypeVar("T")
Outcome = tuple[Campaign, dict[str, Any], list[str]]  # the campaign, and its report as JSON and as text
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}
_CASES_SHOWN = 8


@click.command("import")
@click.argument("source", type=click.Path(path_type=Path))
@file_argument
@click.option("--merge", is_flag=True, help="Add a hex key, or random tables, to the campaign in FILE.")
@click.option("--add", is_flag=True, help="Add the map, or another campaign’s maps, to the campaign in FILE.")
@force_option
@rules_option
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
@click.option("--all-levels", is_flag=True, help="Every level of a Worldographer file, as nested maps.")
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
    """Convert another tool's map, or a hex key, and report what could not be carried over."""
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
        try:
            outcome = _import_map(source, existing, add, options, terrains, columns)
        except IsCampaign:
            if not (existing and add):
                raise
            outcome = _add_campaign(source, existing, file)
        except NoMap as error:
            outcome = _import_tables(source, existing, options.encoding, error)
    campaign, report, lines = outcome
    save_campaign(under_rules(campaign, rules), file, old_fingerprint)
    if as_json:
        print_json(report)
    else:
        click.echo("\n".join([*lines, "", f"Saved as {file}."]))


def _import_map(
    source: Path,
    existing: Campaign | None,
    add: bool,
    options: ImportOptions,
    terrains: Iterable[str],
    columns: Iterable[str],
) -> Outcome:
    drafts = read_drafts(source, options)
    if roles := _parse_pairs("--column", columns, drafts[0].roles, _ROLES):
        drafts = read_drafts(source, replace(options, roles=roles))
    ids = {id: id for id in (existing.terrain_table if existing else STOCK_TERRAINS)} | {"own": NEW_TERRAIN}
    names = [terrain.name for draft in drafts for terrain in draft.source_terrains]
    choices = _parse_pairs("--terrain", terrains, names, ids)
    if existing and not add:
        result = build_campaign(drafts[0], options, choices, (existing, existing.maps[0]))
    else:
        result = build_maps(drafts, options, choices, existing)
    campaign, report, lines = (
        result.campaign,
        _json_report(drafts[0], result),
        _text_report(drafts[0], result),
    )
    if existing and add:
        campaign = with_maps_of(existing, campaign)
    if add or len(drafts) > 1:
        added = campaign.maps[-len(drafts) :]
        report["maps"] = [hex_map.id for hex_map in added]
        lines += ["", _added_text(added)]
    return campaign, report, lines


def _add_campaign(source: Path, existing: Campaign, file: Path) -> Outcome:
    campaign = with_maps_from_file(existing, assets_folder(file), source)
    added = campaign.maps[len(existing.maps) :]
    return campaign, {"format": "Hexdesk", "maps": [hex_map.id for hex_map in added]}, [_added_text(added)]


def _added_text(maps: Sequence[Map]) -> str:
    names = "; ".join(f"{hex_map.display_name} ({hex_map.id})" for hex_map in maps)
    return f"Added {count_text(len(maps), 'map')}: {names}."


def _import_tables(source: Path, existing: Campaign | None, encoding: str, no_map: NoMap) -> Outcome:
    from hexdesk.files.importers.tables import read_tables

    existing_tables = existing.tables if existing else ()
    try:
        tables, warnings = read_tables(read_file(source), source.name, existing_tables, encoding)
    except BadInput:
        raise no_map from None
    if not existing:
        raise BadInput(f"{no_map} If it holds random tables, add them to a campaign with --merge.")
    names = [table.name for table in tables]
    lines = [f"Added {count_text(len(names), 'random table')}: {', '.join(names)}.", *warnings]
    report = {"format": "Random tables", "tables": names, "report": {warning: [] for warning in warnings}}
    return structs.replace(existing, tables=(*existing.tables, *tables)), report, lines


def _parse_pairs(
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


def _json_report(draft: MapDraft, result: ImportResult) -> dict[str, Any]:
    hex_map = result.hex_map
    return {
        "format": draft.format,
        "columns": hex_map.hex_rect.columns,
        "rows": hex_map.hex_rect.rows,
        "orientation": hex_map.orientation,
        "shifted": hex_map.shifted,
        **{kind: len(getattr(hex_map, kind)) for kind in ("sites", "paths", "rivers", "labels", "regions")},
        "parts": draft.parts,
        "code_page": draft.code_page or None,
        "roles": draft.roles,
        "terrains": [
            {"source": match.source.name, "hexes": match.hexes, "terrain": match.terrain.id, "new": match.new}
            for match in result.matches
        ],
        "report": result.report,
    }


def _text_report(draft: MapDraft, result: ImportResult) -> list[str]:
    lines = [f"{draft.format}: {summary(result.hex_map)}."]
    if draft.code_page:
        lines.append("If its accents look wrong, name its code page with --encoding.")
    if draft.roles:
        lines += ["", *aligned([("Column", "Read as"), *draft.roles.items()])]
    if result.matches:
        rows = []
        for match in result.matches:
            becomes = f"{match.terrain.id} (new)" if match.new else match.terrain.id
            rows.append((match.source.name, str(match.hexes), becomes))
        lines += ["", *aligned([("Source terrain", "Hexes", "Becomes"), *rows])]
    if result.report:
        lines += ["", "Not carried over, or changed:"]
    for cause, cases in result.report.items():
        lines += [f"- {cause}", *(f"    {case}" for case in cases[:_CASES_SHOWN])]
        if len(cases) > _CASES_SHOWN:
            lines.append(f"    and {len(cases) - _CASES_SHOWN} more, which --json lists")
    return lines
