"""Worlds with everything on them, made quickly from a seed, and with no regard for geography."""

import random
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from scipy import ndimage

from hexdesk.grid import Hex, HexRect, Orientation, Shifted
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign, DiceState
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import SITE_KINDS, Cliff, Crossing, CustomFeature, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.model.party import FogState, JournalLine
from hexdesk.model.route import Route, Waypoint
from hexdesk.rules.registry import rulebook_data, rulebook_of
from tests import builders

_BIOMES = [
    ["sea"] * 6,
    ["desert", "plains", "grassland", "farmland", "jungle", "swamp"],
    ["badlands", "grassland", "light-forest", "forest", "dense-forest", "lake"],
    ["tundra", "hills", "hills", "forested-hills", "forested-hills", "forest"],
    ["mountains"] * 5 + ["snow"],
]
_SYLLABLES = ["ash", "bel", "cor", "dun", "el", "fen", "gar", "holm", "ith", "mar", "oak", "stan", "wick"]


def terrain(columns, rows, seed, orientation: Orientation = "flat", shifted: Shifted = "even") -> Map:
    hex_map, rng = Map.new(columns, rows, orientation, shifted), np.random.default_rng(seed)

    def bands(shares):
        field = sum(
            ndimage.zoom(rng.normal(size=(rows // size + 2, columns // size + 2)), size, order=1)[
                :rows, :columns
            ]
            * size**0.8
            for size in (2, 5, 12, 40)
        )
        return np.digitize(field, np.quantile(field, shares))

    table = np.array([[hex_map.terrain_ids.index(id) for id in row] for row in _BIOMES])
    heights, damp = bands([0.25, 0.55, 0.78, 0.92]), bands([0.12, 0.3, 0.55, 0.75, 0.92])
    return replace(hex_map, terrain=ByteGrid.from_array(table[heights, damp]))


def name(rng: random.Random) -> str:
    return "".join(rng.choices(_SYLLABLES, k=rng.randint(2, 3))).capitalize()


def anywhere(hex_rect: HexRect, rng: random.Random) -> Hex:
    return hex_rect.hex(rng.randrange(hex_rect.rows), rng.randrange(hex_rect.columns))


def wander(hex_rect: HexRect, rng: random.Random, steps: int) -> list[Hex]:
    """At least two hexes, none twice."""
    while True:
        hexes, heading = [anywhere(hex_rect, rng)], rng.randrange(6)
        while len(hexes) <= steps:
            onward = hex_rect.layout.neighbour(hexes[-1], heading + rng.choice((0, 0, 1)))
            if onward not in hex_rect:
                break
            hexes.append(onward)
        if len(hexes) > 1:
            return hexes


def river(hex_rect: HexRect, rng: random.Random, steps: int) -> River:
    layout, hexes = hex_rect.layout, wander(hex_rect, rng, steps)
    nodes = [layout.hex_node(at) for at in hexes]
    if rng.random() < 0.6:
        nodes = layout.corner_line(layout.corner(hexes[0], 0), layout.corner(hexes[len(hexes) // 2], 0))
    points = tuple(map(layout.grid_point, nodes))
    if not all(point.hex in hex_rect for point in points):
        return river(hex_rect, rng, steps)
    return River(
        points=points,
        name=f"River {name(rng)}" if rng.random() < 0.5 else "",
        size=rng.choice(("river", "stream")),
        rapid=rng.random() < 0.15,
        bank=rng.choice(("left", "right")),
    )


def path(hex_rect: HexRect, rng: random.Random, steps: int) -> Path:
    called = f"{name(rng)} Way" if rng.random() < 0.2 else ""
    return Path(kind=rng.choice(("road", "trail")), name=called, hexes=tuple(wander(hex_rect, rng, steps)))


def site(hex_rect: HexRect, rng: random.Random) -> Site:
    return Site(at=anywhere(hex_rect, rng), name=name(rng), kind=rng.choice(SITE_KINDS))


def escarpment(hex_rect: HexRect, rng: random.Random) -> list[Cliff]:
    layout, hexes = hex_rect.layout, wander(hex_rect, rng, 4)
    corners = layout.corner_line(layout.corner(hexes[0], 0), layout.corner(hexes[-1], 0))
    banks = (layout.banks(a, b) for a, b in pairwise(corners))
    return [Cliff(high=high, low=low) for high, low in banks if high in hex_rect and low in hex_rect]


def region(hex_rect: HexRect, rng: random.Random, radius: int) -> Region:
    hexes = {
        at for middle in wander(hex_rect, rng, radius * 2)[::2] for at in hex_rect.layout.disc(middle, radius)
    }
    colour = rng.choice(("#9c4a6e", "#3f6aa0", "#b0662a"))
    return Region(name=name(rng), colour=colour, hexes=tuple(sorted(at for at in hexes if at in hex_rect)))


def label(hex_rect: HexRect, rng: random.Random) -> Label:
    kind, size = rng.choice(("land", "water", "realm", "note")), rng.choice((30, 60, 120))
    return Label(
        at=anywhere(hex_rect, rng), text=name(rng), kind=kind, size=size, angle=rng.choice((0, 0, -20))
    )


def furnished(hex_map: Map, seed: int, sites: int = 5000, segments: int = 20_000) -> Map:
    rng, hex_rect = random.Random(seed), hex_map.hex_rect
    rivers, paths = [], []
    while sum(len(each.points) - 1 for each in rivers) < segments / 2:
        rivers.append(river(hex_rect, rng, rng.randint(8, 50)))
    while sum(len(each.hexes) - 1 for each in paths) < segments / 2:
        paths.append(path(hex_rect, rng, rng.randint(8, 50)))
    cliffs = {
        frozenset((c.high, c.low)): c for _ in range(1 + sites // 25) for c in escarpment(hex_rect, rng)
    }
    kinds = ("bridge", "ford", "ferry")
    crossings = {frozenset(p.hexes[:2]): Crossing(kind=rng.choice(kinds), between=p.hexes[:2]) for p in paths}
    details = (HexDetail(notes="Old bones."), HexDetail(feature=CustomFeature(name="Quicksand", cost=2)))
    return replace(
        hex_map,
        rivers=tuple(rivers),
        paths=tuple(paths),
        cliffs=tuple(cliffs.values()),
        crossings=tuple(crossings.values()),
        sites=tuple(site(hex_rect, rng) for _ in range(sites)),
        hexes={anywhere(hex_rect, rng): rng.choice(details) for _ in range(1 + sites // 10)},
        regions=tuple(region(hex_rect, rng, 2 + hex_rect.columns // 80) for _ in range(1 + sites // 200)),
        labels=tuple(label(hex_rect, rng) for _ in range(1 + sites // 25)),
    )


def called(size: int) -> str:
    return f"{size}×{_rows(size)}"


def _rows(size: int) -> int:
    return 20 if size == 30 else size


def country(size: int, seed: int, dry: bool = False) -> Map:
    """A site for every 200 hexes. A `dry` one has no sea or lakes, so a search has all of it to cover."""
    hex_map, sites = terrain(size, _rows(size), seed), max(10, size * size // 200)
    if dry:
        legend = {code: "plains" if id in ("sea", "lake") else id for code, id in hex_map.legend.items()}
        hex_map = replace(hex_map, legend=legend)
    return furnished(hex_map, seed, sites, sites * 4)


def four_members(hex_map: Map, system: str = "pf2e") -> Campaign:
    members = [builders.member(name, hp=45, pf2e={"level": 4}) for name in ("Ana", "Bo", "Cy", "Di")]
    if data := rulebook_data(None, system):  # a number that is left empty would not be rolled
        sheet = {each.id: 3 for each in data.sheet if each.default is None and not each.yes_no}
        members = [member | {system: sheet} for member in members]
    return replace(builders.campaign("g", members=members, system=system), maps=(hex_map,))


def campaign(size: int, seed: int, system: str = "pf2e", dry: bool = False) -> Campaign:
    """Its party is in the middle, has seen a winding band of the map, and has kept a long journal."""
    hex_map, rng = country(size, seed, dry), random.Random(seed)
    game, layout = four_members(hex_map, system), hex_map.layout
    at = middle = hex_map.hex_rect.hex(hex_map.hex_rect.rows // 2, size // 2)
    seen, heading = set(), 0
    for _ in range(3 * size):
        heading += rng.choice((0, 0, 0, 1, -1))
        at = layout.neighbour(at, heading)
        seen.update(near for near in layout.disc(at, 2) if near in hex_map.hex_rect)
    journal = tuple(
        JournalLine(day=1 + n // 25, text=f"Entered hex {n} for 2 MP.", gm="Rolled 12.")
        for n in range(10 * size)
    )
    rolls = dict.fromkeys(rulebook_of(game).roll_kinds, "app")
    members = tuple(replace(member, rolls=rolls, hp=900) for member in game.parties[0].members)
    party = replace(game.parties[0], at=middle, day=journal[-1].day, journal=journal, members=members)
    return set_fog(replace(game, dice=DiceState(seed=seed), parties=(party,)), party, seen, FogState.SEEN)


def between(start: Hex, end: Hex) -> Route:
    return Route(waypoints=(Waypoint(at=start), Waypoint(at=end)), allow=("swim", "climb"))
