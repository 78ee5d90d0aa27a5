"""Grows and crops a map. No hex changes its address, and nothing is left outside the map."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

import numpy as np
from msgspec.structs import asdict, astuple, replace

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import regions_within, with_changes
from hexdesk.editing.crossings import sync_crossings
from hexdesk.editing.line_clipping import lines_touching
from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.editing.lines import LineT, record_nodes, records_along, runs_on_map
from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect
from hexdesk.grid.address import MAX_COORDINATE
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import MAX_MAP_SIDE, Map
from hexdesk.model.party import FogState, Party
from hexdesk.model.record import Record
from hexdesk.model.route import Route
from hexdesk.model.terrain import BLANK

T = TypeVar("T")
_NAMED_AT_MOST = 5


def grow_rect(hex_rect: HexRect, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> HexRect:
    """The rectangle with so many columns or rows added on each side; a negative number crops."""
    columns, rows = hex_rect.columns + left + right, hex_rect.rows + top + bottom
    if min(columns, rows) < 1:
        raise Refused("That would leave no hexes.")
    if max(columns, rows) > MAX_MAP_SIDE:
        raise Refused(f"A map can be {MAX_MAP_SIDE} × {MAX_MAP_SIDE} hexes at most.")
    new = HexRect(hex_rect.layout, hex_rect.left - left, hex_rect.top - top, columns, rows)
    # One short of the limit, since a corner can be named after a hex just off the map.
    if max(-new.left, -new.top, new.left + columns - 1, new.top + rows - 1) >= MAX_COORDINATE:
        raise Refused(f"Columns and rows are numbered below {MAX_COORDINATE}, either way.")
    return new


def resize_map(campaign: Campaign, hex_map: Map, hex_rect: HexRect, terrain: str | None = BLANK) -> Campaign:
    """The campaign with a map resized. New hexes get `terrain`, or with None that of the old edge."""
    if hex_rect == hex_map.hex_rect:
        return campaign
    return replace(
        campaign.with_map(hex_map, _resize_map(hex_map, hex_rect, terrain)),
        parties=tuple(
            _crop_party(party, hex_map.hex_rect, hex_rect)
            if campaign.map_by_id(party.map) is hex_map
            else party
            for party in campaign.parties
        ),
        routes=tuple(
            _crop_route(route, hex_rect) if campaign.map_by_id(route.map) is hex_map else route
            for route in campaign.routes
        ),
    )


def describe_losses(campaign: Campaign, hex_map: Map, hex_rect: HexRect) -> list[str]:
    """What resizing would remove, as a line of text for each kind of thing, for the GM to confirm."""
    return [line for line in _loss_lines(campaign, hex_map, hex_rect) if line]


def _loss_lines(campaign: Campaign, hex_map: Map, hex_rect: HexRect) -> Iterator[str]:
    lost = len(hex_map.hex_rect) - len(hex_map.hex_rect & hex_rect)
    if not lost:
        return
    yield f"{lost:,} {'hex' if lost == 1 else 'hexes'}"
    kept = _resize_map(hex_map, hex_rect, None)
    for field in ("sites", "labels", "crossings", "paths", "rivers", "regions", "cliffs"):
        prefix = "all or part of " if field in ("paths", "rivers", "regions") else ""
        staying = set(map(id, getattr(kept, field)))
        names = [
            getattr(thing, "name", getattr(thing, "text", ""))
            for thing in getattr(hex_map, field)
            if id(thing) not in staying
        ]
        yield _count_line(names, "cliff side" if field == "cliffs" else field[:-1], prefix)
    yield _count_line([hex_map.hex_number(at) for at in hex_map.hexes if at not in hex_rect], "hex note")
    for party in (party for party in campaign.parties if campaign.map_by_id(party.map) is hex_map):
        after = _crop_party(party, hex_map.hex_rect, hex_rect)
        if party.at != after.at:
            yield f"the place of {party.name}, which you will have to put on the map again"
        elif party.plan != after.plan:
            yield f"the journey that {party.name} has planned"
        yield _count_line([t.name for t in party.transports if t not in after.transports], "transport")
    routes = (route for route in campaign.routes if campaign.map_by_id(route.map) is hex_map)
    yield _count_line([r.name for r in routes if _crop_route(r, hex_rect) != r], "saved route", "part of ")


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


def _resize_grid(old_grid: ByteGrid, old: HexRect, new: HexRect, byte: int) -> ByteGrid:
    """A grid moved to a new rectangle, with `byte` in the new hexes."""
    array = np.full((new.rows, new.columns), byte, np.uint8)
    if shared := old & new:
        array[new.slices(shared)] = old_grid.array[old.slices(shared)]
    return ByteGrid.from_array(array)


def _extend_grid_edges(old_grid: ByteGrid, old: HexRect, new: HexRect) -> ByteGrid:
    """A grid moved to a new rectangle. Each new hex copies the nearest old one of its row or column."""
    rows = old_grid.array.take(np.arange(new.rows) + new.top - old.top, axis=0, mode="clip")
    return ByteGrid.from_array(rows.take(np.arange(new.columns) + new.left - old.left, axis=1, mode="clip"))


def _resize_map(hex_map: Map, hex_rect: HexRect, terrain: str | None) -> Map:
    if terrain is None:
        with_legend, grid = hex_map, _extend_grid_edges(hex_map.terrain, hex_map.hex_rect, hex_rect)
    else:
        with_legend, byte = hex_map.with_legend_for(terrain)
        grid = _resize_grid(hex_map.terrain, hex_map.hex_rect, hex_rect, byte)
    after = replace(
        with_changes(with_legend, _cropped_contents(hex_map, hex_rect)),
        origin=Hex(hex_rect.left, hex_rect.top),
        terrain=grid,
    )
    return sync_crossings(hex_map, after)


def _cropped_contents(hex_map: Map, hex_rect: HexRect) -> dict[str, Sequence[object] | dict[Hex, object]]:
    """The map's things, by field, cut down to a rectangle. Empty if nothing is cropped."""
    if hex_map.hex_rect & hex_rect == hex_map.hex_rect:
        return {}
    return {
        **{field: _crop_lines(getattr(hex_map, field), hex_rect) for field in ("paths", "rivers", "cliffs")},
        "crossings": tuple(c for c in hex_map.crossings if all(at in hex_rect for at in c.between)),
        "sites": tuple(site for site in hex_map.sites if site.at in hex_rect),
        "labels": tuple(label for label in hex_map.labels if label.at in hex_rect),
        "regions": regions_within(hex_map.regions, Area.whole(hex_rect)),
        "hexes": {at: detail for at, detail in hex_map.hexes.items() if at in hex_rect},
    }


def _crop_lines(lines: tuple[LineT, ...], hex_rect: HexRect) -> tuple[LineT, ...]:
    inside = lines_touching(Area.whole(hex_rect), lines)
    kept = []
    for index, line in enumerate(lines):
        if inside.get(index):
            kept.append(line)
            continue
        run = record_nodes(hex_rect.layout, line)
        rest = runs_on_map(hex_rect, line, run)
        if not run or rest == [run]:
            kept.append(line)
        else:
            kept += [part for piece in rest for part in records_along(hex_rect.layout, line, piece)]
    return tuple(kept)


def _crop_party(party: Party, old: HexRect, hex_rect: HexRect) -> Party:
    def is_off_map(at: Hex | None) -> bool:
        return at is not None and at not in hex_rect

    if is_off_map(party.at):
        party = replace(party, at=None, lost=None, plan=(), order=None)
    if any(is_off_map(move.to) or is_off_map(move.intended) for move in party.plan):
        party = replace(party, plan=(), order=None)
    if party.lost and party.at is not None:
        learned = {at: known for at, known in party.lost.learned.items() if at in hex_rect}
        believed = nearest_hex(hex_rect, party.lost.believed)
        party = replace(party, lost=replace(party.lost, believed=believed, learned=learned))
    return replace(
        party,
        extra={key: _crop_rulebook_state(section, hex_rect) for key, section in party.extra.items()},
        transports=tuple(transport for transport in party.transports if not is_off_map(transport.at)),
        trail=tuple(at for at in party.trail if at in hex_rect),
        fog=None if party.fog is None else _resize_grid(party.fog, old, hex_rect, FogState.UNKNOWN),
    )


def _crop_rulebook_state(section: T, hex_rect: HexRect) -> T:
    """A rulebook's state without the parts that name a hex off the map, such as a climb under way."""

    def is_off_map(value: object) -> bool:
        if isinstance(value, Record):
            return any(map(is_off_map, astuple(value)))
        return isinstance(value, Hex) and value not in hex_rect

    if not isinstance(section, Record):
        return section
    kept = {name: value for name, value in asdict(section).items() if not is_off_map(value)}
    return cast(T, type(section)(**kept))


def _crop_route(route: Route, hex_rect: HexRect) -> Route:
    return replace(
        route,
        waypoints=tuple(waypoint for waypoint in route.waypoints if waypoint.at in hex_rect),
        avoid=tuple(at for at in route.avoid if at in hex_rect),
    )
