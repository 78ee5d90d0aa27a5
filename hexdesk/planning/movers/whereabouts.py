"""The timetables of a campaign's movers, each worked out when it is first asked for."""

from collections.abc import Iterator, Mapping

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import Moment
from hexdesk.model.movers import KeptWay, Mover, Orders, orders_of
from hexdesk.model.party import Party
from hexdesk.planning.movers.ground import Ground, ground_of
from hexdesk.planning.movers.repainting import still_holds
from hexdesk.planning.movers.stints import build_stint
from hexdesk.planning.movers.timetable import Stint, Timetable, Visit
from hexdesk.planning.time_of_day import moment_of
from hexdesk.routing.cancellation import Checkpoint, never_cancel


def timetable_of(campaign: Campaign, mover: Mover, checkpoint: Checkpoint = never_cancel) -> Timetable:
    """The first call after a change to the mover or the ground may have to search the map."""
    return _timetable_on(ground_of(campaign, campaign.map_by_id(mover.map)), mover, checkpoint)


def timetable_if_ready(campaign: Campaign, mover: Mover) -> Timetable | None:
    """Like `timetable_of`, but it never searches."""
    cached = ground_of(campaign, campaign.map_by_id(mover.map)).timetables.get(id(mover))
    return cached[1] if cached else None


def timetables_on_map(campaign: Campaign, map_id: str) -> Iterator[tuple[Mover, Timetable]]:
    movers = [mover for mover in campaign.movers if campaign.same_map(mover.map, map_id)]
    if movers:
        ground = ground_of(campaign, campaign.map_by_id(map_id))
        yield from ((mover, _timetable_on(ground, mover, never_cancel)) for mover in movers)


def place_of(campaign: Campaign, mover: Mover, moment: Moment) -> MapHex | None:
    """None before it sets out, and once it has ended."""
    at = timetable_of(campaign, mover).at(moment)
    return MapHex(campaign.map_by_id(mover.map).id, at) if at else None


def known_places(
    campaign: Campaign, party: Party, meanwhile: Mapping[str, Hex] | None = None
) -> Iterator[tuple[Mover, Hex]]:
    """Where the movers are at the party's present moment.

    One whose way is still to be found is where `meanwhile` has its name, or else is left out.
    """
    for mover in campaign.movers:
        timetable = timetable_if_ready(campaign, mover)
        if at := timetable.at(moment_of(campaign, party)) if timetable else (meanwhile or {}).get(mover.name):
            yield mover, at


def _timetable_on(ground: Ground, mover: Mover, checkpoint: Checkpoint) -> Timetable:
    if cached := ground.timetables.get(id(mover)):
        return cached[1]
    ground.forget_if_full()
    stints: list[Stint] = []
    all_orders = orders_of(mover)
    kept_ways = {way.start: way for way in mover.kept_ways if way.start < all_orders[-1].since}
    for orders in all_orders:
        if not orders.waypoints:
            stints.append(Stint(orders))
            continue
        visit = stints[-1].visit_at(orders.since) if stints else None
        key = orders, orders.put_at or (visit.at if visit else orders.waypoints[0])
        if (kept := kept_ways.get(orders.since)) and kept.visits[0].at == key[1]:
            stints.append(_kept_stint(orders, kept))
            continue
        if (stint := ground.stints.get(key)) is None:
            if (doubted := ground.doubted.get(key)) and still_holds(*doubted, ground, checkpoint):
                stint = doubted[0]
            else:
                stint = build_stint(ground, *key, checkpoint)
            ground.stints[key] = stint
            ground.doubted.pop(key, None)
        stints.append(stint)
    timetable = Timetable(tuple(stints), frozenset(visit.at for stint in stints for visit in stint.visits))
    ground.timetables[id(mover)] = mover, timetable
    return timetable


def _kept_stint(orders: Orders, way: KeptWay) -> Stint:
    visits = tuple(
        Visit(Moment(each.day, each.time), each.at, each.next_stop, each.is_stop) for each in way.visits
    )
    return Stint(orders, visits, way.repeats_from, way.period if way.repeats_from < len(visits) else 0)
