"""Turns a finished batch of trials into odds."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from hexdesk.planning.odds.batch import Batch
from hexdesk.planning.odds.result import DeadEnd, Odds, SupplyOdds, Untroubled
from hexdesk.planning.odds.situations import Situation

_LAST_OF_THEM = 0.9995  # a curve ends once this share of its journeys has arrived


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
        dead_end=_commonest_dead_end(batch),
        can_get_lost=planner.rulebook.can_get_lost or bool(batch.mishaps.got_lost.any()),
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
        margin=_margin(overall, batch.trials),
        settled=settled,
    )


def _untroubled(batch: Batch, days: NDArray[np.integer]) -> Untroubled:
    untroubled = batch.arrived & ~batch.mishaps.got_lost & ~batch.mishaps.dropped
    count = int(untroubled.sum())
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


def _commonest_dead_end(batch: Batch) -> DeadEnd | None:
    gave_up = ~batch.arrived
    ends = zip(batch.situation[gave_up].tolist(), batch.mishaps.ends_down[gave_up].tolist(), strict=True)
    counts: Counter[DeadEnd] = Counter()
    for (index, is_down), count in Counter(ends).items():
        counts[_dead_end(batch.situations.all[index], is_down)] += count
    return max(counts, key=counts.__getitem__, default=None)


def _dead_end(situation: Situation, is_down: bool) -> DeadEnd:
    place, step = situation.place, situation.step
    if is_down:
        return DeadEnd(place, "down")
    if step and step.do == "step" and situation.believed is None:
        return DeadEnd(place._replace(at=step.target), "stuck")
    return DeadEnd(place, "stuck" if situation.believed is None else "lost")
