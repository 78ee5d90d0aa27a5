"""Adds, changes, removes and finds the things on a map."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, repeat
from operator import is_
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.crossings import check_crossing, cliffs_by_side, side_of, slot_of, sync_crossings
from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.editing.lines import MapLine, nodes_of, redraw_line, step_hexes
from hexdesk.errors import Refused
from hexdesk.grid import Hex, Point
from hexdesk.identity_cache import common_ends
from hexdesk.model.cartography import Label, LayerName, Region
from hexdesk.model.drawings import Drawing, FreeLine, FreeSymbol
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.model.record import with_item_replaced
from hexdesk.model.region_nesting import region_around

Thing = Path | River | Cliff | Crossing | Site | Label | Region | FreeSymbol | FreeLine

# The field of a map that holds each type, and the layer that shows it.
_FIELD_AND_LAYER: dict[type, tuple[str, LayerName]] = {
    Path: ("paths", "paths"),
    River: ("rivers", "rivers"),
    Cliff: ("cliffs", "cliffs"),
    Crossing: ("crossings", "paths"),
    Site: ("sites", "sites"),
    Label: ("labels", "labels"),
    Region: ("regions", "regions"),
    FreeSymbol: ("symbols", "drawings"),
    FreeLine: ("lines", "drawings"),
}
_REGION_COLOURS = (Region().colour, "#3d6b9e", "#b5652a", "#5d7f35", "#6f54a3", "#2f8580")
# Words in the ids of terrains that make up one forest, range, wetland, waste or water.
_NATURAL_KINDS = (
    ("forest", "jungle"),
    ("mountain", "hills", "peak", "volcano", "glacier"),
    ("swamp", "marsh"),
    ("desert", "badlands"),
    ("sea", "lake", "reef"),
)
_NATURAL_SHARE = 0.7


class EditResult(NamedTuple):
    """The result of an edit: the new map, and the thing as it now is."""

    hex_map: Map
    thing: Thing | None  # as it now lies on the map


def layer_of(thing: Thing) -> LayerName:
    return _FIELD_AND_LAYER[type(thing)][1]


def noun(thing: Thing) -> str:
    """What a GM calls it: "road", "stream", "site"."""
    if isinstance(thing, Path | Crossing):
        return thing.kind
    if isinstance(thing, FreeLine):
        return "line" if thing.kind in ("plain", "dashes") else thing.kind.replace("-", " ")
    if isinstance(thing, FreeSymbol):
        return "symbol"
    return thing.size if isinstance(thing, River) else type(thing).__name__.lower()


def is_editable(hex_map: Map, layer: LayerName) -> bool:
    """Whether a layer is neither locked nor hidden."""
    return layer not in hex_map.look.locked and layer not in hex_map.look.hidden


def check_editable(hex_map: Map, layer: LayerName) -> None:
    if not is_editable(hex_map, layer):
        state, remedy = ("locked", "Unlock") if layer in hex_map.look.locked else ("hidden", "Show")
        raise Refused(f"The {layer} layer is {state}. {remedy} it under Layers to change it.")


def add_thing(hex_map: Map, thing: Crossing | Site | Label | Region | Drawing) -> EditResult:
    if isinstance(thing, Crossing):
        check_crossing(hex_map, thing)
    return EditResult(_with_things(hex_map, thing, (*_things_like(hex_map, thing), thing)), thing)


def change_thing(hex_map: Map, old: Thing, new: Thing) -> EditResult:
    if new == old:
        return EditResult(hex_map, old)
    if isinstance(old, Cliff) and isinstance(new, Cliff):
        return EditResult(*redraw_line(hex_map, old, new, nodes_of(hex_map, old)))
    if isinstance(old, Crossing) and isinstance(new, Crossing):
        check_crossing(hex_map, new, instead_of=old)
    return EditResult(
        sync_crossings(
            hex_map, _with_things(hex_map, old, with_item_replaced(_things_like(hex_map, old), old, new))
        ),
        new,
    )


def remove_thing(hex_map: Map, thing: Thing) -> Map:
    if isinstance(thing, MapLine):
        return redraw_line(hex_map, thing, thing).hex_map
    return _with_things(hex_map, thing, with_item_replaced(_things_like(hex_map, thing), thing, None))


def move_label(hex_map: Map, label: Label, point: Point) -> Label:
    """The label with its middle at a point of the scene, or as near as the map allows."""
    at = nearest_hex(hex_map.hex_rect, hex_map.layout.hex_at(*point))
    x, y = (
        min(100.0, max(-100.0, round(a - b, 0)))
        for a, b in zip(point, hex_map.layout.centre(at), strict=True)
    )
    return replace(label, at=at, offset=(x + 0.0, y + 0.0))  # adding 0 turns −0 into 0


def new_region(hex_map: Map, hexes: Iterable[Hex]) -> Region:
    """A region of these hexes, in the colour that is least used so far.

    A forest, a range or the like shows only its name, a part of a realm has a tint, and any other is a realm.
    """
    used = [region.colour for region in hex_map.regions]
    region = paint_region(hex_map, Region(colour=min(_REGION_COLOURS, key=used.count)), hexes)
    if _is_natural(hex_map, region):
        return replace(region, shown_as="name")
    if region_around(tuple(each for each in hex_map.regions if each.shown_as != "name"), region):
        return replace(region, shown_as="tint")
    return replace(region, realm=True)


def _is_natural(hex_map: Map, region: Region) -> bool:
    """Whether most of it is woods, or heights, or another one kind of wild country."""
    counts = np.bincount(
        hex_map.terrain.array[hex_map.hex_rect.cells(region.hexes)], minlength=len(hex_map.legend)
    )
    return any(
        counts[[any(word in id for word in words) for id in hex_map.terrain_ids]].sum()
        > _NATURAL_SHARE * len(region.hexes)
        for words in _NATURAL_KINDS
    )


def paint_region(hex_map: Map, region: Region, hexes: Iterable[Hex], inside: bool = True) -> Region:
    """The region with these hexes added, or removed if `inside` is false."""
    brushed = {at for at in hexes if at in hex_map.hex_rect}
    members = brushed.union(region.hexes) if inside else set(region.hexes) - brushed
    return region if len(members) == len(region.hexes) else replace(region, hexes=tuple(sorted(members)))


def with_detail(hex_map: Map, at: Hex, detail: HexDetail) -> Map:
    """The map with one hex's notes and overrides set. An empty detail is dropped."""
    if detail == hex_map.hexes.get(at, HexDetail()):
        return hex_map
    hexes = {**hex_map.hexes, at: detail}
    if detail == HexDetail():
        del hexes[at]
    return replace(hex_map, hexes=hexes)


def hex_of(hex_map: Map, thing: Thing, end: int | None = None) -> Hex:
    """A hex of the map where a thing is: at the middle of a line, or at its first (0) or last (-1) point."""
    if isinstance(thing, Site | Label | FreeSymbol):
        return thing.at
    if isinstance(thing, Cliff):
        return thing.high
    if isinstance(thing, Crossing):
        return thing.between[0]
    hexes: Sequence[Hex]
    if isinstance(thing, River):
        hexes = [point.hex for point in thing.points]
    elif isinstance(thing, FreeLine):
        hexes = [point.at for point in thing.points]
    else:
        hexes = thing.hexes or [hex_map.origin]
    return nearest_hex(hex_map.hex_rect, hexes[len(hexes) // 2 if end is None else end])


def find_on_map(hex_map: Map, record: object) -> Thing | None:
    """The same record if it is on the map, or else one that is equal to it, or else None."""
    if not isinstance(record, Thing):
        return None
    equal = [thing for thing in _things_like(hex_map, record) if thing == record]
    if any(thing is record for thing in equal):
        return record
    return equal[0] if equal else None


def track_thing(before: Map, after: Map, thing: Thing) -> Thing | None:
    """The thing in `after` that a thing in `before` became through an edit, an undo or a redo, if any."""
    old, new = _things_like(before, thing), _things_like(after, thing)
    if old is new:
        return thing
    head, tail = common_ends(old, new)
    gone, arrived = old[head : len(old) - tail], new[head : len(new) - tail]
    place = next((index for index, other in enumerate(gone) if other is thing), None)
    if any(other is thing for other in arrived) or (place is None and any(map(is_, new, repeat(thing)))):
        return thing
    if isinstance(thing, Cliff):
        run, cliffs = nodes_of(before, thing), cliffs_by_side(after.cliffs)
        sides = (side_of(*step_hexes(before.layout, a, b)) for a, b in pairwise(run))
        return next((cliffs[side] for side in sides if side in cliffs), None)
    if isinstance(thing, Crossing) and (same := [c for c in after.crossings if slot_of(c) == slot_of(thing)]):
        return same[0]
    return arrived[place] if place is not None and len(old) == len(new) else None


def _things_like(hex_map: Map, thing: Thing) -> tuple[Thing, ...]:
    """All the map's things of the same type."""
    fellows: tuple[Thing, ...] = getattr(hex_map, _FIELD_AND_LAYER[type(thing)][0])
    return fellows


def _with_things(hex_map: Map, like: Thing, things: tuple[Thing, ...]) -> Map:
    """The map with `things` as its things of the same type as `like`."""
    return replace(hex_map, **{_FIELD_AND_LAYER[type(like)][0]: things})
