"""Arithmetic that works alike on one journey and on thousands.

In play a value is a plain bool, int or Fraction; for the odds it is an array with one item for each trial.
The rules use these in place of `if`, `not`, `min` and `max`, and never change a value in place.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

Each = Any
Mask = Any
SLACK = 1e-9  # trials count in floats, and must not miss a threshold that exact numbers reach


def pick(mask: Mask, yes: Each, otherwise: Each) -> Each:
    if mask is True:
        return yes
    if mask is False:
        return otherwise
    # On a random mask, `where` mispredicts its branches and is several times slower than arithmetic.
    if type(otherwise) is int and not otherwise:
        return mask * (np.int32(yes) if type(yes) is int else yes)
    if type(yes) is int and not yes:
        return ~mask * otherwise
    return np.where(mask, yes, otherwise)


def count(mask: Mask) -> Each:
    """1 or 0, to add to a tally."""
    return int(mask) if type(mask) is bool else mask.astype(np.int16)


def no(mask: Mask) -> Mask:
    return mask ^ True


def some(mask: Mask) -> bool:
    return mask if type(mask) is bool else bool(mask.any())


def either(masks: Iterable[Mask]) -> Mask:
    found = False
    for mask in masks:  # NumPy is slow to combine an array with a plain bool
        if mask is True:
            return True
        if mask is not False:
            found = mask if found is False else found | mask
    return found


def least(a: Each, b: Each) -> Each:
    return np.minimum(a, b) if type(a) is np.ndarray or type(b) is np.ndarray else a if a < b else b


def most(a: Each, b: Each) -> Each:
    return np.maximum(a, b) if type(a) is np.ndarray or type(b) is np.ndarray else a if a > b else b


def scaled_down(count: Each, factor: Any) -> Each:
    """A whole number times a Fraction, rounded down."""
    return count * factor.numerator // factor.denominator


def copied(value: Any, source: Each) -> Any:
    """`value` with each array in it, however nested, taken in the order of `source`."""
    if type(value) in (list, tuple):
        return type(value)(copied(item, source) for item in value)
    if type(value) is dict:
        return {key: copied(item, source) for key, item in value.items()}
    return value[source] if type(value) is np.ndarray else value
