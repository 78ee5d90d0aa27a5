"""The tasks of entering a hex and of exploring one."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import FogState
from hexdesk.numbers import precise_text
from hexdesk.rules.books.pf2e.cliffs import CliffStage
from hexdesk.rules.books.pf2e.hex_costs import at_scale, needs_climb
from hexdesk.rules.books.pf2e.lost import SurvivalStage, on_path
from hexdesk.rules.books.pf2e.mountains import MountainStage, successes_due
from hexdesk.rules.books.pf2e.movement_points import pool_name
from hexdesk.rules.books.pf2e.payment import PaymentStage
from hexdesk.rules.books.pf2e.rapids import RapidsStage
from hexdesk.rules.books.pf2e.records import EntryProgress
from hexdesk.rules.core.changing_transport import change_transport, cross_side, crossing_options
from hexdesk.rules.core.custom_features import entry_checks, feature_name, roll_and_stop_on_failure
from hexdesk.rules.core.steps import Price, Step, is_ship
from hexdesk.rules.core.task import Hazard, SingleRound, Task
from hexdesk.rules.core.trial_arithmetic import TrialMask, any_, any_of, not_

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState

_NO_PROGRESS = EntryProgress(to=Hex(0, 0))


class EnterHexTask(Task):
    """The task of entering a neighbouring hex.

    Its stages, in order: the guide's check, a cliff, a mountain, the hex's cost, rapids, a custom feature.
    """

    def __init__(self, state: Pf2eState, step: Step) -> None:
        self._state, self._step = state, step
        price = state.price(step)
        assert isinstance(price, Price)
        saved = state.attempt if state.attempt and state.attempt.to == step.target else _NO_PROGRESS
        change_transport(state, step.leaving)
        costs = state.costs_of(step.there)
        may_get_lost = not (saved.paid or on_path(state, step))
        uses_cover = may_get_lost and costs.thick and not state.scale.is_usual
        self._payment = PaymentStage(
            state, "On the way", step.using, price.cost, saved.part_paid, saved.paid, uses_cover
        )
        successes, self._climb_cover = (
            successes_due(state) if needs_climb(step, costs) else (0, state.climb_cover)
        )
        self._mountain = MountainStage(state, step, saved, successes) if successes else None
        self._cliff = CliffStage(state, step, saved) if step.side.cliff else None
        self._rapids = RapidsStage(state, step, saved) if step.side.rapids else None
        survival = SurvivalStage(state, step, saved, self._payment) if may_get_lost else None
        stages = (survival, self._cliff, self._mountain, self._payment, self._rapids)
        self._saved_stages = [stage for stage in stages if stage]
        super().__init__(step.target, self._payment.reason(price.why), [*self._saved_stages])
        if checks := entry_checks(state, step):
            self.stages.append(SingleRound(lambda mask: roll_and_stop_on_failure(state, checks, mask)))

    def must_rest(self) -> TrialMask:
        short = self._payment.cannot_pay()
        if self._mountain:  # a round of climbing needs only 1, or a small hex's whole cost
            climbing = self._mountain.pending()
            cannot_climb = self._state.pools.cannot_pay(
                pool_name(self._step.using), min(1, self._payment.cost)
            )
            short = (short & not_(climbing)) | (cannot_climb & climbing)
        return self._payment.pending() & short

    def hazard(self) -> Hazard | None:
        hazards = [stage.hazard() for stage in (self._cliff, self._mountain, self._rapids) if stage]
        if (feature := self._step.there.feature) and feature.skill:
            hazards.append(
                Hazard(f"{feature_name(feature)}: {feature.skill} DC {feature.dc}.", ("waive", "excused"))
            )
        if options := crossing_options(self._state, self._step):
            hazards[0] = hazards[0]._replace(options=hazards[0].options + options)
        return Hazard.combine(hazards)

    def swept_to(self) -> list[tuple[Hex, TrialMask]]:
        return self._rapids.landings() if self._rapids else []

    def under_way(self) -> TrialMask:
        return any_of(stage.under_way() for stage in (self._cliff, self._mountain, self._payment) if stage)

    def save(self) -> None:
        attempt = EntryProgress(to=self._step.target)
        for stage in self._saved_stages:
            attempt = stage.with_progress(attempt)
        self._state.attempt = attempt

    def finish(self) -> None:
        state, step = self._state, self._step
        state.forget_progress()
        state.climb_cover = self._climb_cover
        if state.live:
            cross_side(state, step, next((at for at, _ in self.swept_to()), step.target))
            self._note_entry()
        else:
            cross_side(state, step, step.target)
        if any_(state.lost):
            self._look_for_a_way()

    def _note_entry(self) -> None:
        state = self._state
        terrain = state.travel_map.kind_at(state.at).terrain
        place = f"{state.travel_map.hex_map.hex_number(state.at)} ({terrain.name.lower()})"
        left = state.cost_text(state.day_budget().left)
        cost = f"{precise_text(self._payment.cost)} MP{' in all' if self._payment.was_begun else ''}"
        state.dice.note(f"Entered {place} for {cost}; {left} left.", self._secret_cost(), kind="step")

    def _look_for_a_way(self) -> None:
        state = self._state
        if is_ship(self._step.using):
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
        mp = state.costs_of(step.here).mp
        if mp > state.pools.maximum(pool_name(state.using)):
            raise Refused(f"Exploring here costs {mp} MP, which is more than the party can ever have.")
        cost, why = at_scale(mp, f"Exploring {step.here.terrain.name.lower()} {mp}", state.scale)
        self._payment = PaymentStage(state, "Exploring", state.using, cost, state.explored)
        super().__init__(state.at, self._payment.reason(why), [self._payment])

    def must_rest(self) -> TrialMask:
        return self._payment.cannot_pay()

    def save(self) -> None:
        self._state.explored = self._payment.part_paid

    def finish(self) -> None:
        state = self._state
        state.surveyed[state.at] = FogState.EXPLORED
        state.searched.append(state.at)
        state.explored = Fraction(0)
        place = state.travel_map.hex_map.hex_number(state.at)
        state.dice.note(f"Explored {place} for {precise_text(self._payment.cost)} MP.", kind="exploring")
