"""Campaigns with secrets in them, and ways of changing only the secrets."""

import random
from itertools import pairwise

from msgspec.structs import replace

from hexdesk.editing.crossings import sync_crossings, with_crossings
from hexdesk.grid import Hex, Spot
from hexdesk.model.calendar import Event
from hexdesk.model.campaign import Campaign, DiceState, Rules
from hexdesk.model.cartography import Underlay
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import Crossing, Feature, HexDetail, Path, River
from hexdesk.model.layer import Layer
from hexdesk.model.map import Map
from hexdesk.model.party import Entry, Known, Lost, Member, Move, Order, Party, Transport
from hexdesk.model.rivers import courses
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.gurps import records as gurps
from hexdesk.rules.pf2e import records as pf2e
from hexdesk.travel.knowledge import true_fog
from hexdesk.travel.live_table import scripted
from hexdesk.travel.play import carry_out
from tests.benchmarks import worlds

SECRET = "SECRET"
_STATS = {
    "pf2e": pf2e.Sheet(athletics=7, survival=5, nature=5),
    "gurps": gurps.Sheet(
        ht=11, iq=11, will=11, hiking=11, navigation=12, cartography=12, swimming=12, climbing=12
    ),
}


def new_party_at(at, *names, **fields):
    members = tuple(Member(name=name, hp=200, extra=_STATS) for name in names or ("Ana", "Bo"))
    return Party(**{"id": "us", "at": at, "members": members} | fields)


def grassland_campaign(system="pf2e", terrain="grassland", party=None, **things):
    world = replace(Map.new(12, 10, terrain=terrain), **things)
    rules = Rules(system=system)
    return Campaign(
        rules=rules, dice=DiceState(seed=1), maps=(world,), parties=(party or new_party_at(Hex(3, 3)),)
    )


def after_moves(campaign, *moves, party=0, until="end", **dice):
    """The campaign after the party makes these moves, going on past every stop."""
    campaign = campaign.with_party(replace(campaign.parties[party], plan=moves))
    for step in carry_out(campaign, campaign.parties[party], Order(until=until), scripted(dice)):
        campaign = step.campaign
    return campaign


def half_explored(seed, system="pf2e", lost=False):
    rng = random.Random(seed)
    world = worlds.terrain(14, 11, seed, rng.choice(("flat", "pointy")), rng.choice(("even", "odd")))
    world = worlds.furnished(world, seed, sites=25, segments=70)
    world = with_crossings(world, world.paths)
    frame, fog = world.frame, Layer.filled(world.terrain.shape)
    walk = worlds.wander(frame, rng, 6)
    for state, hexes in (
        (Known.RUMOURED, [worlds.anywhere(frame, rng) for _ in range(25)]),
        (Known.SEEN, [at for middle in walk for at in frame.layout.disc(middle, 1) if at in frame]),
        (Known.VISITED, walk),
        (Known.EXPLORED, walk[:2]),
    ):
        fog = fog.painted(frame.cells(hexes), state)
    journal = (Entry(day=1, text="Set out.", gm="Followed."),)
    party = new_party_at(
        walk[-1], fog=fog, journal=journal, day=2, lost=Lost(believed=walk[0]) if lost else None
    )
    return Campaign(name="Test", rules=Rules(system=system), maps=(world,), parties=(party,))


def with_other_secrets(campaign, seed):
    """A campaign that differs in all that the first party does not know, and in nothing else."""
    rng, (world,), party = random.Random(seed), campaign.maps, campaign.parties[0]
    fog = party.fog if party.lost else true_fog(campaign, party)
    states = {at: fog[world.frame.cell(at)] for at in world.frame}
    return replace(
        campaign,
        terrains=(Terrain(id="secret", name=SECRET),),
        maps=(
            _other_map(world, states, rng),
            Map(id=SECRET, legend=world.legend, terrain=world.terrain),
        ),
        parties=(_other_party(party, world, rng), new_party_at(party.at, SECRET, id=SECRET)),
        party_on_screen=party.key,
        routes=(Route(name=SECRET, waypoints=(Waypoint(at=party.at),)),),
        dice=DiceState(seed=seed),
        weather_from_day=campaign.weather_from_day | {party.day + 1: "heavy-snow"},
        events=(Event(name=SECRET, day=1, secret=True),),
        tables=(RandomTable(name=SECRET),),
        rules=replace(campaign.rules, extra=campaign.rules.extra | {"x": SECRET}),
        extra={"x": SECRET},
    )


def _other_party(party, world, rng):
    explored = bytes([Known.EXPLORED]), bytes([Known.MISCHARTED])
    party = replace(
        party,
        fog=Layer(tuple(row.replace(*rng.sample(explored, 2)) for row in party.fog.rows)),
        journal=(*(replace(entry, gm=SECRET) for entry in party.journal), Entry(day=1, gm=SECRET)),
        plan=(Move(to=worlds.anywhere(world.frame, rng)),),
        members=tuple(replace(member, extra=member.extra | {"x": SECRET}) for member in party.members),
        extra={
            "x": SECRET,
            "pf2e": replace(party.extra.get("pf2e", pf2e.State()), checked_on=rng.randrange(9)),
            "gurps": replace(party.extra.get("gurps", gurps.State()), retries=rng.randrange(9)),
        },
    )
    if not party.lost:
        return party
    at = worlds.anywhere(world.frame, rng)
    side = world.layout.neighbour(at, rng.randrange(6))
    return replace(
        party,
        at=at,
        lost=replace(party.lost, learned={at: "explored"}),
        transports=(*party.transports, Transport(name=SECRET, at=at)),
        extra=party.extra | {"gurps": replace(party.extra["gurps"], side=side, leg=None)},
    )


def _other_map(world, states, rng):
    frame, layout = world.frame, world.layout
    unseen = {at for at, state in states.items() if state < Known.SEEN}
    unknown = [at for at, state in states.items() if not state]

    def all_unseen(hexes):
        return all(at in unseen or at not in frame for at in hexes)

    def hexes_by_step(river):
        if river.through_centres:
            return [[a.hex, b.hex] for a, b in pairwise(river.points)]
        return [layout.banks(a, b) for a, b in pairwise(map(layout.node, river.points))]

    def split_where_unseen(run, steps):
        """In two at an unseen step, the halves in either order."""
        gaps = [index for index, step in enumerate(steps) if all_unseen(step)]
        halves = [run]
        if gaps:
            gap = rng.choice(gaps)
            halves = [run[: gap + 1], run[gap + 1 :]]
        return [half for half in rng.sample(halves, len(halves)) if len(half) > 1]

    def concealed(thing):
        return replace(thing, name=SECRET, visibility=rng.choice(("hidden", "secret")))

    rivers = [
        replace(r, points=half)
        for r in world.rivers
        for half in split_where_unseen(r.points, hexes_by_step(r))
    ]
    short_rivers = [worlds.river(frame, rng, 3) for _ in range(9)]
    rivers += [river for river in short_rivers if all(map(all_unseen, hexes_by_step(river)))]
    paths = [
        replace(p, hexes=half) for p in world.paths for half in split_where_unseen(p.hexes, pairwise(p.hexes))
    ]
    paths += [replace(concealed(worlds.path(frame, rng, 9)), found_by=(SECRET,)) for _ in range(3)]
    short_paths = [worlds.path(frame, rng, 2) for _ in range(9)]
    paths += [Path(hexes=path.hexes, name=SECRET) for path in short_paths if all_unseen(path.hexes)]
    sites = [
        replace(s, gm_notes=SECRET, tags=(SECRET,), extra={"x": SECRET}) for s in world.sites if states[s.at]
    ]
    sites = [replace(s, notes=SECRET, kind="lair") if s.at in unseen else s for s in sites]
    sites += [concealed(worlds.site(frame, rng)) for _ in range(30)]
    sites += [replace(worlds.site(frame, rng), at=rng.choice(unknown), name=SECRET) for _ in range(5)]
    regions = [
        replace(
            r,
            gm_notes=SECRET,
            hexes=(*rng.sample(sorted(unseen), 9), *(h for h in r.hexes if h not in unseen)),
        )
        for r in world.regions
    ]
    mystery = Feature(name=SECRET, understand_skill="Arcana")
    details = {at: HexDetail(notes=SECRET) if at in unseen else HexDetail(feature=mystery) for at in frame}
    details |= {at: replace(d, gm_notes=SECRET) for at, d in world.hexes.items() if at not in unseen}
    for terrain in ("secret", "sea", "snow"):
        world = world.painted(rng.sample(sorted(unseen), len(unseen) // 2), terrain)
    order = rng.sample(range(len(world.legend)), len(world.legend))
    recode = bytes(order.index(byte) for byte in range(len(order))).ljust(256, b"\0")
    world = replace(
        world,
        legend={f"{n:02}": world.terrain_ids[byte] for n, byte in enumerate(order)},
        terrain=Layer(tuple(row.translate(recode) for row in world.terrain.rows)),
        rivers=tuple(rivers),
        paths=tuple(paths),
        sites=tuple(sites),
        cliffs=tuple(
            replace(c, dc=rng.randrange(40)) for c in world.cliffs if not all_unseen((c.high, c.low))
        ),
        crossings=(
            *(each for each in world.crossings if not all_unseen(each.between)),
            *(concealed(each) for each in world.crossings),
        ),
        hexes=details,
        regions=(*regions, concealed(worlds.region(frame, rng, 3))),
        labels=(
            *(replace(each, text=SECRET) if each.at in unseen else each for each in world.labels),
            *(replace(worlds.label(frame, rng), text=SECRET, visibility="secret") for _ in range(9)),
        ),
        underlay=Underlay(image=SECRET),
        extra={"x": SECRET},
    )
    return with_secret_rivers(with_secret_paths(world, rng), rng)


def with_secret_rivers(world, rng):
    """Some join the open rivers. Each has obvious crossings wherever no open river could account for them."""
    rivers = [worlds.river(world.frame, rng, 12) for _ in range(4)]
    for river in world.rivers[:3]:
        layout, mouth = world.layout, rng.choice(river.points)
        if river.through_centres:
            sources = map(Spot, layout.neighbours(mouth.hex))
        else:
            sources = map(layout.spot, layout.corners_beside(layout.node(mouth)))
        rivers += [River(points=(each, mouth)) for each in sources if each.hex in world.frame][:1]
    secret = tuple(replace(river, name=SECRET, secret=True) for river in rivers)
    flooded = replace(world, rivers=(*secret, *world.rivers))
    open_hexes = {at for course in courses(world) for side in course.sides for at in side}
    crossings = (
        Crossing(kind=rng.choice(("bridge", "ford", "ferry")), between=side, name=SECRET)
        for course in courses(flooded)[: len(secret)]
        for side in course.sides
        if all(at in world.frame and at not in open_hexes for at in side)
    )
    return replace(flooded, crossings=(*crossings, *world.crossings))


def with_secret_paths(world, rng):
    """As the Design tools draw them, with the crossings that they call for."""
    paths = (
        replace(worlds.path(world.frame, rng, 12), name=SECRET, visibility=visibility)
        for visibility in ("hidden", "secret")
    )
    drawn = replace(world, paths=(*paths, *world.paths))
    built = (each for each in sync_crossings(world, drawn).crossings if each not in world.crossings)
    return replace(drawn, crossings=(*built, *world.crossings))
