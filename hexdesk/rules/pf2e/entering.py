"""The tasks of entering a hex and of exploring one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Known
from hexdesk.rules.features import entry_checks, feature_name, roll_and_stop_on_failure
from hexdesk.rules.passage import Price, Step, is_ship
from hexdesk.rules.pf2e.cliffs import Cliff
from hexdesk.rules.pf2e.costs import needs_climb
from hexdesk.rules.pf2e.lost import Bearings, on_path
from hexdesk.rules.pf2e.mountains import Mountain
from hexdesk.rules.pf2e.pools import pool_name
from hexdesk.rules.pf2e.rapids import Rapids
from hexdesk.rules.pf2e.records import Attempt
from hexdesk.rules.task import Hazard, Once, Task
from hexdesk.rules.trials import Mask, no

if TYPE_CHECKING:
    from hexdesk.rules.pf2e.walkers import Walkers

_NO_PROGRESS = Attempt(to=Hex(0, 0))


class _Payment:
    """The stage that pays a hex's cost in MP."""

    def __init__(self, march: Walkers, step: Step, cost: float, saved: Attempt) -> None:
        self._march, self._using, self.cost = march, step.using, cost
        self._due: Mask = not saved.paid

    def pending(self) -> Mask:
        return self._due

    def advance(self, mask: Mask) -> None:
        self._march.pay(self._using, self.cost, mask)
        self._due = self._due & no(mask)

    def with_progress(self, attempt: Attempt) -> Attempt:
        return replace(attempt, paid=not self._due)


class Entering(Task):
    """The task of entering a neighbouring hex.

    Its stages, in order: the guide's check, a cliff, a mountain, the hex's cost, rapids, a custom feature.
    """

    def __init__(self, march: Walkers, step: Step) -> None:
        self._march, self._step = march, step
        price = march.price(step)
        assert isinstance(price, Price)
        saved = march.attempt if march.attempt and march.attempt.to == step.target else _NO_PROGRESS
        march.ride(step.leaving)
        self._payment = _Payment(march, step, price.cost, saved)
        self._mountain = (
            Mountain(march, step, saved) if needs_climb(step, march.costs_of(step.there)) else None
        )
        self._cliff = Cliff(march, step, saved) if step.side.cliff else None
        self._rapids = Rapids(march, step, saved) if step.side.rapids else None
        may_get_lost = not (march.believed or saved.paid or on_path(march, step))
        survival = Bearings(march, step, saved) if may_get_lost else None
        stages = (survival, self._cliff, self._mountain, self._payment, self._rapids)
        self._saved_stages = [stage for stage in stages if stage]
        super().__init__(step.target, price.why, [*self._saved_stages])
        if checks := entry_checks(march, step):
            self.stages.append(Once(lambda mask: roll_and_stop_on_failure(march, checks, mask)))

    def must_rest(self) -> Mask:
        pools, pool = self._march.pools, pool_name(self._step.using)
        short = pools.cannot_pay(pool, self._payment.cost)
        if self._mountain:  # a round of climbing needs only 1
            short = (short & no(self._mountain.pending())) | pools.cannot_pay(pool, 1)
        return self._payment.pending() & short

    def hazard(self) -> Hazard | None:
        hazards = [stage.hazard() for stage in (self._cliff, self._mountain, self._rapids) if stage]
        if (feature := self._step.there.feature) and feature.skill:
            hazards.append(
                Hazard(f"{feature_name(feature)}: {feature.skill} DC {feature.dc}.", ("waive", "excused"))
            )
        if options := self._march.crossing_choices(self._step):
            hazards[0] = hazards[0]._replace(choices=hazards[0].choices + options)
        return Hazard.of(hazards)

    def swept_to(self) -> list[tuple[Hex, Mask]]:
        return self._rapids.landings() if self._rapids else []

    def save(self) -> None:
        attempt = Attempt(to=self._step.target)
        for stage in self._saved_stages:
            attempt = stage.with_progress(attempt)
        self._march.attempt = attempt

    def finish(self) -> None:
        march, step = self._march, self._step
        march.attempt = None
        if not march.live:
            march.cross(step, step.target)
            return
        march.cross(step, next((at for at, _ in self.swept_to()), step.target))
        place = f"{march.land.world.number(march.at)} ({march.land.ground(march.at).terrain.name.lower()})"
        left = march.amount(march.gauge().left)
        march.table.note(f"Entered {place} for {self._payment.cost} MP; {left} left.", self._secret_cost())
        if is_ship(step.using):
            if march.land.in_sight_of_land(march.at):
                march.get_found("A coast")
        elif march.land.has_path(march.at):
            march.get_found("A path")

    def _secret_cost(self) -> str:
        """The breakdown of the cost, for the GM, where a custom feature adds to it."""
        feature = self._step.there.feature
        return f"{self.why}." if feature and feature.cost else ""


class Exploring(Task):
    """The task of exploring the party's hex, which costs as much as entering it."""

    def __init__(self, march: Walkers, step: Step) -> None:
        self._march = march
        self._cost = march.costs_of(step.here).mp
        if self._cost > march.pools.maximum(pool_name(march.using)):
            raise Refused(
                f"Exploring here costs {self._cost} MP, which is more than the party can ever have."
            )
        why = f"Exploring {step.here.terrain.name.lower()} {self._cost}"
        super().__init__(march.at, why, [Once(lambda mask: march.spend(self._cost, mask))])

    def must_rest(self) -> Mask:
        return self._march.pools.cannot_pay(pool_name(self._march.using), self._cost)

    def finish(self) -> None:
        march = self._march
        march.charts[march.at] = Known.EXPLORED
        march.searched.append(march.at)
        march.table.note(f"Explored {march.land.world.number(march.at)} for {self._cost} MP.")
