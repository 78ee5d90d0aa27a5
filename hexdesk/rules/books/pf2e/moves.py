"""The moves that these rules offer, the task for each, and where a lost party's steps lead."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import FogState, Move
from hexdesk.rules.books.pf2e.entering import EnterHexTask, ExploreHexTask
from hexdesk.rules.books.pf2e.lost import WAYS_BACK, way_back_task, ways_tried
from hexdesk.rules.core.custom_features import study_actions, study_task
from hexdesk.rules.core.move_lookup import open_neighbours
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_state import PlayAction

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState


def task_for(state: Pf2eState, step: Step) -> Task:
    match step.do:
        case "step":
            return EnterHexTask(state, step)
        case "arrive":
            return Task(state.at, "", [])
        case "explore":
            return ExploreHexTask(state, step)
        case "study":
            return study_task(state, step)
        case way if way in WAYS_BACK:
            return way_back_task(state, step)
    raise Refused(f"The movement-point rules have no “{step.do}” action.")


def available_actions(state: Pf2eState) -> list[PlayAction]:
    actions = []
    if state.believed_at:
        for way, label in WAYS_BACK.items():
            if way not in ways_tried(state):
                actions.append(PlayAction(Move(do=way), label, ("bonus",) if way == "landmark" else ()))
    explored = state.travel_map.kind_at(state.at).known == FogState.EXPLORED
    actions.append(PlayAction(Move(do="explore"), "Explore again" if explored else "Explore"))
    return actions + study_actions(state)


def stray_hexes(state: Pf2eState, direction: int) -> list[Hex]:
    """Where a lost party that means to go in this direction may end up, likeliest first."""
    # Which flank comes first varies, but is the same after an undo.
    turn = 1 if hash((state.at, state.day)) >> 7 & 1 else -1
    ways = [state.travel_map.layout.neighbour(state.at, direction + n * turn) for n in (1, -1, 0, 2, -2, 3)]
    enterable = open_neighbours(state)
    likely = [at for at in ways if at in enterable]
    if (attempt := state.attempt) and attempt.under_way and attempt.to in ways[:3]:
        # The party finishes the climb that it has begun, and strays from its next step.
        return [attempt.to, *(at for at in likely if at != attempt.to)]
    return likely
