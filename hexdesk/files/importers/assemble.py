"""Builds a campaign from a map draft and the GM's choice of terrains."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.crossings import with_crossings
from hexdesk.editing.lines import own_nodes
from hexdesk.errors import BadInput
from hexdesk.files.importers import terrains
from hexdesk.files.importers.draft import NO_GROUND, Draft, Ground, Options, Report
from hexdesk.files.importers.entries import with_entries
from hexdesk.files.validate import validate
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Look
from hexdesk.model.features import River
from hexdesk.model.layer import Layer
from hexdesk.model.map import MOST_TERRAINS, Map
from hexdesk.model.terrain import Terrain
from hexdesk.numbers import counted

OWN = ""  # the choice that makes a new custom terrain from the source's
Target = tuple[Campaign, Map]  # the campaign and map that a hex key is merged into


class Match(NamedTuple):
    """A source's terrain, how many hexes have it, and the Hexdesk terrain that it became."""

    ground: Ground
    hexes: int
    terrain: Terrain
    new: bool


class Imported(NamedTuple):
    """The result of an import: the campaign, the imported map in it, and what to tell the GM."""

    campaign: Campaign
    world: Map
    matches: list[Match]  # the commonest first
    report: Report


def assemble(
    draft: Draft, options: Options, choices: Mapping[str, str], into: Target | None = None
) -> Imported:
    """Builds the campaign. Only a hex key can be merged `into` an existing map.

    `choices` maps a source terrain's name to a terrain's id, or to the choice that makes a new terrain.
    """
    if into and not draft.is_key:
        raise BadInput(f"only a hex key can be merged into a campaign, and this is a {draft.format} map.")
    campaign, old = into or (Campaign(name=draft.name, maps=(draft.shell,)), draft.shell)
    report = Report({cause: list(cases) for cause, cases in draft.report.items()})
    world, matches = _with_terrain(draft, campaign, old, choices)
    new = {match.terrain.id: match.terrain for match in matches if match.new}
    if new:
        campaign = replace(campaign, terrains=(*campaign.terrains, *new.values()))
    if not into:
        world = _with_features(draft, world, campaign.terrain_table)
    world = with_entries(world, draft.entries, options.visibility, report)
    campaign = campaign.with_map(old, world)
    validate(campaign)
    return Imported(campaign, world, matches, report)


def summary(world: Map) -> str:
    """One line with the map's size and the counts of what is on it."""
    nouns = {"site": world.sites, "road": world.paths, "river": world.rivers, "crossing": world.crossings}
    others = {"cliff": world.cliffs, "label": world.labels, "region": world.regions, "hex note": world.hexes}
    counts = [counted(len(each), noun) for noun, each in (*nouns.items(), *others.items()) if each]
    return ", ".join([f"{world.frame.columns}×{world.frame.rows} {world.orientation}-topped hexes", *counts])


def _with_terrain(
    draft: Draft, campaign: Campaign, world: Map, choices: Mapping[str, str]
) -> tuple[Map, list[Match]]:
    """The map with the draft's terrain painted on it, and what each source terrain became."""
    source, frame = draft.frame, world.frame
    overlap = frame.clip(
        source.left, source.top, source.left + source.columns - 1, source.top + source.rows - 1
    )
    if not len(overlap):
        return world, []
    cells = draft.cells[source.slices(overlap)]
    counts = np.bincount(cells[cells != NO_GROUND], minlength=len(draft.grounds))
    legend_bytes = np.full(len(draft.grounds) + 1, -1, np.int16)  # the last is NO_GROUND's
    table, matches = dict(campaign.terrain_table), []
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        source_terrain = draft.grounds[code]
        terrain = _choose_terrain(source_terrain, choices.get(source_terrain.name), table)
        if terrain.id not in world.terrain_ids and len(world.legend) == MOST_TERRAINS:
            raise BadInput(
                f"it has {np.count_nonzero(counts):,} kinds of terrain, and a map can hold {MOST_TERRAINS}, "
                "the stock ones included."
            )
        world, legend_bytes[code] = world.with_legend_for(terrain.id)
        table[terrain.id] = terrain
        matches.append(
            Match(source_terrain, int(counts[code]), terrain, terrain.id not in campaign.terrain_table)
        )
    array, imported = world.terrain.array.copy(), legend_bytes[cells]
    np.copyto(array[frame.slices(overlap)], imported, "unsafe", where=imported >= 0)
    layer = Layer.of(array)
    if layer != world.terrain:
        world = replace(world, terrain=layer)
    return world, matches


def _choose_terrain(source_terrain: Ground, choice: str | None, table: Mapping[str, Terrain]) -> Terrain:
    if choice == OWN:
        return terrains.own(source_terrain, table)
    return table[choice] if choice and choice in table else terrains.guess(source_terrain, table)


def _with_features(draft: Draft, world: Map, table: Mapping[str, Terrain]) -> Map:
    """The map with the draft's lines, sites, labels and regions, and crossings where roads meet rivers."""
    world = replace(
        world,
        paths=tuple(draft.paths),
        rivers=_orient_downstream(draft.rivers, world, table),
        cliffs=tuple(draft.cliffs),
        sites=tuple(draft.sites),
        labels=tuple(draft.labels),
        regions=tuple(draft.regions),
        look=Look(numbering=draft.numbering),
    )
    return with_crossings(world, world.paths)


def _orient_downstream(rivers: list[River], world: Map, table: Mapping[str, Terrain]) -> tuple[River, ...]:
    """Orders each river from source to mouth, since people draw them either way.

    The mouth is the end at the sea, or else the end that joins another river.
    """
    layout = world.layout
    runs = [own_nodes(layout, river) for river in rivers]
    inner = {node for run in runs for node in run[1:-1]}

    def mouth_score(run: tuple[tuple[int, int], ...], end: int) -> int:
        node = run[end]
        hexes = [layout.hex_of(node)] if layout.is_centre(node) else layout.hexes_at(node)
        at_sea = any(at in world.frame and table[world.terrain_at(at)].water == "sea" for at in hexes)
        return 2 if at_sea else int(node in inner)

    return tuple(
        replace(river, points=river.points[::-1]) if mouth_score(run, 0) > mouth_score(run, -1) else river
        for river, run in zip(rivers, runs, strict=True)
    )
