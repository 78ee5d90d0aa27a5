"""Checks: the rolls that rules ask for, and the interface of the dice sources that answer them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import LineKind
from hexdesk.numbers import signed_text
from hexdesk.rules.core.trial_arithmetic import PerTrial, TrialMask, single_int

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = range(4)
GM = "The GM"  # who makes a roll that is no member's
DEGREES = ("critical failure", "failure", "success", "critical success")


class RollResult(NamedTuple):
    """How a roll came out, in each trial."""

    degree: PerTrial
    amount: PerTrial  # a total, a margin or points of damage, depending on the test


class DiceTest(Protocol):
    """How a game system grades a roll of its dice. It is hashable, so that its odds can be cached."""

    def __hash__(self) -> int: ...

    @property
    def dice(self) -> tuple[int, int]:
        """The number of dice, and the sides of each."""

    @property
    def adds_score(self) -> bool:
        """Whether players call out the dice plus their skill, rather than the dice alone."""

    def grade(self, natural: int, score: int) -> RollResult: ...

    def declared(self, degree: int) -> RollResult:
        """The result when the GM just says how it went."""

    def base_text(self, base: int) -> str: ...

    def target_text(self, score: int) -> str: ...

    def difficulty_text(self) -> str: ...


class Damage(NamedTuple):
    """A roll that gives an amount, and cannot be passed or failed."""

    dice: tuple[int, int]
    adds_score: bool = False

    def grade(self, natural: int, score: int) -> RollResult:
        return RollResult(SUCCESS, natural)

    def declared(self, degree: int) -> RollResult:
        return RollResult(SUCCESS, self.dice[0])

    def base_text(self, base: int) -> str:
        return "{}d{}".format(*self.dice)

    def target_text(self, score: int) -> str:
        return ""

    def difficulty_text(self) -> str:
        return ""


Modifier = tuple[str, PerTrial]  # the reason, and the value


class Check(Struct, frozen=True):
    """One roll that a rule asks of one member, with its skill, modifiers and secrecy."""

    kind: str  # its name for `--dice`
    who: str
    skill: str
    test: DiceTest
    base: int | None  # None where the sheet lacks the skill, so that the GM must say
    modifiers: tuple[Modifier, ...] = ()
    # What the players are not told. "difficulty" is the DC, or the modifiers where a system has no DC.
    secret: Literal["", "difficulty", "numbers", "wholly"] = ""
    lost_at: int = -1  # this degree, or a worse one, gets the party lost
    best_case_degree: int = SUCCESS  # the degree that the best case assumes
    keeps: int = 0  # 1 keeps the higher of two rolls, and -1 the lower
    automatic: bool = False  # the app rolls it without asking
    any_pass_will_do: bool = False  # nothing depends on how well it is passed
    verdicts: tuple[str, ...] = DEGREES  # what the journal calls each degree; none if it has no degrees

    @property
    def score(self) -> int:
        """The skill plus all modifiers, for a single journey."""
        return single_int(self.trial_scores)

    @property
    def trial_scores(self) -> PerTrial:
        score: PerTrial = self.base or 0
        for _, value in self.modifiers:
            if type(value) is not int or value:  # adding 0 to an array would copy it
                score = score + value
        return score

    @property
    def graded(self) -> bool:
        """Whether the roll has a degree of success."""
        return bool(self.verdicts) and not isinstance(self.test, Damage)

    def results(self) -> list[tuple[RollResult, float]]:
        """Each result with its chance."""
        score, chances = self.score, sum_chances(self.test.dice, self.keeps)
        return [(self.test.grade(natural, score), p) for natural, p in chances.items()]

    def chance(self) -> float:
        """The chance of a success or better."""
        return sum(p for result, p in self.results() if result.degree >= SUCCESS)

    def is_foregone(self) -> bool:
        """Whether it cannot fail, and nothing else depends on the dice."""
        if not self.any_pass_will_do or self.base is None:
            return False
        return all(result.degree >= SUCCESS for result, _ in self.results())

    def natural_from(self, typed: int, with_skill: bool) -> int:
        """What the dice showed, from them alone or with the sheet's skill. Refused if it is impossible."""
        count, sides = self.test.dice
        skill = (self.base or 0) if with_skill else 0
        if typed - skill not in sum_chances(self.test.dice):
            dice = f"{count}d{sides}{signed_text(skill) if skill else ''}"
            span = f"{count + skill} to {count * sides + skill}"
            raise Refused(f"{dice} cannot roll {typed}: it gives {span}.")
        return typed - skill

    def summary(self) -> str:
        """The skill and the difficulty, without who rolls or their modifiers."""
        return f"{self.skill} {self.test.difficulty_text()}".strip()

    def describe(self, whole: bool = True) -> str:
        """ "Athletics (Climb) +7, ally +2, against DC 15"; or only what the summary leaves out."""
        parts = [self._skill_text() if whole else self._base_text(), *self._modifier_texts()]
        has_target = self.base is not None or self.test.adds_score
        if has_target and (whole or not self.test.difficulty_text()):
            parts.append(self.test.target_text(self.score))
        return ", ".join(filter(None, (part.strip() for part in parts)))

    def public_and_secret_text(self) -> tuple[str, str]:
        """The description that players may read, and the difficulty, which is for the GM."""
        if self.secret != "difficulty":
            return self.describe(), ""
        modifiers = self._modifier_texts()
        target = self.test.target_text(self.score)
        if self.test.difficulty_text():
            return ", ".join([self._skill_text(), *modifiers]), target
        secret_parts = modifiers if self.base is None else [*modifiers, target]
        return self._skill_text(), ", ".join(secret_parts)

    def _base_text(self) -> str:
        return "" if self.base is None else self.test.base_text(self.base)

    def _skill_text(self) -> str:
        return self.skill if self.base is None else f"{self.skill} {self._base_text()}"

    def _modifier_texts(self) -> list[str]:
        texts = [f"{reason} {signed_text(single_int(value))}" for reason, value in self.modifiers if value]
        if self.keeps:
            texts.append(f"the {'higher' if self.keeps > 0 else 'lower'} of two rolls")
        return texts


class DiceSource(Protocol):
    """A source of roll results: the app's dice, real dice, the best case, or thousands of simulated trials.

    A rule never learns which one it is using.
    """

    @property
    def live(self) -> bool:
        """Whether this is play: one real journey, in exact numbers, with a journal."""

    def roll(self, *asked: tuple[Check, TrialMask]) -> list[RollResult]:
        """Rolls the checks together, each for the trials of its mask. Ignore the other trials' results."""

    def note(
        self,
        text: str = "",
        gm: str = "",
        *,
        kind: LineKind = "upkeep",
        about: str = "",
        at: Hex | None = None,
    ) -> None:
        """Adds a journal line: `text` for everyone, and `gm` for the GM alone.

        Its place is where the party ends the round, unless `at` says otherwise.
        """

    def choose(self, count: int) -> int:
        """A random index below `count`. Only a live dice source is asked."""


def summaries(checks: Sequence[Check]) -> list[str]:
    """Each check's summary; or only its skill, where the members roll against numbers of their own."""
    own_targets = Counter(
        skill for skill, _ in {(c.skill, c.summary()) for c in checks if not c.test.adds_score}
    )
    return [check.skill if own_targets[check.skill] > 1 else check.summary() for check in checks]


def skill_order(level: int | None) -> int:
    """A sort key for skill levels that puts a missing skill below any other."""
    return -999 if level is None else level


@cache
def sum_chances(dice: tuple[int, int], keeps: int = 0) -> dict[int, float]:
    """The chance of each sum, or of each being the higher (`keeps` 1) or lower (-1) of two."""
    if keeps:
        return _better_of_two(sum_chances(dice), keeps)
    count, sides = dice
    sums = {0: 1.0}
    for _ in range(count):
        next_sums: dict[int, float] = {}
        for (total, chance), face in product(sums.items(), range(1, sides + 1)):
            next_sums[total + face] = next_sums.get(total + face, 0) + chance / sides
        sums = next_sums
    return sums


def _better_of_two(chances: dict[int, float], keeps: int) -> dict[int, float]:
    kept, worse = {}, 0.0
    for total in sorted(chances, reverse=keeps < 0):
        kept[total] = chances[total] * (chances[total] + 2 * worse)
        worse += chances[total]
    return dict(sorted(kept.items()))
