"""Adding, changing and removing whatever lies on a map."""

from collections.abc import Iterable
from itertools import pairwise, repeat
from operator import is_
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.editing.crossings import check_crossing, cliffs_by_side, gap_of, settled, side_of
from hexdesk.editing.lines import Line, nodes_of, redrawn, step_hexes
from hexdesk.editing.tracing import nearest_hex
from hexdesk.errors import Refused
from hexdesk.grid import Hex, Point
from hexdesk.memo import common_ends
from hexdesk.model.cartography import Label, LayerName, Region
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.model.record import swapped

Thing = Path | River | Cliff | Crossing | Site | Label | Region

# The field of a map that holds each type, and the layer that shows it.
_HOMES: dict[type, tuple[str, LayerName]] = {
    Path: ("paths", "paths"),
    River: ("rivers", "rivers"),
    Cliff: ("cliffs", "cliffs"),
    Crossing: ("crossings", "paths"),
    Site: ("sites", "sites"),
    Label: ("labels", "labels"),
    Region: ("regions", "regions"),
}
_REGION_COLOURS = (Region().colour, "#3d6b9e", "#b5652a", "#5d7f35", "#6f54a3", "#2f8580")


class Edited(NamedTuple):
    world: Map
    thing: Thing | None  # as it now lies on the map


def layer_of(thing: Thing) -> LayerName:
    return _HOMES[type(thing)][1]


def noun(thing: Thing) -> str:
    """What a GM calls it: "road", "stream", "site"."""
    if isinstance(thing, Path | Crossing):
        return thing.kind
    return thing.size if isinstance(thing, River) else type(thing).__name__.lower()


def is_open(world: Map, layer: LayerName) -> bool:
    return layer not in world.look.locked and layer not in world.look.hidden


def check_open(world: Map, layer: LayerName) -> None:
    if not is_open(world, layer):
        state, cure = ("locked", "Unlock") if layer in world.look.locked else ("hidden", "Show")
        raise Refused(f"The {layer} layer is {state}. {cure} it under Layers to change it.")


def added(world: Map, thing: Crossing | Site | Label | Region) -> Edited:
    if isinstance(thing, Crossing):
        check_crossing(world, thing)
    return Edited(_holding(world, thing, (*_fellows(world, thing), thing)), thing)


def changed(world: Map, old: Thing, new: Thing) -> Edited:
    if new == old:
        return Edited(world, old)
    if isinstance(old, Cliff) and isinstance(new, Cliff):
        return Edited(*redrawn(world, old, new, nodes_of(world, old)))
    if isinstance(old, Crossing) and isinstance(new, Crossing):
        check_crossing(world, new, instead_of=old)
    return Edited(settled(world, _holding(world, old, swapped(_fellows(world, old), old, new))), new)


def removed(world: Map, thing: Thing) -> Map:
    if isinstance(thing, Line):
        return redrawn(world, thing, thing).world
    return _holding(world, thing, swapped(_fellows(world, thing), thing, None))


def label_at(world: Map, label: Label, point: Point) -> Label:
    """The label with its middle at a point of the scene, or as near as the map allows."""
    at = nearest_hex(world.frame, world.layout.hex_at(*point))
    x, y = (
        min(100.0, max(-100.0, round(a - b, 0))) for a, b in zip(point, world.layout.centre(at), strict=True)
    )
    return replace(label, at=at, offset=(x + 0.0, y + 0.0))  # adding 0 turns −0 into 0


def new_region(world: Map, hexes: Iterable[Hex]) -> Region:
    """In the colour that is least used so far."""
    used = [region.colour for region in world.regions]
    return region_with(world, Region(colour=min(_REGION_COLOURS, key=used.count)), hexes)


def region_with(world: Map, region: Region, hexes: Iterable[Hex], inside: bool = True) -> Region:
    brushed = {at for at in hexes if at in world.frame}
    members = brushed.union(region.hexes) if inside else set(region.hexes) - brushed
    return region if len(members) == len(region.hexes) else replace(region, hexes=tuple(sorted(members)))


def with_detail(world: Map, at: Hex, detail: HexDetail) -> Map:
    """Sets one hex's notes and overrides. One that says nothing is dropped."""
    if detail == world.hexes.get(at, HexDetail()):
        return world
    hexes = {**world.hexes, at: detail}
    if detail == HexDetail():
        del hexes[at]
    return replace(world, hexes=hexes)


def hex_of(world: Map, thing: Thing, end: int | None = None) -> Hex:
    """A hex of the map where a thing is: at the middle of a line, or at its first (0) or last (-1) point."""
    if isinstance(thing, Site | Label):
        return thing.at
    if isinstance(thing, Crossing | Cliff):
        return thing.high if isinstance(thing, Cliff) else thing.between[0]
    hexes = (
        [point.hex for point in thing.points] if isinstance(thing, River) else thing.hexes or [world.origin]
    )
    return nearest_hex(world.frame, hexes[len(hexes) // 2 if end is None else end])


def lying_on(world: Map, record: object) -> Thing | None:
    """That very record if it is on the map, or else one that is equal to it."""
    equal = (
        [thing for thing in _fellows(world, record) if thing == record] if isinstance(record, Thing) else []
    )
    return max(equal, key=lambda thing: thing is record, default=None)


def followed(before: Map, after: Map, thing: Thing) -> Thing | None:
    """What became of a thing that lay on `before`, through an edit, an undo or a redo."""
    old, new = _fellows(before, thing), _fellows(after, thing)
    if old is new:
        return thing
    head, tail = common_ends(old, new)
    gone, come = old[head : len(old) - tail], new[head : len(new) - tail]
    place = next((index for index, other in enumerate(gone) if other is thing), None)
    if any(other is thing for other in come) or (place is None and any(map(is_, new, repeat(thing)))):
        return thing
    if isinstance(thing, Cliff):
        run, standing = nodes_of(before, thing), cliffs_by_side(after.cliffs)
        sides = (side_of(*step_hexes(before.layout, a, b)) for a, b in pairwise(run))
        return next((standing[side] for side in sides if side in standing), None)
    if isinstance(thing, Crossing) and (same := [c for c in after.crossings if gap_of(c) == gap_of(thing)]):
        return same[0]
    return come[place] if place is not None and len(old) == len(new) else None


def _fellows(world: Map, thing: Thing) -> tuple[Thing, ...]:
    fellows: tuple[Thing, ...] = getattr(world, _HOMES[type(thing)][0])
    return fellows


def _holding(world: Map, like: Thing, things: tuple[Thing, ...]) -> Map:
    return replace(world, **{_HOMES[type(like)][0]: things})
