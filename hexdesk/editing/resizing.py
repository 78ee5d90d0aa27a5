"""Grows and crops a map. No hex changes its address, and nothing is left outside the map."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

import numpy as np
from msgspec.structs import asdict, astuple, replace

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import regions_within, with_changes
from hexdesk.editing.crossings import sync_crossings
from hexdesk.editing.cutting import lines_touching
from hexdesk.editing.lines import LineT, on_map, own_nodes, shaped
from hexdesk.editing.tracing import nearest_hex
from hexdesk.errors import Refused
from hexdesk.grid import Frame, Hex
from hexdesk.grid.address import FARTHEST
from hexdesk.model.campaign import Campaign
from hexdesk.model.layer import Layer
from hexdesk.model.map import LONGEST_SIDE, Map
from hexdesk.model.party import Known, Party
from hexdesk.model.record import Record
from hexdesk.model.route import Route
from hexdesk.model.terrain import BLANK

T = TypeVar("T")
_NAMED_AT_MOST = 5


def grown(frame: Frame, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> Frame:
    """The rectangle with so many columns or rows added on each side; a negative number crops."""
    columns, rows = frame.columns + left + right, frame.rows + top + bottom
    if min(columns, rows) < 1:
        raise Refused("That would leave no hexes.")
    if max(columns, rows) > LONGEST_SIDE:
        raise Refused(f"A map can be {LONGEST_SIDE} × {LONGEST_SIDE} hexes at most.")
    new = Frame(frame.layout, frame.left - left, frame.top - top, columns, rows)
    # One short of the limit, since a corner can be named after a hex just off the map.
    if max(-new.left, -new.top, new.left + columns - 1, new.top + rows - 1) >= FARTHEST:
        raise Refused(f"Columns and rows are numbered below {FARTHEST}, either way.")
    return new


def resized(campaign: Campaign, world: Map, frame: Frame, terrain: str | None = BLANK) -> Campaign:
    """The campaign with a map resized. New hexes get `terrain`, or with None that of the old edge."""
    if frame == world.frame:
        return campaign
    return replace(
        campaign.with_map(world, _resize_map(world, frame, terrain)),
        parties=tuple(
            _crop_party(party, world.frame, frame) if campaign.map_called(party.map) is world else party
            for party in campaign.parties
        ),
        routes=tuple(
            _crop_route(route, frame) if campaign.map_called(route.map) is world else route
            for route in campaign.routes
        ),
    )


def losses(campaign: Campaign, world: Map, frame: Frame) -> list[str]:
    """What resizing would remove, as a line of text for each kind of thing, for the GM to confirm."""
    return [line for line in _loss_lines(campaign, world, frame) if line]


def _loss_lines(campaign: Campaign, world: Map, frame: Frame) -> Iterator[str]:
    lost = len(world.frame) - len(world.frame & frame)
    if not lost:
        return
    yield f"{lost:,} {'hex' if lost == 1 else 'hexes'}"
    kept = _resize_map(world, frame, None)
    for field in ("sites", "labels", "crossings", "paths", "rivers", "regions", "cliffs"):
        prefix = "all or part of " if field in ("paths", "rivers", "regions") else ""
        staying = set(map(id, getattr(kept, field)))
        names = [
            getattr(thing, "name", getattr(thing, "text", ""))
            for thing in getattr(world, field)
            if id(thing) not in staying
        ]
        yield _count_line(names, "cliff side" if field == "cliffs" else field[:-1], prefix)
    yield _count_line([world.number(at) for at in world.hexes if at not in frame], "hex note")
    for party in (party for party in campaign.parties if campaign.map_called(party.map) is world):
        after = _crop_party(party, world.frame, frame)
        if party.at != after.at:
            yield f"the place of {party.name}, which you will have to put on the map again"
        elif party.plan != after.plan:
            yield f"the journey that {party.name} has planned"
        yield _count_line([t.name for t in party.transports if t not in after.transports], "transport")
    routes = (route for route in campaign.routes if campaign.map_called(route.map) is world)
    yield _count_line([r.name for r in routes if _crop_route(r, frame) != r], "saved route", "part of ")


def _count_line(names: Sequence[str], noun: str, prefix: str = "") -> str:
    """A line such as "2 sites: Oak, Ash", or "" if there are none."""
    if not names:
        return ""
    text = f"{prefix}{len(names):,} {noun}"
    if len(names) > 1:
        text += "s"
    named = [name for name in names if name][:_NAMED_AT_MOST]
    if named:
        text += f": {', '.join(named)}"
        if len(named) < len(names):
            text += "…"
    return text


def _resize_grid(old_grid: Layer, old: Frame, new: Frame, byte: int) -> Layer:
    """A grid moved to a new rectangle, with `byte` in the new hexes."""
    array = np.full((new.rows, new.columns), byte, np.uint8)
    if shared := old & new:
        array[new.slices(shared)] = old_grid.array[old.slices(shared)]
    return Layer.of(array)


def _extend_grid_edges(old_grid: Layer, old: Frame, new: Frame) -> Layer:
    """A grid moved to a new rectangle. Each new hex copies the nearest old one of its row or column."""
    rows = old_grid.array.take(np.arange(new.rows) + new.top - old.top, axis=0, mode="clip")
    return Layer.of(rows.take(np.arange(new.columns) + new.left - old.left, axis=1, mode="clip"))


def _resize_map(world: Map, frame: Frame, terrain: str | None) -> Map:
    if terrain is None:
        with_legend, grid = world, _extend_grid_edges(world.terrain, world.frame, frame)
    else:
        with_legend, byte = world.with_legend_for(terrain)
        grid = _resize_grid(world.terrain, world.frame, frame, byte)
    after = replace(
        with_changes(with_legend, _cropped_contents(world, frame)),
        origin=Hex(frame.left, frame.top),
        terrain=grid,
    )
    return sync_crossings(world, after)


def _cropped_contents(world: Map, frame: Frame) -> dict[str, Sequence[object] | dict[Hex, object]]:
    """The map's things, by field, cut down to a rectangle. Empty if nothing is cropped."""
    if world.frame & frame == world.frame:
        return {}
    return {
        **{field: _crop_lines(getattr(world, field), frame) for field in ("paths", "rivers", "cliffs")},
        "crossings": tuple(c for c in world.crossings if all(at in frame for at in c.between)),
        "sites": tuple(site for site in world.sites if site.at in frame),
        "labels": tuple(label for label in world.labels if label.at in frame),
        "regions": regions_within(world.regions, Area.whole(frame)),
        "hexes": {at: detail for at, detail in world.hexes.items() if at in frame},
    }


def _crop_lines(lines: tuple[LineT, ...], frame: Frame) -> tuple[LineT, ...]:
    inside = lines_touching(Area.whole(frame), lines)
    kept = []
    for index, line in enumerate(lines):
        if inside.get(index):
            kept.append(line)
            continue
        run = own_nodes(frame.layout, line)
        rest = on_map(frame, line, run)
        if not run or rest == [run]:
            kept.append(line)
        else:
            kept += [part for piece in rest for part in shaped(frame.layout, line, piece)]
    return tuple(kept)


def _crop_party(party: Party, old: Frame, frame: Frame) -> Party:
    def is_off_map(at: Hex | None) -> bool:
        return at is not None and at not in frame

    if is_off_map(party.at):
        party = replace(party, at=None, lost=None, plan=(), order=None)
    if any(is_off_map(move.to) or is_off_map(move.intended) for move in party.plan):
        party = replace(party, plan=(), order=None)
    if party.lost and party.at is not None:
        learned = {at: known for at, known in party.lost.learned.items() if at in frame}
        believed = nearest_hex(frame, party.lost.believed)
        party = replace(party, lost=replace(party.lost, believed=believed, learned=learned))
    return replace(
        party,
        extra={key: _crop_rulebook_state(section, frame) for key, section in party.extra.items()},
        transports=tuple(transport for transport in party.transports if not is_off_map(transport.at)),
        trail=tuple(at for at in party.trail if at in frame),
        fog=None if party.fog is None else _resize_grid(party.fog, old, frame, Known.UNKNOWN),
    )


def _crop_rulebook_state(section: T, frame: Frame) -> T:
    """A rulebook's state without the parts that name a hex off the map, such as a climb under way."""

    def is_off_map(value: object) -> bool:
        if isinstance(value, Record):
            return any(map(is_off_map, astuple(value)))
        return isinstance(value, Hex) and value not in frame

    if not isinstance(section, Record):
        return section
    kept = {name: value for name, value in asdict(section).items() if not is_off_map(value)}
    return cast(T, type(section)(**kept))


def _crop_route(route: Route, frame: Frame) -> Route:
    return replace(
        route,
        waypoints=tuple(waypoint for waypoint in route.waypoints if waypoint.at in frame),
        avoid=tuple(at for at in route.avoid if at in frame),
    )
