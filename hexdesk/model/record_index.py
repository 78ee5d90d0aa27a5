"""Indexes from a hex or a side to the sites and lines there. An edit recomputes only what changed."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import add
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.grid.address import POINTS_PER_HEX
from hexdesk.identity_cache import cached_per_record, identity_cache
from hexdesk.model.cartography import Region
from hexdesk.model.features import Cliff, Path, River, Site

T = TypeVar("T")
Ints = NDArray[np.int64]

_OWNER_BITS = 27


class RecordIndex:
    """A sorted multimap from keys (whole numbers under 2**36) to the positions of records in a tuple."""

    def __init__(self, keys: Ints, owners: Ints) -> None:
        # Sorting both as one number takes a quarter of the time of a stable `argsort`.
        both = np.sort(keys << _OWNER_BITS | owners)
        self.keys, self.owners = both >> _OWNER_BITS, both & (1 << _OWNER_BITS) - 1
        self._keys, self._owners = self.keys.data, self.owners.data

    def at(self, key: int) -> list[int]:
        """The positions of the records that have this key."""
        first = bisect_left(self._keys, key)
        return list(self._owners[first : bisect_right(self._keys, key, first)])

    def contains(self, keys: Ints) -> NDArray[np.bool_]:
        return np.asarray(np.searchsorted(self.keys, keys) < np.searchsorted(self.keys, keys, "right"))


class RecordKeys:
    """The keys of each record in a tuple, concatenated in one array, and how many each has."""

    def __init__(self, values: Ints, sizes: Ints) -> None:
        self.values, self.sizes = values, sizes

    @cached_property
    def owners(self) -> Ints:
        """For each key, the position of its record."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def index(self) -> RecordIndex:
        return RecordIndex(self.values, self.owners)


def keys_per_record(numbers: Callable[[T], Iterable[int]]) -> Callable[[tuple[T, ...]], RecordKeys]:
    """Turns a function that gives one record's keys into a cached one for a tuple of records."""

    @cached_per_record
    def arrays(records: tuple[T, ...]) -> NDArray[np.object_]:
        return np.fromiter((np.fromiter(numbers(each), np.int64) for each in records), object, len(records))

    @identity_cache(4)
    def concatenated(records: tuple[T, ...]) -> RecordKeys:
        each = arrays(records)
        return RecordKeys(
            np.concatenate([np.empty(0, np.int64), *each]), np.fromiter(map(len, each), np.int64)
        )

    return concatenated


def side_key(a: Hex, b: Hex) -> int:
    """A number for the side between two neighbours: no other side has the same middle."""
    return a + b


@cached_per_record
def site_hexes(sites: tuple[Site, ...]) -> Ints:
    return np.fromiter([site.at for site in sites], np.int64)


@identity_cache(4)
def sites_by_hex(sites: tuple[Site, ...]) -> RecordIndex:
    return RecordIndex(site_hexes(sites), np.arange(len(sites)))


@identity_cache(2048)
def region_hexes(region: Region) -> Ints:
    return np.fromiter(region.hexes, np.int64, len(region.hexes))


@keys_per_record
def path_hexes(path: Path) -> Iterable[int]:
    return path.hexes


@keys_per_record
def path_sides(path: Path) -> Iterable[int]:
    return map(add, path.hexes, path.hexes[1:])  # `side_key`, with no call for each


@keys_per_record
def river_points(river: River) -> Iterable[int]:
    return river.points


@keys_per_record
def cliff_hexes(cliff: Cliff) -> Iterable[int]:
    return cliff.high, cliff.low


@identity_cache(4)
def river_hexes(rivers: tuple[River, ...]) -> RecordKeys:
    """The hex in the address of each of the rivers' points."""
    points = river_points(rivers)
    return RecordKeys(points.values // POINTS_PER_HEX, points.sizes)


def line_hexes(lines: tuple[Any, ...]) -> RecordKeys:
    """The hexes of a non-empty tuple of paths, of rivers or of cliffs."""
    if isinstance(lines[0], Cliff):
        return cliff_hexes(lines)
    return path_hexes(lines) if isinstance(lines[0], Path) else river_hexes(lines)
