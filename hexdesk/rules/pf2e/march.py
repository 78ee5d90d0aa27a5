"""Which task each move is, and what the planner should expect of a step."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Known, Move
from hexdesk.rules.features import study, study_actions
from hexdesk.rules.march import Action, Outlook
from hexdesk.rules.passage import Price, Step, is_ship
from hexdesk.rules.persevere import see_through
from hexdesk.rules.pf2e.costs import needs_climb
from hexdesk.rules.pf2e.entering import Entering, Exploring
from hexdesk.rules.pf2e.lost import WAYS_BACK, find_the_way, survival_check, ways_tried
from hexdesk.rules.pf2e.pools import name_of
from hexdesk.rules.pf2e.walkers import Walkers
from hexdesk.rules.tables import TrialTable
from hexdesk.rules.task import Task

_REHEARSALS = 4000
_HOPELESS = 1000.0  # MP


class Pf2eMarch(Walkers):
    def own_task(self, step: Step) -> Task:
        match step.do:
            case "step":
                return Entering(self, step)
            case "arrive":
                return Task(self.at, "", [])
            case "explore":
                return Exploring(self, step)
            case "study":
                return study(self, step)
            case way if way in WAYS_BACK:
                return find_the_way(self, step)
        raise Refused(f"The movement-point rules have no “{step.do}” action.")

    def actions(self) -> list[Action]:
        ways = [way for way in WAYS_BACK if self.believed and way not in ways_tried(self)]
        explored = self.land.ground(self.at).known == Known.EXPLORED
        return [
            *(Action(Move(do=way), WAYS_BACK[way], ("bonus",) if way == "landmark" else ()) for way in ways),
            Action(Move(do="explore"), "Explore again" if explored else "Explore"),
            *study_actions(self),
        ]

    def drift(self, direction: int) -> list[Hex]:
        # Which flank comes first varies, but is the same after an undo.
        turn = 1 if hash((self.at, self.day)) >> 7 & 1 else -1
        ways = (self.land.layout.neighbour(self.at, direction + n * turn) for n in (1, -1, 0, 2, -2, 3))
        enterable = self.open_neighbours()
        return [at for at in ways if at in enterable]

    def outlook(self, step: Step) -> Outlook:
        price, ahead = self.price(step), self.going(step.there)
        assert isinstance(price, Price)
        delay, harm = 0.0, 0.0
        if needs_climb(step, ahead) or step.side.rapids or step.side.cliff:
            key = ahead, step.side.path == "road", step.side.rapids, step.side.cliff, price.cost
            if key not in self._rehearsed:
                self._rehearsed[key] = self._rehearse(step, float(price.cost))
            delay, harm = self._rehearsed[key]
        check = survival_check(self, step)
        if step.side.path or is_ship(step.leaving) or check.base is None:
            return Outlook(float(price.cost) + delay, harm)
        days = (float(price.cost) + delay) / self.pools.recovery[name_of(step.using)]
        checks = max(1.0, days) if ahead.thick else days
        return Outlook(float(price.cost) + delay, harm + (1 - check.chance()) * checks)

    @cached_property
    def _rehearsed(self) -> dict[object, tuple[float, float]]:
        return {}

    def _rehearse(self, step: Step, cost: float) -> tuple[float, float]:
        """The mean MP lost to failures, and the mean share of the party's HP, if nobody drops."""
        trial = Pf2eMarch(
            self.campaign, replace(self.party, lost=None), self.land, TrialTable(_REHEARSALS, 0)
        )
        trial.hp, trial.attempt = [None] * len(trial.hp), None
        through = see_through(trial, trial.task(step), np.ones(_REHEARSALS, bool))
        delay = max(0.0, float(np.mean(trial.spent)) - cost) + _HOPELESS * (1 - float(np.mean(through)))
        hp = sum(self.hp[member] or 20 for member in self.active)
        return delay, min(5.0, float(np.mean(trial.damage)) / hp)
