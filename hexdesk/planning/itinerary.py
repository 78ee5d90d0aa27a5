"""Builds a journey's itinerary by running it through the rules that play uses, with no failed check."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move
from hexdesk.model.passages import Passage
from hexdesk.model.weather import WEATHERS
from hexdesk.numbers import count_text, rounded
from hexdesk.planning.changing_map import state_beyond
from hexdesk.planning.weather_ahead import weather_on_paper
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.routing.planner import Planner
from hexdesk.rules.core.checks import Check, summaries
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.rules.core.passage_task import PassingStep
from hexdesk.rules.core.simulate import run_to_end
from hexdesk.rules.core.trial_arithmetic import single, single_int


class ItineraryLine(NamedTuple):
    """One row of an itinerary: what is paid in a hex on one day, and the checks due there."""

    day: int  # the first is 1
    at: Hex
    cost: float
    why: str
    left: float  # of the day's budget
    checks: list[Check]
    using: str | None  # the transport's name
    map: str  # the id of `at`'s map
    passage: Passage | None  # what the line pays for, if it is not a hex; `at` is then its entrance

    def checks_text(self) -> str:
        """The checks, counted by round, not by member: "Survival DC 15; Athletics (Climb) DC 15 ×6"."""
        rounds: dict[str, int] = {}
        rollers = (check.who for check in self.checks)
        for (summary, _), count in Counter(zip(summaries(self.checks), rollers, strict=True)).items():
            rounds[summary] = max(count, rounds.get(summary, 0))
        return "; ".join(f"{summary} ×{n}" if n > 1 else summary for summary, n in rounds.items())


class Itinerary(NamedTuple):
    """A journey day by day, if no check fails."""

    lines: list[ItineraryLine]
    camps: list[Hex]  # one for each night
    totals: dict[str, float]
    unit: str
    camp_maps: list[str]  # the id of each camp's map

    @property
    def days(self) -> int:
        return len(self.camps) + 1

    @property
    def cost(self) -> float:
        return sum(line.cost for line in self.lines)

    @property
    def spans_maps(self) -> bool:
        return any(line.passage and line.passage.end.map != line.map for line in self.lines)

    def totals_text(self) -> str:
        return ", ".join(f"{rounded(amount)} {unit}" for unit, amount in self.totals.items())

    def headline(self) -> str:
        return f"{count_text(self.days, 'day')}, {self.totals_text()}"

    def by_day(self) -> list[tuple[int, list[ItineraryLine], Hex | None]]:
        """Each day's number, its lines, and the hex of its camp (None on the last day)."""
        days: list[list[ItineraryLine]] = [[] for _ in range(self.days)]
        for line in self.lines:
            days[line.day - 1].append(line)
        return list(zip(range(1, self.days + 1), days, [*self.camps, None], strict=True))


def build_itinerary(
    planner: Planner,
    moves: Sequence[Move],
    start: Hex | MapHex | None = None,
    checkpoint: Checkpoint = never_cancel,
    from_dawn: bool = False,
) -> Itinerary:
    """The itinerary from the centre of `start`, or from exactly where the party is if that is None.

    With `from_dawn` the party sets out at dawn, with a full day's budget.
    """
    dice = BestCaseDice()
    state = planner.new_state(dice, start)
    camp_maps: list[str] = []
    if start:
        state.discard_lucky_rolls()
    if from_dawn:
        state.reset_day()
    lines: list[ItineraryLine] = []
    camps: list[Hex] = []
    spent_in_lines, due_by_dusk = 0.0, 0

    def write_line() -> None:
        nonlocal spent_in_lines
        if state.spent > spent_in_lines or dice.due or passage:
            paid_by = step.using if task.place == step.target else step.leaving
            using = paid_by.name if paid_by else None
            spent = float(single(state.spent))
            cost, left = spent - spent_in_lines, float(state.day_budget().left)
            day = len(camps) + 1
            lines.append(
                ItineraryLine(day, task.place, cost, task.why, left, dice.due, using, hex_map.id, passage)
            )
            spent_in_lines, dice.due = spent, []

    def before_camp() -> None:
        nonlocal due_by_dusk
        if state.spent > spent_in_lines:  # checks made before the hex can be paid for stay with its line
            write_line()
        due_by_dusk = len(dice.due)
        add_camp()

    def after_night() -> None:
        """The night's checks go with the day that it ends."""
        if lines and lines[-1].day == len(camps):
            lines[-1].checks.extend(dice.due[due_by_dusk:])
            del dice.due[due_by_dusk:]
        after_camp()

    def after_camp() -> None:
        weather = weather_on_paper(planner.campaign, planner.party, single_int(state.day))
        state.set_weather(WEATHERS.index(weather))

    def add_camp() -> None:
        camps.append(state.at)
        camp_maps.append(hex_map.id)

    for move in moves:
        checkpoint(len(moves))
        step = resolve_move(state, move)
        task, hex_map = state.task(step), state.travel_map.hex_map
        passage = step.passage if isinstance(step, PassingStep) else None
        if move.do == "camp":
            add_camp()
        if not run_to_end(state, task, True, before_camp, after_night):
            raise Refused(f"The party could not get through {hex_map.hex_number(task.place)}, even at best.")
        task.finish()
        write_line()
        if move.do == "camp":
            after_camp()
        if passage:
            state = state_beyond(planner, state, passage)
    totals = {unit: float(single(amount)) for unit, amount in state.totals().items()}
    return Itinerary(lines, camps, totals, state.unit, camp_maps)
