"""A random rulebook is either refused with its row named, or is planned, forecast and played to an end."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from hexdesk.errors import BadInput, Refused
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.model.party import TravelOrder
from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.journey import plan_journey
from hexdesk.planning.odds import progressive_odds
from hexdesk.play.journey import play_journey
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.registry import rulebook_of
from tests.builders import CLIFF, HORSE, at, planner_of, road
from tests.rules.data_rulebooks import EFFORT, Table, under

SEEDS = int(os.environ.get("HEXDESK_RULEBOOK_SEEDS", 40))
NUMBERS = [1, 1, 2, 3, "1/2", "2/3", 6]
WILD = [0, -1, 9999, "nonsense", "1d6", "me.skill", "left", "step", "1/0", "", "path"]
OF_THE_PARTY = [
    "least.speed",
    "most.tired",
    "sum.tired",
    "luck",
    "pace",
    "members",
    "weather.bad",
    "least.hp",
]
OF_THE_STEP = ["terrain.effort", "overtime", "explored", "cliff_feet", "transport.speed", "mixed"]
OF_THE_DAY = ["spent", "left", "day", "step", "lost", "share.rations", "today.force", "coast", "visited"]
OF_A_MEMBER = ["me.skill", "me.tired", "me.hp", "short.rations", "me.speed"]
WORDS = [
    ("path", "none"),
    ("path", "not road"),
    ("by", "foot"),
    ("weather", "clear"),
    ("season", "not winter"),
]
MOMENTS = ["dawn", "move", "enter", "every", "cliff", "dusk", "camp"]


class Author:
    """Writes a rulebook that mostly makes sense, and now and then does not."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice

    def maybe(self, chance, **parts):
        return parts if self.random.random() < chance else {}

    def some(self, make, most):
        return [make() for _ in range(self.random.randint(1, most))]

    def term(self, names):
        return self.pick(WILD) if self.random.random() < 0.02 else self.pick(self.pick([NUMBERS, names]))

    def condition(self, names):
        entries = [self.pick(WORDS), (self.pick(names), self.pick([0, "1..", "..2", "not 1", "1, 3..day"]))]
        name, match = self.pick(entries if "terrain.effort" in names else entries[1:])
        return self.maybe(0.4, **{"if": {name: str(match).replace("day", "4")}})

    def ladder(self, first, names):
        def row():
            operation = self.pick(["add", "times", "per", "minus", "at_most", "at_least", "round"])
            operand = self.pick(["up", "nearest"]) if operation == "round" else self.term(names)
            return {operation: self.pick(NUMBERS) if operation == "per" else operand} | self.condition(names)

        return [{"set": first}, *self.some(row, 3), *[{"at_least": 1}] * (self.random.random() < 0.9)]

    def effect(self):
        names = OF_THE_PARTY + OF_THE_STEP + OF_THE_DAY + OF_A_MEMBER
        amount = self.pick([self.term(names), "1d4", "-1d2", 1, -1])
        change = {self.pick(["add", "add", "set"]): amount}
        effects = [
            *({kind: amount} for kind in ("spend", "gain", "hp", "encounter")),
            *({kind: True} for kind in ("end_day", "lost", "found", "reveal")),
            *({"track": track} | change for track in ("tired", "tired", "luck")),
            {"store": "rations", "add": amount},
            {"weather": self.pick(["clear", "heavy-rain"])},
            *({kind: "seen"} for kind in ("mark", "note", "stop", "table")),
        ]
        return self.pick(effects) | self.condition(names)

    def procedure(self, id):
        who, each = self.pick(["gm", "best", "each"]), self.random.random() < 0.3
        shared = OF_THE_PARTY + OF_THE_STEP + OF_THE_DAY
        names = shared + OF_A_MEMBER * (who != "gm")
        roll = {"who": who, "dice": self.pick(["1d6", "2d6", "1d20"]), "secret": self.pick([True, False])}
        roll |= self.maybe(0.5, add=self.some(lambda: self.term(names), 2)) | self.maybe(
            0.3, edge=self.term(names)
        )
        target = {self.pick(["over", "under"]): self.pick([self.term(names), 5, 8]), "degrees": 3}
        graded = {name: self.some(self.effect, 2) for name in ("pass", "fail", "critical_fail")}
        rows = [{"on": on, "do": self.some(self.effect, 2)} for on in (1, "2..4", "9..")]
        body = self.pick(
            [
                {"do": self.some(self.effect, 2)},
                {"roll": roll | target} | graded,
                {"roll": roll, "rows": rows},
            ]
        )
        return {"id": id, "each": each} | self.condition(shared + OF_A_MEMBER * each) | body

    def rule(self, id):
        when = self.pick(MOMENTS)
        every = {"every": self.pick([1, 2, "3/2", "day"])} if when == "every" else {}
        return self.procedure(id) | {"when": [when]} | every | self.maybe(0.4, once=True)

    def action(self, id):
        return self.procedure(id) | {"standing": 2} | self.maybe(0.5, cost=self.term(["day", "step", "left"]))

    def rulebook(self):
        values = {
            "day": self.ladder(self.pick([1, 4, 8]), OF_THE_PARTY),
            "mixed": self.ladder(1, OF_THE_PARTY),
            "step": self.ladder("terrain.effort", OF_THE_PARTY + OF_THE_STEP),
        }
        return {
            "id": "random",
            "whole_steps": self.random.random() < 0.3,
            "sheet": [{"id": "speed", "default": 3}, {"id": "skill"}],
            "tracks": [
                {"id": "tired", "title": "Tired", "down_at": 6},
                {"id": "luck", "of": "party", "max": 3},
            ],
            "choices": [{"id": "pace", "options": {"slow": 1, "fast": 2}}],
            "terrain": EFFORT,
            "weather": {"columns": [{"id": "bad"}], "rows": [{"ids": ["heavy-rain"], "with": {"bad": 1}}]},
            "values": [{"id": id, "rows": rows} for id, rows in values.items()],
            "rules": [self.rule(f"rule_{n}") for n in range(self.random.randint(1, 3))],
            "actions": [self.action("force"), self.action("other")],
        }


def campaign_of(seed):
    author = Author(seed)
    return under(
        author.rulebook(),
        *("gfgg", "ggmg", "gfgg"),
        sheets=[{"skill": 2}, author.pick([{}, {"skill": 0, "speed": 0}, {"skill": -1}])],
        party={"supplies": {"rations": 3}},
        transports=[HORSE],
        rules={"idle_days": 3},
        cliffs=CLIFF,
        paths=road("3,1", "4,1"),
        **author.maybe(0.3, hex_miles=author.pick([2, 15])),
    )


@pytest.mark.parametrize("seed", range(SEEDS))
def test_it_is_refused_clearly_or_plays_to_an_end(seed):
    try:
        game = campaign_of(seed)
    except BadInput as refusal:
        assert re.search(r"(values|rules|actions)\.\w+.*: ", str(refusal))
        return
    leg = rulebook_of(game).sections[Waypoint](force=seed % 3, explore=seed % 2 == 0, pace="fast")
    waypoints = Waypoint(at=at("1,1")), Waypoint(at=at("4,1"), rest=1, extra={"random": leg})
    planner, played = planner_of(game), game
    with suppress(Refused):  # the party may be unable to get there
        goal = ("cost", "expected", "safety")[seed % 3]
        moves = plan_journey(planner, Route(waypoints=waypoints, allow=("climb",), by=goal)).moves
        played = play_journey(game, game.parties[0], moves, RollPolicy())
        odds = next(progressive_odds(planner, moves))
        assert odds.never + max(odds.overall_by_day.values(), default=0) == pytest.approx(1)
        assert build_itinerary(planner, moves).cost > 0
    table = Table(played)
    for action in table.state.actions():
        with suppress(Refused):
            table.go_on(TravelOrder(), (action.move,))
    assert table.left >= 0
    assert loads(dumps(table.campaign)).campaign.parties == table.campaign.parties


def test_some_are_refused_and_most_are_not():
    accepted = 0
    for seed in range(40):
        with suppress(BadInput):
            accepted += bool(campaign_of(seed))
    assert 20 <= accepted < 40
