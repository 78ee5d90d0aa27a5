"""The moves that these rules offer, and the task for each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.model.party import Move
from hexdesk.rules.features import study_actions, study_task
from hexdesk.rules.gurps.hiking import forced_march_task
from hexdesk.rules.gurps.records import KEY, Choices
from hexdesk.rules.gurps.walking import Walking
from hexdesk.rules.march import Action
from hexdesk.rules.passage import Step, is_ship
from hexdesk.rules.task import Task

if TYPE_CHECKING:
    from hexdesk.rules.gurps.hikers import Hikers


def task_for(march: Hikers, step: Step) -> Task:
    match step.do:
        case "step" | "arrive" | "explore":
            return Walking(march, step)
        case "force":
            return forced_march_task(march, step)
        case "study":
            return study_task(march, step)
    raise Refused(f"The miles-and-hours rules have no “{step.do}” action.")


def available_actions(march: Hikers) -> list[Action]:
    actions = []
    if march.side or march.leg:
        actions.append(Action(Move(do="arrive"), "Go to the centre"))
    actions.append(Action(Move(do="explore"), "Survey", ("end",)))
    if not march.force_rolled and not is_ship(march.using):
        force = Move(do="force", extra={KEY: Choices(percent=10)})
        actions.append(Action(force, "Forced march", ("percent",)))
    return actions + study_actions(march)
