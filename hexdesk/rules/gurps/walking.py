"""Walking one leg: to a side and over it, to the centre, or all round the hex."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.numbers import counted
from hexdesk.rules.checks import CRITICAL_FAILURE, SUCCESS, Check
from hexdesk.rules.features import described, entry_checks, roll_for_the_gm
from hexdesk.rules.gurps.hikers import NO_ROLL, Hikers
from hexdesk.rules.gurps.hiking import roll_forced_march, roll_hiking
from hexdesk.rules.gurps.legs import Track, redirected
from hexdesk.rules.gurps.navigation import draw_the_map, navigation_check
from hexdesk.rules.gurps.records import Leg
from hexdesk.rules.passage import Step, is_ship
from hexdesk.rules.task import Hazard, Once, Task
from hexdesk.rules.trials import SLACK, Each, Mask, least, most, no, pick, some


class _Stage(NamedTuple):
    pending: Callable[[], Mask]
    advance: Callable[[Mask], None]


class Walking(Task):
    """In order: a planned forced march, the day's Hiking, Navigation, the miles, the rolls at their end."""

    def __init__(self, march: Hikers, step: Step) -> None:
        self._march, self._step = march, step
        self._survey = step.do == "explore"
        self._end = end = step.target if step.do == "step" else step.choices.end if self._survey else None
        if end and self._survey and end not in march.land.neighbours(march.at):
            raise Refused("A survey ends at the centre or at one of this hex’s sides.")
        march.ride(step.leaving)
        leg = redirected(march.leg, march.side, end, self._survey, march.settings.legs)
        self._back = leg.back if leg else None
        self._track = Track(march, end, self._survey, self._back, step.leaving)
        self._known: Each = march.charts.get(march.at, step.here.known)
        self._walked: Each = march.number(leg.walked if leg else 0)
        self._margin: Each = leg.margin if leg else 0
        self._astray = bool(leg and leg.astray and march.live)  # plans suppose that nobody gets lost
        self._rolled = not self._on_exempt_road(end)
        leaves_the_road = self._rolled and bool(
            march.leg and not march.leg.survey and self._on_exempt_road(march.leg.to)
        )
        self._unrolled: Mask = leg is None or (leaves_the_road and self._back is None)
        self._stays = leg is None and end == march.side and not self._survey
        self._measure()
        super().__init__(march.at, "" if self._stays else self._track.why, [])
        if not self._stays and not is_ship(step.leaving):
            if percent := step.choices.percent:
                self._daily(lambda: march.force_rolled, lambda go: roll_forced_march(march, percent, go))
            self._daily(lambda: march.hiking_rolled, lambda go: roll_hiking(march, go))
        if not self._stays:
            self.stages += [
                _Stage(lambda: self._unrolled, self._navigate),
                _Stage(lambda: self._going, self._walk),
            ]
        self._crossing_checks = self._checks_at_the_side() if step.do == "step" else []
        if self._survey or self._crossing_checks:
            self.stages.append(Once(self._conclude))

    def _daily(self, rolled: Callable[[], Mask], roll: Callable[[Mask], None]) -> None:
        self.stages.append(_Stage(lambda: self._going & no(rolled()), roll))

    def _measure(self) -> None:
        self._stretches = self._track.stretches(self._margin)
        self._going: Mask = (not self._stays) & (self._walked < self._stretches[-1][0] - SLACK)

    def _on_exempt_road(self, end: Hex | None) -> bool:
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
        skills = [("climb", "Climbing")] * bool(step.side.cliff) + [("swim", "Swimming")] * step.side.rapids
        checks = [
            march.check(kind, i, skill) for kind, skill in skills for i in march.taking_part(step.choices)
        ]
        return checks + entry_checks(march, step)

    def must_rest(self) -> Mask:
        return self._going & (self._march.hours >= self._march.today(self._step.leaving)[1] - SLACK)

    def _navigate(self, go: Mask) -> None:
        march = self._march
        self._unrolled = self._unrolled & no(go)
        if not self._rolled:
            return
        kept = go & (march.side is None and not self._survey) & (march.entry_margin != NO_ROLL)
        self._margin = pick(kept, march.entry_margin, self._margin)
        if some(go := go & no(kept)):
            retries = march.retries if self._survey else 0
            check = navigation_check(
                march, self._step.here, self._known, retries, is_ship(self._step.leaving)
            )
            ((degree, margin),) = march.table.roll((check, go))
            self._margin = pick(go, margin, self._margin)
            if march.live:
                self._astray = degree == CRITICAL_FAILURE
                if degree >= SUCCESS:
                    march.get_found("Good navigation")
        self._measure()

    def _walk(self, go: Mask) -> None:
        march, start = self._march, self._walked
        speed, day = march.today(self._step.leaving)
        hours: Each = 0
        halt = self._step.choices.halt
        halts = march.live and halt is not None and start < halt < self._stretches[-1][0]
        for end, pace in self._stretches:
            end = min(end, halt) if halts else end
            if some(on_it := go & (self._walked < end)):
                in_reach = most(day - march.hours - hours, 0) * speed * pace
                miles = pick(on_it, least(end - self._walked, in_reach), 0)
                self._walked, hours = self._walked + miles, hours + miles / (speed * pace)
        march.miles = march.miles + (self._walked - start)
        march.spend(hours)
        self._going = self._walked < self._stretches[-1][0] - SLACK
        if march.live:
            self._tell(self._walked - start, hours)
        if halts and self._walked == halt:
            march.interruption = f"The party halts at mile {halt} of its leg."

    def _tell(self, miles: Fraction, hours: Fraction) -> None:
        march, length = self._march, self._stretches[-1][0]
        where = f"{march.land.world.number(march.at)} ({self._step.here.terrain.name.lower()})"
        added = self._track.added(self._margin) if miles == self._walked else 0  # told once a leg
        # Miles and hours are always for the GM, since they give away the Navigation roll's margin.
        details = [f"{counted(miles, 'mile')} in {counted(hours, 'hour')}."]
        if added:
            details.append(f"{counted(added, 'mile')} added by Navigation.")
        if self._going:
            details.append(f"{counted(length - self._walked, 'mile')} to go.")
        march.table.note(f"{self._track.name} in {where}.", " ".join(details))

    def _conclude(self, go: Mask) -> None:
        if self._astray:
            return
        if self._survey:
            draw_the_map(self._march, self._known, self._margin, go)
            self._known = self._march.charts[self._march.at]
        else:
            roll_for_the_gm(self._march, self._crossing_checks, go)

    def hazard(self) -> Hazard | None:
        step, feature = self._step, self._step.there.feature
        texts = [
            step.side.cliff and f"A cliff of {step.side.cliff.feet} ft: a Climbing roll each.",
            step.side.rapids and "Rapids: a Swimming roll each.",
            step.do == "step"
            and feature
            and feature.skill
            and f"{described(feature)}: a {feature.skill} roll each.",
        ]
        choices = ("waive", "excused", *self._march.crossing_choices(step))
        return Hazard.of([Hazard(text, choices) for text in texts if isinstance(text, str) and text])

    def save(self) -> None:
        if not self._unrolled:
            self._march.leg = Leg(
                to=self._end,
                survey=self._survey,
                walked=Fraction(self._walked),
                margin=self._margin,
                astray=self._astray,
                back=self._back,
            )

    def finish(self) -> None:
        march, step = self._march, self._step
        march.leg = None
        if not self._stays:
            entered_to_centre = step.do == "arrive" and march.side and self._rolled and self._back is None
            march.entry_margin = self._margin if entered_to_centre else NO_ROLL
        if self._astray:
            self._wander()
        elif step.do == "step":
            march.cross(step, step.target)
            march.side, march.retries = step.origin, 0
            if march.live:
                march.table.note(f"Entered {march.land.world.number(march.at)}.")
        else:
            march.side = self._end

    def _wander(self) -> None:
        march = self._march
        march.get_lost(self._step.target)
        march.retries, march.entry_margin = 0, NO_ROLL
        if ways := march.open_neighbours():
            march.side, march.at = march.at, ways[march.table.choose(len(ways))]
            march.table.note(gm=f"It is really at the edge of {march.land.world.number(march.at)}.")
