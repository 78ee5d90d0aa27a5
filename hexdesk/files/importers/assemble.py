"""From a draft, and the GM's choice of terrains, to a campaign."""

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

OWN = ""  # the choice that makes a new terrain of a source's
Target = tuple[Campaign, Map]


class Match(NamedTuple):
    ground: Ground
    hexes: int
    terrain: Terrain
    new: bool


class Imported(NamedTuple):
    campaign: Campaign
    world: Map
    matches: list[Match]  # the commonest first
    report: Report


def assemble(
    draft: Draft, options: Options, choices: Mapping[str, str], into: Target | None = None
) -> Imported:
    """`choices` gives a terrain's id, or OWN, for a ground's name. A key can go `into` an existing map."""
    if into and not draft.is_key:
        raise BadInput(f"only a hex key can be merged into a campaign, and this is a {draft.format} map.")
    campaign, old = into or (Campaign(name=draft.name, maps=(draft.shell,)), draft.shell)
    report = Report({cause: list(cases) for cause, cases in draft.report.items()})
    world, matches = _painted(draft, campaign, old, choices)
    new = {match.terrain.id: match.terrain for match in matches if match.new}
    if new:
        campaign = replace(campaign, terrains=(*campaign.terrains, *new.values()))
    if not into:
        world = _furnished(draft, world, campaign.terrain_table)
    world = with_entries(world, draft.entries, options.visibility, report)
    campaign = campaign.with_map(old, world)
    validate(campaign)
    return Imported(campaign, world, matches, report)


def summary(world: Map) -> str:
    nouns = {"site": world.sites, "road": world.paths, "river": world.rivers, "crossing": world.crossings}
    others = {"cliff": world.cliffs, "label": world.labels, "region": world.regions, "hex note": world.hexes}
    counts = [counted(len(each), noun) for noun, each in (*nouns.items(), *others.items()) if each]
    return ", ".join([f"{world.frame.columns}×{world.frame.rows} {world.orientation}-topped hexes", *counts])


def _painted(
    draft: Draft, campaign: Campaign, world: Map, choices: Mapping[str, str]
) -> tuple[Map, list[Match]]:
    source, frame = draft.frame, world.frame
    shared = frame.clip(
        source.left, source.top, source.left + source.columns - 1, source.top + source.rows - 1
    )
    if not len(shared):
        return world, []
    cells = draft.cells[source.slices(shared)]
    counts = np.bincount(cells[cells != NO_GROUND], minlength=len(draft.grounds))
    bytes_of = np.full(len(draft.grounds) + 1, -1, np.int16)  # the last is NO_GROUND's
    table, matches = dict(campaign.terrain_table), []
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        ground = draft.grounds[code]
        terrain = _chosen(ground, choices.get(ground.name), table)
        if terrain.id not in world.terrain_ids and len(world.legend) == MOST_TERRAINS:
            raise BadInput(
                f"it has {np.count_nonzero(counts):,} kinds of terrain, and a map can hold {MOST_TERRAINS}, "
                "the stock ones included."
            )
        world, bytes_of[code] = world.with_legend_for(terrain.id)
        table[terrain.id] = terrain
        matches.append(Match(ground, int(counts[code]), terrain, terrain.id not in campaign.terrain_table))
    array, fresh = world.terrain.array.copy(), bytes_of[cells]
    np.copyto(array[frame.slices(shared)], fresh, "unsafe", where=fresh >= 0)
    layer = Layer.of(array)
    return world if layer == world.terrain else replace(world, terrain=layer), matches


def _chosen(ground: Ground, choice: str | None, table: Mapping[str, Terrain]) -> Terrain:
    if choice == OWN:
        return terrains.own(ground, table)
    return table[choice] if choice and choice in table else terrains.guess(ground, table)


def _furnished(draft: Draft, world: Map, table: Mapping[str, Terrain]) -> Map:
    world = replace(
        world,
        paths=tuple(draft.paths),
        rivers=_downstream(draft.rivers, world, table),
        cliffs=tuple(draft.cliffs),
        sites=tuple(draft.sites),
        labels=tuple(draft.labels),
        regions=tuple(draft.regions),
        look=Look(numbering=draft.numbering),
    )
    return with_crossings(world, world.paths)


def _downstream(rivers: list[River], world: Map, table: Mapping[str, Terrain]) -> tuple[River, ...]:
    """People draw rivers either way. The mouth is the end at the sea, or else at a greater river."""
    layout = world.layout
    runs = [own_nodes(layout, river) for river in rivers]
    inner = {node for run in runs for node in run[1:-1]}

    def pull(run: tuple[tuple[int, int], ...], end: int) -> int:
        node = run[end]
        hexes = [layout.hex_of(node)] if layout.is_centre(node) else layout.hexes_at(node)
        wet = any(at in world.frame and table[world.terrain_at(at)].water == "sea" for at in hexes)
        return 2 if wet else node in inner

    return tuple(
        replace(river, points=river.points[::-1]) if pull(run, 0) > pull(run, -1) else river
        for river, run in zip(rivers, runs, strict=True)
    )
