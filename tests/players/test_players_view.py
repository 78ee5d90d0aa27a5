import random
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.crossings import has_barrier, slot_of
from hexdesk.errors import Refused
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import GridPoint, Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.knowledge.players_view import players_view, public_state
from hexdesk.model.calendar import Calendar, Month
from hexdesk.model.cartography import Region
from hexdesk.model.features import Cliff, Crossing, CustomFeature, HexDetail, Path, River, Site
from hexdesk.model.party import FogState, LostState, Move, Transport
from hexdesk.model.terrain import Terrain
from hexdesk.play import gm_overrides
from hexdesk.rules.books.gurps import records as gurps
from tests.benchmarks import worlds
from tests.players.campaigns import (
    SECRET,
    after_moves,
    grassland_campaign,
    half_explored,
    new_party_at,
    with_other_secrets,
)

SEEDS, SYSTEMS = st.integers(0, 10**6), st.sampled_from(["pf2e", "gurps"])


def view_of(campaign, believed=True):
    return players_view(campaign, campaign.parties[0], believed)


@given(SEEDS, SYSTEMS, st.booleans(), st.booleans())
def test_nothing_unknown_changes_the_view(seed, system, lost, believed):
    campaign = half_explored(seed, system, lost)
    other = with_other_secrets(campaign, seed)
    written = dumps(view_of(other, believed))
    assert written == dumps(view_of(campaign, believed))
    assert SECRET.encode() in dumps(other) and SECRET.encode() not in written
    assert dumps(loads(written).campaign).count(b"\n") == written.count(b"\n")  # a valid campaign


@settings(max_examples=16)
@given(SEEDS, SYSTEMS)
def test_nothing_unknown_changes_the_view_in_real_play(seed, system):
    campaign, rng = half_explored(seed, system), random.Random(seed)
    for turn in range(10):
        party, hex_map = campaign.parties[0], campaign.maps[0]
        step = Move(to=rng.choice(hex_map.layout.neighbours(party.at)))
        moves = rng.choice([(step, Move(do="arrive")), (step,), (Move(do="explore"),), (Move(do="camp"),)])
        dice = {"survival": [rng.choice((1, 20))], "navigation": [rng.choice((18, 18, 14, 4))]}
        if step.to in hex_map.hex_rect:
            with suppress(Refused):
                campaign = after_moves(campaign, *moves, cartography=[rng.choice((5, 18))], **dice)
        assert dumps(view_of(with_other_secrets(campaign, seed + turn))) == dumps(view_of(campaign))


@settings(max_examples=25)
@given(SEEDS)
def test_a_renewed_view_equals_one_built_afresh(seed):
    campaign, rng = half_explored(seed), random.Random(seed)
    versions = []
    for _ in range(8):
        (hex_map,), (party,) = campaign.maps, campaign.parties
        hexes = worlds.wander(hex_map.hex_rect, rng, 5)
        campaign = rng.choice(
            [
                set_fog(campaign, party, hexes, rng.choice(list(FogState))),
                campaign.with_party(replace(party, at=hexes[0])),
                campaign.with_map(hex_map, hex_map.with_terrain(hexes, rng.choice(("sea", "snow")))),
                campaign.with_map(hex_map, replace(hex_map, sites=(*hex_map.sites[1:], Site(at=party.at)))),
                campaign.with_map(
                    hex_map, replace(hex_map, paths=(Path(hexes=tuple(hexes)), *hex_map.paths[:-1]))
                ),
                versions[0][0] if versions else campaign,
            ]
        )
        versions.append((campaign, dumps(view_of(campaign))))
    for campaign, renewed in versions:
        view_of(grassland_campaign())  # another map, so that nothing is kept
        assert dumps(view_of(loads(dumps(campaign)).campaign)) == renewed


def test_what_did_not_change_is_the_same_object():
    road = Path(hexes=tuple(Hex(3, row) for row in range(1, 10)))
    campaign = grassland_campaign(paths=(road,), sites=(Site(at=Hex(3, 2), name="Mill"),))
    before = view_of(campaign).maps[0]
    assert (
        view_of(campaign.with_map(campaign.maps[0], campaign.maps[0].with_terrain([Hex(9, 9)], "sea"))).maps[
            0
        ]
        is before
    )
    after = view_of(after_moves(campaign, Move(to=Hex(3, 4)))).maps[0]
    assert after.sites is before.sites and after.terrain.rows[0] is before.terrain.rows[0]
    assert before.paths[0].hexes == road.hexes[:5] and after.paths[0].hexes == road.hexes[:6]


def test_what_is_found_shows_with_no_sign_of_having_been_secret():
    cave = Site(at=Hex(3, 3), name="Cave", visibility="hidden", notes="Damp.", gm_notes="Trolls.")
    bog = HexDetail(feature=CustomFeature(name="Bog", cost=1, understand_skill="Nature"))
    campaign = grassland_campaign(sites=(cave,), hexes={Hex(3, 4): bog})
    assert not view_of(campaign).maps[0].sites and not view_of(campaign).maps[0].hexes
    campaign = after_moves(campaign, Move(do="explore"), Move(do="study", to=Hex(3, 4)), skill=[20])
    (hex_map,) = view_of(campaign).maps
    assert hex_map.sites == (Site(at=Hex(3, 3), name="Cave", notes="Damp."),)
    assert hex_map.hexes == {Hex(3, 4): HexDetail(feature=CustomFeature(name="Bog", cost=1))}


def test_a_crossing_shows_only_with_the_river_or_cliff_that_it_crosses():
    river = River(points=tuple(map(GridPoint.parse, ("3,3:ne", "3,3:e", "3,3:se"))))
    bridge = Crossing(kind="bridge", between=(Hex(3, 3), Hex(4, 3)), name="Old bridge")
    stairs = Crossing(kind="stairs", between=bridge.between)
    cliff = Cliff(high=Hex(4, 3), low=Hex(3, 3))

    def shown(**things):
        return view_of(grassland_campaign(crossings=(bridge, stairs), **things)).maps[0].crossings

    assert shown(rivers=(river,)) == (bridge,)
    assert shown(rivers=(replace(river, secret=True),)) == ()
    assert shown(rivers=(replace(river, secret=True), river)) == (bridge,)
    assert shown(rivers=(replace(river, secret=True),), cliffs=(cliff,)) == (stairs,)


@given(SEEDS)
def test_a_party_that_has_seen_everything_has_every_crossing_over_an_open_river_or_a_cliff(seed):
    campaign = half_explored(seed)
    (hex_map,) = campaign.maps
    (known,) = view_of(set_fog(campaign, campaign.parties[0], None, FogState.SEEN)).maps
    real = {slot_of(each) for each in hex_map.crossings if has_barrier(hex_map, slot_of(each))}
    assert set(map(slot_of, known.crossings)) == real


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_walking_over_a_secret_rivers_bridge_tells_of_neither(system):
    river = River(secret=True, rapid=True, points=tuple(map(GridPoint.parse, ("3,3:ne", "3,3:e", "3,3:se"))))
    bridge = Crossing(kind="bridge", between=(Hex(3, 3), Hex(4, 3)), name="Old bridge")
    views = {
        dumps(view_of(after_moves(campaign, Move(to=Hex(4, 3)), survival=[20], navigation=[5], hiking=[5])))
        for campaign in (
            grassland_campaign(system),
            grassland_campaign(system, rivers=(river,), crossings=(bridge,)),
        )
    }
    assert len(views) == 1


def test_a_rumour_gives_names_and_no_terrain():
    far = Hex(9, 9)
    sites = (
        Site(at=far, name="Keep", kind="castle", notes="Tall."),
        Site(at=far, name="Crypt", visibility="hidden"),
    )
    campaign = grassland_campaign(sites=sites)
    (hex_map,) = view_of(set_fog(campaign, campaign.parties[0], [far], FogState.RUMOURED)).maps
    assert hex_map.sites == (Site(at=far, name="Keep"),) and hex_map.terrain_at(far) == "blank"


def test_a_false_map_reads_as_a_true_one():
    true, false = (
        after_moves(grassland_campaign("gurps"), Move(do="explore"), navigation=[5], cartography=[n])
        for n in (8, 18)
    )
    assert true.parties[0].fog != false.parties[0].fog
    assert dumps(view_of(true)) == dumps(view_of(false))


def test_a_passed_secret_roll_does_not_show():
    views = {
        dumps(view_of(after_moves(grassland_campaign(), Move(to=Hex(3, 4)), survival=[n]))) for n in (9, 20)
    }
    assert len(views) == 1


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_where_a_lost_party_wanders_and_what_it_finds_there_do_not_show(system):
    sites = tuple(Site(at=at, name=SECRET, visibility="hidden") for at in (Hex(4, 3), Hex(2, 3)))
    campaign = grassland_campaign(system, sites=sites[:1])
    campaign = gm_overrides.set_lost(campaign, campaign.parties[0], True)
    views = set()
    for site in sites:
        astray = gm_overrides.place_party(campaign, campaign.parties[0], site.at)
        after = after_moves(astray, Move(do="explore"), navigation=[13], cartography=[5])
        assert after.parties[0].lost and after.parties[0].at == site.at
        assert bool(after.maps[0].sites[0].found_by) == (site is sites[0])
        views.add(dumps(view_of(after)))
        assert view_of(after).parties[0].at == Hex(3, 3)
        hidden = view_of(after, believed=False)
        assert hidden.parties[0].at is None and not hidden.parties[0].fog.array.any()
    assert len(views) == 1


def test_a_lost_party_keeps_what_it_had_found_and_no_later_find_in_the_same_hex():
    cave = Site(at=Hex(3, 3), name="Cave", visibility="hidden")
    campaign = after_moves(
        grassland_campaign(sites=(cave, Site(at=cave.at, name=SECRET, visibility="secret"))),
        Move(do="explore"),
    )
    campaign = gm_overrides.set_lost(campaign, campaign.parties[0], True)
    before = dumps(view_of(campaign))
    assert [site.name for site in view_of(campaign).maps[0].sites] == ["Cave"]
    campaign = gm_overrides.reveal(campaign, campaign.parties[0], campaign.maps[0].sites[1])
    assert dumps(view_of(campaign)) == before
    assert len(view_of(gm_overrides.set_lost(campaign, campaign.parties[0], False)).maps[0].sites) == 2


def test_the_trail_leaves_out_what_is_covered_again():
    campaign = after_moves(grassland_campaign(), *(Move(to=Hex(3, row)) for row in (4, 5, 6)), survival=[20])
    assert view_of(campaign).parties[0].trail == tuple(Hex(3, row) for row in (3, 4, 5, 6))
    assert (
        Hex(3, 3)
        not in view_of(set_fog(campaign, campaign.parties[0], None, FogState.UNKNOWN)).parties[0].trail
    )


def test_the_view_says_what_is_left_of_the_day():
    assert (
        public_state(
            view_of(after_moves(grassland_campaign(), Move(to=Hex(3, 4)), survival=[20])).parties[0]
        ).left
        == "3 MP"
    )
    assert (
        public_state(view_of(grassland_campaign("gurps")).parties[0]).left == ""
    )  # hours would give away a secret roll


def test_a_rumour_shows_nothing_of_a_site_that_has_no_name():
    campaign = grassland_campaign(sites=(Site(at=Hex(9, 9), kind="lair"),))
    assert not view_of(set_fog(campaign, campaign.parties[0], [Hex(9, 9)], FogState.RUMOURED)).maps[0].sites


def test_a_region_that_conceals_its_hexes_hides_them_from_a_party_beside_it():
    valley = Region(visibility="secret", conceals=True, hexes=(Hex(3, 4),))
    (hex_map,) = view_of(grassland_campaign(regions=(valley,), sites=(Site(at=Hex(3, 4), name=SECRET),))).maps
    assert hex_map.terrain_at(Hex(3, 2)) == "grassland"
    assert hex_map.terrain_at(Hex(3, 4)) == "blank" and not hex_map.sites


def test_a_seen_terrain_shows_only_its_looks():
    looks = Terrain(id="moor", name="Moor", like="plains", colour="#123456")
    campaign = grassland_campaign()
    campaign = campaign.with_map(campaign.maps[0], campaign.maps[0].with_terrain([Hex(3, 3)], "moor"))
    campaign = replace(campaign, terrains=(replace(looks, sight=1, extra={"x": SECRET}),))
    assert view_of(campaign).terrains == (looks,)


def test_unknown_keys_in_the_calendar_do_not_show():
    calendar = Calendar(months=(Month(name="Thaw", extra={"x": SECRET}),), extra={"x": SECRET})
    assert view_of(replace(grassland_campaign(), calendar=calendar)).calendar == Calendar(
        months=(Month(name="Thaw"),)
    )


def test_how_far_the_party_is_along_a_leg_does_not_show():
    def view(margin):
        leg = gurps.LegProgress(to=Hex(3, 4), walked=Fraction(1), margin=margin)
        return view_of(
            grassland_campaign(
                "gurps", party=new_party_at(Hex(3, 3), extra={"gurps": gurps.SavedState(leg=leg)})
            )
        )

    assert public_state(view(0).parties[0]).along > 0
    assert dumps(view(0)) == dumps(view(5))


def test_a_lost_party_is_not_shown_using_a_transport_that_it_cannot_place():
    boat = Transport(name=SECRET, at=Hex(8, 8))
    party = new_party_at(Hex(8, 8), transports=(boat,), using=boat.name, lost=LostState(believed=Hex(3, 3)))
    assert SECRET.encode() not in dumps(view_of(grassland_campaign(party=party)))


def test_a_lost_party_with_no_map_is_not_shown_where_it_left_a_transport():
    mule, cart = Transport(name="Mule"), Transport(name="Cart", at=Hex(3, 2))
    campaign = grassland_campaign(party=new_party_at(Hex(3, 3), transports=(mule, cart)))
    campaign = gm_overrides.set_lost(campaign, campaign.parties[0], True)
    assert view_of(campaign).parties[0].transports == (mule, cart)
    assert view_of(campaign, believed=False).parties[0].transports == (mule,)


def test_a_feature_that_a_party_understands_while_lost_shows_only_once_it_is_found_again():
    bog = CustomFeature(name="Bog", understand_skill="Nature")
    campaign = grassland_campaign(hexes={Hex(3, 4): HexDetail(feature=bog)})
    campaign = set_fog(campaign, campaign.parties[0], None, FogState.SEEN)
    campaign = gm_overrides.set_lost(campaign, campaign.parties[0], True)
    (hex_map,), (party,) = campaign.maps, campaign.parties
    understood = HexDetail(feature=replace(bog, found_by=(party.key,)))
    campaign = campaign.with_map(hex_map, replace(hex_map, hexes={Hex(3, 4): understood}))
    assert not view_of(campaign).maps[0].hexes
    assert view_of(gm_overrides.set_lost(campaign, party, False)).maps[0].hexes
