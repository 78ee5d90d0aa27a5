"""The table that play sits at: the app's dice, or what was rolled for real."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from random import Random
from typing import NamedTuple, get_args

from hexdesk.errors import BadInput
from hexdesk.model.campaign import DiceState
from hexdesk.model.party import Answer, Entry, Outcome, Party
from hexdesk.rules.checks import DEGREES, SUCCESS, Check, Result, spread
from hexdesk.rules.trials import Mask

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Hands(NamedTuple):
    """Who is there to roll and to decide."""

    gm: bool = False  # someone to ask, and to stop for
    ask_all: bool = False  # even for the rolls that were left to the app
    script: Mapping[str, Iterator[int]] = {}  # natural results, by kind of roll


def scripted(naturals: Mapping[str, Sequence[int]]) -> Hands:
    """Each list's last value repeats."""
    return Hands(script={kind: chain(values, repeat(values[-1])) for kind, values in naturals.items()})


class RollsNeeded(Exception):
    """The round is put back, and run again once these have answers."""

    def __init__(self, checks: list[Check], answered: tuple[Answer, ...]) -> None:
        self.checks = checks
        self.answered = answered  # the round's earlier rolls


class LiveTable:
    live = True

    def __init__(
        self,
        party: Party,
        dice: DiceState | None,
        hands: Hands,
        answers: Sequence[Answer] = (),
        auto: bool = False,
    ) -> None:
        self.dice = dice
        self.entries: list[Entry] = []
        self.day = party.day
        self._rollers = {member.name: member.rolls for member in party.members}
        self._hands, self._auto = hands, auto
        self._answers = list(answers)
        self._used = 0

    def note(self, text: str = "", gm: str = "") -> None:
        self.entries.append(Entry(day=self.day, text=text, gm=gm))

    def choose(self, count: int) -> int:
        return self._random().randrange(count)

    def roll(self, *asked: tuple[Check, Mask]) -> list[Result]:
        due = [check for check, mask in asked if mask]
        if len(self._answers) < self._used + len(due):
            del self._answers[self._used :]
            if any(map(self._needs_asking, due)):
                raise RollsNeeded(due, tuple(self._answers))
            self._answers += [Answer()] * len(due)
        return [self._result(check) if mask else check.test.declared(SUCCESS) for check, mask in asked]

    def _needs_asking(self, check: Check) -> bool:
        left_to_app = self._rollers.get(check.who, {}).get(check.kind) == "app" and not self._hands.ask_all
        return self._hands.gm and (check.base is None or not (self._auto or left_to_app))

    def _result(self, check: Check) -> Result:
        answer = self._answers[self._used]
        self._used += 1
        if answer.outcome or check.base is None:
            degree = OUTCOMES.index(answer.outcome) if answer.outcome else check.on_paper
            self._tell(
                check, "by the GM’s word" if answer.outcome else "not on the sheet, so taken as a", degree
            )
            return check.test.declared(degree)
        natural = answer.natural
        if natural is None and check.kind in self._hands.script:
            natural = next(self._hands.script[check.kind])
            if natural not in spread(check.test.dice):
                raise BadInput(
                    "{}d{} cannot roll {}, as given for {}.".format(*check.test.dice, natural, check.kind)
                )
        if natural is None:
            random, (count, sides) = self._random(), check.test.dice
            natural = sum(random.randint(1, sides) for _ in range(count))
        result = check.test.grade(natural, check.score)
        possible = natural in spread(check.test.dice)  # a file may hold an impossible typed total
        total = check.test.adds_score and (check.score != 0 or not possible)
        parts = [f"rolled {natural}"] * possible + [f"total {natural + check.score}"] * total
        self._tell(check, ", ".join(parts), result.degree)
        return result

    def _tell(self, check: Check, how: str, degree: int) -> None:
        verdict = f"{'' if how.endswith(' a') else ':'} {DEGREES[degree]}" if check.graded else ""
        terms, difficulty = check.terms_by_reader()
        line = f"{check.who}: {terms}; {how}{verdict}."
        if check.secret == "wholly":
            self.note(gm=line)
        elif check.secret == "numbers":
            self.note(f"{check.who} rolls {check.skill}.", line)
        else:
            self.note(line, f"{difficulty[0].upper()}{difficulty[1:]}." if difficulty else "")

    def _random(self) -> Random:
        dice = self.dice or DiceState(seed=secrets.randbits(31))
        self.dice = DiceState(seed=dice.seed, rolled=dice.rolled + 1, extra=dice.extra)
        return Random(f"{dice.seed}:{dice.rolled}")
