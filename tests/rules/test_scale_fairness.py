"""The same miles take about the same days and checks on a finer or a coarser map as on the rulebook's own."""

import re
from fractions import Fraction
from functools import cache
from statistics import mean

import pytest

from hexdesk.cli.play_actions import ActionRunner
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS
from hexdesk.planning.odds import estimate_odds
from hexdesk.rules.core.live_dice import scripted_policy
from tests.builders import at, campaign, member, planner_of, route

USUAL_MILES = {"pf2e": Fraction(6), "gurps": Fraction("10.4")}
RATIOS = [Fraction(1, 6), Fraction(4, 5), Fraction(4)]
LAND = [terrain.id for terrain in STOCK_TERRAINS.values() if not terrain.water and terrain.id != BLANK]
ENCOUNTERS = {
    "tables": [{"name": "Wolves", "rows": [{"low": 1, "high": 6, "text": "wolves"}]}],
    "encounter_checks": {"by_hex": 1},
}
DISTANCE = 12  # in the rulebook's hexes


def strip(system, terrain, ratio, seed=0, speed=30):
    """A campaign whose one row of hexes is `DISTANCE` long, and its last hex."""
    hexes = int(DISTANCE / ratio) + 1
    members = [member(name, hp=9000, pf2e={"speed": speed, "survival": 12}) for name in ("Ana", "Bo", "Cy")]
    start = campaign(
        "t" * hexes,
        system=system,
        members=members,
        rules={"stop_at_encounter": False},
        top={"dice": {"seed": seed}, **ENCOUNTERS},
        legend={"t": terrain},
        hex_miles=str(USUAL_MILES[system] * ratio),
    )
    return start, f"{hexes},1"


@cache
def planned(system, terrain, ratio):
    start, goal = strip(system, terrain, ratio)
    journey, itinerary = route(start, "1,1", goal)
    return itinerary, estimate_odds(planner_of(start), journey.moves, at("1,1"))


@cache
def played(system, terrain, ratio, seed, speed=30):
    """The days and the checks of a seeded game in which the guide never fails."""
    start, goal = strip(system, terrain, ratio, seed, speed)
    game = ActionRunner(start, "Party", scripted_policy({"survival": [15], "navigation": [9, 12, 14] * 9}))
    game.play([f"travel {goal}"])
    assert game.party.at == at(goal)
    journal = "\n".join(f"{line.text} {line.gm}" for line in game.party.journal)
    patterns = {"guide": ": (Survival|Navigation)", "climb": ": Athletics", "encounter": "1d6: ., against"}
    return {"days": game.party.day} | {
        name: len(re.findall(each, journal)) for name, each in patterns.items()
    }


def mean_days(odds):
    return min(odds.overall_by_day) + sum(1 - chance for chance in odds.overall_by_day.values())


@pytest.mark.parametrize("system", USUAL_MILES)
@pytest.mark.parametrize("terrain", LAND)
def test_itineraries_and_odds_agree_between_scales(system, terrain):
    usual, usual_odds = planned(system, terrain, Fraction(1))
    for ratio in RATIOS:
        itinerary, odds = planned(system, terrain, ratio)
        assert itinerary.cost == pytest.approx(usual.cost)
        assert itinerary.days == usual.days
        assert mean_days(odds) == pytest.approx(mean_days(usual_odds), rel=0.1)
        assert odds.lost == pytest.approx(usual_odds.lost, abs=0.04)


@pytest.mark.parametrize("system", USUAL_MILES)
@pytest.mark.parametrize("terrain", LAND)
def test_seeded_games_agree_between_scales(system, terrain):
    seeds = range(3 if terrain == "mountains" else 1)

    def average(ratio, name):
        return mean(played(system, terrain, ratio, seed)[name] for seed in seeds)

    for ratio in RATIOS:
        assert average(ratio, "encounter") == DISTANCE
        for name in ("days", "guide", "climb"):
            assert average(ratio, name) == pytest.approx(average(Fraction(1), name), rel=0.15, abs=1), name


@pytest.mark.parametrize("speed", [10, 20, 40, 60])
def test_the_guide_rolls_once_for_six_miles_of_forest_wherever_the_days_end(speed):
    assert [played("pf2e", "forest", ratio, 0, speed)["guide"] for ratio in (1, *RATIOS)] == [DISTANCE] * 4
