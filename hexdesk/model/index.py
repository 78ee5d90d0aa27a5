"""Finding the sites and lines at a hex or a side, among many thousands, without rebuilding at each edit."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import add
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.grid.address import SPOTS_A_HEX
from hexdesk.memo import by_identity, by_record
from hexdesk.model.cartography import Region
from hexdesk.model.features import Cliff, Path, River, Site

T = TypeVar("T")
Ints = NDArray[np.int64]

_OWNER_BITS = 27


class Index:
    """From whole numbers under 2**36 to the records that have them, by their places in a tuple."""

    def __init__(self, keys: Ints, owners: Ints) -> None:
        # Sorting both as one number takes a quarter of the time of a stable `argsort`.
        both = np.sort(keys << _OWNER_BITS | owners)
        self.keys, self.owners = both >> _OWNER_BITS, both & (1 << _OWNER_BITS) - 1
        self._keys, self._owners = self.keys.data, self.owners.data

    def at(self, key: int) -> list[int]:
        first = bisect_left(self._keys, key)
        return list(self._owners[first : bisect_right(self._keys, key, first)])

    def holds(self, keys: Ints) -> NDArray[np.bool_]:
        return np.asarray(np.searchsorted(self.keys, keys) < np.searchsorted(self.keys, keys, "right"))


class Runs:
    """A run of numbers for each record, laid end to end."""

    def __init__(self, values: Ints, sizes: Ints) -> None:
        self.values, self.sizes = values, sizes

    @cached_property
    def owners(self) -> Ints:
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def index(self) -> Index:
        return Index(self.values, self.owners)


def runs_of(numbers: Callable[[T], Iterable[int]]) -> Callable[[tuple[T, ...]], Runs]:
    @by_record
    def arrays(records: tuple[T, ...]) -> NDArray[np.object_]:
        return np.fromiter((np.fromiter(numbers(each), np.int64) for each in records), object, len(records))

    @by_identity(4)
    def runs(records: tuple[T, ...]) -> Runs:
        each = arrays(records)
        return Runs(np.concatenate([np.empty(0, np.int64), *each]), np.fromiter(map(len, each), np.int64))

    return runs


def side_key(a: Hex, b: Hex) -> int:
    """A number for the side between two neighbours: no other side has the same middle."""
    return a + b


@by_record
def site_hexes(sites: tuple[Site, ...]) -> Ints:
    return np.fromiter([site.at for site in sites], np.int64)


@by_identity(4)
def sites_by_hex(sites: tuple[Site, ...]) -> Index:
    return Index(site_hexes(sites), np.arange(len(sites)))


@by_identity(2048)
def region_hexes(region: Region) -> Ints:
    return np.fromiter(region.hexes, np.int64, len(region.hexes))


@runs_of
def path_hexes(path: Path) -> Iterable[int]:
    return path.hexes


@runs_of
def path_sides(path: Path) -> Iterable[int]:
    return map(add, path.hexes, path.hexes[1:])  # `side_key`, with no call for each


@runs_of
def river_points(river: River) -> Iterable[int]:
    return river.points


@runs_of
def cliff_hexes(cliff: Cliff) -> Iterable[int]:
    return cliff.high, cliff.low


@by_identity(4)
def river_hexes(rivers: tuple[River, ...]) -> Runs:
    """The hexes that their points are named after."""
    points = river_points(rivers)
    return Runs(points.values // SPOTS_A_HEX, points.sizes)


def line_hexes(lines: tuple[Any, ...]) -> Runs:
    """Of paths, of rivers or of cliffs; there must be some."""
    if isinstance(lines[0], Cliff):
        return cliff_hexes(lines)
    return path_hexes(lines) if isinstance(lines[0], Path) else river_hexes(lines)
