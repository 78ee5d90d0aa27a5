"""The map in the players' view: the known parts of its paths, rivers, sites and other things.

In the functions for each kind of thing, `states` has a byte for each of the thing's hexes:
unknown, rumoured or seen.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise
from typing import Any

from msgspec.structs import replace

from hexdesk.grid import Hex, HexRect, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.discoveries import DiscoveryFilter
from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.knowledge.players_view.lettering import copy_with_lettering, with_names_on_seen_land
from hexdesk.knowledge.players_view.pictures import known_pins
from hexdesk.knowledge.players_view.record_filter import KnownRecordFilter
from hexdesk.knowledge.players_view.terrain import known_terrain_grid
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.cartography import Label, Region
from hexdesk.model.drawings import FreeLine, FreeSymbol
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.line_courses import course_hexes, pieces_of
from hexdesk.model.map import Map
from hexdesk.model.party import FogState
from hexdesk.model.river_sides import sides_of_rivers

_SEEN = FogState.SEEN.value
HexAndDetail = tuple[Hex, HexDetail]


def known_map(hex_map: Map, fog: ByteGrid, discoveries: DiscoveryFilter) -> Map:
    legend, terrain = known_terrain_grid(hex_map.terrain, hex_map.legend, fog)
    look = copy_fields(
        hex_map.look, "style", "numbering", "title", "legend", "scale_bar", "compass", "hidden"
    )
    if grid := hex_map.look.coarse_grid:
        look = replace(look, coarse_grid=copy_fields(grid, "across", "centre"))
    filters, detail_filter = _filters_of_map(hex_map.id, hex_map.layout)
    things = {
        field: record_filter(getattr(hex_map, field), hex_map.hex_rect, fog, discoveries)
        for field, record_filter in filters.items()
    }
    for field in ("regions", "rivers", "paths"):
        things[field] = reuse_if_equal(field, with_names_on_seen_land(things[field], hex_map.hex_rect, fog))
    crossings = _over_known_barriers(
        things["crossings"], things["rivers"], things["cliffs"], hex_map.hex_rect
    )
    things["crossings"] = reuse_if_equal("crossings", crossings)
    hexes = _as_dict(detail_filter(_as_pairs(hex_map.hexes), hex_map.hex_rect, fog, discoveries))
    changes = dict(things, legend=legend, terrain=terrain, look=reuse_if_equal("look", look), hexes=hexes)
    known = copy_fields(
        hex_map, "id", "name", "hex_miles", "underground", "orientation", "shifted", "origin", **changes
    )
    return reuse_if_equal("map", known)


@identity_cache(2)
def _over_known_barriers(
    crossings: tuple[Crossing, ...], rivers: tuple[River, ...], cliffs: tuple[Cliff, ...], hex_rect: HexRect
) -> tuple[Crossing, ...]:
    """The crossings over one of these rivers or cliffs. Any other would give away what it crosses."""
    if not crossings:
        return ()
    water = sides_of_rivers(rivers, hex_rect)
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


def _known_path(path: Path, states: bytes, discoveries: DiscoveryFilter) -> Iterator[Path]:
    if discoveries.notices(path):
        yield from (
            copy_with_lettering(path, "kind", "name", hexes=path.hexes[part])
            for part in _seen_stretches(states)
        )


def _river_hexes(river: River, layout: Layout) -> list[Hex]:
    """The hexes that a river runs through, or the two banks of each side that it runs along."""
    if river.through_centres:
        return [point.hex for point in river.points]
    return list(chain.from_iterable(layout.banks(a, b) for a, b in pairwise(map(layout.node, river.points))))


def _known_river(river: River, states: bytes, discoveries: DiscoveryFilter) -> Iterator[River]:
    if river.secret:
        return iter(())
    if river.through_centres:
        parts = _seen_stretches(states)
    else:
        sides = [_SEEN in banks for banks in zip(states[::2], states[1::2], strict=True)]
        parts = (slice(start, end + 1) for start, end in _runs(sides))
    return (
        copy_with_lettering(river, "name", "size", "width", "rapid", "bank", points=river.points[part])
        for part in parts
    )


def _known_cliff(cliff: Cliff, states: bytes, discoveries: DiscoveryFilter) -> Iterator[Cliff]:
    if _SEEN in states:
        yield copy_fields(cliff, "high", "low", "feet")


def _known_crossing(crossing: Crossing, states: bytes, discoveries: DiscoveryFilter) -> Iterator[Crossing]:
    if _SEEN in states and discoveries.notices(crossing):
        yield copy_with_lettering(crossing, "kind", "between", "name")


def _known_site(site: Site, states: bytes, discoveries: DiscoveryFilter) -> Iterator[Site]:
    if not discoveries.notices(site):
        return
    if _SEEN in states:
        pins = known_pins(site, discoveries)
        yield copy_with_lettering(site, "at", "name", "kind", "image", "notes", "players_picture", pins=pins)
    elif FogState.RUMOURED in states and site.name:
        yield copy_fields(site, "at", "name")


def _known_region(region: Region, states: bytes, discoveries: DiscoveryFilter) -> Iterator[Region]:
    if _SEEN in states and region.visibility == "obvious":
        hexes = sorted(at for at, state in zip(region.hexes, states, strict=True) if state == _SEEN)
        # `with_known_holders` then drops a faction that the party does not know.
        yield copy_with_lettering(
            region, "name", "colour", "shown_as", "realm", "held_by", "notes", hexes=tuple(hexes)
        )


def _known_label(label: Label, states: bytes, discoveries: DiscoveryFilter) -> Iterator[Label]:
    if _SEEN in states and label.visibility == "obvious":
        yield copy_fields(
            label, "at", "offset", "text", "kind", "font", "colour", "size", "angle", "curve", "spacing"
        )


def _known_symbol(symbol: FreeSymbol, states: bytes, discoveries: DiscoveryFilter) -> Iterator[FreeSymbol]:
    if _SEEN in states and not symbol.secret:
        yield copy_fields(symbol, "at", "offset", "kind", "image", "size", "angle", "flipped")


def _known_line(
    layout: Layout, line: FreeLine, states: bytes, discoveries: DiscoveryFilter
) -> Iterator[FreeLine]:
    """Its stretches in seen hexes, which end at their sides."""
    if line.secret:
        return
    for piece in pieces_of(line, layout, [state == _SEEN for state in states]):
        points = tuple(copy_fields(point, "at", "offset") for point in piece.points)
        yield copy_fields(piece, "kind", "colour", "width", "smooth", points=points)


def _known_detail(pair: HexAndDetail, states: bytes, discoveries: DiscoveryFilter) -> Iterator[HexAndDetail]:
    at, detail = pair
    feature = detail.feature
    if feature and discoveries.understands(feature, at):
        feature = copy_fields(feature, "name", "cost", "barrier", "skill", "dc")
    else:
        feature = None
    if _SEEN in states and (detail.notes or feature):
        yield at, copy_fields(detail, "notes", feature=feature)


@lru_cache(4)
def _filters_of_map(
    map_id: str, layout: Layout
) -> tuple[dict[str, KnownRecordFilter[Any]], KnownRecordFilter[HexAndDetail]]:
    """The filters by field, and that of the hexes' details. They keep their work, so a map has its own."""
    filters: dict[str, KnownRecordFilter[Any]] = {
        "paths": KnownRecordFilter[Path](lambda path, _: path.hexes, _known_path, lambda path: path.hexes),
        "rivers": KnownRecordFilter[River](_river_hexes, _known_river, lambda river: river.points),
        "cliffs": KnownRecordFilter[Cliff](
            lambda cliff, _: (cliff.high, cliff.low), _known_cliff, lambda cliff: (cliff.high, cliff.low)
        ),
        "crossings": KnownRecordFilter[Crossing](
            lambda crossing, _: crossing.between, _known_crossing, lambda crossing: crossing.between
        ),
        "sites": KnownRecordFilter[Site](lambda site, _: (site.at,), _known_site, lambda site: site.at),
        "regions": KnownRecordFilter[Region](
            lambda region, _: region.hexes, _known_region, lambda region: region.name
        ),
        "labels": KnownRecordFilter[Label](
            lambda label, _: (label.at,), _known_label, lambda label: label.at
        ),
        "symbols": KnownRecordFilter[FreeSymbol](
            lambda symbol, _: (symbol.at,), _known_symbol, lambda symbol: (symbol.at, symbol.offset)
        ),
        "lines": KnownRecordFilter[FreeLine](
            course_hexes,
            partial(_known_line, layout),
            lambda line: [(each.at, each.offset) for each in line.points],
        ),
    }
    detail_filter = KnownRecordFilter[HexAndDetail](
        lambda pair, _: pair[:1], _known_detail, lambda pair: pair[0]
    )
    return filters, detail_filter


@identity_cache(2)
def _as_pairs(hexes: dict[Hex, HexDetail]) -> tuple[HexAndDetail, ...]:
    return tuple(hexes.items())


@identity_cache(2)
def _as_dict(pairs: tuple[HexAndDetail, ...]) -> dict[Hex, HexDetail]:
    return dict(pairs)
