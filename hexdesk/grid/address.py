"""The addresses of hexes and corners.

Both are packed into ints, so that the sets and dicts that hold thousands of them hash at C speed.
"""

import re
from typing import Self

MAX_COORDINATE = 9999
ROW_STEP = 1 << 16
POINTS_PER_HEX = 16
_BIAS = 1 << 15
_COMPASS = ("", "n", "ne", "e", "se", "s", "sw", "w", "nw")
_ADDRESS = re.compile(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*")


class Hex(int):
    """A hex's address, written "column,row". Hexes sort in reading order."""

    __slots__ = ()

    def __new__(cls, column: int, row: int) -> Self:
        return int.__new__(cls, (int(row) + _BIAS) * ROW_STEP + int(column) + _BIAS)

    @classmethod
    def from_packed(cls, packed: int) -> Self:
        """The hex whose packed address is this plain int, such as an item of an array."""
        return int.__new__(cls, packed)

    @classmethod
    def parse(cls, text: object) -> Self:
        match = _ADDRESS.fullmatch(text) if isinstance(text, str) else None
        if not match:
            raise ValueError(f'{text!r} is not a hex; write it as "column,row"')
        column, row = int(match[1]), int(match[2])
        if max(abs(column), abs(row)) > MAX_COORDINATE:
            raise ValueError(f"{text} is too far out; columns and rows end at {MAX_COORDINATE}")
        return cls(column, row)

    @property
    def column(self) -> int:
        return self % ROW_STEP - _BIAS

    @property
    def row(self) -> int:
        return self // ROW_STEP - _BIAS

    def __reduce__(self) -> tuple[type[Self], tuple[int, int]]:
        return type(self), (self.column, self.row)

    def __repr__(self) -> str:
        return f"{self.column},{self.row}"


class GridPoint(int):
    """A hex's centre ("3,4") or one of its corners ("3,4:ne").

    A corner has three names, so compare corners by `Layout.node`.
    """

    __slots__ = ()

    def __new__(cls, at: Hex, corner: str = "") -> Self:
        return int.__new__(cls, at * POINTS_PER_HEX + _COMPASS.index(corner))

    @classmethod
    def parse(cls, text: object) -> Self:
        address, _, corner = str(text).lower().partition(":")
        if corner.strip() not in _COMPASS:
            raise ValueError(f"{text!r} is not a corner; write it as a hex and a compass point, like 3,4:ne")
        return cls(Hex.parse(address), corner.strip())

    @property
    def hex(self) -> Hex:
        return int.__new__(Hex, self // POINTS_PER_HEX)

    @property
    def corner(self) -> str:
        """The compass point; empty for a centre."""
        return _COMPASS[self % POINTS_PER_HEX]

    def __reduce__(self) -> tuple[type[Self], tuple[Hex, str]]:
        return type(self), (self.hex, self.corner)

    def __repr__(self) -> str:
        return f"{self.hex}:{self.corner}" if self.corner else str(self.hex)
