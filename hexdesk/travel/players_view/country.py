"""What a party knows of the things on a map."""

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
from hexdesk.travel.players_view.ground import known_ground
from hexdesk.travel.players_view.keeping import only, steady
from hexdesk.travel.players_view.sieve import Sieve

_SEEN = Known.SEEN.value
Noted = tuple[Hex, HexDetail]


def known_map(world: Map, fog: Layer, finder: Finder) -> Map:
    legend, terrain = known_ground(world.terrain, world.legend, fog)
    look = only(world.look, "style", "numbering", "title", "legend", "scale_bar", "compass", "hidden")
    things = {
        field: sieve(getattr(world, field), world.frame, fog, finder) for field, sieve in _SIEVES.items()
    }
    crossings = _over_known_barriers(things["crossings"], things["rivers"], things["cliffs"], world.frame)
    things["crossings"] = steady("crossings", crossings)
    hexes = _as_dict(_DETAILS(_as_pairs(world.hexes), world.frame, fog, finder))
    frame = ("id", "orientation", "shifted", "origin")
    return steady(
        "map",
        only(world, *frame, legend=legend, terrain=terrain, look=steady("look", look), hexes=hexes, **things),
    )


@by_identity(2)
def _over_known_barriers(
    crossings: tuple[Crossing, ...], rivers: tuple[River, ...], cliffs: tuple[Cliff, ...], frame: Frame
) -> tuple[Crossing, ...]:
    """Those over one of these rivers or cliffs. Any other would give away what it crosses."""
    if not crossings:
        return ()
    water = sides_of_rivers(rivers, frame)
    drops = {side for cliff in cliffs for side in ((cliff.high, cliff.low), (cliff.low, cliff.high))}
    return tuple(each for each in crossings if each.between in (drops if each.kind == "stairs" else water))


def _runs(seen: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """The start and the end of each run of true values."""
    edges = [index for index, (a, b) in enumerate(pairwise([False, *seen, False])) if a != b]
    return zip(edges[::2], edges[1::2], strict=True)


def _stretches(states: bytes) -> Iterator[slice]:
    """Of a line through centres. Each goes on one hex, as the party sees by which side it leaves."""
    return (slice(max(0, start - 1), end + 1) for start, end in _runs([state == _SEEN for state in states]))


def _path(path: Path, states: bytes, finder: Finder) -> Iterator[Path]:
    if finder.notices(path):
        yield from (only(path, "kind", "name", hexes=path.hexes[part]) for part in _stretches(states))


def _river_hexes(river: River, layout: Layout) -> list[Hex]:
    if river.through_centres:
        return [point.hex for point in river.points]
    return list(chain.from_iterable(layout.banks(a, b) for a, b in pairwise(map(layout.node, river.points))))


def _river(river: River, states: bytes, finder: Finder) -> Iterator[River]:
    if river.secret:
        return iter(())
    if river.through_centres:
        parts = _stretches(states)
    else:
        sides = [_SEEN in banks for banks in zip(states[::2], states[1::2], strict=True)]
        parts = (slice(start, end + 1) for start, end in _runs(sides))
    return (only(river, "name", "size", "rapid", "bank", points=river.points[part]) for part in parts)


def _cliff(cliff: Cliff, states: bytes, finder: Finder) -> Iterator[Cliff]:
    if _SEEN in states:
        yield only(cliff, "high", "low", "feet")


def _crossing(crossing: Crossing, states: bytes, finder: Finder) -> Iterator[Crossing]:
    if _SEEN in states and finder.notices(crossing):
        yield only(crossing, "kind", "between", "name")


def _site(site: Site, states: bytes, finder: Finder) -> Iterator[Site]:
    if not finder.notices(site):
        return
    if _SEEN in states:
        yield only(site, "at", "name", "kind", "image", "notes")
    elif Known.RUMOURED in states and site.name:
        yield only(site, "at", "name")


def _region(region: Region, states: bytes, finder: Finder) -> Iterator[Region]:
    if _SEEN in states and region.visibility == "obvious":
        hexes = sorted(at for at, state in zip(region.hexes, states, strict=True) if state == _SEEN)
        yield only(region, "name", "colour", "notes", hexes=tuple(hexes))


def _label(label: Label, states: bytes, finder: Finder) -> Iterator[Label]:
    if _SEEN in states and label.visibility == "obvious":
        yield only(label, "at", "offset", "text", "kind", "size", "angle")


def _detail(noted: Noted, states: bytes, finder: Finder) -> Iterator[Noted]:
    at, detail = noted
    feature = detail.feature
    if feature and finder.understands(feature, at):
        feature = only(feature, "name", "cost", "barrier", "skill", "dc")
    else:
        feature = None
    if _SEEN in states and (detail.notes or feature):
        yield at, only(detail, "notes", feature=feature)


_SIEVES: dict[str, Sieve[Any]] = {
    "paths": Sieve[Path](lambda path, _: path.hexes, _path, lambda path: path.hexes),
    "rivers": Sieve[River](_river_hexes, _river, lambda river: river.points),
    "cliffs": Sieve[Cliff](lambda c, _: (c.high, c.low), _cliff, lambda c: (c.high, c.low)),
    "crossings": Sieve[Crossing](lambda c, _: c.between, _crossing, lambda c: c.between),
    "sites": Sieve[Site](lambda site, _: (site.at,), _site, lambda site: site.at),
    "regions": Sieve[Region](lambda region, _: region.hexes, _region, lambda region: region.name),
    "labels": Sieve[Label](lambda label, _: (label.at,), _label, lambda label: label.at),
}
_DETAILS = Sieve[Noted](lambda noted, _: noted[:1], _detail, lambda noted: noted[0])


@by_identity(2)
def _as_pairs(hexes: dict[Hex, HexDetail]) -> tuple[Noted, ...]:
    return tuple(hexes.items())


@by_identity(2)
def _as_dict(pairs: tuple[Noted, ...]) -> dict[Hex, HexDetail]:
    return dict(pairs)
