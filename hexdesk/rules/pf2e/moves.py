"""The moves that these rules offer, the task for each, and where a lost party's steps lead."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Known, Move
from hexdesk.rules.features import study_actions, study_task
from hexdesk.rules.march import Action
from hexdesk.rules.passage import Step
from hexdesk.rules.pf2e.entering import Entering, Exploring
from hexdesk.rules.pf2e.lost import WAYS_BACK, way_back_task, ways_tried
from hexdesk.rules.task import Task

if TYPE_CHECKING:
    from hexdesk.rules.pf2e.walkers import Walkers


def task_for(march: Walkers, step: Step) -> Task:
    match step.do:
        case "step":
            return Entering(march, step)
        case "arrive":
            return Task(march.at, "", [])
        case "explore":
            return Exploring(march, step)
        case "study":
            return study_task(march, step)
        case way if way in WAYS_BACK:
            return way_back_task(march, step)
    raise Refused(f"The movement-point rules have no “{step.do}” action.")


def available_actions(march: Walkers) -> list[Action]:
    actions = []
    if march.believed:
        for way, label in WAYS_BACK.items():
            if way not in ways_tried(march):
                actions.append(Action(Move(do=way), label, ("bonus",) if way == "landmark" else ()))
    explored = march.land.ground(march.at).known == Known.EXPLORED
    actions.append(Action(Move(do="explore"), "Explore again" if explored else "Explore"))
    return actions + study_actions(march)


def stray_hexes(march: Walkers, direction: int) -> list[Hex]:
    """Where a lost party that means to go in this direction may end up, likeliest first."""
    # Which flank comes first varies, but is the same after an undo.
    turn = 1 if hash((march.at, march.day)) >> 7 & 1 else -1
    ways = [march.land.layout.neighbour(march.at, direction + n * turn) for n in (1, -1, 0, 2, -2, 3)]
    enterable = march.open_neighbours()
    likely = [at for at in ways if at in enterable]
    if (attempt := march.attempt) and attempt.under_way and attempt.to in ways[:3]:
        # The party finishes the climb that it has begun, and strays from its next step.
        return [attempt.to, *(at for at in likely if at != attempt.to)]
    return likely
