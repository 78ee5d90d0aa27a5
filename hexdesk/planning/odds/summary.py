"""Turns a finished batch of trials into odds."""

import math

import numpy as np
from numpy.typing import NDArray

from hexdesk.planning.odds.batch import Batch
from hexdesk.planning.odds.result import Odds, SupplyOdds, Untroubled
from hexdesk.planning.odds.situations import Situation, Situations

_SAMPLED_JOURNEYS = 1000  # whose progress is kept
_LAST_OF_THEM = 0.9995  # a curve ends once this share of its journeys has arrived
_NEARBY = 8  # hexes of the route, each way, that a party off it may be nearest to


def summarise(batch: Batch, well_fed: Batch, settled: bool) -> Odds:
    """`well_fed` tells what to pack. It may be `batch` itself, if going short makes no difference."""
    planner, arrived = batch.situations.planner, batch.arrived
    days = batch.values["day"] - planner.party.day + 1
    overall = _by_day(days[arrived], batch.trials)
    encounters = batch.encounters.count
    counts_encounters = batch.checks_encounters or planner.rulebook.checks_encounters
    return Odds(
        first_day=planner.party.day,
        overall_by_day=overall,
        never=float(np.mean(~arrived)),
        lost=float(batch.mishaps.got_lost.mean()),
        stopped=float(np.mean(batch.mishaps.dropped | ~arrived)),
        mean_cost=_mean(batch.values["spent"][arrived]),
        mean_damage=float(batch.values["damage"].mean()),
        encounters=float(encounters.mean()) if counts_encounters else None,
        any_encounter=float(np.mean(encounters > 0)),
        supplies=[
            SupplyOdds(
                supply.kind, supply.start, float(supply.went_short.mean()), ample.to_pack(well_fed.arrived)
            )
            for supply, ample in zip(batch.supplies, well_fed.supplies, strict=True)
        ],
        risks=batch.mishaps.risks(),
        unrolled=sorted(batch.dice.unrolled),
        untroubled=_untroubled(batch, days),
        route=batch.situations.route,
        progress=_progress(batch, days),
        margin=_margin(overall, batch.trials),
        settled=settled,
    )


def _untroubled(batch: Batch, days: NDArray[np.integer]) -> Untroubled:
    untroubled = batch.arrived & ~batch.mishaps.got_lost & ~batch.mishaps.dropped
    count = np.count_nonzero(untroubled)
    by_day = _by_day(days[untroubled], count)
    return Untroubled(
        lost=float(batch.mishaps.lost_first.mean()),
        stopped=float(np.mean(~untroubled & ~batch.mishaps.lost_first)),
        arrive_by_day=by_day,
        mean_cost=_mean(batch.values["spent"][untroubled]),
        mean_damage=_mean(batch.values["damage"][untroubled]),
        margin=_margin(by_day, count),
    )


def _mean(values: NDArray[np.number]) -> float | None:
    return float(values.mean()) if len(values) else None


def _by_day(days: NDArray[np.integer], out_of: int) -> dict[int, float]:
    """The cumulative share of `out_of` journeys that has arrived, from the first day on which any does."""
    if not len(days):
        return {}
    last = int(np.quantile(days, _LAST_OF_THEM, method="higher"))
    so_far = np.cumsum(np.bincount(np.minimum(days, last)))
    return {day: float(so_far[day] / out_of) for day in range(int(days.min()), last + 1)}


def _margin(by_day: dict[int, float], journeys: int) -> float:
    """At 95% confidence. The second term is the rule of three, for a curve on which all journeys agree."""
    if not by_day:
        return 0.0
    spread = max(chance * (1 - chance) for chance in by_day.values())
    return min(max(1.96 * math.sqrt(spread / journeys), 3 / journeys), 1.0)


def _progress(batch: Batch, days: NDArray[np.integer]) -> list[tuple[int, ...]]:
    sampled, first_day = min(batch.trials, _SAMPLED_JOURNEYS), batch.situations.planner.party.day
    ends_of_days = np.repeat(batch.situation[:sampled, None], days[:sampled].max(), axis=1)
    if batch.camps:
        trials, camp_days, situations = map(np.concatenate, zip(*batch.camps, strict=True))
        kept = trials < sampled
        ends_of_days[trials[kept], camp_days[kept] - first_day] = situations[kept]
    indexes = np.zeros(len(batch.situations.all), int)
    for index in np.flatnonzero(np.bincount(ends_of_days.ravel())).tolist():
        indexes[index] = _index_on_route(batch.situations, batch.situations.all[index])
    rows = indexes[ends_of_days].tolist()
    return [tuple(row[:count]) for row, count in zip(rows, days[:sampled].tolist(), strict=True)]


def _index_on_route(situations: Situations, situation: Situation) -> int:
    """A route may pass a hex twice, so this looks only near where the steps still to go put the party."""
    route, (map_id, at) = situations.route, situation.place
    by_steps = max(len(route) - 1 - sum(move.do in ("step", "link") for move in situation.moves), 0)
    if route[by_steps] == situation.place:
        return by_steps
    distance = situation.state.travel_map.layout.distance
    nearby = range(max(by_steps - _NEARBY, 0), min(by_steps + _NEARBY + 1, len(route)))
    return min(
        (index for index in nearby if route[index].map == map_id),
        key=lambda index: (distance(at, route[index].at), abs(index - by_steps)),
        default=by_steps,
    )
