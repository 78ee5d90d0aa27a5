"""Routes and odds, beside networkx and rustworkx: python -m tests.benchmarks.routes [--seed N]"""

import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import networkx as nx
import rustworkx as rx
from msgspec.structs import replace

from hexdesk.files.writer import dumps
from hexdesk.model.campaign import Campaign
from hexdesk.model.route import Route, Waypoint
from hexdesk.travel.itinerary import itinerary
from hexdesk.travel.journey import plan
from hexdesk.travel.odds import odds
from hexdesk.travel.planner import Start, planner
from hexdesk.travel.search import solve
from hexdesk.travel.tariff import Terms
from tests import making
from tests.benchmarks import worlds

PEER_SCRIPT = Path(__file__).with_name("networkx_route.py")


def milliseconds(act, runs=7):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        act()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def dry_world(size, seed):
    """With no sea or lakes, so that every search has the whole map to cover."""
    world = worlds.terrain(size, size, seed)
    legend = {code: "plains" if id in ("sea", "lake") else id for code, id in world.legend.items()}
    return worlds.furnished(
        replace(world, legend=legend), seed, min(size, 1000) ** 2 // 200, min(size, 1000) ** 2 // 50
    )


def four_members(world, system="pf2e"):
    members = [making.member(name, hp=45, pf2e={"level": 4}) for name in ("Ana", "Bo", "Cy", "Di")]
    return replace(making.campaign("g", members=members, system=system), maps=(world,))


def between(start, end, **options):
    return Route(waypoints=(Waypoint(at=start), Waypoint(at=end)), **options)


def fresh_search(seed):
    world = dry_world(300, seed)
    game, start = Campaign(maps=(world,)), world.frame.hex(150, 150)
    finder = planner(game, world, None)
    tariff = finder.tariff(Terms())
    edges = [
        (a, b, tariff.step_weight(a, b) // 2**25) for a in world.frame for b in finder.land.neighbours(a)
    ]
    index = {at: n for n, at in enumerate(world.frame)}
    edges = [(index[a], index[b], weight) for a, b, weight in edges if weight < 1e9]
    slow, quick = nx.DiGraph(), rx.PyDiGraph()
    slow.add_weighted_edges_from(edges)
    quick.extend_from_weighted_edge_list(edges)

    def ours():
        same = replace(world)
        planner(game, same, None).field(Terms(), Start(start), 300, lambda field: True, solve)

    mine = milliseconds(ours, 15)
    print(f"A fresh search of 300×300, with building its graph: {mine:.1f} ms")
    for name, search in (
        ("networkx", lambda: nx.single_source_dijkstra_path_length(slow, index[start])),
        ("rustworkx", lambda: rx.dijkstra_shortest_path_lengths(quick, index[start], float)),
    ):
        theirs = milliseconds(search)
        print(f"  {name}, on a graph already built: {theirs:.0f} ms, {theirs / mine:.1f} times as long")


def under_the_cursor(seed):
    world, rng = dry_world(1000, seed), random.Random(seed)
    start = world.frame.hex(500, 500)
    ring = [at for at in world.layout.disc(start, 92) if world.layout.distance(start, at) == 92]
    for system in ("pf2e", "gurps"):
        finder = planner(game := four_members(world, system), world, game.parties[0])
        routes = [between(start, end, allow=("swim", "climb")) for end in rng.sample(ring, 30)]
        journeys = [(route, plan(finder, route)) for route in routes]
        way = statistics.median(milliseconds(lambda r=r, f=finder: plan(f, r)) for r, _ in journeys)
        days = statistics.median(
            milliseconds(lambda j=j, f=finder: itinerary(f, j.moves, start)) for _, j in journeys
        )
        length = statistics.median(len(journey.hexes) for _, journey in journeys)
        print(
            f"A {length:.0f}-hex route under the cursor, {system}: {way:.2f} ms; its itinerary: {days:.2f} ms"
        )


def after_an_edit(seed):
    for size in (1000, 2000):
        world = dry_world(size, seed)
        game = four_members(world)
        for name, ends in (
            ("100 hexes", ((400, 400), (450, 490))),
            ("corner to corner", ((0, 0), (size - 1, size - 1))),
        ):
            route = between(*(world.frame.hex(*cell) for cell in ends), allow=("swim", "climb"))

            def find(world=world, game=game, route=route):
                edited = world.painted([worlds.anywhere(world.frame, random.Random())], "snow")
                finder = planner(game, edited, game.parties[0])
                itinerary(finder, plan(finder, route).moves, route.waypoints[0].at)

            print(f"A route after a map edit, {size}×{size}, {name}: {milliseconds(find, 3):.0f} ms")


def forty_hex_odds(seed):
    rng = random.Random(seed)
    for mountains in (3, 8):
        row = [*rng.choices("gggfh", k=40 - mountains), *"m" * mountains]
        rng.shuffle(row)
        for system in ("pf2e", "gurps"):
            game = four_members(making.campaign("g" + "".join(row)).maps[0], system)
            finder, moves = making.planner_of(game), making.route(game, "1,1", "41,1")[0].moves
            taken = milliseconds(lambda f=finder, m=moves: odds(f, m), 3)
            print(f"The odds of 40 hexes with {mountains} mountains, four members, {system}: {taken:.0f} ms")


def whole_process(seed):
    world = replace(dry_world(500, seed), rivers=(), cliffs=(), hexes={})
    with TemporaryDirectory() as folder:
        file = Path(folder, "world.hexdesk.json")
        file.write_bytes(dumps(Campaign(maps=(world,))))
        commands = (
            [sys.executable, "-m", "hexdesk", "route", file, "1,1", "500,500", "--json"],
            [sys.executable, PEER_SCRIPT, file],
        )
        mine, theirs = (
            milliseconds(lambda c=c: subprocess.run(c, capture_output=True, check=True), 3) for c in commands
        )
    print(f"`hexdesk route` across 500×500, the whole process: {mine:.0f} ms")
    print(f"  a networkx script: {theirs:.0f} ms, {theirs / mine:.1f} times as long")


@click.command()
@click.option("--seed", default=lambda: random.randrange(10**6), type=int)
def main(seed):
    print(f"Routes and odds, seed {seed}")
    for benchmark in (fresh_search, under_the_cursor, forty_hex_odds, after_an_edit, whole_process):
        benchmark(seed)


if __name__ == "__main__":
    main()
