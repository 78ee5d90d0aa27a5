"""Keeps where movers have been when the map or the rules change, so that burning a bridge recalls no army."""

from contextlib import suppress
from itertools import takewhile, zip_longest

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.moments import Moment
from hexdesk.model.movers import KeptVisit, KeptWay, Mover, with_orders
from hexdesk.model.record import with_item_replaced
from hexdesk.planning.movers.repainting import is_any_painted
from hexdesk.planning.movers.timetable import Stint, Timetable
from hexdesk.planning.movers.whereabouts import timetable_if_ready, timetable_of
from hexdesk.planning.time_of_day import present_moment
from hexdesk.routing.cancellation import SearchTooLarge, refuse_large_search

MAX_KEPT_AT_ONCE = 12  # each needs its way found again, while the GM waits


def with_pasts_kept(before: Campaign, after: Campaign) -> Campaign:
    """`after`, in which each mover that the edit would have sent another way goes on from where it is."""
    is_same_ground = after.maps is before.maps and (after.rules, after.terrains, after.rulebooks) == (
        before.rules,
        before.terrains,
        before.rulebooks,
    )
    if not after.movers or after.movers is not before.movers or is_same_ground:
        return after
    now = present_moment(before)
    unsure = [
        (mover, old)
        for mover in after.movers
        if mover.start < now
        and after.map_by_id(mover.map).hex_rect == before.map_by_id(mover.map).hex_rect
        and (old := timetable_if_ready(before, mover))
        and not timetable_if_ready(after, mover)
    ]

    def is_way_painted(pair: tuple[Mover, Timetable]) -> bool:
        mover, old = pair
        return is_any_painted(old.hexes, before.map_by_id(mover.map), after.map_by_id(mover.map))

    unsure.sort(key=is_way_painted, reverse=True)  # these are the likeliest to have changed
    movers = after.movers
    for mover, old in unsure[:MAX_KEPT_AT_ONCE]:
        with suppress(SearchTooLarge):
            new = timetable_of(after, mover, refuse_large_search)
            if (kept := _with_past_kept(mover, old, new, now)) is not mover:
                movers = with_item_replaced(movers, mover, kept)
    return after if movers is after.movers else replace(after, movers=movers)


def _with_past_kept(mover: Mover, old: Timetable, new: Timetable, now: Moment) -> Mover:
    ends = [*(min(stint.orders.since, now) for stint in old.stints[1:]), now]
    changed = [
        was
        for was, stint, end in zip(old.stints, new.stints, ends, strict=True)
        if was.orders.since < now and not _agree_until(was, stint, end)
    ]
    if not changed:
        return mover
    if changed[-1] is old.stint_at(now):
        mover = with_orders(mover, old.orders_from(now))
    starts = {stint.orders.since for stint in changed}
    others = (way for way in mover.kept_ways if way.start not in starts)
    return replace(mover, kept_ways=(*others, *map(_as_record, changed)))


def _agree_until(one: Stint, other: Stint, end: Moment) -> bool:
    if one == other:
        return True
    ways = (
        takewhile(lambda visit: visit.moment <= end, each.visits_after(Moment(0))) for each in (one, other)
    )
    return all(a == b for a, b in zip_longest(*ways))


def _as_record(stint: Stint) -> KeptWay:
    visits = tuple(
        KeptVisit(day=moment.day, time=moment.time, at=at, next_stop=next_stop, is_stop=is_stop)
        for moment, at, next_stop, is_stop in stint.visits
    )
    return KeptWay(visits=visits, repeats_from=stint.repeats_from, period=stint.period)
