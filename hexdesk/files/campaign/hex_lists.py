"""Reads and writes long lists of hexes with NumPy, since regions and roads are most of a large campaign."""

import re
from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from hexdesk.grid import Hex
from hexdesk.grid.address import ROW_STEP

LONG_LIST = 12  # a shorter list is quicker hex by hex
_AS_SAVED = re.compile(r"(?:-?[0-9]{1,4},-?[0-9]{1,4};)++")
_ZERO = Hex(0, 0)


def read_hexes(texts: list[Any]) -> list[Any]:
    """Parses a long list in the exact form that Hexdesk saves.

    Any other list is returned unchanged for `Hex.parse`, which names the fault.
    """
    if len(texts) < LONG_LIST or set(map(type, texts)) != {str}:
        return texts
    joined = ";".join(texts)
    if joined.count(";") >= len(texts) or not _AS_SAVED.fullmatch(f"{joined};"):
        return texts
    numbers = np.fromstring(joined.replace(";", ","), np.int64, sep=",")
    return list(map(int.__new__, repeat(Hex), (_ZERO + numbers[::2] + numbers[1::2] * ROW_STEP).tolist()))


def write_hexes(hexes: Sequence[Hex]) -> list[str]:
    rows, columns = np.divmod(np.fromiter(hexes, np.int64, len(hexes)), ROW_STEP)
    numbers = np.column_stack((columns - _ZERO % ROW_STEP, rows - _ZERO // ROW_STEP))
    return ("%d,%d " * len(hexes) % tuple(numbers.ravel().tolist())).split()
