"""Which task each move is, and what the planner should expect of a step."""

from fractions import Fraction
from functools import cached_property

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Move, Transport
from hexdesk.model.sides import OPEN, Side
from hexdesk.rules.checks import CRITICAL_FAILURE
from hexdesk.rules.features import study, study_actions
from hexdesk.rules.gurps.hikers import Hikers
from hexdesk.rules.gurps.hiking import force_the_march, hiking_checks
from hexdesk.rules.gurps.legs import Track
from hexdesk.rules.gurps.navigation import navigation_check
from hexdesk.rules.gurps.records import KEY, Choices
from hexdesk.rules.gurps.walking import Walking
from hexdesk.rules.land import Ground
from hexdesk.rules.march import Action, Outlook
from hexdesk.rules.passage import Price, Step, is_ship
from hexdesk.rules.task import Task
from hexdesk.rules.trials import scaled_down

_BARRIER_RISK = 0.25  # the rules leave a failure to the GM, so the planner can only guess


class GurpsMarch(Hikers):
    def own_task(self, step: Step) -> Task:
        match step.do:
            case "step" | "arrive" | "explore":
                return Walking(self, step)
            case "force":
                return force_the_march(self, step)
            case "study":
                return study(self, step)
        raise Refused(f"The miles-and-hours rules have no “{step.do}” action.")

    def actions(self) -> list[Action]:
        force = Action(Move(do="force", extra={KEY: Choices(percent=10)}), "Forced march", ("percent",))
        return [
            *([Action(Move(do="arrive"), "Go to the centre")] if self.side or self.leg else []),
            Action(Move(do="explore"), "Survey", ("end",)),
            *([] if self.force_rolled or is_ship(self.using) else [force]),
            *study_actions(self),
        ]

    def position(self) -> tuple[Hex | None, Hex | None, float]:
        if not (leg := self.leg):
            return self.side, self.side, 0.0
        if leg.back is not None:
            return self.side, None, float(leg.back - leg.walked) / self.settings.legs.half
        length = Track(self, leg.to, leg.survey, None, self.using).stretches(leg.margin)[-1][0]
        return self.side, leg.to, min(1.0, float(leg.walked / length))

    def _speed(self, ground: Ground, side: Side, transport: Transport | None) -> float:
        return float(self.plain_speed(transport)) * float(self.pace(ground, side, transport)[0])

    def price(self, step: Step) -> Price:
        key = (
            step.here,
            step.there,
            step.side,
            step.leaving and step.leaving.name,
            step.using and step.using.name,
        )
        if key not in self._prices:
            half, feature = self.settings.legs.across / 2, step.there.feature
            hours = half / self._speed(step.here, step.side, step.leaving)
            hours += half / self._speed(step.there, step.side, step.using)
            hours += (feature.cost if feature else 0) / self._speed(step.there, OPEN, step.using)
            exempt = self.settings.rolls.roads_exempt and step.side.path == "road"
            checks = (not exempt) + step.side.rapids + bool(step.side.cliff) + bool(feature and feature.skill)
            self._prices[key] = Price(
                hours, self.pace(step.there, step.side, step.using)[1].capitalize(), checks
            )
        return self._prices[key]

    @cached_property
    def _prices(self) -> dict[object, Price]:
        return {}

    def grain(self, using: Transport | None) -> Fraction:
        return Fraction(self.settings.legs.across, 1200) / self.plain_speed(using)

    def outlook(self, step: Step) -> Outlook:
        hours, risk = float(self.price(step).cost), _BARRIER_RISK * (step.side.rapids + bool(step.side.cliff))
        check = navigation_check(self, step.there, step.there.known, aboard=is_ship(step.using))
        if check.base is not None and not (self.settings.rolls.roads_exempt and step.side.path == "road"):
            kept = [(result.amount, p) for result, p in check.results() if result.degree != CRITICAL_FAILURE]
            safe = sum(p for _, p in kept)
            added = sum(scaled_down(margin, self.settings.legs.across_added) * p for margin, p in kept)
            hours += added / (safe or 1) / self._speed(step.there, OPEN, step.using)
            risk += 1 - safe
        return Outlook(hours if is_ship(step.using) else hours / self._mean_hiking, risk)

    @cached_property
    def _mean_hiking(self) -> float:
        """About how much faster the party goes for its Hiking: the bonus, by the chance that all earn it."""
        chance = 1.0
        for check in hiking_checks(self):
            chance *= 0 if check.base is None else check.chance()
        return 1 + chance * float(self.settings.pace.hiking_bonus)
