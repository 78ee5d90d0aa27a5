"""Whatever the party does not know can change, and no players' export changes by a byte."""

import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.export.making import make
from hexdesk.export.order import Order
from hexdesk.export.readers import subject_for
from hexdesk.export.subject import Subject
from hexdesk.grid import Hex, Spot
from hexdesk.model.calendar import Event
from hexdesk.model.campaign import Rules
from hexdesk.model.cartography import Label, Region
from hexdesk.model.encounters import RandomTable, Row
from hexdesk.model.features import SITE_KINDS, Cliff, Crossing, Feature, HexDetail, River, Site
from hexdesk.model.features import Path as Way
from hexdesk.model.layer import Layer
from hexdesk.model.party import Entry, Known, Lost, Party, Transport
from hexdesk.model.terrain import STOCK
from hexdesk.rules.gurps import records as gurps
from hexdesk.rules.pf2e import records as pf2e
from hexdesk.travel.fog import marked
from tests.benchmarks import worlds
from tests.export.vale import vale
from tests.players.lands import with_secret_paths, with_secret_rivers

ROUTE = vale().routes[0]
ALL_OPTIONS = [
    *(Order(suffix, hex_size=30) for suffix in (".png", ".webp", ".jpg", ".svg", ".md", ".html")),
    Order(".png", hex_size=30, vtt=True),
    Order(".png", hex_size=30, hidden=("fog",)),
    Order(".csv"),
    Order(".pdf"),
    Order(".pdf", hex_mm=30),
    Order(".pdf", gazetteer=True),
    Order(".pdf", route=ROUTE),
]


def with_secrets(seed, lost):
    """The party has seen columns 1 to 4, with a lake at their edge and a river that flows out of them."""
    rng, campaign = random.Random(seed), vale()
    world = campaign.maps[0].painted([Hex(4, 4), Hex(4, 5)], "lake")
    seen = [at for at in world.frame if at.column <= 4]
    unseen = [at for at in world.frame if at.column > 4]
    for at in unseen:
        world = world.painted([at], rng.choice(list(STOCK)))
    river_hexes = [Hex(3, 1), Hex(4, 1), *world.frame.line(Hex(5, 1), Hex(8, rng.randint(1, 6)))]
    word, here = worlds.name(rng), rng.choice(seen)
    world = replace(
        world,
        look=replace(world.look, legend=True),
        rivers=(River(points=tuple(map(Spot, river_hexes))),),
        paths=(*world.paths, Way(hexes=tuple(worlds.wander(world.frame, rng, 4)), visibility="hidden")),
        crossings=(
            Crossing(
                kind=rng.choice(("ford", "bridge")), between=(Hex(3, 1), Hex(3, 2)), visibility="secret"
            ),
        ),
        sites=(
            Site(at=here, name=word, visibility=rng.choice(("hidden", "secret"))),
            replace(world.sites[0], gm_notes=word, tags=(word,)),
            Site(at=rng.choice(unseen), name=rng.choice(("Far Tower", word)), kind=rng.choice(SITE_KINDS)),
        ),
        hexes={rng.choice(unseen): HexDetail(notes=word), here: HexDetail(gm_notes=word)},
        labels=(
            Label(at=here, text=word, visibility="secret"),
            Label(at=rng.choice(unseen), text=word, size=300),
        ),
        regions=(Region(name="The Marches", hexes=(Hex(4, 2), *rng.sample(unseen, 5)), gm_notes=word),),
    )
    world = with_secret_rivers(with_secret_paths(world, rng), rng)
    fog = np.zeros(world.terrain.shape, np.uint8)
    fog[:, :4] = np.reshape(rng.choices((Known.EXPLORED, Known.MISCHARTED), k=24), (6, 4))
    party = replace(
        campaign.parties[0],
        fog=Layer.of(fog),
        at=rng.choice(unseen) if lost else Hex(2, 2),
        lost=Lost(believed=Hex(2, 2), learned={rng.choice(unseen): "visited"}) if lost else None,
        journal=(
            Entry(day=1, text="Set out.", gm=word),
            *(Entry(day=1, gm=word) for _ in range(rng.randrange(3))),
        ),
    )
    return replace(
        campaign,
        maps=(world,),
        parties=(party, Party(name=word, at=here, journal=(Entry(day=1, text=word),))),
        tables=(RandomTable(name=word, rows=(Row(low=1, high=6, text=word),)),),
        events=(Event(name=word, day=9, secret=True),),
    )


@settings(max_examples=4)
@given(st.lists(st.integers(0, 10**6), min_size=2, max_size=2, unique=True), st.booleans())
def test_every_players_export_stays_byte_for_byte_the_same(seeds, lost):
    campaigns = [with_secrets(seed, lost) for seed in seeds]
    theirs = [Subject.for_players(each, each.parties[0], Path("nowhere")) for each in campaigns]
    for options in ALL_OPTIONS:
        same = make(theirs[0], options) == make(theirs[1], options)
        assert same, options
    gms = [Subject(each, each.maps[0], None, Path("nowhere")) for each in campaigns]
    assert make(gms[0], ALL_OPTIONS[0]) != make(gms[1], ALL_OPTIONS[0])


def test_a_map_without_secrets_has_every_hex_but_what_a_region_hides(run):
    campaign = vale()
    world = campaign.maps[0]
    lair = Site(at=Hex(6, 1), name="Lair", visibility="hidden", found_by=(campaign.parties[0].key,))
    valley = Region(visibility="secret", conceals=True, hexes=(Hex(8, 6),))
    world = replace(world.painted(valley.hexes, "jungle"), sites=(*world.sites, lair), regions=(valley,))
    campaign = replace(campaign, maps=(world,))
    text = run(campaign, "key.csv", "--no-secrets")[0].read_text("utf-8")
    assert "Far Tower" in text and "Hex 0805" in text
    assert not any(word in text for word in ("Lair", "Jungle", world.sites[0].gm_notes))
    assert "Far Tower" in run(campaign, "way.md", "--no-secrets", "--route", ROUTE.name)[0].read_text("utf-8")


@settings(max_examples=3)
@given(st.integers(0, 10**6))
def test_no_secret_changes_an_export_for_anyone_by_a_byte(seed):
    rng, campaign = random.Random(seed), vale()
    river = River(points=tuple(Spot(Hex(4, row)) for row in range(1, 7)))
    world = replace(campaign.maps[0], rivers=(river,), look=replace(campaign.maps[0].look, legend=True))
    lair = Site(at=Hex(5, 3), name="Lair", kind="lair", visibility="hidden")
    other = with_secret_rivers(with_secret_paths(replace(world, sites=(lair, *world.sites)), rng), rng)
    plain, secretive = (
        Subject(replace(campaign, maps=(each,)), each, campaign.parties[0], Path("nowhere")).without_secrets()
        for each in (world, other)
    )
    for options in ALL_OPTIONS:
        same = make(plain, options) == make(secretive, options)
        assert same, options


@pytest.mark.parametrize("reader", ["players", "anyone", "gm"])
@pytest.mark.parametrize("suffix", [".md", ".png"])
def test_only_the_gms_route_bends_round_the_hexes_that_the_gm_avoids(reader, suffix):
    campaign = vale()
    source = subject_for(reader, campaign, campaign.maps[0], campaign.parties[0], Path("nowhere"))
    wary = replace(ROUTE, avoid=tuple(Hex(5, row) for row in range(2, 7)))
    straight, bent = (make(source, Order(suffix, hex_size=30, route=route)) for route in (ROUTE, wary))
    assert (straight != bent) == (reader == "gm")


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_the_gms_costs_and_checks_do_not_shape_a_players_handout(system):
    campaign = replace(vale(), rules=Rules(system=system))
    campaign = marked(campaign, campaign.parties[0], None, Known.SEEN)
    (world,) = campaign.maps
    trap = HexDetail(feature=Feature(name="Trap", cost=2, skill="Acrobatics", understand_skill="Arcana"))
    slow = {"pf2e": pf2e.TerrainNumbers(mp=3), "gurps": gurps.TerrainNumbers(pace=Fraction(1, 5))}
    short_cut = Way(hexes=tuple(world.frame.line(Hex(2, 2), Hex(7, 5))), visibility="secret")
    hexes = world.hexes | {Hex(5, row): trap for row in range(1, 7)}
    other = replace(
        campaign,
        maps=(replace(world, hexes=hexes, paths=(*world.paths, short_cut)),),
        terrains=(replace(STOCK["grassland"], extra=slow),),
        weather_from_day={2: "heavy-snow"},
    )
    for reader in ("players", "anyone", "gm"):
        usual, harder = (
            make(subject_for(reader, each, each.maps[0], each.parties[0], Path()), Order(".md", route=ROUTE))
            for each in (campaign, other)
        )
        assert (usual != harder) == (reader == "gm")


@pytest.mark.parametrize(
    ("name", "options", "default"),
    [
        ("map.png", ["--vtt", "--hex-size", "40"], "--no-secrets"),
        ("way.html", ["--route", "East"], "--player"),
        ("way.pdf", ["--route", "East"], "--player"),
    ],
)
def test_what_is_made_for_players_has_secrets_only_when_asked(run, name, options, default):
    def written(*reader):
        return run(vale(), name, *options, *reader)[0].read_bytes()

    assert written() == written(default) != written("--gm")


def test_a_handout_with_no_party_has_no_secrets_and_a_key_has_them_all(run):
    campaign = replace(vale(), parties=())
    assert "Players’ edition" in run(campaign, "way.md", "--route", "East")[1]
    out, output = run(campaign, "key.csv")
    assert "GM’s edition" in output and "Cellar" in out.read_text("utf-8")
    assert "cannot go with" in run(campaign, "key.csv", "--gm", "--player", status=2)[1]


def test_a_players_export_is_for_the_party_on_their_screen(run):
    campaign = vale().with_party(Party(name="Scouts", at=Hex(7, 5))).with_party(Party(name="Spies"))
    campaign = replace(campaign, party_in_play="Spies", party_on_screen="Scouts")
    assert "As known to Scouts" in run(campaign, "key.csv", "--player")[1]
    assert "As known to Scouts" in run(campaign, "way.md", "--route", "East")[1]
    assert "As known to The Company" in run(campaign, "key.csv", "--player", "--party", "The Company")[1]


def test_a_handout_whose_only_way_is_secret_is_refused_for_that_reason(run):
    ledge = Hex(7, 5)
    cliffs = tuple(Cliff(high=ledge, low=at) for at in vale().maps[0].layout.neighbours(ledge))
    stairs = Crossing(kind="stairs", between=(ledge, Hex(7, 4)), visibility="secret")
    campaign = replace(vale(cliffs=cliffs, crossings=(stairs,)), parties=())
    assert "players know of no such way" in run(campaign, "way.md", "--route", "East", status=1)[1]


def test_a_lost_partys_routes_are_not_planned_with_a_transport_that_it_left_while_lost():
    campaign = vale()
    mule, cart = Transport(name="Mule"), Transport(name="Cart", at=Hex(7, 5))
    party = replace(campaign.parties[0], transports=(mule, cart), lost=Lost(believed=Hex(2, 2)))
    assert Subject.for_players(campaign.with_party(party), party, Path()).party.transports == (mule,)


def test_an_export_for_anyone_does_not_know_where_the_party_left_a_transport():
    campaign = vale()
    party = replace(campaign.parties[0], transports=(Transport(name="Cart", at=Hex(7, 5)),))
    source = Subject(campaign.with_party(party), campaign.maps[0], party, Path()).without_secrets()
    assert source.party.transports == (Transport(name="Cart"),)
