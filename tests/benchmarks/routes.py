"""Routes, beside networkx and rustworkx."""

import math
import random
import statistics
import sys
from functools import partial
from pathlib import Path

import networkx as nx
import rustworkx as rx
from msgspec.structs import replace

from hexdesk.files.storage.save import dumps
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import Party
from hexdesk.model.route import Waypoint
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.journey import plan_journey
from hexdesk.routing.planner import Planner, planner_for
from hexdesk.routing.step_weights import SearchOptions, SearchStart
from tests.benchmarks import worlds
from tests.benchmarks.timing import HEXDESK, beside, median, process, within

PEER_SCRIPT = Path(__file__).with_name("networkx_route.py")


def fresh_search(run):
    hex_map = worlds.country(300, run.seed, dry=True)
    game, start = Campaign(maps=(hex_map,)), hex_map.hex_rect.hex(150, 150)
    finder = planner_for(game, hex_map, None)
    tariff = finder.step_weights(SearchOptions())
    edges = [
        (a, b, tariff.weight_between(a, b)[0] // 2**25)
        for a in hex_map.hex_rect
        for b in finder.travel_map.neighbours(a)
    ]
    index = {at: n for n, at in enumerate(hex_map.hex_rect)}
    edges = [(index[a], index[b], weight) for a, b, weight in edges if weight < 1e9]
    slow, quick = nx.DiGraph(), rx.PyDiGraph()
    slow.add_weighted_edges_from(edges)
    quick.extend_from_weighted_edge_list(edges)

    def search(finder, origin):
        finder.distance_field(SearchOptions(), SearchStart(origin), math.inf, 300)

    origins = iter(hex_map.layout.disc(start, 3))
    mine = {
        "from a new hex": median(lambda: search(finder, next(origins)), 15),
        "after an edit, pricing every step anew": median(
            lambda: search(Planner(game, hex_map, Party(), "all"), start), 15
        ),
    }
    for name, times, theirs in (
        ("networkx", 15, median(lambda: nx.single_source_dijkstra_path_length(slow, index[start]), 5)),
        ("rustworkx", 3, median(lambda: rx.dijkstra_shortest_path_lengths(quick, index[start], float), 5)),
    ):
        for when, taken in mine.items():
            yield beside(f"a fresh search of 300×300, {when}", taken, name, theirs, times)


def under_the_cursor(run):
    hex_map, rng = worlds.country(max(run.size, 300), run.seed, dry=True), random.Random(run.seed)
    start = hex_map.hex_rect.hex(hex_map.hex_rect.rows // 2, hex_map.hex_rect.columns // 2)
    ring = [at for at in hex_map.layout.disc(start, 92) if hex_map.layout.distance(start, at) == 92]
    for system in ("pf2e", "gurps", "5e", "bx"):
        finder = planner_for(game := worlds.four_members(hex_map, system), hex_map, game.parties[0])
        routes = [worlds.between(start, end) for end in rng.sample(ring, 30)]
        length = statistics.median(len(plan_journey(finder, route).hexes) for route in routes)
        taken = statistics.median(median(partial(plan_journey, finder, route)) for route in routes)
        yield within(f"a {length:.0f}-hex route under the cursor, {system}", taken, 2)


def after_an_edit(run):
    size, rng = max(run.size, 300), random.Random(run.seed)
    hex_map = worlds.country(size, run.seed, dry=True)
    game, hex_rect = worlds.four_members(hex_map), hex_map.hex_rect

    def find(edit, ends, make=planner_for):
        finder = make(game, edit(), game.parties[0], "all")
        journey = plan_journey(finder, worlds.between(*ends))
        build_itinerary(finder, journey.moves, ends[0])
        return journey.hexes

    short, long = (
        (hex_rect.hex(150, 150), hex_rect.hex(200, 240)),
        (hex_rect.hex(0, 0), hex_rect.hex(size - 1, size - 1)),
    )
    hexes = find(lambda: hex_map, long)
    edits = {
        "painting": lambda: hex_map.with_terrain([worlds.anywhere(hex_rect, rng)], "blank"),
        "drawing a river": lambda: replace(
            hex_map, rivers=(*hex_map.rivers, worlds.river(hex_rect, rng, 20))
        ),
        "barring its way": lambda: hex_map.with_terrain([rng.choice(hexes[9:-9])], "blank"),
    }
    for route, ends, names in (
        ("a route of 100 hexes", short, [*edits][:2]),
        ("corner to corner", long, edits),
    ):
        for name in names:
            taken = median(partial(find, edits[name], ends), 7)
            yield within(f"{worlds.called(size)}: {route} after {name}", taken, 200)
    taken = median(partial(find, edits["painting"], long, Planner), 3)
    yield within(f"{worlds.called(size)}: corner to corner, with nothing kept from before", taken, 200)


def across_maps(run):
    rng = random.Random(run.seed)
    maps = tuple(replace(worlds.country(300, run.seed + n, dry=True), id=f"map-{n}") for n in range(3))
    hex_rect = maps[0].hex_rect
    first, last = hex_rect.hex(0, 0), hex_rect.hex(hex_rect.rows - 1, hex_rect.columns - 1)
    route = replace(
        worlds.between(first, last), waypoints=(Waypoint(at=first), Waypoint(at=last, map=maps[2].id))
    )

    def find(game, edited=None):
        if edited:
            game = game.with_map(edited, edited.with_terrain([worlds.anywhere(hex_rect, rng)], "blank"))
        planner = planner_for(game, game.maps[0], game.parties[0])
        journey = plan_journey(planner, route)
        build_itinerary(planner, journey.moves, journey.start)

    def anywhere_on(hex_map):
        return Place(map=hex_map.id, at=worlds.anywhere(hex_rect, rng))

    for count in (2, 6, 20):
        pairs = [maps[n % 2 : n % 2 + 2] for n in range(count)]
        links = tuple(MapLink(start=anywhere_on(above), end=anywhere_on(below)) for above, below in pairs)
        game = replace(worlds.four_members(maps[0]), maps=maps, links=links)
        find(game)
        taken = max(median(partial(find, game, edited), 7) for edited in maps)
        yield within(f"a route over three maps of 300×300 with {count} links, after painting", taken, 200)


def whole_process(run):
    hex_map = replace(worlds.country(500, run.seed, dry=True), rivers=(), cliffs=(), hexes={})
    file = run.folder / "world.hexdesk.json"
    file.write_bytes(dumps(Campaign(maps=(hex_map,))))
    mine = process(*HEXDESK, "route", file, "1,1", "500,500", "--json", runs=3).ms
    theirs = process(sys.executable, PEER_SCRIPT, file).ms
    yield beside("`hexdesk route` across 500×500, the whole process", mine, "a networkx script", theirs, 4)


def rows(run):
    for benchmark in (
        fresh_search,
        under_the_cursor,
        after_an_edit,
        across_maps,
        whole_process,
    ):
        yield from benchmark(run)
