"""Finding the sites in a hex, among many thousands."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.memo import by_identity, by_record
from hexdesk.model.features import Site

_INDEX_BITS = 27


class SiteIndex(NamedTuple):
    hexes: NDArray[np.int64]  # sorted
    order: NDArray[np.int64]  # where each is among the sites; within a hex, in their own order

    def at(self, at: Hex) -> list[int]:
        hexes = self.hexes.data
        return list(self.order.data[bisect_left(hexes, at) : bisect_right(hexes, at)])


@by_record
def site_hexes(sites: tuple[Site, ...]) -> NDArray[np.int64]:
    return np.fromiter([site.at for site in sites], np.int64)


@by_identity(4)
def site_index(sites: tuple[Site, ...]) -> SiteIndex:
    # Sorting both as one number takes a quarter of the time of a stable `argsort`.
    both = np.sort(site_hexes(sites) << _INDEX_BITS | np.arange(len(sites)))
    return SiteIndex(both >> _INDEX_BITS, both & (1 << _INDEX_BITS) - 1)
