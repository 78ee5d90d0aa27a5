"""The dice source for play: the app's seeded dice, or results that the GM types in."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from random import Random
from typing import NamedTuple, get_args

from hexdesk.errors import BadInput
from hexdesk.grid import Hex
from hexdesk.model.campaign import DiceState
from hexdesk.model.map_links import Place
from hexdesk.model.party import JournalLine, LineKind, Outcome, Party, RollAnswer
from hexdesk.rules.core.checks import GM, SUCCESS, Check, RollResult, sum_chances
from hexdesk.rules.core.trial_arithmetic import TrialMask, single_int
from hexdesk.wording import capitalised

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class RollPolicy(NamedTuple):
    """Who makes the rolls in play: a GM who can be asked, a script, or else the app."""

    gm: bool = False  # whether there is a GM to ask, and to stop for
    ask_all: bool = False  # even for the rolls that were left to the app
    script: Mapping[str, Iterator[int]] = {}  # natural results, by kind of roll


def scripted_policy(naturals: Mapping[str, Sequence[int]]) -> RollPolicy:
    """A policy that takes natural results from lists, by kind of roll. Each last value repeats."""
    return RollPolicy(script={kind: chain(values, repeat(values[-1])) for kind, values in naturals.items()})


class RollsNeeded(Exception):
    """Raised when the GM must give results. The round is dropped, and run again with the answers."""

    def __init__(self, checks: list[Check], answered: tuple[RollAnswer, ...]) -> None:
        self.checks = checks
        self.answered = answered  # the round's earlier rolls


class LiveDice:
    """The dice source for one round of play. It also collects the round's journal lines."""

    live = True

    def __init__(
        self,
        party: Party,
        dice: DiceState | None,
        roll_policy: RollPolicy,
        answers: Sequence[RollAnswer] = (),
        auto: bool = False,
    ) -> None:
        self.dice_state = dice
        self.journal_lines: list[JournalLine] = []
        self.day, self._map_id = party.day, party.map
        self._rollers = {member.name: member.rolls for member in party.members}
        self._roll_policy, self._auto = roll_policy, auto
        self._answers = list(answers)
        self._used = 0

    def note(
        self,
        text: str = "",
        gm: str = "",
        *,
        kind: LineKind = "upkeep",
        about: str = "",
        at: Hex | None = None,
    ) -> None:
        place = Place(map=self._map_id, at=at) if at else None
        line = JournalLine(day=self.day, text=text, gm=gm, kind=kind, about=about, place=place)
        self.journal_lines.append(line)

    def choose(self, count: int) -> int:
        return self._random().randrange(count)

    def roll(self, *asked: tuple[Check, TrialMask]) -> list[RollResult]:
        due = [check for check, mask in asked if mask]
        if len(self._answers) < self._used + len(due):
            del self._answers[self._used :]
            if any(map(self._needs_asking, due)):
                raise RollsNeeded(due, tuple(self._answers))
            self._answers += [RollAnswer()] * len(due)
        return [self._result(check) if mask else check.test.declared(SUCCESS) for check, mask in asked]

    def _needs_asking(self, check: Check) -> bool:
        if check.automatic or check.is_foregone():
            return False
        left_to_app = (
            self._rollers.get(check.who, {}).get(check.kind) == "app" and not self._roll_policy.ask_all
        )
        return self._roll_policy.gm and (check.base is None or not (self._auto or left_to_app))

    def _result(self, check: Check) -> RollResult:
        answer = self._answers[self._used]
        self._used += 1
        if answer.outcome:
            degree = OUTCOMES.index(answer.outcome)
            self._note_roll(check, "by the GM’s word", degree)
            return check.test.declared(degree)
        if check.base is None:
            self._note_roll(check, "not on the sheet, so taken as a", check.best_case_degree, separator=" ")
            return check.test.declared(check.best_case_degree)
        natural = self._natural(check) if answer.natural is None else answer.natural
        score = check.score
        result = check.test.grade(natural, score)
        possible = natural in sum_chances(check.test.dice)  # a file may hold an impossible typed total
        parts = []
        if possible:
            parts.append(f"rolled {natural}")
        if check.test.adds_score and (score != 0 or not possible):
            parts.append(f"total {natural + score}")
        self._note_roll(check, ", ".join(parts), single_int(result.degree))
        return result

    def _natural(self, check: Check) -> int:
        """The sum of the dice, from the script if it has this kind of roll."""
        count, sides = check.test.dice
        if check.kind not in self._roll_policy.script:
            random = self._random()
            sums = [sum(random.randint(1, sides) for _ in range(count)) for _ in range(1 + abs(check.keeps))]
            return max(sums) if check.keeps > 0 else min(sums)
        natural = next(self._roll_policy.script[check.kind])
        if natural not in sum_chances(check.test.dice):
            raise BadInput(f"{count}d{sides} cannot roll {natural}, as given for {check.kind}.")
        return natural

    def _note_roll(self, check: Check, how: str, degree: int, separator: str = ": ") -> None:
        verdict = separator + check.verdicts[degree] if check.graded else ""
        terms, difficulty = check.public_and_secret_text()
        who = "" if check.who == GM else check.who
        line = ": ".join(filter(None, (who, f"{terms}; {how}{verdict}.")))
        if check.secret == "wholly":
            text, gm = "", line
        elif check.secret == "numbers":
            text, gm = f"{check.who} rolls {check.skill}.", line
        else:
            text, gm = line, f"{capitalised(difficulty)}." if difficulty else ""
        self.note(text, gm, kind="roll", about=who)

    def _random(self) -> Random:
        """A new generator for each roll, so that the saved seed and count give the same rolls again."""
        dice = self.dice_state or DiceState(seed=secrets.randbits(31))
        self.dice_state = DiceState(seed=dice.seed, rolled=dice.rolled + 1, extra=dice.extra)
        return Random(f"{dice.seed}:{dice.rolled}")
