"""Whatever the party does not know can change, and no players' export changes by a byte."""

import random
from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.export.making import make
from hexdesk.export.order import Order
from hexdesk.export.subject import Subject
from hexdesk.grid import Hex, Spot
from hexdesk.model.calendar import Event
from hexdesk.model.cartography import Label, Region
from hexdesk.model.encounters import RandomTable, Row
from hexdesk.model.features import SITE_KINDS, Crossing, HexDetail, River, Site
from hexdesk.model.features import Path as Way
from hexdesk.model.layer import Layer
from hexdesk.model.party import Entry, Known, Lost, Party
from hexdesk.model.terrain import STOCK
from tests.benchmarks import worlds
from tests.export.vale import vale

ROUTE = vale().routes[0]
ORDERS = [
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
    seen, unseen = ([at for at in world.frame if (at.column <= 4) == side] for side in (True, False))
    for at in unseen:
        world = world.painted([at], rng.choice(list(STOCK)))
    course = [Hex(3, 1), Hex(4, 1), *world.frame.line(Hex(5, 1), Hex(8, rng.randint(1, 6)))]
    word, here = worlds.name(rng), rng.choice(seen)
    world = replace(
        world,
        look=replace(world.look, legend=True),
        rivers=(River(points=tuple(map(Spot, course))),),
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
    fog = np.zeros(world.terrain.shape, np.uint8)
    fog[:, :4] = np.reshape(rng.choices((Known.EXPLORED, Known.MISCHARTED), k=24), (6, 4))
    party = replace(
        campaign.parties[0],
        fog=Layer.of(fog),
        at=rng.choice(unseen) if lost else Hex(2, 2),
        lost=Lost(believed=Hex(2, 2), learned={rng.choice(unseen): "visited"}) if lost else None,
        journal=(Entry(day=1, text="Set out.", gm=word), *[Entry(day=1, gm=word)] * rng.randrange(3)),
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
    for order in ORDERS:
        same = make(theirs[0], order) == make(theirs[1], order)
        assert same, order
    gms = [Subject(each, each.maps[0], None, Path("nowhere")) for each in campaigns]
    assert make(gms[0], ORDERS[0]) != make(gms[1], ORDERS[0])


def test_a_map_without_secrets_has_all_the_land_but_what_a_region_hides(run):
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
