"""What the players' view holds of movers."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import sight_radius
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.cartography import Region
from hexdesk.model.movers import Mover, MoverChange
from hexdesk.planning.movers.whereabouts import known_places, timetable_of
from tests.benchmarks import worlds
from tests.players.campaigns import SECRET, grassland_campaign, half_explored, with_other_secrets


def view_with(campaign, *movers):
    campaign, party = replace(campaign, movers=movers), campaign.parties[0]
    for mover in movers:
        timetable_of(campaign, mover)
    return players_view(campaign, party, movers=known_places(campaign, party))


def standing(name, at, **fields):
    return Mover(name=name, waypoints=(at,), **fields)


def test_an_obvious_one_shows_from_afar_and_a_hidden_one_in_the_same_hex():
    here, beside, far = Hex(3, 3), Hex(3, 4), Hex(3, 5)
    movers = [
        standing(f"{visibility} {at}", at, visibility=visibility)
        for visibility in ("obvious", "hidden", "secret")
        for at in (here, beside, far)
    ]
    view = view_with(grassland_campaign(), *movers)
    assert [mover.name for mover in view.movers] == ["obvious 3,3", "obvious 3,4", "hidden 3,3"]


def test_a_region_that_conceals_its_hexes_hides_one():
    campaign = grassland_campaign(regions=(Region(conceals=True, hexes=(Hex(3, 4),)),))
    assert not view_with(campaign, standing("Caravan", Hex(3, 4))).movers


@settings(max_examples=20)
@given(seed=st.integers(0, 999), lost=st.booleans())
def test_nothing_of_its_way_or_of_those_out_of_sight_changes_the_view(seed, lost):
    campaign, rng = half_explored(seed, lost=lost), random.Random(seed)
    other, party, hex_map = with_other_secrets(campaign, seed), campaign.parties[0], campaign.maps[0]
    radius = sight_radius(campaign, party)
    far = [at for at in hex_map.hex_rect if hex_map.layout.distance(at, party.at) > radius]
    seen = standing("Caravan", party.at, from_day=party.day, notes="Mules.")
    with_a_future = replace(
        seen,
        waypoints=(party.at, worlds.anywhere(hex_map.hex_rect, rng)),
        speed=55,
        by="air",
        repeat="loop",
        after=party.key,
        changes=(MoverChange(from_day=party.day + 1),),
        gm_notes=SECRET,
        extra={"x": SECRET},
    )
    unseen = (
        standing(f"{SECRET} far", rng.choice(far)),
        standing(f"{SECRET} later", party.at, from_day=party.day + 1),
        standing(f"{SECRET} here", other.parties[0].at, visibility="secret"),
    )
    view = view_with(campaign, seen)
    assert view == view_with(other, with_a_future, *unseen)
    assert len(view.movers) == (0 if lost else 1)
