"""The moves that these rules offer, and the task for each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.model.party import Move
from hexdesk.rules.books.gurps.hiking_rolls import forced_march_task
from hexdesk.rules.books.gurps.leg_task import WalkLegTask
from hexdesk.rules.books.gurps.records import KEY, MoveOptions
from hexdesk.rules.core.custom_features import study_actions, study_task
from hexdesk.rules.core.steps import Step, is_ship
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_state import PlayAction

if TYPE_CHECKING:
    from hexdesk.rules.books.gurps.state import GurpsState


def task_for(state: GurpsState, step: Step) -> Task:
    match step.do:
        case "step" | "arrive" | "explore":
            return WalkLegTask(state, step)
        case "force":
            return forced_march_task(state, step)
        case "study":
            return study_task(state, step)
    raise Refused(f"The miles-and-hours rules have no “{step.do}” action.")


def available_actions(state: GurpsState) -> list[PlayAction]:
    actions = []
    if state.side or state.leg:
        actions.append(PlayAction(Move(do="arrive"), "Go to the centre"))
    actions.append(PlayAction(Move(do="explore"), "Survey", ("end",)))
    if not state.force_rolled and not is_ship(state.using):
        force = Move(do="force", extra={KEY: MoveOptions(percent=10)})
        actions.append(PlayAction(force, "Forced march", ("percent",)))
    return actions + study_actions(state)
