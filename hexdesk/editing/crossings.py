"""Keeps bridges, fords, ferries and stairs in step with the paths, rivers and cliffs that meet there."""

from collections.abc import Iterable
from functools import reduce
from itertools import compress, starmap
from operator import or_
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache, not_in_both
from hexdesk.model.features import Cliff, Crossing, Path
from hexdesk.model.map import Map
from hexdesk.model.record_index import RecordIndex, path_hexes, path_sides, side_key
from hexdesk.model.river_sides import Banks, river_sides, rivers_on_sides

_SECRECY = {"obvious": 0, "hidden": 1, "secret": 2}
_FOLLOWS_WITHIN = 4  # hexes that a named bridge moves along with its river or road


class CrossingSlot(NamedTuple):
    """The place for one crossing. A side with both a river and a cliff has two."""

    side: Banks
    cliff: bool


def side_of(a: Hex, b: Hex) -> Banks:
    """A side as its two hexes in a fixed order, whichever way it is crossed."""
    return (a, b) if a < b else (b, a)


def slot_of(crossing: Crossing) -> CrossingSlot:
    return CrossingSlot(side_of(*crossing.between), crossing.kind == "stairs")


@identity_cache(4)
def cliffs_by_side(cliffs: tuple[Cliff, ...]) -> dict[Banks, Cliff]:
    return {side_of(cliff.high, cliff.low): cliff for cliff in cliffs}


@identity_cache(4)
def crossings_by_slot(crossings: tuple[Crossing, ...]) -> dict[CrossingSlot, Crossing]:
    return {slot_of(crossing): crossing for crossing in crossings}


def _path_over(paths: tuple[Path, ...], side: Banks) -> Path | None:
    """The path over a side that decides its crossing: the least secret, and then a road before a trail."""
    there = [paths[index] for index in path_sides(paths).index.at(side_key(*side))]
    return max(
        reversed(there), key=lambda path: (-_SECRECY[path.visibility], path.kind == "road"), default=None
    )


def _barrier_sides(paths: tuple[Path, ...], *hex_maps: Map) -> list[Banks]:
    """The sides where these paths meet a river or a cliff of any of these maps."""
    hexes = path_hexes(paths)
    starts = np.flatnonzero(hexes.owners[:-1] == hexes.owners[1:])
    keys = hexes.values[starts] + hexes.values[starts + 1]
    indexes = (
        index for hex_map in hex_maps for index in (river_sides(hex_map).index, _cliff_sides(hex_map.cliffs))
    )
    starts = starts[reduce(or_, (index.contains(keys) for index in indexes))]
    steps = zip(hexes.values[starts].tolist(), hexes.values[starts + 1].tolist(), strict=True)
    return [side_of(Hex.from_packed(a), Hex.from_packed(b)) for a, b in steps]


@identity_cache(4)
def _cliff_sides(cliffs: tuple[Cliff, ...]) -> RecordIndex:
    return RecordIndex(np.array([side_key(c.high, c.low) for c in cliffs], np.int64), np.arange(len(cliffs)))


def has_barrier(hex_map: Map, slot: CrossingSlot) -> bool:
    """Whether the slot has a river or a cliff to cross."""
    return slot.side in (cliffs_by_side(hex_map.cliffs) if slot.cliff else river_sides(hex_map))


def slots_at(hex_map: Map, a: Hex, b: Hex) -> list[CrossingSlot]:
    """The slots that a step between two neighbours has to cross."""
    slots = (CrossingSlot(side_of(a, b), cliff) for cliff in (False, True))
    return [slot for slot in slots if has_barrier(hex_map, slot)]


def with_crossings(hex_map: Map, paths: Iterable[Path]) -> Map:
    """The map with the crossings that these paths need over its rivers and cliffs."""
    built = crossings_by_slot(hex_map.crossings)
    paths = tuple(paths)
    new = []
    for side in dict.fromkeys(_barrier_sides(paths, hex_map)):
        for slot in slots_at(hex_map, *side):
            if slot not in built and (path := _path_over(paths, side)):
                new.append(_default_crossing(hex_map, slot, path))
    return replace(hex_map, crossings=(*hex_map.crossings, *new)) if new else hex_map


def as_secret_as_its_path(hex_map: Map, crossing: Crossing) -> Crossing:
    """A new crossing with the visibility of the path over it, if there is one."""
    path = _path_over(hex_map.paths, slot_of(crossing).side)
    return replace(crossing, visibility=path.visibility, found_by=path.found_by) if path else crossing


def check_crossing(hex_map: Map, crossing: Crossing, instead_of: Crossing | None = None) -> None:
    """Refuse a crossing that would cross nothing, or stand where another does."""
    slot = slot_of(crossing)
    if instead_of and slot_of(instead_of) == slot:
        return
    if not all(at in hex_map.hex_rect for at in slot.side):
        raise Refused("A crossing needs a hex of the map on each side.")
    if not has_barrier(hex_map, slot):
        raise Refused("Stairs go on a cliff." if slot.cliff else f"A {crossing.kind} goes on a river.")
    if slot in crossings_by_slot(hex_map.crossings):
        raise Refused("There is a crossing here already.")


def sync_crossings(before: Map, after: Map, already_synced: Map | None = None) -> Map:
    """`after`, with its crossings updated for the lines that changed since `before`.

    A crossing is added only where a path newly meets a river or cliff, so one that the GM deleted stays
    deleted. It is removed with its river or cliff, and with its path unless the GM has edited it. None is
    added where the lines of `already_synced` meet each other.
    """
    affected = sorted(_affected_slots(before, after))
    if not affected:
        return after
    built = dict(crossings_by_slot(after.crossings))
    gone, new = [], []
    for slot in affected:
        was, now, existing = _needed_crossing(before, slot), _needed_crossing(after, slot), built.get(slot)
        if existing is None:
            if now and not was and not (already_synced and _needed_crossing(already_synced, slot)):
                built[slot] = now
                new.append(slot)
        elif has_barrier(before, slot) and not has_barrier(after, slot):
            gone.append(built.pop(slot))
        elif was and not now and _is_default(existing, was):
            del built[slot]
        elif was and now:
            built[slot] = _follow_path(existing, was, now)
    for old in gone:
        # A distinctive crossing whose river or cliff has moved takes the nearest new slot.
        if not (old.name or old.kind == "ferry" or old.visibility != "obvious"):
            continue
        distances = {
            slot: after.layout.distance(slot.side[0], old.between[0])
            for slot in new
            if slot.cliff == slot_of(old).cliff
        }
        if not distances:
            continue
        nearest = min(distances, key=distances.__getitem__)
        if distances[nearest] <= _FOLLOWS_WITHIN:
            new.remove(nearest)
            built[nearest] = replace(old, between=nearest.side)
    if built == crossings_by_slot(after.crossings):
        return after
    return replace(after, crossings=tuple(built.values()))


def _affected_slots(before: Map, after: Map) -> set[CrossingSlot]:
    """The slots where a crossing may be added, removed or changed."""
    sides: set[Banks] = set()
    # The edge of the map affects where a river through centres ends.
    if before.rivers is not after.rivers or before.hex_rect != after.hex_rect:
        moved = [
            side
            for course in not_in_both(rivers_on_sides(before), rivers_on_sides(after))
            for side in course.sides
        ]
        keys = np.fromiter(starmap(side_key, moved), np.int64)
        changed = river_sides(before).index.contains(keys) != river_sides(after).index.contains(keys)
        sides.update(starmap(side_of, compress(moved, changed.tolist())))
    if before.cliffs is not after.cliffs:
        sides.update(cliffs_by_side(before.cliffs).keys() ^ cliffs_by_side(after.cliffs).keys())
    if sides:  # only a side with a path or a crossing matters
        keys = np.fromiter(starmap(side_key, sides), np.int64)
        walked = path_sides(before.paths).index.contains(keys) | path_sides(after.paths).index.contains(keys)
        built = {slot.side for slot in crossings_by_slot(after.crossings)}
        sides = {*compress(sides, walked.tolist()), *(sides & built)}
    if before.paths is not after.paths:
        sides.update(_barrier_sides(not_in_both(before.paths, after.paths), before, after))
    return {slot for side in sides for hex_map in (before, after) for slot in slots_at(hex_map, *side)}


def _needed_crossing(hex_map: Map, slot: CrossingSlot) -> Crossing | None:
    """The crossing that a slot would get by default, or None if no path meets a barrier there."""
    path = _path_over(hex_map.paths, slot.side) if has_barrier(hex_map, slot) else None
    return _default_crossing(hex_map, slot, path) if path else None


def _default_crossing(hex_map: Map, slot: CrossingSlot, path: Path) -> Crossing:
    # It is as secret as its path, or it would give the path away.
    bridge = Crossing(kind="bridge", between=slot.side, visibility=path.visibility, found_by=path.found_by)
    if slot.cliff:
        return replace(bridge, kind="stairs")
    wadeable = path.kind == "trail" and not river_sides(hex_map)[slot.side].river.rapid
    return replace(bridge, kind="ford") if wadeable else bridge


def _is_default(existing: Crossing, default: Crossing) -> bool:
    """Whether the GM has left a crossing as it was made."""
    return replace(existing, between=default.between, found_by=default.found_by) == default


def _follow_path(existing: Crossing, was: Crossing, now: Crossing) -> Crossing:
    """A crossing updated for its path's new kind or visibility, keeping what the GM changed."""
    if was == now:
        return existing
    kind = now.kind if _is_default(existing, was) else existing.kind
    visibility = now.visibility if existing.visibility == was.visibility else existing.visibility
    return replace(existing, kind=kind, visibility=visibility)
