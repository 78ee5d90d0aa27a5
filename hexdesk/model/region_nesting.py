"""Which regions lie inside which. That follows from their hexes, and is not stored."""

from collections.abc import Iterable

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Region

_SHARE_INSIDE = 0.8  # of its hexes; a brush often strays over a border


@identity_cache(2048)
def members_of(region: Region) -> frozenset[Hex]:
    return frozenset(region.hexes)


def regions_at(regions: tuple[Region, ...], at: Hex) -> list[Region]:
    """The regions that hold a hex, the innermost first."""
    return _smallest_first(region for region in reversed(regions) if at in members_of(region))


def is_inside(inner: Region, outer: Region) -> bool:
    small, large = members_of(inner), members_of(outer)
    return 0 < len(small) < len(large) and len(small & large) >= _SHARE_INSIDE * len(small)


def region_around(regions: tuple[Region, ...], region: Region) -> Region | None:
    """The smallest region that this one lies inside."""
    return next(iter(_smallest_first(other for other in regions if is_inside(region, other))), None)


def regions_inside(regions: tuple[Region, ...], region: Region) -> list[Region]:
    """The regions that lie directly inside this one."""
    return [each for each in regions if is_inside(each, region) and region_around(regions, each) is region]


def _smallest_first(regions: Iterable[Region]) -> list[Region]:
    return sorted(regions, key=lambda region: len(region.hexes))
