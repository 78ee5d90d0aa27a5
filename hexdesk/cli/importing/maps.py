"""`hexdesk import` of a map, a hex key or another campaign's maps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from hexdesk.cli.importing.request import Outcome, Request, parse_pairs, report_lines
from hexdesk.cli.printing import aligned
from hexdesk.errors import BadInput
from hexdesk.files.importers.build_campaign import (
    NEW_TERRAIN,
    ImportResult,
    build_campaign,
    entries_summary,
    summary,
    with_import_added,
)
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft, Role
from hexdesk.files.importers.levels import build_maps, read_drafts
from hexdesk.files.storage.assets import add_asset, assets_folder
from hexdesk.files.storage.borrowed_maps import with_maps_from_file
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.numbers import count_text

_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}


def import_map(request: Request) -> Outcome:
    source, options, existing, add = request.source, request.options, request.existing, request.add
    drafts = read_drafts(source, options)
    _check_resampling_options(options, drafts[0])
    if roles := parse_pairs("--column", request.columns, drafts[0].roles, _ROLES):
        drafts = read_drafts(source, replace(options, roles=roles))
    ids = {id: id for id in (existing.terrain_table if existing else STOCK_TERRAINS)} | {"own": NEW_TERRAIN}
    names = [terrain.name for draft in drafts for terrain in draft.source_terrains]
    choices = parse_pairs("--terrain", request.terrains, names, ids)
    if existing and not add:
        result = build_campaign(drafts[0], options, choices, (existing, existing.maps[0]))
    else:
        result = build_maps(drafts, options, choices, existing)
    campaign = with_import_added(existing, result) if existing and add else result.campaign
    for picture in result.pictures:
        add_asset(assets_folder(request.file), picture)
    report, lines = _json_report(drafts[0], result), _text_report(drafts[0], result)
    if add or (not existing and len(campaign.maps) > 1):
        added = campaign.maps[-len(result.campaign.maps) :]
        report["maps"] = [hex_map.id for hex_map in added]
        lines += ["", _added_text(added)]
    return campaign, report, lines


def add_campaign(request: Request) -> Outcome:
    if not (existing := request.existing) or not request.add:
        raise BadInput("it is a Hexdesk campaign already, and needs no importing.")
    campaign = with_maps_from_file(existing, assets_folder(request.file), request.source.path)
    added = campaign.maps[len(existing.maps) :]
    return campaign, {"format": "Hexdesk", "maps": [hex_map.id for hex_map in added]}, [_added_text(added)]


def _check_resampling_options(options: ImportOptions, draft: MapDraft) -> None:
    given = (options.hex_miles, options.hills_from, options.mountains_from)
    if not draft.resampling and given != (None, ImportOptions.hills_from, ImportOptions.mountains_from):
        raise BadInput(
            "--hex-miles, --hills-from and --mountains-from are for Azgaar’s worlds. "
            "This file has hexes of its own."
        )


def _added_text(maps: Sequence[Map]) -> str:
    names = "; ".join(f"{hex_map.display_name} ({hex_map.id})" for hex_map in maps)
    return f"Added {count_text(len(maps), 'map')}: {names}."


def _json_report(draft: MapDraft, result: ImportResult) -> dict[str, Any]:
    hex_map = result.hex_map
    return {
        "format": draft.format,
        "columns": hex_map.hex_rect.columns,
        "rows": hex_map.hex_rect.rows,
        "orientation": hex_map.orientation,
        "shifted": hex_map.shifted,
        **{kind: len(getattr(hex_map, kind)) for kind in ("sites", "paths", "rivers", "labels", "regions")},
        "entries": len(result.campaign.entries),
        "pictures": len(result.pictures),
        "parts": draft.parts,
        "hex_miles": float(draft.resampling.miles) if draft.resampling else None,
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
    if "notes" in draft.kinds and (entries := entries_summary(result)):
        lines.append(f"The campaign has {entries}.")
    if draft.resampling:
        parts = ", ".join(f"{number} {name}" for number, name in enumerate(draft.parts, 1))
        lines.append(
            f"A hex is {count_text(draft.resampling.miles, 'mile')} across; --hex-miles changes that."
        )
        lines.append(f"For --part: {parts}.")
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
    return [*lines, *report_lines(result.report)]
