"""Races: a journey's chances against deadlines, clocks, events, rival movers and pursuers."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import open_quests
from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Mover
from hexdesk.model.party import Party
from hexdesk.model.passages import map_hex
from hexdesk.numbers import FAINT_CHANCE
from hexdesk.planning.journey import Journey
from hexdesk.planning.movers.chase import Chase
from hexdesk.planning.movers.outer_maps import hexes_by_map
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.planning.odds import Odds
from hexdesk.planning.odds.tracks import Track, sample_tracks
from hexdesk.planning.own_way import planner_in_play
from hexdesk.planning.time_of_day import moment_of
from hexdesk.play.upkeep.dates import events_between
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.routing.planner import Planner

_TRACKS = 1000  # within 3 points, at 95% confidence
_CLOSE_DAYS = 3  # a deadline this soon after the likely arrival is still worth knowing of
_MAX_CATCHES = 3  # places that are worth naming
_MIN_CATCH = 0.02


class Race(NamedTuple):
    """One race, and the party's chance of winning it."""

    kind: Literal["pursuer", "mover", "quest", "clock", "event", "day"]
    name: str
    chance: float  # of arriving in time, first, or without being caught
    day: int | None = None  # the campaign's day that decides it; a pursuer has none
    caught: float = 0.0
    caught_at: tuple[tuple[MapHex, float], ...] = ()  # the likeliest first, each as a share of all journeys

    @property
    def likely_catches(self) -> list[tuple[MapHex, float]]:
        first, others = self.caught_at[:1], self.caught_at[1:_MAX_CATCHES]
        return [*first, *(each for each in others if each[1] >= _MIN_CATCH)]


def find_races(
    campaign: Campaign, planner: Planner, journey: Journey, odds: Odds, checkpoint: Checkpoint = never_cancel
) -> list[Race]:
    """Those that matter to this journey: the movers first, and then the rest by their days."""
    dated = sorted(_dated_races(campaign, journey.places[-1], odds), key=lambda race: race.day or 0)
    return [*_mover_races(campaign, planner, journey, odds, checkpoint), *dated]


def race_to_day(odds: Odds, day: int) -> Race:
    """Against a day that the GM names, on which the party is still in time."""
    return Race("day", "", _arrived_by(odds, day), day)


def _arrived_by(odds: Odds, day: int) -> float:
    return odds.arrived_by(day - odds.first_day + 1)


def _last_likely_day(odds: Odds) -> int:
    return odds.first_day + max(odds.telling_days(), default=0) - 1


def _dated_races(campaign: Campaign, goal: MapHex, odds: Odds) -> Iterator[Race]:
    """A quest at the goal always matters, and anything else only if it falls on the way or soon after.

    An event, or a quest that lies elsewhere, is left out where there is no hope of being in time.
    """
    today, last = odds.first_day, _last_likely_day(odds)
    for quest in open_quests(campaign.entries):
        if quest.deadline and quest.deadline >= today:
            chance = _arrived_by(odds, quest.deadline)
            is_at_goal = any(map_hex(campaign, place.map, place.at) == goal for place in quest.places)
            if is_at_goal or (
                quest.deadline < last + _CLOSE_DAYS and (chance >= FAINT_CHANCE or not quest.places)
            ):
                yield Race("quest", quest.name, chance, quest.deadline)
    for clock in campaign.clocks:
        if (day := clock.full_day(today)) and today < day <= last + _CLOSE_DAYS:
            yield Race("clock", clock.name, _arrived_by(odds, day - 1), day)
    for day, event in events_between(campaign, today + 1, last):
        if (chance := _arrived_by(odds, day - 1)) >= FAINT_CHANCE:
            yield Race("event", event.name, chance, day)


def _mover_races(
    campaign: Campaign, planner: Planner, journey: Journey, odds: Odds, checkpoint: Checkpoint
) -> list[Race]:
    if not campaign.movers:
        return []
    party, goal = planner.whole_party, journey.places[-1]
    now = moment_of(campaign, party)
    starts_at_party = party.at is not None and map_hex(campaign, party.map, party.at) == journey.start
    maps = {map_id for place in journey.places for map_id in hexes_by_map(campaign, place)}
    pursuers, rivals = [], []
    for mover in campaign.movers:
        map_id = campaign.map_by_id(mover.map).id
        if map_id not in maps:
            continue
        timetable = timetable_of(campaign, mover, checkpoint)
        stint = timetable.stint_at(now)
        if stint.orders.is_after(party.key):
            if starts_at_party and stint.visits:
                pursuers.append((mover, timetable))
        elif map_id == goal.map and (arrival := _rival_arrival(timetable, goal, now, odds)):
            rivals.append((mover, arrival))
    if not (pursuers or rivals):
        return []
    in_play = planner_in_play(planner, journey.start, journey.moves)
    tracks = Counter(sample_tracks(in_play, journey.moves, journey.start, now, _TRACKS, checkpoint))
    races = [
        _pursuit(
            campaign, party, mover, Chase(campaign, mover, timetable, now, checkpoint), tracks, checkpoint
        )
        for mover, timetable in pursuers
    ]
    for mover, arrival in sorted(rivals, key=lambda rival: rival[1]):
        first = sum(count for track, count in tracks.items() if _is_there_before(track, arrival))
        races.append(Race("mover", mover.name, first / _TRACKS, arrival.day))
    return races


def _rival_arrival(timetable: Timetable, goal: MapHex, now: Moment, odds: Odds) -> Moment | None:
    """When a mover that is bound for the goal gets there. One on its rounds matters only in a close race."""
    arrival = timetable.reaches(goal.at, now)
    if arrival is None or arrival <= now:
        return None
    orders = timetable.stint_at(arrival).orders
    if orders.after or goal.at not in orders.waypoints or arrival == orders.since:
        return None
    is_close = _arrived_by(odds, arrival.day) >= FAINT_CHANCE and arrival.day <= _last_likely_day(odds)
    return arrival if is_close or orders.repeat == "once" else None


def _is_there_before(track: Track, moment: Moment) -> bool:
    return track.arrived and (not track.entries or track.entries[-1][0] < moment)


def _pursuit(
    campaign: Campaign,
    party: Party,
    mover: Mover,
    chase: Chase,
    tracks: Counter[Track],
    checkpoint: Checkpoint,
) -> Race:
    assert party.at
    start = map_hex(campaign, party.map, party.at)
    is_alongside = bool(party.met and mover.name in party.met.alongside)
    catches: Counter[MapHex] = Counter()
    escapes = 0
    for track, count in tracks.items():
        checkpoint(len(track.entries))
        if at := chase.catches_at(start, track, is_alongside):
            catches[map_hex(campaign, mover.map, at)] += count
        elif track.arrived:
            escapes += count
    caught_at = tuple((place, count / _TRACKS) for place, count in catches.most_common())
    return Race("pursuer", mover.name, escapes / _TRACKS, None, catches.total() / _TRACKS, caught_at)
