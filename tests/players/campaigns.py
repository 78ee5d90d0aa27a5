"""Campaigns with secrets in them, and ways of changing only the secrets."""

import random
from itertools import pairwise

from msgspec.structs import replace

from hexdesk.editing.crossings import sync_crossings, with_crossings
from hexdesk.grid import GridPoint, Hex
from hexdesk.knowledge.discoveries import true_fog
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.calendar import Event
from hexdesk.model.campaign import Campaign, DiceState, Rules
from hexdesk.model.cartography import Underlay
from hexdesk.model.clocks import Clock
from hexdesk.model.drawings import FreeLine, FreeSymbol, LinePoint
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import Crossing, CustomFeature, HexDetail, Path, River
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.party import FogState, JournalLine, LostState, Member, Move, Party, Transport, TravelOrder
from hexdesk.model.pins import Pin
from hexdesk.model.river_sides import rivers_on_sides
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.play.run import run_plan
from hexdesk.rules.books.gurps import records as gurps
from hexdesk.rules.books.pf2e import records as pf2e
from hexdesk.rules.core.live_dice import scripted_policy
from tests.benchmarks import worlds

SECRET = "SECRET"
_STATS = {
    "pf2e": pf2e.CharacterStats(athletics=7, survival=5, nature=5),
    "gurps": gurps.CharacterStats(
        ht=11, iq=11, will=11, hiking=11, navigation=12, cartography=12, swimming=12, climbing=12
    ),
}


def new_party_at(at, *names, **fields):
    members = tuple(Member(name=name, hp=200, extra=_STATS) for name in names or ("Ana", "Bo"))
    return Party(**{"id": "us", "at": at, "members": members} | fields)


def grassland_campaign(system="pf2e", terrain="grassland", party=None, **things):
    hex_map = replace(Map.new(12, 10, terrain=terrain), **things)
    rules = Rules(system=system)
    return Campaign(
        rules=rules, dice=DiceState(seed=1), maps=(hex_map,), parties=(party or new_party_at(Hex(3, 3)),)
    )


def after_moves(campaign, *moves, party=0, until="end", **dice):
    """The campaign after the party makes these moves, going on past every stop."""
    campaign = campaign.with_party(replace(campaign.parties[party], plan=moves))
    for step in run_plan(campaign, campaign.parties[party], TravelOrder(until=until), scripted_policy(dice)):
        campaign = step.campaign
    return campaign


def any_line(hex_rect, rng):
    points = tuple(LinePoint(at=worlds.anywhere(hex_rect, rng)) for _ in range(3))
    return FreeLine(kind="wall", smooth=rng.random() < 0.5, points=points)


def half_explored(seed, system="pf2e", lost=False):
    rng = random.Random(seed)
    hex_map = worlds.terrain(14, 11, seed, rng.choice(("flat", "pointy")), rng.choice(("even", "odd")))
    hex_map = worlds.furnished(hex_map, seed, sites=25, segments=70)
    hex_map = with_crossings(hex_map, hex_map.paths)
    hex_map = replace(hex_map, sites=(*map(with_known_pins, hex_map.sites[:12]), *hex_map.sites[12:]))
    hex_rect, fog = hex_map.hex_rect, ByteGrid.filled(hex_map.terrain.shape)
    own_rng = random.Random(seed)
    symbols = tuple(FreeSymbol(at=worlds.anywhere(hex_rect, own_rng), kind="pine") for _ in range(6))
    hex_map = replace(hex_map, symbols=symbols, lines=(any_line(hex_rect, own_rng),))
    walk = worlds.wander(hex_rect, rng, 6)
    for state, hexes in (
        (FogState.RUMOURED, [worlds.anywhere(hex_rect, rng) for _ in range(25)]),
        (FogState.SEEN, [at for middle in walk for at in hex_rect.layout.disc(middle, 1) if at in hex_rect]),
        (FogState.VISITED, walk),
        (FogState.EXPLORED, walk[:2]),
    ):
        fog = fog.with_cells(hex_rect.cells(hexes), state)
    journal = (JournalLine(day=1, text="Set out.", gm="Followed.", kind="met", lost=True, session=1),)
    party = new_party_at(
        walk[-1], fog=fog, journal=journal, day=2, lost=LostState(believed=walk[0]) if lost else None
    )
    clocks = tuple(Clock(name=each, every_days=1, visibility=each) for each in ("named", "obvious"))
    return Campaign(
        name="Test",
        rules=Rules(system=system),
        maps=(hex_map,),
        parties=(party,),
        sessions=(GameSession(number=1, title="Setting out"),),
        clocks=clocks,
    )


def with_other_secrets(campaign, seed):
    """A campaign that differs in all that the first party does not know, and in nothing else."""
    rng, (hex_map,), party = random.Random(seed), campaign.maps, campaign.parties[0]
    fog = party.fog if party.lost else true_fog(campaign, party)
    states = {at: fog[hex_map.hex_rect.cell(at)] for at in hex_map.hex_rect}
    return replace(
        campaign,
        terrains=(Terrain(id="secret", name=SECRET),),
        maps=(
            _other_map(hex_map, states, rng),
            Map(id=SECRET, legend=hex_map.legend, terrain=hex_map.terrain),
        ),
        parties=(_other_party(party, hex_map, rng), new_party_at(party.at, SECRET, id=SECRET)),
        party_on_screen=party.key,
        routes=(Route(name=SECRET, waypoints=(Waypoint(at=party.at),)),),
        dice=DiceState(seed=seed),
        weather_from_day=campaign.weather_from_day | {party.day + 1: "heavy-snow"},
        events=(Event(name=SECRET, day=1, secret=True),),
        clocks=(
            *(replace(clock, gm_notes=SECRET, extra={"x": SECRET}) for clock in campaign.clocks),
            Clock(name=SECRET, every_days=1, notes=SECRET),
        ),
        tables=(RandomTable(name=SECRET),),
        sessions=tuple(replace(each, gm_notes=SECRET, running=True) for each in campaign.sessions),
        rules=replace(campaign.rules, extra=campaign.rules.extra | {"x": SECRET}),
        extra={"x": SECRET},
    )


def _other_line(line, hex_map, rng):
    anywhere = Place(map=hex_map.id, at=worlds.anywhere(hex_map.hex_rect, rng))
    about = SECRET if line.kind == "met" else line.about
    return replace(line, gm=SECRET, about=about, place=anywhere if line.lost else line.place)


def _other_party(party, hex_map, rng):
    explored = bytes([FogState.EXPLORED]), bytes([FogState.MISCHARTED])
    party = replace(
        party,
        fog=ByteGrid(tuple(row.replace(*rng.sample(explored, 2)) for row in party.fog.rows)),
        journal=(
            *(_other_line(entry, hex_map, rng) for entry in party.journal),
            JournalLine(day=1, gm=SECRET),
        ),
        plan=(Move(to=worlds.anywhere(hex_map.hex_rect, rng)),),
        members=tuple(replace(member, extra=member.extra | {"x": SECRET}) for member in party.members),
        extra={
            "x": SECRET,
            "pf2e": replace(party.extra.get("pf2e", pf2e.SavedState()), checked_on=rng.randrange(9)),
            "gurps": replace(party.extra.get("gurps", gurps.SavedState()), retries=rng.randrange(9)),
        },
    )
    if not party.lost:
        return party
    at = worlds.anywhere(hex_map.hex_rect, rng)
    side = hex_map.layout.neighbour(at, rng.randrange(6))
    return replace(
        party,
        at=at,
        lost=replace(party.lost, learned={at: "explored"}),
        transports=(*party.transports, Transport(name=SECRET, at=at)),
        extra=party.extra | {"gurps": replace(party.extra["gurps"], side=side, leg=None)},
    )


def _other_map(hex_map, states, rng):
    hex_rect, layout = hex_map.hex_rect, hex_map.layout
    unseen = {at for at, state in states.items() if state < FogState.SEEN}
    unknown = [at for at, state in states.items() if not state]

    def all_unseen(hexes):
        return all(at in unseen or at not in hex_rect for at in hexes)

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
        for r in hex_map.rivers
        for half in split_where_unseen(r.points, hexes_by_step(r))
    ]
    short_rivers = [worlds.river(hex_rect, rng, 3) for _ in range(9)]
    rivers += [river for river in short_rivers if all(map(all_unseen, hexes_by_step(river)))]
    paths = [
        replace(p, hexes=half)
        for p in hex_map.paths
        for half in split_where_unseen(p.hexes, pairwise(p.hexes))
    ]
    paths += [replace(concealed(worlds.path(hex_rect, rng, 9)), found_by=(SECRET,)) for _ in range(3)]
    short_paths = [worlds.path(hex_rect, rng, 2) for _ in range(9)]
    paths += [Path(hexes=path.hexes, name=SECRET) for path in short_paths if all_unseen(path.hexes)]
    sites = [
        replace(s, gm_notes=SECRET, tags=(SECRET,), extra={"x": SECRET})
        for s in hex_map.sites
        if states[s.at]
    ]
    sites = [replace(s, notes=SECRET, kind="lair") if s.at in unseen else s for s in sites]
    sites = [with_secret_pins(site, rng) for site in sites]
    sites += [concealed(worlds.site(hex_rect, rng)) for _ in range(30)]
    sites += [replace(worlds.site(hex_rect, rng), at=rng.choice(unknown), name=SECRET) for _ in range(5)]
    regions = [
        replace(
            r,
            gm_notes=SECRET,
            hexes=(*rng.sample(sorted(unseen), 9), *(h for h in r.hexes if h not in unseen)),
        )
        for r in hex_map.regions
    ]
    mystery = CustomFeature(name=SECRET, understand_skill="Arcana")
    details = {at: HexDetail(notes=SECRET) if at in unseen else HexDetail(feature=mystery) for at in hex_rect}
    details |= {at: replace(d, gm_notes=SECRET) for at, d in hex_map.hexes.items() if at not in unseen}
    for terrain in ("secret", "sea", "snow"):
        hex_map = hex_map.with_terrain(rng.sample(sorted(unseen), len(unseen) // 2), terrain)
    order = rng.sample(range(len(hex_map.legend)), len(hex_map.legend))
    recode = bytes(order.index(byte) for byte in range(len(order))).ljust(256, b"\0")
    hex_map = replace(
        hex_map,
        legend={f"{n:02}": hex_map.terrain_ids[byte] for n, byte in enumerate(order)},
        terrain=ByteGrid(tuple(row.translate(recode) for row in hex_map.terrain.rows)),
        rivers=tuple(rivers),
        paths=tuple(paths),
        sites=tuple(sites),
        cliffs=tuple(
            replace(c, dc=rng.randrange(40)) for c in hex_map.cliffs if not all_unseen((c.high, c.low))
        ),
        crossings=(
            *(each for each in hex_map.crossings if not all_unseen(each.between)),
            *(concealed(each) for each in hex_map.crossings),
        ),
        hexes=details,
        regions=(*regions, concealed(worlds.region(hex_rect, rng, 3))),
        labels=(
            *(replace(each, text=SECRET) if each.at in unseen else each for each in hex_map.labels),
            *(replace(worlds.label(hex_rect, rng), text=SECRET, visibility="secret") for _ in range(9)),
        ),
        symbols=(
            *(replace(each, image=SECRET) if each.at in unseen else each for each in hex_map.symbols),
            FreeSymbol(at=worlds.anywhere(hex_rect, rng), image=SECRET, secret=True),
        ),
        lines=(
            *(replace(each, extra={"x": SECRET}) for each in hex_map.lines),
            replace(any_line(hex_rect, rng), secret=True),
        ),
        underlay=Underlay(image=SECRET),
        extra={"x": SECRET},
    )
    return with_secret_rivers(with_secret_paths(hex_map, rng), rng)


def with_known_pins(site):
    """The site with a players' picture, an obvious pin and one that has been revealed to the party "us"."""
    pins = (
        Pin(name="Gate", x=0.2, notes="Open."),
        Pin(name="Well", x=0.7, visibility="hidden", found_by=("us",)),
    )
    return replace(site, players_picture="theirs.png", pins=pins)


def with_secret_pins(site, rng):
    """The site with a GM's picture, GM's notes on its pins, and more pins that the players cannot know."""
    pins = [
        replace(pin, gm_notes=f"![{SECRET}]({SECRET}.png)", extra={"unknown": SECRET}) for pin in site.pins
    ]
    for visibility in ("hidden", "secret") if site.players_picture else ("obvious", "hidden", "secret"):
        pin = Pin(name=SECRET, x=rng.random(), visibility=visibility, found_by=(SECRET,), notes=SECRET)
        pins.insert(rng.randint(0, len(pins)), pin)
    return replace(site, picture=f"{SECRET}.png", pins=tuple(pins))


def with_secret_rivers(hex_map, rng):
    """Some join the open rivers. Each has obvious crossings wherever no open river could account for them."""
    rivers = [worlds.river(hex_map.hex_rect, rng, 12) for _ in range(4)]
    for river in hex_map.rivers[:3]:
        layout, mouth = hex_map.layout, rng.choice(river.points)
        if river.through_centres:
            sources = map(GridPoint, layout.neighbours(mouth.hex))
        else:
            sources = map(layout.grid_point, layout.corners_beside(layout.node(mouth)))
        rivers += [River(points=(each, mouth)) for each in sources if each.hex in hex_map.hex_rect][:1]
    secret = tuple(replace(river, name=SECRET, secret=True) for river in rivers)
    flooded = replace(hex_map, rivers=(*secret, *hex_map.rivers))
    open_hexes = {at for course in rivers_on_sides(hex_map) for side in course.sides for at in side}
    crossings = (
        Crossing(kind=rng.choice(("bridge", "ford", "ferry")), between=side, name=SECRET)
        for course in rivers_on_sides(flooded)[: len(secret)]
        for side in course.sides
        if all(at in hex_map.hex_rect and at not in open_hexes for at in side)
    )
    return replace(flooded, crossings=(*crossings, *hex_map.crossings))


def with_secret_paths(hex_map, rng):
    """As the Design tools draw them, with the crossings that they call for."""
    paths = (
        replace(worlds.path(hex_map.hex_rect, rng, 12), name=SECRET, visibility=visibility)
        for visibility in ("hidden", "secret")
    )
    drawn = replace(hex_map, paths=(*paths, *hex_map.paths))
    built = (each for each in sync_crossings(hex_map, drawn).crossings if each not in hex_map.crossings)
    return replace(drawn, crossings=(*built, *hex_map.crossings))
