"""Whatever the party does not know can change, and no players' export changes by a byte."""

import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import source_for
from hexdesk.export.run import make
from hexdesk.export.source import ExportSource
from hexdesk.grid import GridPoint, Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.calendar import Event
from hexdesk.model.campaign import Rules
from hexdesk.model.cartography import Label, Region
from hexdesk.model.clocks import Clock
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.model.entries import Entry
from hexdesk.model.features import SITE_KINDS, Cliff, Crossing, CustomFeature, HexDetail, River, Site
from hexdesk.model.features import Path as Way
from hexdesk.model.map_links import Place
from hexdesk.model.party import FogState, JournalLine, LostState, Party, Transport
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.rules.books.gurps import records as gurps
from hexdesk.rules.books.pf2e import records as pf2e
from tests.benchmarks import worlds
from tests.export.sample_campaign import vale
from tests.players.campaigns import with_secret_paths, with_secret_rivers

ROUTE = vale().routes[0]
ALL_OPTIONS = [
    *(ExportOptions(suffix, hex_size=30) for suffix in (".png", ".webp", ".jpg", ".svg", ".md", ".html")),
    ExportOptions(".png", hex_size=30, vtt=True),
    ExportOptions(".png", hex_size=30, hidden=("fog",)),
    ExportOptions(".png", hex_size=36, style="painted"),
    ExportOptions(".csv"),
    ExportOptions(".md", notes=True),
    ExportOptions(".pdf"),
    ExportOptions(".pdf", hex_mm=30),
    ExportOptions(".pdf", gazetteer=True),
    ExportOptions(".pdf", route=ROUTE),
]


def with_secrets(seed, lost):
    """The party has seen columns 1 to 4, with a lake at their edge and a river that flows out of them."""
    rng, campaign = random.Random(seed), vale()
    hex_map = campaign.maps[0].with_terrain([Hex(4, 4), Hex(4, 5)], "lake")
    seen = [at for at in hex_map.hex_rect if at.column <= 4]
    unseen = [at for at in hex_map.hex_rect if at.column > 4]
    for at in unseen:
        hex_map = hex_map.with_terrain([at], rng.choice(list(STOCK_TERRAINS)))
    river_hexes = [Hex(3, 1), Hex(4, 1), *hex_map.hex_rect.line(Hex(5, 1), Hex(8, rng.randint(1, 6)))]
    word, here = worlds.name(rng), rng.choice(seen)
    hex_map = replace(
        hex_map,
        look=replace(hex_map.look, legend=True),
        rivers=(River(points=tuple(map(GridPoint, river_hexes))),),
        paths=(
            *hex_map.paths,
            Way(hexes=tuple(worlds.wander(hex_map.hex_rect, rng, 4)), visibility="hidden"),
        ),
        crossings=(
            Crossing(
                kind=rng.choice(("ford", "bridge")), between=(Hex(3, 1), Hex(3, 2)), visibility="secret"
            ),
        ),
        sites=(
            Site(at=here, name=word, visibility=rng.choice(("hidden", "secret"))),
            replace(hex_map.sites[0], gm_notes=word, tags=(word,)),
            Site(at=rng.choice(unseen), name=rng.choice(("Far Tower", word)), kind=rng.choice(SITE_KINDS)),
        ),
        hexes={rng.choice(unseen): HexDetail(notes=word), here: HexDetail(gm_notes=word)},
        labels=(
            Label(at=here, text=word, visibility="secret"),
            Label(at=rng.choice(unseen), text=word, size=300),
        ),
        regions=(Region(name="The Marches", hexes=(Hex(4, 2), *rng.sample(unseen, 5)), gm_notes=word),),
    )
    hex_map = with_secret_rivers(with_secret_paths(hex_map, rng), rng)
    fog = np.zeros(hex_map.terrain.shape, np.uint8)
    fog[:, :4] = np.reshape(rng.choices((FogState.EXPLORED, FogState.MISCHARTED), k=24), (6, 4))
    party = replace(
        campaign.parties[0],
        fog=ByteGrid.from_array(fog),
        at=rng.choice(unseen) if lost else Hex(2, 2),
        lost=LostState(believed=Hex(2, 2), learned={rng.choice(unseen): "visited"}) if lost else None,
        journal=(
            JournalLine(day=1, text="Set out.", gm=word),
            *(JournalLine(day=1, gm=word) for _ in range(rng.randrange(3))),
        ),
    )
    return replace(
        campaign,
        maps=(hex_map,),
        parties=(party, Party(name=word, at=here, journal=(JournalLine(day=1, text=word),))),
        tables=(RandomTable(name=word, rows=(TableRow(low=1, high=6, text=word),)),),
        events=(Event(name=word, day=9, secret=True),),
        entries=(
            *(Entry(name=word, kind="faction", notes=word) for _ in range(rng.randrange(3))),
            Entry(name="Odo", kind="person", visibility="obvious", faction=word, places=(Place(at=here),)),
        ),
        clocks=(Clock(name=word, notes=word),),
    )


@settings(max_examples=4)
@given(st.lists(st.integers(0, 10**6), min_size=2, max_size=2, unique=True), st.booleans())
def test_every_players_export_stays_byte_for_byte_the_same(seeds, lost):
    campaigns = [with_secrets(seed, lost) for seed in seeds]
    theirs = [ExportSource.for_players(each, each.parties[0], Path("nowhere")) for each in campaigns]
    for options in ALL_OPTIONS:
        same = make(theirs[0], options) == make(theirs[1], options)
        assert same, options
    gms = [ExportSource(each, each.maps[0], None, Path("nowhere")) for each in campaigns]
    assert make(gms[0], ALL_OPTIONS[0]) != make(gms[1], ALL_OPTIONS[0])


def test_a_map_without_secrets_has_every_hex_but_what_a_region_hides(run):
    campaign = vale()
    hex_map = campaign.maps[0]
    lair = Site(at=Hex(6, 1), name="Lair", visibility="hidden", found_by=(campaign.parties[0].key,))
    valley = Region(visibility="secret", conceals=True, hexes=(Hex(8, 6),))
    hex_map = replace(
        hex_map.with_terrain(valley.hexes, "jungle"), sites=(*hex_map.sites, lair), regions=(valley,)
    )
    campaign = replace(campaign, maps=(hex_map,))
    text = run(campaign, "key.csv", "--no-secrets")[0].read_text("utf-8")
    assert "Far Tower" in text and "Hex 0805" in text
    assert not any(word in text for word in ("Lair", "Jungle", hex_map.sites[0].gm_notes))
    assert "Far Tower" in run(campaign, "way.md", "--no-secrets", "--route", ROUTE.name)[0].read_text("utf-8")


@settings(max_examples=3)
@given(st.integers(0, 10**6))
def test_no_secret_changes_an_export_for_anyone_by_a_byte(seed):
    rng, campaign = random.Random(seed), vale()
    river = River(points=tuple(GridPoint(Hex(4, row)) for row in range(1, 7)))
    hex_map = replace(campaign.maps[0], rivers=(river,), look=replace(campaign.maps[0].look, legend=True))
    lair = Site(at=Hex(5, 3), name="Lair", kind="lair", visibility="hidden")
    other = with_secret_rivers(with_secret_paths(replace(hex_map, sites=(lair, *hex_map.sites)), rng), rng)
    plain, secretive = (
        ExportSource(
            replace(campaign, maps=(each,)), each, campaign.parties[0], Path("nowhere")
        ).without_secrets()
        for each in (hex_map, other)
    )
    for options in ALL_OPTIONS:
        same = make(plain, options) == make(secretive, options)
        assert same, options


@pytest.mark.parametrize("reader", ["players", "anyone", "gm"])
@pytest.mark.parametrize("suffix", [".md", ".png"])
def test_only_the_gms_route_bends_round_the_hexes_that_the_gm_avoids(reader, suffix):
    campaign = vale()
    source = source_for(reader, campaign, campaign.maps[0], campaign.parties[0], Path("nowhere"))
    wary = replace(ROUTE, avoid=tuple(Hex(5, row) for row in range(2, 7)))
    straight, bent = (
        make(source, ExportOptions(suffix, hex_size=30, route=route)) for route in (ROUTE, wary)
    )
    assert (straight != bent) == (reader == "gm")


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_the_gms_costs_and_checks_do_not_shape_a_players_handout(system):
    campaign = replace(vale(), rules=Rules(system=system))
    campaign = set_fog(campaign, campaign.parties[0], None, FogState.SEEN)
    (hex_map,) = campaign.maps
    trap = HexDetail(
        feature=CustomFeature(name="Trap", cost=2, skill="Acrobatics", understand_skill="Arcana")
    )
    slow = {"pf2e": pf2e.TerrainNumbers(mp=3), "gurps": gurps.TerrainNumbers(pace=Fraction(1, 5))}
    short_cut = Way(hexes=tuple(hex_map.hex_rect.line(Hex(2, 2), Hex(7, 5))), visibility="secret")
    hexes = hex_map.hexes | {Hex(5, row): trap for row in range(1, 7)}
    other = replace(
        campaign,
        maps=(replace(hex_map, hexes=hexes, paths=(*hex_map.paths, short_cut)),),
        terrains=(replace(STOCK_TERRAINS["grassland"], extra=slow),),
        weather_from_day={2: "heavy-snow"},
    )
    for reader in ("players", "anyone", "gm"):
        usual, harder = (
            make(
                source_for(reader, each, each.maps[0], each.parties[0], Path()),
                ExportOptions(".md", route=ROUTE),
            )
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
    party = replace(campaign.parties[0], transports=(mule, cart), lost=LostState(believed=Hex(2, 2)))
    assert ExportSource.for_players(campaign.with_party(party), party, Path()).party.transports == (mule,)


def test_an_export_for_anyone_does_not_know_where_the_party_left_a_transport():
    campaign = vale()
    party = replace(campaign.parties[0], transports=(Transport(name="Cart", at=Hex(7, 5)),))
    source = ExportSource(campaign.with_party(party), campaign.maps[0], party, Path()).without_secrets()
    assert source.party.transports == (Transport(name="Cart"),)
