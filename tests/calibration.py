"""Compares a forecast with journeys that are played through Play's own code."""

import json
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexdesk.model.campaign import DiceState
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.rulebook_data import read_rulebook
from hexdesk.model.supplies import Supplies
from hexdesk.planning.journey import plan_journey
from hexdesk.planning.odds import estimate_odds
from hexdesk.play.journey import play_journey
from hexdesk.play.party_plan import party_planner
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.registry import HOUSE_RULEBOOKS, rulebook_ids, shipped_rulebook
from tests.builders import HORSE, at, campaign, member, road, route
from tests.many_maps import link, linked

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

    def gap_in_arrival(self, odds):
        """The most that the forecast's curve is out on any day."""
        last_day = max([*odds.overall_by_day, *self.days[np.isfinite(self.days)], 1])
        return max(abs(odds.arrived_by(day) - np.mean(self.days <= day)) for day in range(int(last_day) + 1))

    def gap_in_risks(self, odds):
        """The most that a chance of getting lost or of running out is out."""
        supplies = (abs(each.runs_out - self.went_short[each.kind].mean()) for each in odds.supplies)
        return max(abs(odds.lost - self.lost.mean()), *supplies)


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
        party={"at": "1,3"},
        rivers=_RAPIDS,
        sites=[{"at": "3,4", "kind": "village", "name": "Ford"}],
        top=top,
    )
    places = "1,3", f"{len(rows[0])},3"
    # Enough for a day more than the best case, so that the delays decide whether they run out.
    stock = len(members) * route(game, *places, allow=("swim",))[1].days
    party = replace(game.parties[0], supplies=Supplies(rations=stock, water=stock - len(members)))
    return game.with_party(party), places


def poor_guides(system):
    """A party that is nearly always lost, by way of a waypoint, past a lake and a road."""
    members = [member(hp=14, pf2e={"survival": 0, "athletics": 4}, gurps={"navigation": 7})]
    game = campaign(
        *("gffhfg", "ffmlff", "gffffg", "fhffwf", "ffffff"),
        system=system,
        members=members,
        party={"at": "1,3", "supplies": {"rations": 7, "water": 3}},
        paths=road("3,5", "4,5"),
        top=UPKEEP,
    )
    return game, ("1,3", "3,1", "6,3")


def frail_climbers():
    members = [member(hp=15), member("Bo", hp=20, pf2e={"athletics": 3})]
    party = {"at": "1,2", "supplies": {"rations": 12}}
    return campaign(*["gmmg"] * 3, members=members, party=party, top=UPKEEP), ("1,2", "4,2")


def riders_on_large_hexes():
    party = {"at": "1,2", "using": "Horse", "supplies": {"feed": 4}}
    game = campaign(*["gfghf"] * 3, hex_miles=15, transports=[HORSE], party=party, top=UPKEEP)
    return game, ("1,2", "5,2"), "Horse"


def through_a_cave():
    maps, party = {"vale": "gfg/gff", "deep": "ghh/hhh"}, {"supplies": {"rations": 3}}
    game = linked(maps, link("vale/3,1", "deep/1,1", 9), system="gurps", party=party)
    with_upkeep = campaign("g", top=UPKEEP)
    game = replace(game, **{name: getattr(with_upkeep, name) for name in UPKEEP})
    return game, ("1,1", Waypoint(map="deep", at=at("3,1")))


def watches():
    rulebook = json.loads(Path(__file__).with_name("rules").joinpath("watches.json").read_text("utf-8"))
    return hard_country(rulebook["id"], rulebook)


# Each gives a campaign, its route's places, and perhaps a transport.
SCENARIOS = {
    **{f"hard country, {system}": partial(hard_country, system) for system in rulebook_ids()},
    "hard country, a rulebook of watches and a hazard die": watches,
    **{f"poor guides, {system}": partial(poor_guides, system) for system in HOUSE_RULEBOOKS},
    "frail climbers, pf2e": frail_climbers,
    "riders on large hexes, pf2e": riders_on_large_hexes,
    "through a cave, gurps": through_a_cave,
}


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
