"""The day's budget, and what has been done today, in each trial."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.rules.books.data.ladders import settled
from hexdesk.rules.books.data.sections import SavedDay
from hexdesk.rules.books.data.terms import LARGEST
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    PerTrial,
    TrialMask,
    maximum,
    minimum,
    single,
    single_int,
    where,
)

_MAX_COUNTED = 9999


class Today:
    """A day is an ordinary part, of a `length` that can change as it goes, and then whatever was gained."""

    per_trial = ("used", "spent", "gained", "gained_left", "past", "done", "ticks")

    def __init__(self, saved: SavedDay, number: type[Fraction] | type[float]) -> None:
        self._saved, self._number = saved, number
        self.used: PerTrial = number(saved.used)
        self.spent: PerTrial = number(saved.spent)
        self.gained: PerTrial = number(saved.gained)
        self.gained_left: PerTrial = number(saved.gained_left)
        self.past: dict[str, PerTrial] = dict.fromkeys(saved.past, 1)
        self.done: dict[str, PerTrial] = dict(saved.done)
        self.ticks: dict[str, PerTrial] = dict(saved.ticks)

    def ordinary_left(self, length: PerTrial) -> PerTrial:
        return length * (1 - self.used)

    def left(self, length: PerTrial) -> PerTrial:
        return self.ordinary_left(length) + self.gained_left

    def is_overtime(self, length: PerTrial) -> TrialMask:
        return (self.ordinary_left(length) <= SLACK) & (self.gained_left > SLACK)

    def spend(self, amount: PerTrial, length: PerTrial) -> None:
        ordinary = minimum(amount, self.ordinary_left(length))
        self.used = minimum(self.used + ordinary / maximum(length, self._number(1) / LARGEST), 1)
        self.gained_left = maximum(self.gained_left - (amount - ordinary), 0)
        self.spent = self.spent + amount

    def gain(self, amount: PerTrial) -> None:
        self.gained, self.gained_left = self.gained + amount, self.gained_left + amount

    def end(self, mask: TrialMask) -> None:
        self.used, self.gained_left = where(mask, 1, self.used), where(mask, 0, self.gained_left)

    def set_left(self, left: PerTrial, length: PerTrial) -> None:
        self.gained_left = minimum(left, self.gained)
        self.used = 1 - (left - self.gained_left) / maximum(length, self._number(1) / LARGEST)
        self.spent = maximum(length + self.gained - left, 0)

    def begin_anew(self, mask: TrialMask) -> None:
        def cleared(value: PerTrial) -> PerTrial:
            return settled(where(mask, 0, value))

        self.used, self.spent = cleared(self.used), cleared(self.spent)
        self.gained, self.gained_left = cleared(self.gained), cleared(self.gained_left)
        self.past, self.done, self.ticks = (
            {key: cleared(count) for key, count in counts.items()}
            for counts in (self.past, self.done, self.ticks)
        )

    def to_record(self) -> SavedDay:
        amounts = {name: exact(getattr(self, name)) for name in ("used", "spent", "gained", "gained_left")}
        done, ticks = (
            {key: min(single_int(count), _MAX_COUNTED) for key, count in counts.items() if count}
            for counts in (self.done, self.ticks)
        )
        past = tuple(moment for moment, count in self.past.items() if count)
        return replace(self._saved, **amounts, past=past, done=done, ticks=ticks)


def count_up(counts: dict[str, PerTrial], key: str, mask: TrialMask) -> None:
    counts[key] = settled(counts.get(key, 0) + where(mask, 1, 0))


def exact(amount: PerTrial) -> Fraction:
    """An amount of one journey, as a fraction that is short enough for the file."""
    return Fraction(single(amount)).limit_denominator(LARGEST**3)
