"""Grows and crops a map. No hex changes its address, and nothing is left outside the map."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import regions_within, with_changes
from hexdesk.editing.crop_references import Crop
from hexdesk.editing.crossings import sync_crossings
from hexdesk.editing.drawings import lines_within
from hexdesk.editing.line_clipping import lines_touching
from hexdesk.editing.lines import LineT, record_nodes, records_along, runs_on_map
from hexdesk.editing.loss_text import count_line, lost_place_lines
from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect
from hexdesk.grid.address import MAX_COORDINATE
from hexdesk.knowledge.other_maps import all_transports
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import MAX_MAP_SIDE, Map
from hexdesk.model.party import Party
from hexdesk.model.terrain import BLANK
from hexdesk.numbers import count_text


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
    crop = Crop(campaign, hex_map, hex_rect)
    resized = resized_map(crop.nested(hex_map), hex_rect, terrain)
    campaign = crop.without_lost_places()
    return replace(
        campaign,
        maps=tuple(resized if other is hex_map else crop.nested(other) for other in campaign.maps),
        parties=tuple(map(crop.party, campaign.parties)),
        routes=tuple(map(crop.route, campaign.routes)),
    )


def describe_losses(campaign: Campaign, hex_map: Map, hex_rect: HexRect) -> list[str]:
    """What resizing would remove, as a line of text for each kind of thing, for the GM to confirm."""
    return [line for line in _loss_lines(campaign, hex_map, hex_rect) if line]


def _loss_lines(campaign: Campaign, hex_map: Map, hex_rect: HexRect) -> Iterator[str]:
    lost = len(hex_map.hex_rect) - len(hex_map.hex_rect & hex_rect)
    if not lost:
        return
    yield f"{lost:,} {'hex' if lost == 1 else 'hexes'}"
    kept = resized_map(hex_map, hex_rect, None)
    for field in ("sites", "labels", "crossings", "paths", "rivers", "regions", "cliffs", "symbols", "lines"):
        prefix = "all or part of " if field in ("paths", "rivers", "regions", "lines") else ""
        staying = set(map(id, getattr(kept, field)))
        names = [
            getattr(thing, "name", getattr(thing, "text", ""))
            for thing in getattr(hex_map, field)
            if id(thing) not in staying
        ]
        yield count_line(names, "cliff side" if field == "cliffs" else field[:-1], prefix)
    yield count_line([hex_map.hex_number(at) for at in hex_map.hexes if at not in hex_rect], "hex note")
    yield from _lost_references(campaign, Crop(campaign, hex_map, hex_rect))


def _lost_references(campaign: Campaign, crop: Crop) -> Iterator[str]:
    mended = crop.without_lost_places()
    yield from lost_place_lines(campaign, mended)
    for child in campaign.maps:
        after = crop.nested(child).parent
        if child.parent and after and (fewer := len(child.parent.hexes) - len(after.hexes)):
            parent = campaign.map_by_id(after.map)
            hexes = f"{count_text(fewer, 'hex', 'hexes')} of {parent.display_name}"
            yield f"the way between {child.display_name} and {hexes}; both maps stay"
    for party in campaign.parties:
        cropped = crop.party(party)
        if party.at != cropped.at:
            yield f"the place of {party.name}, which you will have to put on the map again"
        elif party.plan != cropped.plan:
            yield f"the journey that {party.name} has planned"
        kept = _transport_names(cropped)
        yield count_line([name for name in _transport_names(party) if name not in kept], "transport")
    routes = zip(campaign.routes, map(crop.route, mended.routes), strict=True)
    yield count_line([old.name for old, new in routes if new != old], "saved route", "part of ")


def _transport_names(party: Party) -> list[str]:
    return [transport.name for transport in all_transports(party)]


def _extend_grid_edges(old_grid: ByteGrid, old: HexRect, new: HexRect) -> ByteGrid:
    """A grid moved to a new rectangle. Each new hex copies the nearest old one of its row or column."""
    rows = old_grid.array.take(np.arange(new.rows) + new.top - old.top, axis=0, mode="clip")
    return ByteGrid.from_array(rows.take(np.arange(new.columns) + new.left - old.left, axis=1, mode="clip"))


def resized_map(hex_map: Map, hex_rect: HexRect, terrain: str | None) -> Map:
    """Just the map, for when nothing else refers to it yet."""
    if terrain is None:
        with_legend, grid = hex_map, _extend_grid_edges(hex_map.terrain, hex_map.hex_rect, hex_rect)
    else:
        with_legend, byte = hex_map.with_legend_for(terrain)
        grid = hex_map.terrain.resized(hex_map.hex_rect, hex_rect, byte)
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
        "symbols": tuple(symbol for symbol in hex_map.symbols if symbol.at in hex_rect),
        "lines": lines_within(hex_map, hex_rect.__contains__),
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
