"""Which task each move is, and what the planner should expect of a step."""

from functools import cached_property

import numpy as np

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Known, Move
from hexdesk.rules.features import study, study_actions
from hexdesk.rules.march import Action, Outlook
from hexdesk.rules.passage import Price, Step, is_ship
from hexdesk.rules.persevere import see_through
from hexdesk.rules.pf2e.cliffs import Cliff, landing_is_soft
from hexdesk.rules.pf2e.costs import needs_climb
from hexdesk.rules.pf2e.entering import Entering, Exploring
from hexdesk.rules.pf2e.lost import WAYS_BACK, find_the_way, survival_check, ways_tried
from hexdesk.rules.pf2e.mountains import Mountain
from hexdesk.rules.pf2e.pools import name_of
from hexdesk.rules.pf2e.rapids import Rapids
from hexdesk.rules.pf2e.records import Attempt
from hexdesk.rules.pf2e.walkers import Walkers
from hexdesk.rules.tables import TrialTable
from hexdesk.rules.task import Task

_Hazard = type[Cliff | Mountain | Rapids]
_USUAL_HP = 20  # for a member whose sheet gives none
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
        ways = [self.land.layout.neighbour(self.at, direction + n * turn) for n in (1, -1, 0, 2, -2, 3)]
        enterable = self.open_neighbours()
        likely = [at for at in ways if at in enterable]
        if (attempt := self.attempt) and attempt.under_way and attempt.to in ways[:3]:
            # The party finishes the climb that it has begun, and strays from its next step.
            return [attempt.to, *(at for at in likely if at != attempt.to)]
        return likely

    def outlook(self, step: Step) -> Outlook:
        price, ahead = self.price(step), self.going(step.there)
        assert isinstance(price, Price)
        side = step.side
        # Each hazard, with all that its course depends on.
        hazards: dict[_Hazard, object] = {
            Cliff: side.cliff and (side.cliff, landing_is_soft(self, step)),
            Mountain: needs_climb(step, ahead) and (ahead.climb_dc, ahead.fall_feet, name_of(step.using)),
            Rapids: side.rapids and (ahead.swim_dc,),
        }
        rehearsed = [self._rehearsal(hazard, terms, step) for hazard, terms in hazards.items() if terms]
        delay, harm = sum(each.mean_cost for each in rehearsed), sum(each.risk for each in rehearsed)
        check = survival_check(self, step)
        if side.path or is_ship(step.leaving) or check.base is None:
            return Outlook(float(price.cost) + delay, harm)
        days = (float(price.cost) + delay) / self.pools.recovery[name_of(step.using)]
        checks = max(1.0, days) if ahead.thick else days
        return Outlook(float(price.cost) + delay, harm + (1 - check.chance()) * checks)

    @cached_property
    def _rehearsals(self) -> dict[object, Outlook]:
        return {}

    def _rehearsal(self, hazard: _Hazard, terms: object, step: Step) -> Outlook:
        """The mean MP lost to failures, and the mean share of the party's HP, if nobody drops."""
        if (hazard, terms) not in self._rehearsals:
            trial = Pf2eMarch(self.campaign, self.party, self.land, TrialTable(_REHEARSALS, 0))
            trial.hp = [None] * len(trial.hp)
            task = Task(step.target, "", [hazard(trial, step, Attempt(to=step.target))])
            through = see_through(trial, task, np.ones(_REHEARSALS, bool))
            through &= trial.spent <= self.budget(self.campaign.rules.idle_days, step.using)
            delay = float(np.mean(trial.spent)) + _HOPELESS * (1 - float(np.mean(through)))
            hp = sum(self.hp[member] or _USUAL_HP for member in self.active)
            self._rehearsals[hazard, terms] = Outlook(delay, min(5.0, float(np.mean(trial.damage)) / hp))
        return self._rehearsals[hazard, terms]
