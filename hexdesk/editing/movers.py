"""Adds movers, and changes the waypoints of their orders without sending them back to the start."""

from msgspec.structs import replace

from hexdesk.editing.topics import free_topic_name
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Means, Mover, Orders, Repeat

NEW_NAME = "New mover"
_COLOURS = ("#8a5a1e", "#2f5d9c", "#6b3f94", "#2e6b45", "#9c3d6b", "#3f4650")  # none is a party's red


def with_mover_added(campaign: Campaign, place: MapHex, start: Moment) -> Campaign:
    """Appends a mover that stands at a place. On water it is a ship."""
    mover = Mover(
        name=free_topic_name(campaign, NEW_NAME),
        colour=_COLOURS[len(campaign.movers) % len(_COLOURS)],
        map=place.map,
        from_day=start.day,
        from_time=start.time,
        waypoints=(place.at,),
    )
    if campaign.terrain_table[campaign.map_by_id(place.map).terrain_at(place.at)].water:
        mover = replace(mover, kind="ship", by="ship")
    return replace(campaign, movers=(*campaign.movers, mover))


def sent_from(orders: Orders, here: Hex, *goals: Hex, after: str = "") -> Orders:
    """Orders to leave its way, and go once through `goals`. With none, it stays where it is."""
    return orders._replace(waypoints=(here, *goals), next_stop=1, waits=(), repeat="once", after=after)


def with_means(orders: Orders, here: Hex, by: Means) -> Orders:
    if by == "hand":
        orders = sent_from(orders, here)
    return orders._replace(by=by)


def with_repeat(orders: Orders, repeat: Repeat) -> Orders:
    index, is_returning = _heading(orders)
    return _heading_for(orders._replace(repeat=repeat, after=""), index, is_returning)


def with_waypoint_added(orders: Orders, at: Hex) -> Orders:
    """One that was after a party gives that up, and goes to this hex when it has run out of tracks."""
    return _heading_for(orders._replace(waypoints=(*orders.waypoints, at), after=""), *_heading(orders))


def with_waypoint_moved(orders: Orders, index: int, to: Hex) -> Orders:
    waypoints = (*orders.waypoints[:index], to, *orders.waypoints[index + 1 :])
    nights = orders.nights_at(orders.waypoints[index])
    return with_wait(orders._replace(waypoints=waypoints), to, nights or orders.nights_at(to))


def with_waypoint_removed(orders: Orders, index: int) -> Orders:
    """The last one stays, since orders with none would end the mover."""
    if len(orders.waypoints) == 1:
        return orders
    goal, is_returning = _heading(orders)
    if index < goal or (index == goal and is_returning):
        goal -= 1
    fewer = orders._replace(waypoints=orders.waypoints[:index] + orders.waypoints[index + 1 :])
    return _heading_for(fewer, goal, is_returning)


def with_wait(orders: Orders, at: Hex, nights: int) -> Orders:
    others = tuple(wait for wait in orders.waits if wait[0] != at)
    return orders._replace(waits=(*others, (at, nights)) if nights else others)


def _heading(orders: Orders) -> tuple[int, bool]:
    """The index of the waypoint that it makes for, and whether it is on its way back."""
    count = len(orders.waypoints)
    if orders.repeat == "once" or count == 1:
        return min(orders.next_stop, count), False
    stop = orders.next_stop % len(orders.stops)
    return (stop, False) if stop < count else (len(orders.stops) - stop, True)


def _heading_for(orders: Orders, index: int, is_returning: bool) -> Orders:
    if is_returning and orders.repeat == "back-and-forth" and index > 0:
        index = len(orders.stops) - index
    return orders._replace(next_stop=index)
