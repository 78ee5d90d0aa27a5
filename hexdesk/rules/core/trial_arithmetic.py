"""Types and arithmetic that work alike for one journey and for thousands of simulated trials.

In play a value is a plain bool, int or Fraction; for the odds it is an array with one item for each trial.
The rules use these functions in place of `if`, `not`, `min` and `max`, and never change a value in place.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

Number = int | float | Fraction
TrialMask = bool | NDArray[np.bool_]  # a yes or no for each trial; usually, which trials an action applies to
SLACK = 1e-9  # trials count in floats, and must not miss a threshold that exact numbers reach


class NumberArray(Protocol):
    """A NumPy array of one number for each trial, with only the operations that the rules may use.

    NumPy's own types cannot be mixed with `Fraction`. The two never meet, as only play uses fractions.
    """

    def __add__(self, other: "PerTrial", /) -> "NumberArray": ...
    def __radd__(self, other: Number, /) -> "NumberArray": ...
    def __sub__(self, other: "PerTrial", /) -> "NumberArray": ...
    def __rsub__(self, other: Number, /) -> "NumberArray": ...
    def __mul__(self, other: "PerTrial", /) -> "NumberArray": ...
    def __rmul__(self, other: Number, /) -> "NumberArray": ...
    def __truediv__(self, other: "PerTrial", /) -> "NumberArray": ...
    def __rtruediv__(self, other: Number, /) -> "NumberArray": ...
    def __floordiv__(self, other: int, /) -> "NumberArray": ...
    def __neg__(self) -> "NumberArray": ...
    def __lt__(self, other: "PerTrial", /) -> NDArray[np.bool_]: ...
    def __le__(self, other: "PerTrial", /) -> NDArray[np.bool_]: ...
    def __gt__(self, other: "PerTrial", /) -> NDArray[np.bool_]: ...
    def __ge__(self, other: "PerTrial", /) -> NDArray[np.bool_]: ...


PerTrial = Number | NumberArray  # an amount for each trial; a plain number is the same in all of them

# NumPy's functions, in terms of the types above.
_where = cast(Callable[[TrialMask, PerTrial, PerTrial], NumberArray], np.where)
_multiply = cast(Callable[[TrialMask, PerTrial | np.int32], NumberArray], np.multiply)
_minimum = cast(Callable[[PerTrial, PerTrial], NumberArray], np.minimum)
_maximum = cast(Callable[[PerTrial, PerTrial], NumberArray], np.maximum)


def from_array(array: NDArray[np.number]) -> NumberArray:
    """The same array, typed for the rules."""
    return cast(NumberArray, array)


def to_array(value: PerTrial) -> NDArray[np.number]:
    """The amounts as a NumPy array, which has no dimensions if `value` is a plain number."""
    return np.asarray(value)


def single(value: PerTrial) -> Number:
    """The plain number, where only one journey is being followed: in play, or for the best case."""
    assert isinstance(value, (int, float, Fraction)), "there is a value for each trial"
    return value


def single_int(value: PerTrial) -> int:
    """Like `single`, for an amount that is always whole."""
    assert isinstance(value, int), "the value is not one whole number"
    return value


def where(mask: TrialMask, yes: PerTrial, otherwise: PerTrial) -> PerTrial:
    """`yes` in the trials of the mask, and `otherwise` in the rest."""
    if mask is True:
        return yes
    if mask is False:
        return otherwise
    if type(yes) is not np.ndarray and type(otherwise) is not np.ndarray and yes == otherwise:
        return yes
    # On a random mask, `np.where` mispredicts its branches and is several times slower than arithmetic.
    if type(otherwise) is int and not otherwise:
        return _multiply(mask, np.int32(yes) if type(yes) is int else yes)
    if type(yes) is int and not yes:
        return _multiply(~mask, otherwise)
    return _where(mask, yes, otherwise)


def as_count(mask: TrialMask) -> PerTrial:
    """1 in the trials of the mask, and 0 in the rest."""
    return int(mask) if isinstance(mask, bool) else from_array(mask.astype(np.int16))


def not_(mask: TrialMask) -> TrialMask:
    return mask ^ True


def any_(mask: TrialMask) -> bool:
    """Whether the mask holds any trial."""
    return mask if isinstance(mask, bool) else bool(np.count_nonzero(mask))


def any_of(masks: Iterable[TrialMask]) -> TrialMask:
    """The trials that are in any of the masks."""
    found: TrialMask = False
    for mask in masks:  # NumPy is slow to combine an array with a plain bool
        if mask is True:
            return True
        if mask is not False:
            found = mask if found is False else found | mask
    return found


def minimum(a: PerTrial, b: PerTrial) -> PerTrial:
    if type(a) is np.ndarray or type(b) is np.ndarray:
        return _minimum(a, b)
    return a if a < b else b


def maximum(a: PerTrial, b: PerTrial) -> PerTrial:
    if type(a) is np.ndarray or type(b) is np.ndarray:
        return _maximum(a, b)
    return a if a > b else b


def scaled_down(whole: PerTrial, factor: Fraction) -> PerTrial:
    """A whole number times a Fraction, rounded down."""
    return whole * factor.numerator // factor.denominator


def rounded_down(amount: PerTrial) -> PerTrial:
    """The whole number at or below an amount that is not negative."""
    if isinstance(amount, (int, float, Fraction)):
        return int(amount + SLACK)
    return from_array(to_array(amount + SLACK).astype(np.int32))
