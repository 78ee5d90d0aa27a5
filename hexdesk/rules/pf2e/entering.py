"""Entering a hex, with all that comes on the way, and exploring one."""

from typing import Any

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Known
from hexdesk.rules.features import described, entry_checks, roll_for_the_gm
from hexdesk.rules.passage import Price, Step, is_ship
from hexdesk.rules.pf2e.cliffs import Cliff
from hexdesk.rules.pf2e.costs import needs_climb
from hexdesk.rules.pf2e.lost import Bearings, on_path
from hexdesk.rules.pf2e.mountains import Mountain
from hexdesk.rules.pf2e.pools import name_of
from hexdesk.rules.pf2e.rapids import Rapids
from hexdesk.rules.pf2e.records import Attempt
from hexdesk.rules.pf2e.walkers import Walkers
from hexdesk.rules.task import Hazard, Once, Task
from hexdesk.rules.trials import Mask, no

_FRESH = Attempt(to=Hex(0, 0))


class _Payment:
    def __init__(self, march: Walkers, step: Step, cost: Any, saved: Attempt) -> None:
        self._march, self._using, self.cost = march, step.using, cost
        self._due: Mask = not saved.paid

    def pending(self) -> Mask:
        return self._due

    def advance(self, go: Mask) -> None:
        self._march.pay(self._using, self.cost, go)
        self._due = self._due & no(go)

    def saved(self) -> dict[str, Any]:
        return {"paid": not self._due}


class Entering(Task):
    """In order: the guide's check, a cliff, a mountain, the hex's cost, rapids, the hex's own feature."""

    def __init__(self, march: Walkers, step: Step) -> None:
        self._march, self._step = march, step
        price = march.price(step)
        assert isinstance(price, Price)
        saved = march.attempt if march.attempt and march.attempt.to == step.target else _FRESH
        march.ride(step.leaving)
        self._payment = _Payment(march, step, price.cost, saved)
        self._mountain = Mountain(march, step, saved) if needs_climb(step, march.going(step.there)) else None
        self._cliff = Cliff(march, step, saved) if step.side.cliff else None
        self._rapids = Rapids(march, step, saved) if step.side.rapids else None
        lookout = not (march.believed or saved.paid or on_path(march, step))
        bearings = Bearings(march, step, saved) if lookout else None
        self._saving = [s for s in (bearings, self._cliff, self._mountain, self._payment, self._rapids) if s]
        super().__init__(step.target, price.why, [*self._saving])
        self._feature_checks = step.there.feature and entry_checks(march, step)
        if checks := self._feature_checks:
            self.stages.append(Once(lambda go: roll_for_the_gm(march, checks, go)))

    def must_rest(self) -> Mask:
        pools, pool = self._march.pools, name_of(self._step.using)
        short = pools.cannot_pay(pool, self._payment.cost)
        if self._mountain:  # a round of climbing needs only 1
            short = (short & no(self._mountain.pending())) | pools.cannot_pay(pool, 1)
        return self._payment.pending() & short

    def hazard(self) -> Hazard | None:
        hazards = [stage.hazard() for stage in (self._cliff, self._mountain, self._rapids) if stage]
        if (feature := self._step.there.feature) and feature.skill:
            hazards.append(
                Hazard(f"{described(feature)}: {feature.skill} DC {feature.dc}.", ("waive", "excused"))
            )
        if choices := self._march.crossing_choices(self._step):
            hazards[0] = hazards[0]._replace(choices=hazards[0].choices + choices)
        return Hazard.of(hazards)

    def swept_to(self) -> list[tuple[Hex, Mask]]:
        return self._rapids.landings() if self._rapids else []

    def save(self) -> None:
        progress = {key: value for stage in self._saving for key, value in stage.saved().items()}
        self._march.attempt = Attempt(to=self._step.target, **progress)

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
        if march.land.in_sight_of_land(march.at) if is_ship(step.using) else march.land.has_path(march.at):
            march.get_found("A coast" if is_ship(step.using) else "A path")

    def _secret_cost(self) -> str:
        feature = self._step.there.feature
        return f"{self.why}." if feature and feature.cost else ""


class Exploring(Task):
    def __init__(self, march: Walkers, step: Step) -> None:
        self._march = march
        self._cost = march.going(step.here).mp
        if self._cost > march.gauge().full:
            raise Refused(
                f"Exploring here costs {self._cost} MP, which is more than the party can ever have."
            )
        why = f"Exploring {step.here.terrain.name.lower()} {self._cost}"
        super().__init__(march.at, why, [Once(lambda go: march.spend(self._cost, go))])

    def must_rest(self) -> Mask:
        return self._march.pools.cannot_pay(name_of(self._march.using), self._cost)

    def finish(self) -> None:
        march = self._march
        march.charts[march.at] = Known.EXPLORED
        march.searched.append(march.at)
        march.table.note(f"Explored {march.land.world.number(march.at)} for {self._cost} MP.")
