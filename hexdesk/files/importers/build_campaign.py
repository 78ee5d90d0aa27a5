"""Builds a campaign from a map draft and the GM's choice of terrains."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.crossings import with_crossings
from hexdesk.editing.lines import record_nodes
from hexdesk.editing.maps.adding import with_maps_of
from hexdesk.errors import BadInput
from hexdesk.files.campaign.validate import validate
from hexdesk.files.importers.common import terrain_matching
from hexdesk.files.importers.common.map_draft import (
    NO_TERRAIN,
    ImportOptions,
    ImportReport,
    MapDraft,
    SourceTerrain,
)
from hexdesk.files.importers.keys.merge_entries import with_entries
from hexdesk.files.importers.notes.draft import NotesDraft
from hexdesk.files.importers.notes.merge import with_entries_merged, with_notes
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import NEW_MAP_STYLE, MapLook
from hexdesk.model.features import River
from hexdesk.model.map import MAX_TERRAINS, Map
from hexdesk.model.terrain import Terrain
from hexdesk.numbers import count_text

NEW_TERRAIN = ""  # the choice that makes a new custom terrain from the source's
MergeTarget = tuple[Campaign, Map]  # the campaign and map that a hex key is merged into


class TerrainMatch(NamedTuple):
    """A source's terrain, how many hexes have it, and the Hexdesk terrain that it became."""

    source: SourceTerrain
    hexes: int
    terrain: Terrain
    new: bool


class ImportResult(NamedTuple):
    """The result of an import: the campaign, the imported map in it, and what to tell the GM."""

    campaign: Campaign
    hex_map: Map
    matches: list[TerrainMatch]  # the commonest first
    report: ImportReport
    pictures: tuple[Path, ...] = ()  # to be added to the campaign's assets


def build_campaign(
    draft: MapDraft,
    options: ImportOptions,
    choices: Mapping[str, str],
    into: MergeTarget | None = None,
    like: Campaign | None = None,
) -> ImportResult:
    """Builds the campaign. Only a hex key can be merged `into` an existing map.

    `choices` maps a source terrain's name to a terrain's id, or to the choice that makes a new terrain.
    A new campaign has the rules and the terrains of `like`, so that its map can then be added to that one.
    """
    if into and not draft.is_key:
        raise BadInput(f"only a hex key can be merged into a campaign, and this is a {draft.format} map.")
    blank = Campaign(name=draft.name, maps=(draft.blank_map,))
    if like:
        blank = replace(blank.with_rules_of(like), terrains=like.terrains)
    exported = draft.exported if isinstance(draft, NotesDraft) else None
    campaign, old = into or ((exported, exported.maps[0]) if exported else (blank, draft.blank_map))
    report = draft.report.copy()
    hex_map, matches = _with_terrain(draft, campaign, old, choices)
    new = {match.terrain.id: match.terrain for match in matches if match.new}
    if new:
        campaign = replace(campaign, terrains=(*campaign.terrains, *new.values()))
    if not into and not exported:
        hex_map = _with_features(draft, hex_map, campaign.terrain_table)
    elif into and (exported or draft.paths or draft.rivers):
        report.add("The folder’s own map, with its roads and rivers. Import it as a new map to get those")
    if into and exported:
        _report_tables(exported, report)
    hex_map = with_entries(hex_map, draft.entries, options.visibility, report)
    campaign = campaign.with_map(old, hex_map)
    pictures: tuple[Path, ...] = ()
    if isinstance(draft, NotesDraft):
        index = campaign.index_of_map(hex_map)
        campaign = with_notes(campaign, hex_map, draft, report)
        hex_map, pictures = campaign.maps[index], tuple(draft.pictures.values())
    validate(campaign)
    return ImportResult(campaign, hex_map, matches, report, pictures)


def with_import_added(campaign: Campaign, result: ImportResult) -> Campaign:
    """Appends the maps of an import that made a campaign of its own, and merges its entries."""
    imported, joined = result.campaign, with_maps_of(campaign, result.campaign)
    added = joined.maps[len(campaign.maps) :]
    map_ids = {old.id: new.id for old, new in zip(imported.maps, added, strict=True)} | {"": added[0].id}
    _report_tables(imported, result.report)
    return with_entries_merged(joined, imported.entries, map_ids, result.report)


def _report_tables(imported: Campaign, report: ImportReport) -> None:
    if imported.calendar or imported.events or imported.tables or imported.weather_tables:
        report.add("The calendar, events and tables, which come only into a new campaign")


def entries_summary(result: ImportResult) -> str:
    """Such as "3 people, 1 quest, 2 pictures". Empty if the campaign has none of them."""
    kinds = Counter(entry.kind for entry in result.campaign.entries)
    counts = [
        f"{count:,} people" if kind == "person" and count > 1 else count_text(count, kind)
        for kind, count in kinds.items()
    ]
    if result.pictures:
        counts.append(count_text(len(result.pictures), "picture"))
    return ", ".join(counts)


def summary(hex_map: Map) -> str:
    """One line with the map's size and the counts of what is on it."""
    nouns = {
        "site": hex_map.sites,
        "road": hex_map.paths,
        "river": hex_map.rivers,
        "crossing": hex_map.crossings,
        "cliff": hex_map.cliffs,
        "label": hex_map.labels,
        "region": hex_map.regions,
        "hex note": hex_map.hexes,
    }
    counts = [count_text(len(each), noun) for noun, each in nouns.items() if each]
    return ", ".join(
        [f"{hex_map.hex_rect.columns}×{hex_map.hex_rect.rows} {hex_map.orientation}-topped hexes", *counts]
    )


def _with_terrain(
    draft: MapDraft, campaign: Campaign, hex_map: Map, choices: Mapping[str, str]
) -> tuple[Map, list[TerrainMatch]]:
    """The map with the draft's terrain painted on it, and what each source terrain became."""
    source, hex_rect = draft.hex_rect, hex_map.hex_rect
    overlap = hex_rect.clip(
        source.left, source.top, source.left + source.columns - 1, source.top + source.rows - 1
    )
    if not len(overlap):
        return hex_map, []
    cells = draft.cells[source.slices(overlap)]
    counts = np.bincount(cells[cells != NO_TERRAIN], minlength=len(draft.source_terrains))
    legend_bytes = np.full(len(draft.source_terrains) + 1, -1, np.int16)  # the last is NO_TERRAIN's
    table, matches = dict(campaign.terrain_table), []
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        source_terrain = draft.source_terrains[code]
        terrain = _choose_terrain(source_terrain, choices.get(source_terrain.name), table)
        if terrain.id not in hex_map.terrain_ids and len(hex_map.legend) == MAX_TERRAINS:
            raise BadInput(
                f"it has {np.count_nonzero(counts):,} kinds of terrain, and a map can hold {MAX_TERRAINS}, "
                "the stock ones included."
            )
        hex_map, legend_bytes[code] = hex_map.with_legend_for(terrain.id)
        table[terrain.id] = terrain
        matches.append(
            TerrainMatch(source_terrain, int(counts[code]), terrain, terrain.id not in campaign.terrain_table)
        )
    array, imported = hex_map.terrain.array.copy(), legend_bytes[cells]
    np.copyto(array[hex_rect.slices(overlap)], imported, "unsafe", where=imported >= 0)
    layer = ByteGrid.from_array(array)
    if layer != hex_map.terrain:
        hex_map = replace(hex_map, terrain=layer)
    return hex_map, matches


def _choose_terrain(
    source_terrain: SourceTerrain, choice: str | None, table: Mapping[str, Terrain]
) -> Terrain:
    if choice == NEW_TERRAIN:
        return terrain_matching.custom_terrain(source_terrain, table)
    return table[choice] if choice and choice in table else terrain_matching.best_match(source_terrain, table)


def _with_features(draft: MapDraft, hex_map: Map, table: Mapping[str, Terrain]) -> Map:
    """The map with the draft's lines, sites, labels and regions, and crossings where roads meet rivers."""
    hex_map = replace(
        hex_map,
        paths=tuple(draft.paths),
        rivers=_orient_downstream(draft.rivers, hex_map, table),
        cliffs=tuple(draft.cliffs),
        sites=tuple(draft.sites),
        labels=tuple(draft.labels),
        regions=tuple(draft.regions),
        look=MapLook(style=NEW_MAP_STYLE, numbering=draft.numbering),
    )
    return with_crossings(hex_map, hex_map.paths)


def _orient_downstream(rivers: list[River], hex_map: Map, table: Mapping[str, Terrain]) -> tuple[River, ...]:
    """Orders each river from source to mouth, since people draw them either way.

    The mouth is the end at the sea, or else the end that joins another river.
    """
    layout = hex_map.layout
    runs = [record_nodes(layout, river) for river in rivers]
    inner = {node for run in runs for node in run[1:-1]}

    def mouth_score(run: tuple[tuple[int, int], ...], end: int) -> int:
        node = run[end]
        hexes = [layout.hex_of(node)] if layout.is_centre(node) else layout.hexes_at(node)
        at_sea = any(at in hex_map.hex_rect and table[hex_map.terrain_at(at)].water == "sea" for at in hexes)
        return 2 if at_sea else int(node in inner)

    return tuple(
        replace(river, points=river.points[::-1]) if mouth_score(run, 0) > mouth_score(run, -1) else river
        for river, run in zip(rivers, runs, strict=True)
    )
