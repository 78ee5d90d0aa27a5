from collections import Counter

import pytest
from msgspec.structs import replace

from hexdesk.model.campaign import DiceState
from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.alternatives import journey_for_goal, journey_odds
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.planning.own_way import route_planner
from hexdesk.planning.time_of_day import moment_of
from hexdesk.play.journey import play_journey
from hexdesk.play.race_text import race_text
from hexdesk.play.races import find_races
from hexdesk.rules.core.live_dice import RollPolicy
from tests.builders import at, campaign

ROAD = [{"kind": "road", "hexes": [f"{column},1" for column in range(1, 14)]}]
WOODS = ("gggggffgfggg", "gggggfffffgg", "ggggggffgfgg")


def on_the_road(start="1,1", **top):
    """Four hexes a day, and nothing can go wrong."""
    return campaign("g" * 13, paths=ROAD, party={"at": start}, top=top)


def pursuer(start, quarry, **more):
    return {"name": "Bandits", "waypoints": [start, quarry], "after": "Party", **more}


def journey_and_races(game, goal):
    route = Route(waypoints=(Waypoint(at=game.parties[0].at), Waypoint(at=at(goal))))
    planner = route_planner(game, game.parties[0], route)
    journey = journey_for_goal(planner, route)
    return journey, find_races(game, planner, journey, journey_odds(planner, journey))


def texts(game, goal="13,1"):
    return [race_text(game, race) for race in journey_and_races(game, goal)[1]]


def played(game, journey, count):
    for seed in range(count):
        seeded = replace(game, dice=DiceState(seed=seed))
        yield play_journey(seeded, game.parties[0], journey.moves, RollPolicy())


def first_meeting(after):
    lines = (line for line in after.parties[0].journal if line.kind == "meeting")
    return next((line.place.at for line in lines), None)


def test_a_deadline_includes_its_day_and_a_clock_does_not():
    quest = {"name": "Relief", "kind": "quest", "deadline": 3, "places": [{"at": "13,1"}]}
    game = on_the_road(entries=[quest], clocks=[{"name": "Ritual", "steps": 2, "every_days": 1}])
    assert texts(game) == [
        "100% to arrive in time for Relief (by Day 3).",
        "0% to arrive before Ritual is full (Day 3).",
    ]


def test_what_has_no_bearing_on_the_journey_is_left_out():
    game = on_the_road(
        entries=[
            {"name": "Far off", "kind": "quest", "deadline": 40},
            {"name": "Elsewhere", "kind": "quest", "deadline": 1, "places": [{"at": "2,1"}]},
            {"name": "Over", "kind": "quest", "deadline": 2, "status": "done"},
        ],
        clocks=[{"name": "Slow", "every_days": 9}, {"name": "By hand"}],
        events=[{"name": "Fair", "day": 2}, {"name": "Feast", "day": 30}],
        movers=[{"name": "Caravan", "waypoints": ["9,1", "2,1"]}],
    )
    assert texts(game) == []


def test_a_rival_that_arrives_on_the_same_day_is_beaten_by_the_hour():
    late, early = (
        {"name": name, "waypoints": [start, "13,1"]} for name, start in (("L", "1,1"), ("E", "4,1"))
    )
    assert texts(on_the_road("3,1", movers=[late, early])) == [
        "0% to arrive before E (due Day 3).",
        "100% to arrive before L (due Day 3).",
    ]


@pytest.mark.parametrize(
    ("start", "speed", "is_caught"),
    [("1,1", 30, False), ("1,1", 60, True), ("3,1", 30, False), ("9,1", 30, True), ("10,1", 30, True)],
)
def test_a_pursuer_catches_the_party_where_play_says_even_in_passing(start, speed, is_caught):
    game = on_the_road("4,1", movers=[pursuer(start, "4,1", speed=speed)])
    journey, (race,) = journey_and_races(game, "13,1")
    met_at = first_meeting(next(played(game, journey, 1)))
    assert (race.caught, race.chance) == (is_caught, not is_caught)
    assert [place.at for place, _ in race.caught_at] == ([met_at] if met_at else [])


def race_gaps(system, count, speed):
    """How far the forecast is from Play: for being caught, for each place of that, and for a rival."""
    rival = {"name": "Rival", "waypoints": ["2,3", "12,2"], "speed": speed}
    movers = [pursuer("1,2", "4,2", speed=speed), rival]
    game = campaign(*WOODS, system=system, party={"at": "4,2"}, top={"movers": movers[:1]})
    journey, (chase,) = journey_and_races(game, "12,2")
    ends = list(played(game, journey, count))
    catches, forecast = Counter(map(first_meeting, ends)), {place.at: p for place, p in chase.caught_at}
    escapes = catches.pop(None, 0) / count
    game = campaign(*WOODS, system=system, party={"at": "4,2"}, top={"movers": movers[1:]})
    (race,) = journey_and_races(game, "12,2")[1]
    arrival = timetable_of(game, game.movers[0]).next_arrival(game.movers[0].start).moment
    first = sum(moment_of(end, replace(end.parties[0], met=None)) < arrival for end in ends) / count
    return {
        "caught": (chase.caught, 1 - escapes),
        "rival": (race.chance, first),
        **{place: (forecast.get(place, 0), catches[place] / count) for place in {*catches, *forecast}},
    }


def test_the_races_come_true_in_play():
    gaps = race_gaps("gurps", 80, speed=40)
    assert 0.1 < gaps["caught"][0] < 0.95
    assert all(abs(forecast - seen) < 0.15 for forecast, seen in gaps.values())
