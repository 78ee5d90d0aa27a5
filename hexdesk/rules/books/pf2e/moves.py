"""The moves that these rules offer, and the task for each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.model.party import FogState, Move
from hexdesk.rules.books.pf2e.entering import EnterHexTask, ExploreHexTask
from hexdesk.rules.books.pf2e.lost import WAYS_BACK, way_back_task, ways_tried
from hexdesk.rules.core.custom_features import study_actions, study_task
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
