"""The pool, transports, sight and exploring, by worked examples."""

from fractions import Fraction

import pytest

from hexdesk.errors import Refused
from hexdesk.model.party import FogState, Move
from hexdesk.play import gm_overrides
from hexdesk.play.round import Round
from tests.builders import COG, HORSE, Game, at, campaign, east_of_column_one, member, road, route, totals

LONG = "g" * 14


@pytest.mark.parametrize(("speed", "recovery"), [(5, 2), (20, 3), (24, 3), (25, 4), (30, 4), (45, 6)])
def test_recovery_follows_the_slowest_active_speed(speed, recovery):
    members = [member(pf2e={"speed": 60}), member("Bo", pf2e={"speed": speed})]
    members.append(member("Cy", pf2e={"speed": 5}, status="absent"))
    game = Game(campaign("g", members=members))
    assert (game.mp, game.do("rest", "rest").mp) == (recovery, recovery + 2)


def test_a_day_ends_where_the_pool_cannot_pay():
    game = Game(campaign("ggggh")).do("move 5,1")
    assert (game.at, game.mp, game.party.day) == ("4,1", 1, 1)


@pytest.mark.parametrize(("left", "reaches"), [("0.4", "1,1"), ("0.5", "2,1"), ("1.6", "3,1")])
def test_the_pool_is_rounded_to_see_what_it_pays_for(left, reaches):
    assert (
        Game(campaign(LONG)).decree(gm_overrides.set_day_budget, Fraction(left)).do("move 9,1").at == reaches
    )


def test_riding_takes_its_share_from_the_pool_on_foot():
    game = Game(campaign(LONG, transports=[HORSE])).do("mount Horse", "move 4,1", "dismount")
    assert game.party.extra["pf2e"].mp == Fraction(8, 5)


@pytest.mark.parametrize(("mounting", "mp"), [("as-written", 3.4), ("proportional", 2.5)])
def test_walking_first_and_then_riding(mounting, mp):
    start = campaign(LONG, transports=[HORSE], rules={"pf2e": {"mounting": mounting}})
    assert Game(start).do("move 3,1", "mount Horse").mp == mp


@pytest.mark.parametrize(
    ("transports", "mp"),
    [
        ([{"name": "It", "pf2e": {"recovery": 9}}], 9),
        ([{"name": "It", "pf2e": {"adds": 2}}], 6),
        ([{"name": "It", "pf2e": {"adds": -9}}], 1),
        ([{"name": "It", "kind": "vehicle"}, {"name": "Ox", "speed": 20}, HORSE], 3),
        ([{"name": "It", "kind": "ship", "speed": 40, "by_night": True}], 10),
    ],
)
def test_a_transports_own_recovery(transports, mp):
    assert Game(campaign("g", transports=transports)).do("mount It").mp == mp


def test_a_stock_speed_goes_by_the_name():
    assert (
        Game(campaign("g", transports=[{"name": "Old rowboat", "kind": "ship"}])).do("mount old rowboat").mp
        == 3
    )


def test_a_horse_that_was_left_can_be_mounted_only_there():
    game = Game(campaign("ggg", transports=[HORSE]))
    game.decree(gm_overrides.leave_transport, game.party.transports[0]).do("move 2,1")
    with pytest.raises(Refused, match="left Horse at 0101"):
        game.do("mount Horse")
    assert game.do("move 1,1", "mount Horse").mp == 5


def test_a_neglected_mount_is_reported_at_camp():
    assert (
        "Horse went untended"
        in Game(campaign("g", transports=[HORSE | {"tended": False}])).do("rest").journal()
    )


def test_wheels_need_a_road_in_the_mountains():
    cart = [{"name": "Cart", "kind": "vehicle", "speed": 30}]
    with pytest.raises(Refused, match="wheels need a road"):
        route(campaign("gm", transports=cart), "1,1", "2,1", using="Cart")
    assert (
        route(campaign("gm", transports=cart, paths=road("1,1", "2,1")), "1,1", "2,1", using="Cart")[1].cost
        == 2
    )


def test_boarding_sailing_and_landing():
    game = Game(campaign("gssh", transports=[COG | {"at": "2,1"}])).do("mount Cog")
    assert (game.at, game.mp) == ("2,1", 4)
    with pytest.raises(Refused, match="open water"):
        game.do("dismount")
    game.do("move 4,1")
    assert (game.at, game.party.using, str(game.party.transports[0].at)) == ("4,1", None, "3,1")
    assert game.mp == pytest.approx(4 - 2 * 4 / 5 - 2)


def test_a_ship_is_not_carried_over_an_isthmus():
    with pytest.raises(Refused, match="Cog cannot cross"):
        route(campaign("sgs", transports=[COG]), "1,1", "3,1", using="Cog")


@pytest.mark.parametrize("points", [["1,1", "1,2", "1,3"], east_of_column_one(3)[0]["points"]])
def test_a_river_costs_more_upstream_and_rapids_stop_a_boat(points):
    boat = [{"name": "Boat", "kind": "ship", "speed": 20, "waters": ["river"]}]
    calm, rapid = (
        campaign("hh", "hh", "hh", transports=boat, rivers=[{"points": points, "rapid": r}])
        for r in (False, True)
    )
    assert route(calm, "1,1", "1,3", using="Boat")[1].cost == 2
    assert route(calm, "1,3", "1,1", using="Boat")[1].cost == 4
    with pytest.raises(Refused):
        route(rapid, "1,1", "1,3", using="Boat")


def test_only_open_water_can_lose_a_ship():
    coast = campaign("sss", "ggg", transports=[COG], party={"using": "Cog"})
    assert not Game(coast, survival=1).do("move 3,1").party.lost
    assert (
        Game(campaign("sss", transports=[COG], party={"using": "Cog"}), survival=1).do("move 3,1").party.lost
    )


def test_a_step_dearer_than_the_maximum_is_a_barrier():
    with pytest.raises(Refused, match="7 MP, over the party’s maximum of 6"):
        route(campaign("gg", hexes={"2,1": {"pf2e": {"mp": 7}}}), "1,1", "2,1")


def test_house_rules_and_a_terrain_of_ones_own():
    own_terrain = {"terrains": [{"id": "hills", "name": "Downs", "pf2e": {"mp": 4}}]}
    game = campaign(
        "ghh",
        top=own_terrain,
        paths=road("1,1", "2,1", kind="trail"),
        rules={"pf2e": {"pool": {"trail_eases": 2}}},
    )
    assert totals(route(game, "1,1", "3,1")[1]) == {"MP": 6, "days": 2}


def test_a_night_heals_by_level_and_constitution_up_to_the_maximum():
    members = [
        member(hp=1, max_hp=30),
        member("Bo", hp=1, max_hp=30, pf2e={"con": 3}),
        member("Cy", hp=29, max_hp=30),
    ]
    assert Game(campaign("g", members=members)).do("rest").hp == [4, 10, 30]


@pytest.mark.parametrize(
    ("options", "furthest"),
    [
        ({}, 2),
        ({"rules": {"sight": 0}}, 1),
        ({"party": {"sight": 1}}, 3),
        ({"hexes": {"1,1": {"sight": 3}}}, 5),
    ],
)
def test_sight(options, furthest):
    game = Game(campaign(LONG, **options))
    assert [game.knows(f"{n},1") > FogState.UNKNOWN for n in (furthest, furthest + 1)] == [True, False]


def test_exploring_costs_the_hex_again_and_finds_only_what_is_hidden():
    sites = [{"at": "1,1", "name": name, "visibility": name} for name in ("hidden", "secret")]
    game = Game(campaign("h", sites=sites)).do("explore")
    assert (game.mp, game.knows("1,1")) == (2, FogState.EXPLORED)
    assert [site.found_by for site in game.campaign.maps[0].sites] == [("Party",), ()]
    assert "secret" not in game.journal()


def test_a_hidden_road_serves_only_once_it_is_found():
    start = campaign("gh", paths=road("1,1", "2,1", visibility="hidden"))
    assert Game(start).do("move 2,1").mp == 2
    assert Game(start).do("explore", "move 2,1").mp == 4 - 1 - 1


def test_a_features_effect_is_kept_from_the_players_until_they_understand_it():
    feature = {"name": "Grey mist", "cost": 1, "skill": "Survival", "dc": 12, "understand_skill": "Lore"}
    start = campaign("ggg", members=[member(pf2e={"lore": 5})], hexes={"2,1": {"feature": feature}})
    game = Game(start, skill=1).do("move 3,1")
    assert (game.at, game.mp) == ("2,1", 2)
    assert "mist" not in game.journal("text") and "DC 12" not in game.journal("text")
    wiser = Game(start, skill=15).order(Move(do="study", to=at("2,1")))
    assert "Grey mist slows travel and calls for Survival" in wiser.journal("text")


@pytest.mark.parametrize(("visibility", "rations"), [("obvious", 5), ("secret", 4)])
def test_a_settlement_that_the_party_has_not_found_does_not_feed_it(visibility, rations):
    sites = [{"at": "1,1", "kind": "village", "visibility": visibility}]
    start = campaign("g", sites=sites, party={"supplies": {"rations": 5}})
    assert Game(start).do("rest").party.supplies.rations == rations


@pytest.mark.parametrize("ship", [COG, COG | {"at": "1,1"}])
def test_a_ship_is_launched_from_the_shore(ship):
    game = Game(campaign("gss", transports=[ship])).do("mount Cog", "move 3,1")
    assert (game.at, game.party.using, game.mp) == ("3,1", "Cog", 3)


def test_the_party_is_not_aboard_until_it_has_climbed_down_to_its_ship():
    start = campaign("gs", transports=[COG | {"at": "2,1"}], cliffs=[{"high": "1,1", "low": "2,1"}])
    game = Game(start, climb=13).do("mount Cog")
    assert (game.at, game.party.using, game.journal().count("(Climb)")) == ("2,1", "Cog", 6)


def test_a_saved_pool_is_cut_to_the_maximum():
    assert Game(campaign("g", party={"pf2e": {"mp": 99}})).mp == 6


def test_a_hex_that_costs_exactly_the_maximum_can_be_entered_and_explored():
    game = Game(campaign("gg", hexes={"2,1": {"pf2e": {"mp": 6}}})).do("rest", "move 2,1")
    assert (game.at, game.mp) == ("2,1", 0)
    assert game.do("rest", "rest", "explore").knows("2,1") == FogState.EXPLORED


def test_a_road_never_makes_a_step_free():
    assert Game(campaign("gg", paths=road("1,1", "2,1"))).do("move 2,1").mp == 3


@pytest.mark.parametrize(("left", "budget"), [(1.4, 1), (1.5, 2)])
def test_reach_rounds_the_pool_as_paying_does(left, budget):
    start = campaign("g", party={"pf2e": {"mp": left}})
    assert Round(start, start.parties[0]).state.budget_for_days(1, None) == budget
