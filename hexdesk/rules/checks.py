"""A roll that a rule asks for. The rule never learns where the result came from."""

from functools import cache
from itertools import product
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from hexdesk.errors import Refused
from hexdesk.numbers import signed
from hexdesk.rules.trials import Each, Mask

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = range(4)
DEGREES = ("critical failure", "failure", "success", "critical success")


class Result(NamedTuple):
    degree: Each
    amount: Each  # what the system makes of it: a total, a margin, points of damage


class Test(Protocol):
    """How a system reads its dice. Hashable, so that its odds can be cached."""

    def __hash__(self) -> int: ...

    @property
    def dice(self) -> tuple[int, int]:
        """How many, and of how many sides."""

    @property
    def adds_score(self) -> bool:
        """Whether players call out the dice plus their skill, rather than the dice alone."""

    def grade(self, natural: int, score: int) -> Result: ...

    def declared(self, degree: int) -> Result:
        """The result when the GM just says how it went."""

    def base_text(self, base: int) -> str: ...

    def target_text(self, score: int) -> str: ...

    def difficulty_text(self) -> str: ...


class Damage(NamedTuple):
    """Dice that give an amount, and cannot be passed or failed."""

    dice: tuple[int, int]
    adds_score: bool = False

    def grade(self, natural: int, score: int) -> Result:
        return Result(SUCCESS, natural)

    def declared(self, degree: int) -> Result:
        return Result(SUCCESS, self.dice[0])

    def base_text(self, base: int) -> str:
        return "{}d{}".format(*self.dice)

    def target_text(self, score: int) -> str:
        return ""

    def difficulty_text(self) -> str:
        return ""


Modifier = tuple[str, Each]  # the reason, and the value


class Check(Struct, frozen=True):
    kind: str  # its name for `--dice`
    who: str
    skill: str
    test: Test
    base: int | None  # None where the sheet lacks the skill, so that the GM must say
    modifiers: tuple[Modifier, ...] = ()
    # What the players are not told. "difficulty" is the DC, or the modifiers where a system has no DC.
    secret: Literal["", "difficulty", "numbers", "wholly"] = ""
    lost_at: int = -1  # this degree, or a worse one, gets the party lost
    on_paper: int = SUCCESS  # how the planner's figures suppose that it goes

    @property
    def score(self) -> Each:
        return sum((value for _, value in self.modifiers if type(value) is not int or value), self.base or 0)

    @property
    def graded(self) -> bool:
        return not isinstance(self.test, Damage)

    def results(self) -> list[tuple[Result, float]]:
        """Each result with its chance."""
        return [(self.test.grade(natural, self.score), p) for natural, p in spread(self.test.dice).items()]

    def chance(self) -> float:
        return sum(p for result, p in self.results() if result.degree >= SUCCESS)

    def natural_from(self, typed: int, with_skill: bool) -> int:
        """What the dice showed, from them alone or with the sheet's skill. Refused if it is impossible."""
        count, sides = self.test.dice
        skill = (self.base or 0) if with_skill else 0
        if typed - skill not in spread(self.test.dice):
            dice = f"{count}d{sides}{signed(skill) if skill else ''}"
            span = f"{count + skill} to {count * sides + skill}"
            raise Refused(f"{dice} cannot roll {typed}: it gives {span}.")
        return typed - skill

    def summary(self) -> str:
        """Without who rolls it, or how well."""
        return f"{self.skill} {self.test.difficulty_text()}".strip()

    def terms(self, whole: bool = True) -> str:
        """ "Athletics (Climb) +7, ally +2, against DC 15"; or only what the summary leaves out."""
        base = f"{self.skill * whole} {'' if self.base is None else self.test.base_text(self.base)}"
        modifiers = (f"{reason} {signed(value)}" for reason, value in self.modifiers if value)
        target = self.test.target_text(self.score) if self.base is not None or self.test.adds_score else ""
        target *= whole or not self.test.difficulty_text()
        return ", ".join(filter(None, (base.strip(), *modifiers, target)))

    def terms_by_reader(self) -> tuple[str, str]:
        """The terms that players may read, and the difficulty, which is for the GM."""
        if self.secret != "difficulty":
            return self.terms(), ""
        parts = [self.skill if self.base is None else f"{self.skill} {self.test.base_text(self.base)}"]
        modifiers = [f"{reason} {signed(value)}" for reason, value in self.modifiers if value]
        target = [self.test.target_text(self.score)]
        if self.test.difficulty_text():
            return ", ".join(parts + modifiers), target[0]
        return parts[0], ", ".join(modifiers if self.base is None else modifiers + target)


class Table(Protocol):
    """Where results come from: the app's dice, real dice, the best case, or thousands of trials."""

    @property
    def live(self) -> bool:
        """One real journey, in exact numbers, with a journal."""

    def roll(self, *asked: tuple[Check, Mask]) -> list[Result]:
        """Rolls at the same time, each for the trials of its mask. Other trials' results mean nothing."""

    def note(self, text: str = "", gm: str = "") -> None: ...

    def choose(self, count: int) -> int:
        """One of `count` things at random. Only a live table is asked."""


@cache
def spread(dice: tuple[int, int]) -> dict[int, float]:
    """The chance of each sum."""
    count, sides = dice
    sums = {0: 1.0}
    for _ in range(count):
        grown: dict[int, float] = {}
        for (total, chance), face in product(sums.items(), range(1, sides + 1)):
            grown[total + face] = grown.get(total + face, 0) + chance / sides
        sums = grown
    return sums
