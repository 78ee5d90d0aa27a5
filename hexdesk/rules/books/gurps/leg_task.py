"""Walking one leg: to a side and over it, to the centre, or all round the hex."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.numbers import count_text
from hexdesk.rules.books.gurps.hiking_rolls import roll_forced_march, roll_hiking
from hexdesk.rules.books.gurps.legs import LegShape, redirect_leg
from hexdesk.rules.books.gurps.navigation import navigation_check, roll_cartography
from hexdesk.rules.books.gurps.records import NO_ROLL, LegProgress, options_of
from hexdesk.rules.core.changing_transport import change_transport, cross_side, crossing_options
from hexdesk.rules.core.checks import CRITICAL_FAILURE, SUCCESS, Check
from hexdesk.rules.core.custom_features import entry_checks, feature_name, roll_and_stop_on_failure
from hexdesk.rules.core.move_lookup import open_neighbours
from hexdesk.rules.core.scale import checks_due
from hexdesk.rules.core.steps import Step, is_ship
from hexdesk.rules.core.task import Hazard, SingleRound, Task
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    Number,
    PerTrial,
    TrialMask,
    any_,
    maximum,
    minimum,
    not_,
    rounded_down,
    single,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.gurps.state import GurpsState


class _FunctionStage(NamedTuple):
    """A stage made of two functions."""

    pending: Callable[[], TrialMask]
    advance: Callable[[TrialMask], None]


class WalkLegTask(Task):
    """The task of walking one leg.

    Its stages, in order: a planned forced march, the day's Hiking, Navigation, the miles, and the rolls at
    the end of the leg.
    """

    def __init__(self, state: GurpsState, step: Step) -> None:
        self._state, self._step = state, step
        self._survey = step.do == "explore"
        self._options = options_of(step)
        end = None  # the neighbour at whose side the leg ends; otherwise the centre
        if step.do == "step":
            end = step.target
        elif self._survey:
            end = self._options.end
        self._end = end
        if end and self._survey and end not in state.travel_map.neighbours(state.at):
            raise Refused("A survey ends at the centre or at one of this hex’s sides.")
        change_transport(state, step.leaving)
        leg = redirect_leg(state, end, self._survey)
        self._back = leg.back if leg else None
        self._track = LegShape(state, end, self._survey, self._back, step.leaving)
        self._known: PerTrial = state.surveyed.get(state.at, step.here.known)
        self._walked: PerTrial = state.number(leg.walked if leg else 0)
        self._margin: PerTrial = state.margin_of(leg) if leg else 0
        self._astray: TrialMask = bool(leg and leg.astray and state.can_get_lost)
        self._needs_navigation = not self._on_exempt_road(end)
        leaves_the_road = self._needs_navigation and bool(
            state.leg and not state.leg.survey and self._on_exempt_road(state.leg.to)
        )
        self._navigation_due: TrialMask = leg is None or (leaves_the_road and self._back is None)
        self._cover = state.navigation_cover  # as it was before this leg
        self._stays = leg is None and end == state.side and not self._survey
        self._measure()
        super().__init__(state.at, "" if self._stays else self._track.why, [])
        if not self._stays and not is_ship(step.leaving):
            if percent := self._options.percent:
                self._add_daily_roll(
                    lambda: state.force_rolled, lambda mask: roll_forced_march(state, percent, mask)
                )
            self._add_daily_roll(lambda: state.hiking_rolled, lambda mask: roll_hiking(state, mask))
        if not self._stays:
            self.stages += [
                _FunctionStage(lambda: self._navigation_due, self._navigate),
                _FunctionStage(lambda: self._walking, self._walk),
            ]
        self._crossing_checks = self._checks_at_the_side() if step.do == "step" else []
        if self._survey or self._crossing_checks:
            self.stages.append(SingleRound(self._roll_at_end))

    def _add_daily_roll(self, rolled: Callable[[], TrialMask], roll: Callable[[TrialMask], None]) -> None:
        self.stages.append(_FunctionStage(lambda: self._walking & not_(rolled()), roll))

    def _measure(self) -> None:
        """Works out the leg's stretches from the Navigation margin, and which trials have miles left."""
        self._ends = self._track.ends(self._margin)
        self._walking: TrialMask = (not self._stays) & (self._walked < self._ends[-1] - SLACK)

    def _on_exempt_road(self, end: Hex | None) -> bool:
        """Whether the house rule for roads and coasts spares this leg its Navigation roll."""
        state = self._state
        if not state.settings.rolls.roads_exempt or self._survey or any_(state.lost):
            return False
        if is_ship(self._step.leaving):
            return state.travel_map.in_sight_of_land(state.at)
        return all(
            state.travel_map.side(state.at, other).path == "road" for other in (state.side, end) if other
        )

    def _checks_at_the_side(self) -> list[Check]:
        state, step = self._state, self._step
        if not (step.side.rapids or step.side.cliff or step.there.feature):
            return []
        skills = []
        if step.side.cliff:
            skills.append(("climb", "Climbing"))
        if step.side.rapids:
            skills.append(("swim", "Swimming"))
        checks = [
            state.check(kind, i, skill) for kind, skill in skills for i in state.taking_part(step.options)
        ]
        return checks + entry_checks(state, step)

    def must_rest(self) -> TrialMask:
        return self._walking & (
            self._state.hours >= self._state.speed_and_hours(self._step.leaving)[1] - SLACK
        )

    def _navigate(self, mask: TrialMask) -> None:
        self._navigation_due = self._navigation_due & not_(mask)
        if not self._needs_navigation:
            return
        if self._state.scale.is_usual:
            self._navigate_by_leg(mask)
        else:
            self._navigate_by_distance(mask)
        self._measure()

    def _navigate_by_leg(self, mask: TrialMask) -> None:
        """One roll, unless the leg leaves a centre that the party has just reached."""
        state = self._state
        reuses_entry_roll = mask & (state.side is None and not self._survey) & (state.entry_margin != NO_ROLL)
        self._margin = where(reuses_entry_roll, state.entry_margin, self._margin)
        if any_(rolling := mask & not_(reuses_entry_roll)):
            self._astray = self._astray & not_(rolling)
            self._margin = where(rolling, self._roll_navigation(rolling), self._margin)

    def _navigate_by_distance(self, mask: TrialMask) -> None:
        """One roll for each of the rulebook's hexes. The leg's margin is the mean of those that cover it."""
        state = self._state
        whole_hex = self._survey or (state.side and self._end)
        distance = state.scale.ratio if whole_hex else state.scale.ratio / 2
        count, state.navigation_cover = checks_due(self._cover, distance)
        # A survey is not made again on the strength of the roll that spoiled it.
        if not count and self._survey and any_(again := mask & (state.retries > 0)):
            state.navigation_margin = where(again, self._roll_navigation(again), state.navigation_margin)
        covered = min(self._cover, distance)
        mean = state.navigation_margin * state.number(covered / distance)
        for _ in range(count):
            state.navigation_margin = where(mask, self._roll_navigation(mask), state.navigation_margin)
            stretch = min(distance - covered, Fraction(1))
            covered += stretch
            mean = mean + state.navigation_margin * state.number(stretch / distance)
        self._margin = where(mask, mean, self._margin)

    def _roll_navigation(self, mask: TrialMask) -> PerTrial:
        """Makes one Navigation roll, and returns its margin of failure."""
        state = self._state
        retries = state.retries if self._survey else 0
        check = navigation_check(state, self._step.here, self._known, retries, is_ship(self._step.leaving))
        ((degree, margin),) = state.dice.roll((check, mask))
        on_course = mask & not_(self._astray)
        self._astray = self._astray | (on_course & (degree == CRITICAL_FAILURE))
        if any_(state.lost):
            state.get_found("Good navigation", on_course & (degree >= SUCCESS))
        return margin

    def _walk(self, mask: TrialMask) -> None:
        state, start = self._state, self._walked
        speed, day = state.speed_and_hours(self._step.leaving)
        hours: PerTrial = 0
        halt = self._halt_ahead()
        for stretch, end in enumerate(self._ends):
            if halt is not None:
                end = minimum(end, halt)
            if any_(on_stretch := mask & (self._walked < end)):
                rate = speed * self._track.pace(stretch)
                in_reach = maximum(day - state.hours - hours, 0) * rate
                miles = where(on_stretch, minimum(end - self._walked, in_reach), 0)
                self._walked, hours = self._walked + miles, hours + miles / rate
        state.miles = state.miles + (self._walked - start)
        state.spend(hours)
        if isinstance(mask, bool):
            self.why = self._track.why  # the weather may have changed overnight
        self._walking = self._walked < self._ends[-1] - SLACK
        if state.live:
            self._note_progress(single(self._walked - start), single(hours))
        if halt is not None and self._walked == halt:
            state.interruption = f"The party halts at mile {halt} of its leg."

    def _halt_ahead(self) -> int | None:
        """The mile at which the GM wants to halt, if it is still to come on this leg."""
        halt = self._options.halt
        if self._state.live and halt is not None and self._walked < halt < self._ends[-1]:
            return halt
        return None

    def _note_progress(self, miles: Number, hours: Number) -> None:
        state, length = self._state, self._ends[-1]
        where = f"{state.travel_map.hex_map.hex_number(state.at)} ({self._step.here.terrain.name.lower()})"
        added = self._track.added(self._margin) if miles == self._walked else 0  # told once a leg
        # Miles and hours are always for the GM, since they give away the Navigation roll's margin.
        details = [f"{count_text(miles, 'mile')} in {count_text(hours, 'hour')}."]
        if added:
            details.append(f"{count_text(single(added), 'mile')} added by Navigation.")
        if self._walking:
            details.append(f"{count_text(single(length - self._walked), 'mile')} to go.")
        state.dice.note(f"{self._track.name} in {where}.", " ".join(details), kind="step")

    def _roll_at_end(self, mask: TrialMask) -> None:
        """Makes the rolls at the end of the leg: Cartography, or those for crossing the side."""
        if not any_(mask := mask & not_(self._astray)):
            return
        if self._survey:
            roll_cartography(self._state, self._known, rounded_down(self._margin), mask)
            self._known = self._state.surveyed[self._state.at]
        else:
            roll_and_stop_on_failure(self._state, self._crossing_checks, mask)

    def hazard(self) -> Hazard | None:
        step, feature = self._step, self._step.there.feature
        texts = []
        if step.side.cliff:
            texts.append(f"A cliff of {step.side.cliff.feet} ft: a Climbing roll each.")
        if step.side.rapids:
            texts.append("Rapids: a Swimming roll each.")
        if step.do == "step" and feature and feature.skill:
            texts.append(f"{feature_name(feature)}: a {feature.skill} roll each.")
        options = ("waive", "excused", *crossing_options(self._state, step))
        return Hazard.combine([Hazard(text, options) for text in texts])

    def astray(self) -> TrialMask:
        return self._astray

    def save(self) -> None:
        if not self._navigation_due:
            self._state.leg = LegProgress(
                to=self._end,
                survey=self._survey,
                walked=Fraction(single(self._walked)),
                margin=Fraction(single(self._margin)),
                astray=bool(self._astray),
                back=self._back,
            )

    def finish(self) -> None:
        state, step = self._state, self._step
        state.leg = None
        if not self._stays:
            entered_to_centre = (
                step.do == "arrive" and state.side and self._needs_navigation and self._back is None
            )
            state.entry_margin = self._margin if entered_to_centre and state.scale.is_usual else NO_ROLL
        state.retries = where(self._astray | (step.do == "step"), 0, state.retries)
        if state.live and self._astray:
            self._go_astray()
        elif step.do == "step":
            cross_side(state, step, step.target)
            state.side = step.origin
            if state.live:
                state.dice.note(f"Entered {state.travel_map.hex_map.hex_number(state.at)}.", kind="step")
        else:
            state.side = self._end

    def _go_astray(self) -> None:
        """After a critical failure, puts the party at the edge of a random neighbour."""
        state = self._state
        state.get_lost(self._step.target)
        state.entry_margin = NO_ROLL
        if ways := open_neighbours(state):
            state.stray_into(ways[state.dice.choose(len(ways))])
            state.dice.note(
                gm=f"It is really at the edge of {state.travel_map.hex_map.hex_number(state.at)}."
            )
