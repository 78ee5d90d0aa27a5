"""Routes and odds, beside networkx and rustworkx."""

import math
import random
import statistics
import sys
from functools import partial
from pathlib import Path

import networkx as nx
import rustworkx as rx
from msgspec.structs import replace

from hexdesk.files.writer import dumps
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.travel.itinerary import itinerary
from hexdesk.travel.journey import plan
from hexdesk.travel.odds import odds
from hexdesk.travel.planner import Planner, Start, planner
from hexdesk.travel.tariff import Terms
from tests import making
from tests.benchmarks import worlds
from tests.benchmarks.timing import HEXDESK, beside, median, process, within

PEER_SCRIPT = Path(__file__).with_name("networkx_route.py")


def fresh_search(run):
    world = worlds.country(300, run.seed, dry=True)
    game, start = Campaign(maps=(world,)), world.frame.hex(150, 150)
    finder = planner(game, world, None)
    tariff = finder.tariff(Terms())
    edges = [
        (a, b, tariff.toll_between(a, b)[0] // 2**25) for a in world.frame for b in finder.land.neighbours(a)
    ]
    index = {at: n for n, at in enumerate(world.frame)}
    edges = [(index[a], index[b], weight) for a, b, weight in edges if weight < 1e9]
    slow, quick = nx.DiGraph(), rx.PyDiGraph()
    slow.add_weighted_edges_from(edges)
    quick.extend_from_weighted_edge_list(edges)

    def search(finder, origin):
        finder.field(Terms(), Start(origin), math.inf, 300)

    origins = iter(world.layout.disc(start, 3))
    mine = {
        "from a new hex": median(lambda: search(finder, next(origins)), 15),
        "after an edit, pricing every step anew": median(
            lambda: search(Planner(game, world, Party(), "all"), start), 15
        ),
    }
    for name, times, theirs in (
        ("networkx", 15, median(lambda: nx.single_source_dijkstra_path_length(slow, index[start]), 5)),
        ("rustworkx", 2, median(lambda: rx.dijkstra_shortest_path_lengths(quick, index[start], float), 5)),
    ):
        for when, taken in mine.items():
            yield beside(f"a fresh search of 300×300, {when}", taken, name, theirs, times)


def under_the_cursor(run):
    world, rng = worlds.country(max(run.size, 300), run.seed, dry=True), random.Random(run.seed)
    start = world.frame.hex(world.frame.rows // 2, world.frame.columns // 2)
    ring = [at for at in world.layout.disc(start, 92) if world.layout.distance(start, at) == 92]
    for system in ("pf2e", "gurps"):
        finder = planner(game := worlds.four_members(world, system), world, game.parties[0])
        routes = [worlds.between(start, end) for end in rng.sample(ring, 30)]
        length = statistics.median(len(plan(finder, route).hexes) for route in routes)
        taken = statistics.median(median(partial(plan, finder, route)) for route in routes)
        yield within(f"a {length:.0f}-hex route under the cursor, {system}", taken, 2)


def forty_hex_odds(run):
    rng = random.Random(run.seed)
    for system, mountains in (("pf2e", 3), ("pf2e", 8), ("gurps", 8)):
        row = [*rng.choices("gggfh", k=40 - mountains), *"m" * mountains]
        rng.shuffle(row)
        game = worlds.four_members(making.campaign("g" + "".join(row)).maps[0], system)
        finder, moves = making.planner_of(game), making.route(game, "1,1", "41,1")[0].moves
        what = f"the odds of 40 hexes with {mountains} mountains, for four members, {system}"
        yield within(what, median(partial(odds, finder, moves), 3), 500)


def after_an_edit(run):
    size, rng = max(run.size, 300), random.Random(run.seed)
    world = worlds.country(size, run.seed, dry=True)
    game, frame = worlds.four_members(world), world.frame

    def find(edit, ends, make=planner):
        finder = make(game, edit(), game.parties[0], "all")
        journey = plan(finder, worlds.between(*ends))
        itinerary(finder, journey.moves, ends[0])
        return journey.hexes

    short, long = (frame.hex(150, 150), frame.hex(200, 240)), (frame.hex(0, 0), frame.hex(size - 1, size - 1))
    hexes = find(lambda: world, long)
    edits = {
        "painting": lambda: world.painted([worlds.anywhere(frame, rng)], "blank"),
        "drawing a river": lambda: replace(world, rivers=(*world.rivers, worlds.river(frame, rng, 20))),
        "barring its way": lambda: world.painted([rng.choice(hexes[9:-9])], "blank"),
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


def whole_process(run):
    world = replace(worlds.country(500, run.seed, dry=True), rivers=(), cliffs=(), hexes={})
    file = run.folder / "world.hexdesk.json"
    file.write_bytes(dumps(Campaign(maps=(world,))))
    mine = process(*HEXDESK, "route", file, "1,1", "500,500", "--json", runs=3).ms
    theirs = process(sys.executable, PEER_SCRIPT, file).ms
    yield beside("`hexdesk route` across 500×500, the whole process", mine, "a networkx script", theirs, 4)


def rows(run):
    for benchmark in (fresh_search, under_the_cursor, forty_hex_odds, after_an_edit, whole_process):
        yield from benchmark(run)
