"""The tasks of entering a hex and of exploring one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import FogState
from hexdesk.rules.books.pf2e.cliffs import CliffStage
from hexdesk.rules.books.pf2e.costs import needs_climb
from hexdesk.rules.books.pf2e.lost import SurvivalStage, on_path
from hexdesk.rules.books.pf2e.mountains import MountainStage
from hexdesk.rules.books.pf2e.movement_points import pool_name
from hexdesk.rules.books.pf2e.rapids import RapidsStage
from hexdesk.rules.books.pf2e.records import EntryProgress
from hexdesk.rules.core.custom_features import entry_checks, feature_name, roll_and_stop_on_failure
from hexdesk.rules.core.passage import Price, Step, is_ship
from hexdesk.rules.core.per_trial import TrialMask, not_
from hexdesk.rules.core.task import Hazard, SingleRound, Task

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState

_NO_PROGRESS = EntryProgress(to=Hex(0, 0))


class _PaymentStage:
    """The stage that pays a hex's cost in MP."""

    def __init__(self, state: Pf2eState, step: Step, cost: float, saved: EntryProgress) -> None:
        self._state, self._using, self.cost = state, step.using, cost
        self._due: TrialMask = not saved.paid

    def pending(self) -> TrialMask:
        return self._due

    def advance(self, mask: TrialMask) -> None:
        self._state.pay(self._using, self.cost, mask)
        self._due = self._due & not_(mask)

    def with_progress(self, attempt: EntryProgress) -> EntryProgress:
        return replace(attempt, paid=not self._due)


class EnterHexTask(Task):
    """The task of entering a neighbouring hex.

    Its stages, in order: the guide's check, a cliff, a mountain, the hex's cost, rapids, a custom feature.
    """

    def __init__(self, state: Pf2eState, step: Step) -> None:
        self._state, self._step = state, step
        price = state.price(step)
        assert isinstance(price, Price)
        saved = state.attempt if state.attempt and state.attempt.to == step.target else _NO_PROGRESS
        state.change_transport(step.leaving)
        self._payment = _PaymentStage(state, step, price.cost, saved)
        self._mountain = (
            MountainStage(state, step, saved) if needs_climb(step, state.costs_of(step.there)) else None
        )
        self._cliff = CliffStage(state, step, saved) if step.side.cliff else None
        self._rapids = RapidsStage(state, step, saved) if step.side.rapids else None
        may_get_lost = not (state.believed_at or saved.paid or on_path(state, step))
        survival = SurvivalStage(state, step, saved) if may_get_lost else None
        stages = (survival, self._cliff, self._mountain, self._payment, self._rapids)
        self._saved_stages = [stage for stage in stages if stage]
        super().__init__(step.target, price.why, [*self._saved_stages])
        if checks := entry_checks(state, step):
            self.stages.append(SingleRound(lambda mask: roll_and_stop_on_failure(state, checks, mask)))

    def must_rest(self) -> TrialMask:
        pools, pool = self._state.pools, pool_name(self._step.using)
        short = pools.cannot_pay(pool, self._payment.cost)
        if self._mountain:  # a round of climbing needs only 1
            short = (short & not_(self._mountain.pending())) | pools.cannot_pay(pool, 1)
        return self._payment.pending() & short

    def hazard(self) -> Hazard | None:
        hazards = [stage.hazard() for stage in (self._cliff, self._mountain, self._rapids) if stage]
        if (feature := self._step.there.feature) and feature.skill:
            hazards.append(
                Hazard(f"{feature_name(feature)}: {feature.skill} DC {feature.dc}.", ("waive", "excused"))
            )
        if options := self._state.crossing_options(self._step):
            hazards[0] = hazards[0]._replace(options=hazards[0].options + options)
        return Hazard.combine(hazards)

    def swept_to(self) -> list[tuple[Hex, TrialMask]]:
        return self._rapids.landings() if self._rapids else []

    def save(self) -> None:
        attempt = EntryProgress(to=self._step.target)
        for stage in self._saved_stages:
            attempt = stage.with_progress(attempt)
        self._state.attempt = attempt

    def finish(self) -> None:
        state, step = self._state, self._step
        state.attempt = None
        if not state.live:
            state.cross_side(step, step.target)
            return
        state.cross_side(step, next((at for at, _ in self.swept_to()), step.target))
        terrain = state.travel_map.kind_at(state.at).terrain
        place = f"{state.travel_map.hex_map.hex_number(state.at)} ({terrain.name.lower()})"
        left = state.cost_text(state.day_budget().left)
        state.dice.note(f"Entered {place} for {self._payment.cost} MP; {left} left.", self._secret_cost())
        if is_ship(step.using):
            if state.travel_map.in_sight_of_land(state.at):
                state.get_found("A coast")
        elif state.travel_map.has_path(state.at):
            state.get_found("A path")

    def _secret_cost(self) -> str:
        """The breakdown of the cost, for the GM, where a custom feature adds to it."""
        feature = self._step.there.feature
        return f"{self.why}." if feature and feature.cost else ""


class ExploreHexTask(Task):
    """The task of exploring the party's hex, which costs as much as entering it."""

    def __init__(self, state: Pf2eState, step: Step) -> None:
        self._state = state
        self._cost = state.costs_of(step.here).mp
        if self._cost > state.pools.maximum(pool_name(state.using)):
            raise Refused(
                f"Exploring here costs {self._cost} MP, which is more than the party can ever have."
            )
        why = f"Exploring {step.here.terrain.name.lower()} {self._cost}"
        super().__init__(state.at, why, [SingleRound(lambda mask: state.spend(self._cost, mask))])

    def must_rest(self) -> TrialMask:
        return self._state.pools.cannot_pay(pool_name(self._state.using), self._cost)

    def finish(self) -> None:
        state = self._state
        state.surveyed[state.at] = FogState.EXPLORED
        state.searched.append(state.at)
        state.dice.note(f"Explored {state.travel_map.hex_map.hex_number(state.at)} for {self._cost} MP.")
