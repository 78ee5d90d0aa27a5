"""Walking one leg: to a side and over it, to the centre, or all round the hex."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.numbers import counted
from hexdesk.rules.checks import CRITICAL_FAILURE, SUCCESS, Check
from hexdesk.rules.features import entry_checks, feature_name, roll_and_stop_on_failure
from hexdesk.rules.gurps.hiking import roll_forced_march, roll_hiking
from hexdesk.rules.gurps.legs import Track, redirect_leg
from hexdesk.rules.gurps.navigation import navigation_check, roll_cartography
from hexdesk.rules.gurps.records import NO_ROLL, Leg, options_of
from hexdesk.rules.passage import Step, is_ship
from hexdesk.rules.task import Hazard, Once, Task
from hexdesk.rules.trials import SLACK, Each, Mask, Number, least, most, no, pick, single, single_int, some

if TYPE_CHECKING:
    from hexdesk.rules.gurps.hikers import Hikers


class _Stage(NamedTuple):
    """A stage made of two functions."""

    pending: Callable[[], Mask]
    advance: Callable[[Mask], None]


class Walking(Task):
    """The task of walking one leg.

    Its stages, in order: a planned forced march, the day's Hiking, Navigation, the miles, and the rolls at
    the end of the leg.
    """

    def __init__(self, march: Hikers, step: Step) -> None:
        self._march, self._step = march, step
        self._survey = step.do == "explore"
        self._options = options_of(step)
        end = None  # the neighbour at whose side the leg ends; otherwise the centre
        if step.do == "step":
            end = step.target
        elif self._survey:
            end = self._options.end
        self._end = end
        if end and self._survey and end not in march.land.neighbours(march.at):
            raise Refused("A survey ends at the centre or at one of this hex’s sides.")
        march.ride(step.leaving)
        leg = redirect_leg(march.leg, march.side, end, self._survey, march.settings.legs)
        self._back = leg.back if leg else None
        self._track = Track(march, end, self._survey, self._back, step.leaving)
        self._known: Each = march.charts.get(march.at, step.here.known)
        self._walked: Each = march.number(leg.walked if leg else 0)
        self._margin: Each = leg.margin if leg else 0
        self._astray = bool(leg and leg.astray and march.live)  # plans suppose that nobody gets lost
        self._needs_navigation = not self._on_exempt_road(end)
        leaves_the_road = self._needs_navigation and bool(
            march.leg and not march.leg.survey and self._on_exempt_road(march.leg.to)
        )
        self._navigation_due: Mask = leg is None or (leaves_the_road and self._back is None)
        self._stays = leg is None and end == march.side and not self._survey
        self._measure()
        super().__init__(march.at, "" if self._stays else self._track.why, [])
        if not self._stays and not is_ship(step.leaving):
            if percent := self._options.percent:
                self._add_daily_roll(
                    lambda: march.force_rolled, lambda mask: roll_forced_march(march, percent, mask)
                )
            self._add_daily_roll(lambda: march.hiking_rolled, lambda mask: roll_hiking(march, mask))
        if not self._stays:
            self.stages += [
                _Stage(lambda: self._navigation_due, self._navigate),
                _Stage(lambda: self._walking, self._walk),
            ]
        self._crossing_checks = self._checks_at_the_side() if step.do == "step" else []
        if self._survey or self._crossing_checks:
            self.stages.append(Once(self._roll_at_end))

    def _add_daily_roll(self, rolled: Callable[[], Mask], roll: Callable[[Mask], None]) -> None:
        self.stages.append(_Stage(lambda: self._walking & no(rolled()), roll))

    def _measure(self) -> None:
        """Works out the leg's stretches from the Navigation margin, and which trials have miles left."""
        self._stretches = self._track.stretches(self._margin)
        self._walking: Mask = (not self._stays) & (self._walked < self._stretches[-1][0] - SLACK)

    def _on_exempt_road(self, end: Hex | None) -> bool:
        """Whether the house rule for roads and coasts spares this leg its Navigation roll."""
        march = self._march
        if not march.settings.rolls.roads_exempt or self._survey or march.believed:
            return False
        if is_ship(self._step.leaving):
            return march.land.in_sight_of_land(march.at)
        return all(march.land.side(march.at, other).path == "road" for other in (march.side, end) if other)

    def _checks_at_the_side(self) -> list[Check]:
        march, step = self._march, self._step
        if not (step.side.rapids or step.side.cliff or step.there.feature):
            return []
        skills = []
        if step.side.cliff:
            skills.append(("climb", "Climbing"))
        if step.side.rapids:
            skills.append(("swim", "Swimming"))
        checks = [
            march.check(kind, i, skill) for kind, skill in skills for i in march.taking_part(step.choices)
        ]
        return checks + entry_checks(march, step)

    def must_rest(self) -> Mask:
        return self._walking & (
            self._march.hours >= self._march.speed_and_hours(self._step.leaving)[1] - SLACK
        )

    def _navigate(self, mask: Mask) -> None:
        march = self._march
        self._navigation_due = self._navigation_due & no(mask)
        if not self._needs_navigation:
            return
        reuses_entry_roll = mask & (march.side is None and not self._survey) & (march.entry_margin != NO_ROLL)
        self._margin = pick(reuses_entry_roll, march.entry_margin, self._margin)
        mask = mask & no(reuses_entry_roll)
        if some(mask):
            retries = march.retries if self._survey else 0
            check = navigation_check(
                march, self._step.here, self._known, retries, is_ship(self._step.leaving)
            )
            ((degree, margin),) = march.table.roll((check, mask))
            self._margin = pick(mask, margin, self._margin)
            if march.live:
                self._astray = degree == CRITICAL_FAILURE
                if degree >= SUCCESS:
                    march.get_found("Good navigation")
        self._measure()

    def _walk(self, mask: Mask) -> None:
        march, start = self._march, self._walked
        speed, day = march.speed_and_hours(self._step.leaving)
        hours: Each = 0
        halt = self._halt_ahead()
        for end, pace in self._stretches:
            if halt is not None:
                end = least(end, halt)
            if some(on_stretch := mask & (self._walked < end)):
                in_reach = most(day - march.hours - hours, 0) * speed * pace
                miles = pick(on_stretch, least(end - self._walked, in_reach), 0)
                self._walked, hours = self._walked + miles, hours + miles / (speed * pace)
        march.miles = march.miles + (self._walked - start)
        march.spend(hours)
        self._walking = self._walked < self._stretches[-1][0] - SLACK
        if march.live:
            self._note_progress(single(self._walked - start), single(hours))
        if halt is not None and self._walked == halt:
            march.interruption = f"The party halts at mile {halt} of its leg."

    def _halt_ahead(self) -> int | None:
        """The mile at which the GM wants to halt, if it is still to come on this leg."""
        halt = self._options.halt
        if self._march.live and halt is not None and self._walked < halt < self._stretches[-1][0]:
            return halt
        return None

    def _note_progress(self, miles: Number, hours: Number) -> None:
        march, length = self._march, self._stretches[-1][0]
        where = f"{march.land.world.number(march.at)} ({self._step.here.terrain.name.lower()})"
        added = self._track.added(self._margin) if miles == self._walked else 0  # told once a leg
        # Miles and hours are always for the GM, since they give away the Navigation roll's margin.
        details = [f"{counted(miles, 'mile')} in {counted(hours, 'hour')}."]
        if added:
            details.append(f"{counted(single(added), 'mile')} added by Navigation.")
        if self._walking:
            details.append(f"{counted(single(length - self._walked), 'mile')} to go.")
        march.table.note(f"{self._track.name} in {where}.", " ".join(details))

    def _roll_at_end(self, mask: Mask) -> None:
        """Makes the rolls at the end of the leg: Cartography, or those for crossing the side."""
        if self._astray:
            return
        if self._survey:
            roll_cartography(self._march, self._known, self._margin, mask)
            self._known = self._march.charts[self._march.at]
        else:
            roll_and_stop_on_failure(self._march, self._crossing_checks, mask)

    def hazard(self) -> Hazard | None:
        step, feature = self._step, self._step.there.feature
        texts = []
        if step.side.cliff:
            texts.append(f"A cliff of {step.side.cliff.feet} ft: a Climbing roll each.")
        if step.side.rapids:
            texts.append("Rapids: a Swimming roll each.")
        if step.do == "step" and feature and feature.skill:
            texts.append(f"{feature_name(feature)}: a {feature.skill} roll each.")
        options = ("waive", "excused", *self._march.crossing_choices(step))
        return Hazard.of([Hazard(text, options) for text in texts])

    def save(self) -> None:
        if not self._navigation_due:
            self._march.leg = Leg(
                to=self._end,
                survey=self._survey,
                walked=Fraction(single(self._walked)),
                margin=single_int(self._margin),
                astray=self._astray,
                back=self._back,
            )

    def finish(self) -> None:
        march, step = self._march, self._step
        march.leg = None
        if not self._stays:
            entered_to_centre = (
                step.do == "arrive" and march.side and self._needs_navigation and self._back is None
            )
            march.entry_margin = self._margin if entered_to_centre else NO_ROLL
        if self._astray:
            self._go_astray()
        elif step.do == "step":
            march.cross(step, step.target)
            march.side, march.retries = step.origin, 0
            if march.live:
                march.table.note(f"Entered {march.land.world.number(march.at)}.")
        else:
            march.side = self._end

    def _go_astray(self) -> None:
        """After a critical failure, puts the party at the edge of a random neighbour."""
        march = self._march
        march.get_lost(self._step.target)
        march.retries, march.entry_margin = 0, NO_ROLL
        if ways := march.open_neighbours():
            march.side, march.at = march.at, ways[march.table.choose(len(ways))]
            march.table.note(gm=f"It is really at the edge of {march.land.world.number(march.at)}.")
