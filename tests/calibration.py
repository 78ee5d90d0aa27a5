"""Compares a forecast with journeys that are played through Play's own code."""

import json
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexdesk.model.campaign import DiceState
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.rulebook_data import read_rulebook
from hexdesk.planning.journey import plan_journey
from hexdesk.planning.odds import estimate_odds
from hexdesk.play.journey import play_journey
from hexdesk.play.party_plan import party_planner
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.registry import HOUSE_RULEBOOKS, shipped_rulebook
from tests.builders import at, campaign, member

_HARD_COUNTRY = ("ggffgfhmhgg", "gffffgmmfgg", "ggfffhmfffg", "gfhffhmmhfg", "ggffggmhfgg")
_RAPIDS = [
    {"rapid": True, "points": ["5,1:ne", *(f"5,{row}:{c}" for row in range(1, 6) for c in ("e", "se"))]}
]
_SPELLS = [
    {"weather": "clear", "weight": 3, "days": "1d3"},
    {"weather": "heavy-rain", "weight": 2, "days": "1d4"},
    {"weather": "light-fog"},
]
_ROWS = [{"low": 1, "high": 6, "text": "Wolves"}]
UPKEEP = {
    "weather": "heavy-rain",
    "weather_tables": [{"spells": _SPELLS}],
    "encounter_checks": {"by_day": 1, "by_hex": 1, "at_camp": 2},
    "tables": [
        {"name": "Anywhere", "rows": _ROWS},
        {"name": "Woods", "terrains": ["forest"], "danger": 1, "rows": _ROWS},
    ],
}
_SHORTAGES = {"rations": "went hungry", "water": "went thirsty", "feed": "went unfed"}


class Played(NamedTuple):
    """An item for each journey."""

    days: np.ndarray  # infinite if it never arrived
    lost: np.ndarray
    encounters: np.ndarray
    went_short: dict[str, np.ndarray]


class Gaps(NamedTuple):
    """How far a forecast is from what was played."""

    curve: float  # the most on any day
    lost: float
    encounters: float  # as a share of those played
    supplies: float  # the most for any supply's chance of running out


def hard_country(system, rulebook=None):
    """A campaign with weather, forest, mountains, rapids, a village and supplies, and its route's ends.

    `rulebook` is the contents of a rulebook's file, for one that does not ship.
    """
    members = [member(hp=24, pf2e={"nature": 1}), member("Bo", hp=18, pf2e={"athletics": 5})]
    rows, top = _HARD_COUNTRY, UPKEEP
    if system not in HOUSE_RULEBOOKS:
        data = read_rulebook(json.dumps(rulebook).encode()) if rulebook else shipped_rulebook(system)
        sheet = {number.id: 3 for number in data.sheet if number.default is None and not number.yes_no}
        members = [each | {system: sheet} for each in members]
        rows = [row * 2 for row in rows]  # these rules cross a hex sooner
        top = top | ({"rulebooks": [rulebook]} if rulebook else {})
    game = campaign(
        *rows,
        system=system,
        members=members,
        party={"at": "1,3", "supplies": {"rations": 10, "water": 6}},
        rivers=_RAPIDS,
        sites=[{"at": "3,4", "kind": "village", "name": "Ford"}],
        top=top,
    )
    return game, ("1,3", f"{len(rows[0])},3")


def moves_and_odds(game, places, using=None):
    planner = party_planner(game, game.parties[0])
    waypoints = (Waypoint(at=at(each), using=using) if isinstance(each, str) else each for each in places)
    journey = plan_journey(planner, Route(waypoints=tuple(waypoints), allow=("swim", "climb")))
    return journey.moves, estimate_odds(planner, journey.moves, journey.start)


def play_journeys(game, moves, count, first_seed=0):
    start, ends = game.parties[0], []
    for seed in range(first_seed, first_seed + count):
        after = play_journey(replace(game, dice=DiceState(seed=seed)), start, moves, RollPolicy())
        ends.append(after.parties[0])

    def lines(is_wanted):
        return np.array([sum(map(is_wanted, end.journal[len(start.journal) :])) for end in ends])

    return Played(
        np.array([np.inf if end.plan else end.day - start.day + 1 for end in ends]),
        lines(lambda line: line.kind == "lost") > 0,
        lines(lambda line: line.kind == "encounter"),
        {
            kind: lines(lambda line, words=words: words in line.text + line.gm) > 0
            for kind, words in _SHORTAGES.items()
        },
    )


def gaps(odds, played):
    last_day = max([*odds.overall_by_day, *played.days[np.isfinite(played.days)], 1])
    days = range(1, int(last_day) + 1)
    return Gaps(
        max(abs(odds.arrived_by(day) - np.mean(played.days <= day)) for day in days),
        abs(odds.lost - played.lost.mean()),
        abs((odds.encounters or 0) - played.encounters.mean()) / max(played.encounters.mean(), 1),
        max((abs(each.runs_out - played.went_short[each.kind].mean()) for each in odds.supplies), default=0),
    )
