"""Where one mover can catch another."""

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.moments import end_of
from hexdesk.model.movers import Mover, Orders
from hexdesk.planning.movers.ground import ground_of
from hexdesk.planning.movers.stints import build_stint
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.routing.cancellation import never_cancel

MAX_DAYS = 60


def interception(campaign: Campaign, orders: Orders, start: Hex, quarry: Mover) -> Hex | None:
    """The first of the quarry's camps that a mover with these orders can reach by that night."""
    ground, timetable = ground_of(campaign, campaign.map_by_id(quarry.map)), timetable_of(campaign, quarry)
    arrivals: dict[Hex, int | None] = {}  # by day; None where the way is barred
    for day in range(orders.since.day, orders.since.day + MAX_DAYS):
        if (camp := timetable.at(end_of(day))) is None:
            continue
        if camp not in arrivals:
            direct = orders._replace(waypoints=(start, camp), next_stop=1, waits=(), repeat="once")
            stint = build_stint(ground, direct, start, never_cancel)
            arrivals[camp] = None if stint.barred else stint.visits[-1].moment.day
        if (arrival := arrivals[camp]) is not None and arrival <= day:
            return camp
    return None
