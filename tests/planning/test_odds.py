"""The odds of a journey, against formulas."""

from collections import Counter
from concurrent.futures import CancelledError

import pytest
from msgspec.structs import replace

from hexdesk.model.campaign import DiceState
from hexdesk.planning.odds import estimate_odds, progressive_odds
from hexdesk.play import gm_overrides
from tests.builders import campaign, east_of_column_one, gurps, member, planner_of, road, route

MARGIN = 0.015
SURE_GUIDE = [member(hp=999, pf2e={"survival": 30})]
LONG_ROAD = road(*(f"{column},1" for column in range(1, 14)))
WOLVES = [{"name": "Wolves", "rows": [{"low": 1, "high": 6, "text": "Wolves"}]}]


def odds_of(game, *places, **options):
    return estimate_odds(planner_of(game), route(game, *places, **options)[0].moves)


def test_the_chance_of_getting_lost():
    assert odds_of(campaign("gff"), "1,1", "3,1").lost == pytest.approx(1 - 0.55**2, abs=MARGIN)


def test_a_road_is_certain():
    odds = odds_of(campaign("gff", paths=road("1,1", "2,1", "3,1")), "1,1", "3,1")
    assert (odds.lost, odds.stopped, odds.never, odds.risks) == (0, 0, 0, [])
    assert (odds.mean_cost, odds.overall_by_day, odds.untroubled.arrive_by_day) == (2, {1: 1}, {1: 1})
    assert (odds.encounters, odds.supplies) == (None, [])


def test_one_climber_against_the_formula():
    odds = odds_of(campaign("gm", members=SURE_GUIDE), "1,1", "2,1")
    assert odds.mean_cost == pytest.approx(3 + 6 * 0.35 / 0.65, abs=0.06)
    assert odds.arrived_by(1) == pytest.approx(0.65**6 * (1 + 6 * 0.35), abs=MARGIN)
    assert odds.mean_damage == pytest.approx(6 / 0.65 * 0.05 * 10, abs=0.2)


def test_they_are_the_same_each_time_whatever_the_campaigns_dice():
    game = gurps(
        "gff", top={"weather_tables": [{"spells": [{"weather": "clear"}, {"weather": "heavy-snow"}]}]}
    )
    first, second = (odds_of(replace(game, dice=DiceState(seed=seed)), "1,1", "3,1") for seed in (1, 2))
    assert first == second


def test_a_rough_estimate_comes_before_the_settled_one():
    game = campaign("gff")
    rough, settled = progressive_odds(planner_of(game), route(game, "1,1", "3,1")[0].moves)
    assert (rough.settled, settled.settled, settled) == (False, True, odds_of(game, "1,1", "3,1"))
    assert rough.margin > 0.01 >= settled.margin


def test_they_can_be_cancelled():
    game = campaign("gff")
    with pytest.raises(CancelledError):
        estimate_odds(planner_of(game), route(game, "1,1", "3,1")[0].moves, None, lambda: False)


def test_a_check_with_no_skill_is_named():
    assert odds_of(campaign("gg", members=[{"name": "Ana"}]), "1,1", "2,1").unrolled == ["Ana’s Survival"]


def test_journeys_that_never_arrive_are_said_to():
    hopeless = odds_of(
        campaign("gm", members=[member(hp=None, pf2e={"athletics": -20, "survival": 30})]), "1,1", "2,1"
    )
    assert (hopeless.never, hopeless.overall_by_day, hopeless.typical_days) == (1, {}, None)
    assert (str(hopeless.dead_end.place.at), hopeless.dead_end.why) == ("2,1", "stuck")
    assert (hopeless.mean_cost, hopeless.untroubled.mean_cost) == (None, None)


def test_the_days_lost_to_a_member_who_is_down_are_counted():
    game = gurps("gg", members=[member(hp=-2, max_hp=10, gurps={"navigation": 30})])
    assert odds_of(game, "1,1", "2,1").typical_days == 4


def test_a_hexs_risk_is_for_a_party_that_gets_there():
    odds = odds_of(campaign("gffff"), "1,1", "5,1")
    assert [risk.lost for risk in odds.risks] == [pytest.approx(0.45, abs=2 * MARGIN)] * 4


def test_a_fall_counts_against_the_hex_where_it_happens():
    frail = [member(hp=5, pf2e={"survival": 30})]
    assert [str(risk.at) for risk in odds_of(campaign("gmgg", members=frail), "1,1", "4,1").risks] == ["2,1"]


def test_rapids_wash_a_party_off_its_route_and_it_comes_back():
    game = campaign("ggg", "ggg", "ggg", members=SURE_GUIDE, rivers=east_of_column_one(3))
    odds = odds_of(game, "1,1", "3,1", allow=("swim",))
    assert odds.never == 0 and odds.mean_cost > 2.2


def test_a_party_that_is_lost_already_has_to_find_its_way():
    game = campaign(*["ggggg"] * 3, members=[member(pf2e={"survival": -5})], party={"at": "1,2"})
    odds = odds_of(gm_overrides.set_lost(game, game.parties[0], True), "1,2", "5,2")
    assert odds.lost == 1 and odds.typical_days > 1


def on_the_road(system="pf2e", **options):
    """Three days' walk, on which nothing can go wrong."""
    return odds_of(campaign("g" * 13, system=system, paths=LONG_ROAD, **options), "1,1", "13,1")


def test_days_count_from_the_day_of_setting_out():
    odds = on_the_road(party={"day": 10})
    assert (odds.first_day, odds.overall_by_day) == (10, {3: 1})
    assert (odds.arrived_by(2), odds.arrived_by(9), odds.days_for(0.9)) == (0, 1, 3)


def test_what_to_pack_is_not_swollen_by_starving():
    """Thirst stops the party for good, but with water the road takes twelve days."""
    odds = on_the_road("5e-2014", party={"supplies": {"water": 0}}, hex_miles=24)
    assert (odds.never, odds.dead_end.why) == (1, "down")
    assert odds.supplies == [("water", 0, 1, 11)]


def test_supplies_are_not_used_in_a_settlement():
    party, village = {"supplies": {"rations": 1}}, [{"at": "5,1", "kind": "village"}]
    assert on_the_road(party=party).supplies == [("rations", 1, 1, 2)]
    assert on_the_road(party=party, sites=village).supplies == [("rations", 1, 0, 1)]


def test_encounters_against_the_formula():
    odds = on_the_road(top={"tables": WOLVES, "encounter_checks": {"by_day": 1, "at_camp": 3}})
    assert odds.encounters == pytest.approx(3 / 6 + 2 * 3 / 6, abs=0.04)
    assert odds.any_encounter == pytest.approx(1 - (5 / 6) ** 3 / 4, abs=MARGIN)


def in_weather(**top):
    """The itinerary's days and the typical days, for 120 miles that take 2.4 days if clear."""
    walker = member(gurps={"navigation": 30, "hiking": -9})
    game = gurps("g" * 13, members=[walker], top={"weather": "heavy-snow", **top})
    return route(game, "1,1", "13,1")[1].days, odds_of(game, "1,1", "13,1").typical_days


def test_todays_weather_lasts_only_as_long_as_the_campaign_says():
    clearing = [{"spells": [{"weather": "clear"}]}]
    assert in_weather() == (10, 10)
    assert in_weather(weather_from_day={"2": "clear"}) == (4, 4)
    assert in_weather(weather_tables=clearing) == (4, 4)
    assert in_weather(weather_tables=clearing, weather_rolled_to=4) == (6, 6)
    assert in_weather(weather_tables=clearing, weather_from_day={"2": "heavy-snow", "3": "heavy-snow"}) == (
        5,
        5,
    )


def test_the_itinerary_hopes_for_clear_weather_and_the_odds_roll_it():
    mostly_snow = [{"spells": [{"weather": "clear"}, {"weather": "heavy-snow", "weight": 99}]}]
    assert in_weather(weather_tables=mostly_snow) == (4, 10)


def test_one_wet_day_does_not_send_a_long_route_round_by_the_road():
    around = road("1,1", "1,2", *(f"{column},3" for column in range(1, 14)), "13,2", "13,1")

    def steps(**top):
        game = gurps(*["g" * 13] * 3, paths=around, top={"weather": "heavy-rain", **top})
        return len(route(game, "1,1", "13,1")[0].hexes) - 1

    assert steps() > steps(weather_from_day={"2": "clear"}) == 12


def test_there_is_no_weather_underground():
    top = {"weather_tables": [{"spells": [{"weather": "heavy-snow"}]}]}
    assert on_the_road("gurps", top=top, underground=True).typical_days == on_the_road("gurps").typical_days


def test_untroubled_days_of_climbing_against_the_exact_chances():
    """A failure costs 1 MP, and each further day is another check that a party passes 11 times in 20."""
    estimate = odds_of(campaign("gmmm", members=[member(hp=9999)]), "1,1", "4,1").untroubled
    going, arrived = {(0, 0, 4, 1): 0.55}, Counter()  # by mountains behind, successes, MP and day
    for _ in range(150):
        going, before = Counter(), going
        for (behind, successes, mp, day), chance in before.items():
            if behind == 3:
                arrived[day] += chance
            elif mp < (3 if successes == 6 else 1):
                going[behind, successes, min(mp + 4, 6), day + 1] += chance * 0.55
            elif successes == 6:
                going[behind + 1, 0, mp - 3, day] += chance
            else:
                going[behind, successes + 1, mp, day] += chance * 0.65
                going[behind, successes, mp - 1, day] += chance * 0.35
    assert estimate.lost == pytest.approx(1 - arrived.total(), abs=MARGIN)
    for day, chance in estimate.arrive_by_day.items():
        exact = sum(share for when, share in arrived.items() if when <= day) / arrived.total()
        assert chance == pytest.approx(exact, abs=estimate.margin * 1.5)
