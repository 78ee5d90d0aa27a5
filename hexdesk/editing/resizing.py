"""Growing and cropping a map. No hex changes its address, and nothing stays behind off the map."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

import numpy as np
from msgspec.structs import asdict, astuple, replace

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import regions_within, updated
from hexdesk.editing.crossings import settled
from hexdesk.editing.cutting import covered
from hexdesk.editing.lines import L, on_map, own_nodes, shaped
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
    """The frame with so many columns or rows added on each side; a negative number crops."""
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
    """The campaign with `world` made to cover `frame`; new hexes get `terrain`, or with None the edge's."""
    if frame == world.frame:
        return campaign
    return replace(
        campaign.with_map(world, _map(world, frame, terrain)),
        parties=tuple(
            _party(party, world.frame, frame) if campaign.map_called(party.map) is world else party
            for party in campaign.parties
        ),
        routes=tuple(
            _route(route, frame) if campaign.map_called(route.map) is world else route
            for route in campaign.routes
        ),
    )


def losses(campaign: Campaign, world: Map, frame: Frame) -> list[str]:
    """What resizing would take away, a line for each kind, for the GM to read first."""
    return [line for line in _losses(campaign, world, frame) if line]


def _losses(campaign: Campaign, world: Map, frame: Frame) -> Iterator[str]:
    lost = len(world.frame) - len(world.frame & frame)
    if not lost:
        return
    yield f"{lost:,} {'hex' if lost == 1 else 'hexes'}"
    kept = _map(world, frame, None)
    for field, prefix in {
        "sites": "",
        "labels": "",
        "crossings": "",
        **dict.fromkeys(("paths", "rivers", "regions"), "all or part of "),
        "cliffs": "",
    }.items():
        staying = set(map(id, getattr(kept, field)))
        names = [
            getattr(thing, "name", getattr(thing, "text", ""))
            for thing in getattr(world, field)
            if id(thing) not in staying
        ]
        yield _counted(names, "cliff side" if field == "cliffs" else field[:-1], prefix)
    yield _counted([world.number(at) for at in world.hexes if at not in frame], "hex note")
    for party in (party for party in campaign.parties if campaign.map_called(party.map) is world):
        after = _party(party, world.frame, frame)
        if party.at != after.at:
            yield f"the place of {party.name}, which you will have to put on the map again"
        elif party.plan != after.plan:
            yield f"the journey that {party.name} has planned"
        yield _counted([t.name for t in party.transports if t not in after.transports], "transport")
    routes = (route for route in campaign.routes if campaign.map_called(route.map) is world)
    yield _counted([r.name for r in routes if _route(r, frame) != r], "saved route", "part of ")


def _counted(names: Sequence[str], noun: str, prefix: str = "") -> str:
    named = [name for name in names if name][:_NAMED_AT_MOST]
    listed = f": {', '.join(named)}{'…' * (len(named) < len(names))}" if named else ""
    return f"{prefix}{len(names):,} {noun}{'s' * (len(names) > 1)}{listed}" if names else ""


def _reframed(layer: Layer, old: Frame, new: Frame, byte: int) -> Layer:
    array = np.full((new.rows, new.columns), byte, np.uint8)
    if shared := old & new:
        array[new.slices(shared)] = layer.array[old.slices(shared)]
    return Layer.of(array)


def _continued(layer: Layer, old: Frame, new: Frame) -> Layer:
    """Each new hex takes after the nearest old one of its row or column."""
    rows = layer.array.take(np.arange(new.rows) + new.top - old.top, axis=0, mode="clip")
    return Layer.of(rows.take(np.arange(new.columns) + new.left - old.left, axis=1, mode="clip"))


def _map(world: Map, frame: Frame, terrain: str | None) -> Map:
    if terrain is None:
        widened, ground = world, _continued(world.terrain, world.frame, frame)
    else:
        widened, byte = world.with_legend_for(terrain)
        ground = _reframed(world.terrain, world.frame, frame, byte)
    after = replace(
        updated(widened, _contents(world, frame)), origin=Hex(frame.left, frame.top), terrain=ground
    )
    return settled(world, after)


def _contents(world: Map, frame: Frame) -> dict[str, Sequence[object] | dict[Hex, object]]:
    if world.frame & frame == world.frame:
        return {}
    return {
        **{field: _cropped(getattr(world, field), frame) for field in ("paths", "rivers", "cliffs")},
        "crossings": tuple(c for c in world.crossings if all(at in frame for at in c.between)),
        "sites": tuple(site for site in world.sites if site.at in frame),
        "labels": tuple(label for label in world.labels if label.at in frame),
        "regions": regions_within(world.regions, Area.whole(frame)),
        "hexes": {at: detail for at, detail in world.hexes.items() if at in frame},
    }


def _cropped(lines: tuple[L, ...], frame: Frame) -> tuple[L, ...]:
    left, inside = [], covered(Area.whole(frame), lines)
    for index, line in enumerate(lines):
        run = () if inside.get(index) else own_nodes(frame.layout, line)
        rest = on_map(frame, line, run) if run else [run]
        left += [line] if rest == [run] else [p for piece in rest for p in shaped(frame.layout, line, piece)]
    return tuple(left)


def _party(party: Party, old: Frame, frame: Frame) -> Party:
    def off(at: Hex | None) -> bool:
        return at is not None and at not in frame

    if off(party.at):
        party = replace(party, at=None, lost=None, plan=(), order=None)
    if any(off(move.to) or off(move.intended) for move in party.plan):
        party = replace(party, plan=(), order=None)
    if party.lost and party.at is not None:
        learned = {at: known for at, known in party.lost.learned.items() if at in frame}
        believed = nearest_hex(frame, party.lost.believed)
        party = replace(party, lost=replace(party.lost, believed=believed, learned=learned))
    return replace(
        party,
        extra={key: _forgetting(section, frame) for key, section in party.extra.items()},
        transports=tuple(transport for transport in party.transports if not off(transport.at)),
        trail=tuple(at for at in party.trail if at in frame),
        fog=None if party.fog is None else _reframed(party.fog, old, frame, Known.UNKNOWN),
    )


def _forgetting(section: T, frame: Frame) -> T:
    """A rulebook's state without the parts that name a hex off the map, such as a climb under way."""

    def off(value: object) -> bool:
        if isinstance(value, Record):
            return any(map(off, astuple(value)))
        return isinstance(value, Hex) and value not in frame

    if not isinstance(section, Record):
        return section
    kept = {name: value for name, value in asdict(section).items() if not off(value)}
    return cast(T, type(section)(**kept))


def _route(route: Route, frame: Frame) -> Route:
    return replace(
        route,
        waypoints=tuple(waypoint for waypoint in route.waypoints if waypoint.at in frame),
        avoid=tuple(at for at in route.avoid if at in frame),
    )
