"""Sample journeys hex by hex and hour by hour, for questions of who is where first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import DAWN, DUSK, Moment
from hexdesk.model.party import Move
from hexdesk.planning.odds.batch import Batch
from hexdesk.planning.odds.move_run import MoveRun
from hexdesk.planning.odds.situations import Position, Situations
from hexdesk.planning.time_of_day import whole_day
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.routing.planner import Planner


class Track(NamedTuple):
    """One journey."""

    entries: tuple[tuple[Moment, MapHex], ...]  # each hex that it enters after its start, and when
    end: Moment  # when it arrives or gives up
    arrived: bool


class _TrackedBatch(Batch):
    """A batch that notes when and where each trial ends each move."""

    def __init__(self, situations: Situations, trials: int, checkpoint: Checkpoint) -> None:
        self.moves_ended: list[list[list[int]]] = []  # the trials, their situations, days and times
        super().__init__(situations, trials, checkpoint)

    def _go_on(self, run: MoveRun, worked_on: Position) -> None:
        like = self.situations.all[run.situations[0]]
        like.put_into(like.state)
        spent = 1 - run.each(run.state.budget_until_dusk()) / max(whole_day(like.state), 1e-9)
        times = np.clip(np.rint(DUSK * spent.astype(float)), DAWN, DUSK).astype(int)
        super()._go_on(run, worked_on)
        columns = run.trials, self.situation[run.trials], run.each(run.state.day), times
        self.moves_ended.append([each.tolist() for each in columns])


def sample_tracks(
    planner: Planner, moves: Sequence[Move], start: MapHex, now: Moment, count: int, checkpoint: Checkpoint
) -> list[Track]:
    situations = Situations(planner, moves, start)
    batch = _TrackedBatch(situations, count, checkpoint)
    entries: list[list[tuple[Moment, MapHex]]] = [[] for _ in range(count)]
    places, moments = [situations.first.place] * count, [now] * count
    for columns in batch.moves_ended:
        checkpoint(len(moves))
        for trial, situation, day, time in zip(*columns, strict=True):
            moments[trial] = max(moments[trial], Moment(day, time))
            if (place := situations.all[situation].place) != places[trial]:
                places[trial] = place
                entries[trial].append((moments[trial], place))
    return list(map(Track, map(tuple, entries), moments, batch.arrived.tolist()))
