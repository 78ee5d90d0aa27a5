"""Works out terms, conditions and ladders, for one journey or for many trials alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import cast

import numpy as np

from hexdesk.model.rulebook_data import Condition
from hexdesk.rules.books.data.book import Book, Rung
from hexdesk.rules.books.data.terms import LARGEST, bounds_of, read_match, read_term, read_whole
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    NumberArray,
    PerTrial,
    TrialMask,
    any_,
    any_of,
    maximum,
    minimum,
    not_,
    to_array,
    where,
)

_FINEST = 10**12  # denominator; a ladder that squares a fraction again and again must stay quick


def both(a: TrialMask, b: TrialMask) -> TrialMask:
    """Like `a & b`, which NumPy is slow to do with a plain bool."""
    if a is True or b is False:
        return b
    return a if b is True or a is False else a & b


def floored(amount: PerTrial) -> PerTrial:
    """The whole number at or below an amount, which may be negative."""
    if type(amount) is int:
        return amount
    if isinstance(amount, int | float | Fraction):
        return int((amount + SLACK) // 1)
    return cast(NumberArray, np.floor(to_array(amount + SLACK)).astype(np.int32))


def settled(value: PerTrial) -> PerTrial:
    """A plain number if every trial has the same, as that is much quicker to work with."""
    if type(value) is np.ndarray and value.size and value[0] == value[-1] and not any_(value != value[0]):
        return cast(PerTrial, value[0].item())
    return value


class Evaluator(ABC):
    """The arithmetic of a rulebook's rows. A subclass says what each name stands for."""

    def __init__(self, book: Book, number: type[Fraction] | type[float]) -> None:
        self.book, self.number = book, number
        self._slack = 0 if number is Fraction else SLACK

    @abstractmethod
    def __getitem__(self, name: str) -> PerTrial: ...

    @abstractmethod
    def is_among(self, name: str, words: tuple[str, ...]) -> TrialMask:
        """Whether a name that stands for a word is one of these."""

    def term(self, term: str) -> PerTrial:
        """The value of a term that is not dice."""
        number, name, _, sign = read_term(term)
        if name:
            return self[name] if sign > 0 else -self[name]
        return number if type(number) is int else self.number(number)

    def holds(self, condition: Condition) -> TrialMask:
        mask: TrialMask = True
        for name, text in condition.items():
            if self.book.matches_words(name, text):
                items, negated = read_match(text)
                found = self.is_among(name, items)
                mask = both(mask, not_(found) if negated else found)
            else:
                mask = both(mask, self.is_within(self[name], text))
            if mask is False:
                break
        return mask

    def is_within(self, value: PerTrial, text: str) -> TrialMask:
        """Whether a number is among the numbers and ranges of a match."""
        if (whole := read_whole(text)) is not None and _is_whole(value):
            return value == whole
        items, negated = read_match(text)
        found = any_of([self._is_between(value, *bounds_of(item)) for item in items])
        return not_(found) if negated else found

    def _is_between(self, value: PerTrial, low: str, high: str) -> TrialMask:
        if low == high:
            wanted = self.term(low)
            return (
                value == wanted if _is_whole(value) and type(wanted) is int else self._is_near(value, wanted)
            )
        above = value >= self.term(low) - self._slack if low else True
        return both(above, value <= self.term(high) + self._slack if high else True)

    def _is_near(self, value: PerTrial, wanted: PerTrial) -> TrialMask:
        return both(value >= wanted - self._slack, value <= wanted + self._slack)

    def ladder(self, id: str) -> PerTrial:
        result: PerTrial = 0
        for _, value in self.climb(id):
            result = value
        return result

    def climb(self, id: str) -> Iterator[tuple[Rung, PerTrial]]:
        """Each row of a ladder whose condition holds, with the value after it."""
        value: PerTrial = 0
        for rung in self.book.ladders[id]:
            if (mask := self.holds(rung.row.condition)) is not False:
                value = where(mask, self._applied(rung, value), value)
                yield rung, value

    def _applied(self, rung: Rung, value: PerTrial) -> PerTrial:
        match rung.operation, rung.term:
            case "bar", _:
                return value
            case "round", "down":
                return floored(value)
            case "round", "up":
                return -floored(-value)
            case "round", _:
                return floored(value + self.number(1) / 2)
        operand = self.term(rung.term)
        match rung.operation:
            case "set":
                return operand
            case "at_least":
                return maximum(value, operand)
            case "at_most":
                return minimum(value, operand)
            case "add":
                return _bounded(self._widened(value) + operand)
            case "minus":
                return _bounded(self._widened(value) - operand)
            case "times":
                return _bounded(self._widened(value) * operand)
        return _bounded(self._widened(value) / self._divisor(operand))

    def _widened(self, value: PerTrial) -> PerTrial:
        """As a kind of number that does not overflow, and that divides exactly in play."""
        return value * self.number(1)

    def _divisor(self, operand: PerTrial) -> PerTrial:
        """A sheet's number may be 0, whatever the rulebook says. That makes the result huge."""
        return where(operand == 0, self.number(1) / LARGEST, operand)


def _is_whole(value: PerTrial) -> bool:
    return type(value) is int or (type(value) is np.ndarray and value.dtype.kind == "i")


def _bounded(value: PerTrial) -> PerTrial:
    if isinstance(value, Fraction) and value.denominator > _FINEST:
        value = value.limit_denominator(_FINEST)
    return maximum(minimum(value, LARGEST), -LARGEST)
