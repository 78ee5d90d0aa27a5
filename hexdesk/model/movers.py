"""Movers: caravans, patrols, armies and whatever else travels while the party does."""

from operator import attrgetter
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.calendar import Day
from hexdesk.model.moments import Moment, TimeOfDay
from hexdesk.model.party import Speed
from hexdesk.model.record import Colour, GmNotes, Name, Notes, Record, Visibility

MAX_NIGHTS = 365
PARTING_DISTANCE = 2  # after a meeting: two that go the same way keep overtaking each other by a hex
MoverKind = Literal["caravan", "patrol", "army", "raiders", "traveller", "monster", "ship"]
Means = Literal["foot", "wheels", "ship", "air", "hand"]
Repeat = Literal["once", "loop", "back-and-forth"]
_start_of = attrgetter("start")


class Wait(Record, frozen=True, kw_only=True):
    """The nights that a mover spends at a waypoint, each time that it comes there."""

    at: Hex
    nights: Annotated[int, Meta(ge=1, le=MAX_NIGHTS)] = 1


class KeptVisit(Record, frozen=True, kw_only=True):
    """A mover's entering a hex, or reaching a waypoint."""

    day: Annotated[int, Meta(ge=1, description="The day on which it entered the hex.")]
    time: Annotated[TimeOfDay, Meta(description="How much of that day's travel was over.")] = 0
    at: Annotated[Hex, Meta(description="The hex.")]
    next_stop: Annotated[int, Meta(ge=0, description="The waypoint that it then made for.")] = 0
    is_stop: Annotated[bool, Meta(description="It had just reached a waypoint.")] = False


class KeptWay(Record, frozen=True, kw_only=True):
    """What orders that are over came to, on the map as it then was."""

    visits: Annotated[tuple[KeptVisit, ...], Meta(description="In order, from where the orders began.")] = ()
    repeats_from: Annotated[int, Meta(ge=0, description="The first visit that came round again.")] = 0
    period: Annotated[int, Meta(ge=0, description="The days after which it did; 0 for never.")] = 0

    @property
    def start(self) -> Moment:
        return Moment(self.visits[0].day, self.visits[0].time) if self.visits else Moment(0)


class MoverChange(Record, frozen=True, kw_only=True):
    """New orders for a mover, which it follows from wherever it then is. With no waypoints, it ends."""

    from_day: Day
    from_time: TimeOfDay = 0
    put_at: Annotated[Hex | None, Meta(description="Where the GM put it, to go on from there.")] = None
    waypoints: tuple[Hex, ...] = ()
    next_stop: Annotated[int, Meta(ge=0)] = 0  # the stop of its round that it makes for first
    waits: tuple[Wait, ...] = ()
    repeat: Repeat = "once"
    speed: Speed | None = None  # as before
    by: Means | None = None  # as before
    after: str = ""

    @property
    def start(self) -> Moment:
        return Moment(self.from_day, self.from_time)


class Mover(Record, frozen=True, kw_only=True):
    """A traveller that the GM sets going. Where it is follows from the day."""

    name: Name
    kind: Annotated[MoverKind, Meta(title="Token")] = "caravan"
    colour: Colour = "#8a5a1e"
    map: str = ""
    from_day: Day = 1
    from_time: TimeOfDay = 0
    waypoints: tuple[Hex, ...] = ()
    waits: tuple[Wait, ...] = ()
    repeat: Repeat = "once"
    speed: Speed = 30
    by: Means = "foot"
    after: str = ""  # the key of the party that it follows: each hex that this enters becomes a waypoint
    changes: tuple[MoverChange, ...] = ()
    kept_ways: Annotated[
        tuple[KeptWay, ...], Meta(description="Its past, where an edit of the map would have changed that.")
    ] = ()
    visibility: Annotated[
        Visibility,
        Meta(
            description="Travel stops at a meeting, whether or not the players see it.",
            extra={"choices": "mover visibilities"},
        ),
    ] = "obvious"
    notes: Notes = ""
    gm_notes: GmNotes = ""

    @property
    def start(self) -> Moment:
        return Moment(self.from_day, self.from_time)


class Orders(NamedTuple):
    """What a mover does from a moment on: its own fields or a change's, as a value that can be hashed."""

    since: Moment
    waypoints: tuple[Hex, ...]
    next_stop: int
    waits: tuple[tuple[Hex, int], ...]
    repeat: Repeat
    speed: int
    by: Means
    after: str
    put_at: Hex | None = None

    @property
    def stops(self) -> tuple[Hex, ...]:
        """The waypoints in the order of one round, which for "back-and-forth" includes the way back."""
        return self.waypoints + self.waypoints[-2:0:-1] if self.repeat == "back-and-forth" else self.waypoints

    def is_after(self, party_key: str) -> bool:
        """An empty `after` means nobody, though it is also the key of a party with no name."""
        return bool(self.after) and self.after == party_key

    def nights_at(self, at: Hex) -> int:
        return dict(self.waits).get(at, 0)


def orders_of(mover: Mover) -> list[Orders]:
    """Its first orders and then each change, in order of time. None begins before it sets out."""
    start = mover.start
    orders = [
        Orders(start, mover.waypoints, 1, _waits(mover), mover.repeat, mover.speed, mover.by, mover.after)
    ]
    for change in sorted(mover.changes, key=_start_of):
        orders.append(
            Orders(
                since=max(start, change.start),
                waypoints=change.waypoints,
                next_stop=change.next_stop,
                waits=_waits(change),
                repeat=change.repeat,
                speed=change.speed or orders[-1].speed,
                by=change.by or orders[-1].by,
                after=change.after,
                put_at=change.put_at,
            )
        )
    return orders


def with_orders(mover: Mover, orders: Orders) -> Mover:
    """The mover with these orders, in place of any that begin at the same moment."""
    last = orders_of(mover)[-1].since
    kept = tuple(way for way in mover.kept_ways if way.start != orders.since and way.start < last)
    mover = replace(mover, kept_ways=kept)
    fields: dict[str, Any] = {
        "waypoints": orders.waypoints,
        "waits": tuple(Wait(at=at, nights=nights) for at, nights in orders.waits if at in orders.waypoints),
        "repeat": orders.repeat,
        "speed": orders.speed,
        "by": orders.by,
        "after": orders.after,
    }
    if orders.since <= mover.start:
        later = tuple(change for change in mover.changes if change.start > mover.start)
        return replace(mover, changes=later, **fields)
    day, time = orders.since
    change = MoverChange(
        from_day=day, from_time=time, put_at=orders.put_at, next_stop=orders.next_stop, **fields
    )
    others = (other for other in mover.changes if other.start != change.start)
    return replace(mover, changes=tuple(sorted((*others, change), key=_start_of)))


def _waits(record: Mover | MoverChange) -> tuple[tuple[Hex, int], ...]:
    return tuple((wait.at, wait.nights) for wait in record.waits)
