"""The map in the players' view: the known parts of its paths, rivers, sites and other things.

In the functions for each kind of thing, `states` has a byte for each of the thing's hexes:
unknown, rumoured or seen.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from hexdesk.grid import Frame, Hex, Layout
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.layer import Layer
from hexdesk.model.map import Map
from hexdesk.model.party import Known
from hexdesk.model.rivers import sides_of_rivers
from hexdesk.travel.knowledge import Finder
from hexdesk.travel.players_view.ground import known_terrain_grid
from hexdesk.travel.players_view.keeping import only, steady
from hexdesk.travel.players_view.sieve import Sieve

_SEEN = Known.SEEN.value
HexAndDetail = tuple[Hex, HexDetail]


def known_map(world: Map, fog: Layer, discoveries: Finder) -> Map:
    legend, terrain = known_terrain_grid(world.terrain, world.legend, fog)
    look = only(world.look, "style", "numbering", "title", "legend", "scale_bar", "compass", "hidden")
    things = {
        field: record_filter(getattr(world, field), world.frame, fog, discoveries)
        for field, record_filter in _FILTERS.items()
    }
    crossings = _over_known_barriers(things["crossings"], things["rivers"], things["cliffs"], world.frame)
    things["crossings"] = steady("crossings", crossings)
    hexes = _as_dict(_DETAIL_FILTER(_as_pairs(world.hexes), world.frame, fog, discoveries))
    changes = dict(things, legend=legend, terrain=terrain, look=steady("look", look), hexes=hexes)
    return steady("map", only(world, "id", "orientation", "shifted", "origin", **changes))


@by_identity(2)
def _over_known_barriers(
    crossings: tuple[Crossing, ...], rivers: tuple[River, ...], cliffs: tuple[Cliff, ...], frame: Frame
) -> tuple[Crossing, ...]:
    """The crossings over one of these rivers or cliffs. Any other would give away what it crosses."""
    if not crossings:
        return ()
    water = sides_of_rivers(rivers, frame)
    drops = {side for cliff in cliffs for side in ((cliff.high, cliff.low), (cliff.low, cliff.high))}
    return tuple(each for each in crossings if each.between in (drops if each.kind == "stairs" else water))


def _runs(seen: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """The start and the end of each run of true values."""
    edges = [index for index, (a, b) in enumerate(pairwise([False, *seen, False])) if a != b]
    return zip(edges[::2], edges[1::2], strict=True)


def _seen_stretches(states: bytes) -> Iterator[slice]:
    """The seen parts of a line through hex centres.

    Each extends one hex further at both ends, as the party sees by which side the line leaves.
    """
    return (slice(max(0, start - 1), end + 1) for start, end in _runs([state == _SEEN for state in states]))


def _known_path(path: Path, states: bytes, discoveries: Finder) -> Iterator[Path]:
    if discoveries.notices(path):
        yield from (only(path, "kind", "name", hexes=path.hexes[part]) for part in _seen_stretches(states))


def _river_hexes(river: River, layout: Layout) -> list[Hex]:
    """The hexes that a river runs through, or the two banks of each side that it runs along."""
    if river.through_centres:
        return [point.hex for point in river.points]
    return list(chain.from_iterable(layout.banks(a, b) for a, b in pairwise(map(layout.node, river.points))))


def _known_river(river: River, states: bytes, discoveries: Finder) -> Iterator[River]:
    if river.secret:
        return iter(())
    if river.through_centres:
        parts = _seen_stretches(states)
    else:
        sides = [_SEEN in banks for banks in zip(states[::2], states[1::2], strict=True)]
        parts = (slice(start, end + 1) for start, end in _runs(sides))
    return (only(river, "name", "size", "rapid", "bank", points=river.points[part]) for part in parts)


def _known_cliff(cliff: Cliff, states: bytes, discoveries: Finder) -> Iterator[Cliff]:
    if _SEEN in states:
        yield only(cliff, "high", "low", "feet")


def _known_crossing(crossing: Crossing, states: bytes, discoveries: Finder) -> Iterator[Crossing]:
    if _SEEN in states and discoveries.notices(crossing):
        yield only(crossing, "kind", "between", "name")


def _known_site(site: Site, states: bytes, discoveries: Finder) -> Iterator[Site]:
    if not discoveries.notices(site):
        return
    if _SEEN in states:
        yield only(site, "at", "name", "kind", "image", "notes")
    elif Known.RUMOURED in states and site.name:
        yield only(site, "at", "name")


def _known_region(region: Region, states: bytes, discoveries: Finder) -> Iterator[Region]:
    if _SEEN in states and region.visibility == "obvious":
        hexes = sorted(at for at, state in zip(region.hexes, states, strict=True) if state == _SEEN)
        yield only(region, "name", "colour", "notes", hexes=tuple(hexes))


def _known_label(label: Label, states: bytes, discoveries: Finder) -> Iterator[Label]:
    if _SEEN in states and label.visibility == "obvious":
        yield only(label, "at", "offset", "text", "kind", "size", "angle")


def _known_detail(pair: HexAndDetail, states: bytes, discoveries: Finder) -> Iterator[HexAndDetail]:
    at, detail = pair
    feature = detail.feature
    if feature and discoveries.understands(feature, at):
        feature = only(feature, "name", "cost", "barrier", "skill", "dc")
    else:
        feature = None
    if _SEEN in states and (detail.notes or feature):
        yield at, only(detail, "notes", feature=feature)


_FILTERS: dict[str, Sieve[Any]] = {
    "paths": Sieve[Path](lambda path, _: path.hexes, _known_path, lambda path: path.hexes),
    "rivers": Sieve[River](_river_hexes, _known_river, lambda river: river.points),
    "cliffs": Sieve[Cliff](
        lambda cliff, _: (cliff.high, cliff.low), _known_cliff, lambda cliff: (cliff.high, cliff.low)
    ),
    "crossings": Sieve[Crossing](
        lambda crossing, _: crossing.between, _known_crossing, lambda crossing: crossing.between
    ),
    "sites": Sieve[Site](lambda site, _: (site.at,), _known_site, lambda site: site.at),
    "regions": Sieve[Region](lambda region, _: region.hexes, _known_region, lambda region: region.name),
    "labels": Sieve[Label](lambda label, _: (label.at,), _known_label, lambda label: label.at),
}
_DETAIL_FILTER = Sieve[HexAndDetail](lambda pair, _: pair[:1], _known_detail, lambda pair: pair[0])


@by_identity(2)
def _as_pairs(hexes: dict[Hex, HexDetail]) -> tuple[HexAndDetail, ...]:
    return tuple(hexes.items())


@by_identity(2)
def _as_dict(pairs: tuple[HexAndDetail, ...]) -> dict[Hex, HexDetail]:
    return dict(pairs)
