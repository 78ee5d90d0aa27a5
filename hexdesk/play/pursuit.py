"""Pursuit. A mover that is after a party follows its tracks: each hex that it enters becomes a waypoint."""

from typing import TypeVar

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Mover, MoverChange, Orders, orders_of, with_orders
from hexdesk.model.party import Party
from hexdesk.model.record import with_item_replaced
from hexdesk.planning.movers.outer_maps import party_hexes
from hexdesk.planning.movers.whereabouts import timetable_of, timetables_on_map

_Ordered = TypeVar("_Ordered", Mover, MoverChange)


def with_pursuers_following(campaign: Campaign, party: Party, now: Moment) -> Campaign:
    """Adds the party's hex to the way of each mover that is after it."""
    for map_id, here in party_hexes(campaign, party).items():
        for mover, timetable in timetables_on_map(campaign, map_id):
            stint = timetable.stint_at(now)
            orders, last = stint.orders, stint.visits[-1] if stint.visits else None
            if not orders.is_after(party.key) or not last or orders.waypoints[-1] == here:
                continue
            if orders.since < now and last.moment <= now:
                # It has come to a halt. A longer way would have it go on from then, and so change its past.
                orders = orders._replace(since=now, put_at=None, waypoints=(last.at,), next_stop=1)
            campaign = _with_orders(campaign, mover, orders._replace(waypoints=(*orders.waypoints, here)))
    return campaign


def is_pursuing(campaign: Campaign, mover: Mover, party: Party, now: Moment) -> bool:
    return timetable_of(campaign, mover).stint_at(now).orders.is_after(party.key)


def with_pursuit_ended(campaign: Campaign, pursuer: Mover, now: Moment) -> Campaign:
    """The pursuer has caught up, and stays where it is."""
    timetable = timetable_of(campaign, pursuer)
    orders, at = timetable.orders_from(now), timetable.at(now)
    if not at:
        return campaign
    return _with_orders(campaign, pursuer, orders._replace(waypoints=(at,), next_stop=1, after=""))


def with_quarry_replaced(campaign: Campaign, old_key: str, new_key: str) -> Campaign:
    """Sets the pursuers of one party after another; with an empty key, after nobody."""

    def followed(record: _Ordered) -> _Ordered:
        return replace(record, after=new_key) if record.after == old_key else record

    def changed(mover: Mover) -> Mover:
        if not any(orders.is_after(old_key) for orders in orders_of(mover)):
            return mover
        return replace(followed(mover), changes=tuple(map(followed, mover.changes)))

    return replace(campaign, movers=tuple(map(changed, campaign.movers)))


def _with_orders(campaign: Campaign, mover: Mover, orders: Orders) -> Campaign:
    return replace(campaign, movers=with_item_replaced(campaign.movers, mover, with_orders(mover, orders)))
