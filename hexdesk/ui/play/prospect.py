"""What the party is about to do, worked out once for the dock and the map."""

from typing import NamedTuple

from hexdesk.errors import Refused
from hexdesk.model.party import Move
from hexdesk.numbers import counted, rounded
from hexdesk.rules.tables import PaperTable
from hexdesk.rules.task import Hazard
from hexdesk.travel import course
from hexdesk.travel.itinerary import Itinerary, itinerary
from hexdesk.travel.wording import cost_text, place_name
from hexdesk.ui.play.conductor import Conductor


class Prospect(NamedTuple):
    moves: tuple[Move, ...] = ()
    steps: Itinerary | None = None
    goal: str = ""
    first: str = ""  # the first step, in words
    hazard: Hazard | None = None  # with no text, if there are only choices to make
    tired: bool = False  # nothing of the first move can be done today
    problem: str = ""

    @property
    def totals(self) -> str:
        steps = self.steps
        if not steps:
            return ""
        days = f"{counted(steps.days, 'day')}, " * (steps.days > 1 + self.tired)
        return days + cost_text(steps.cost, steps.unit)

    @property
    def cost(self) -> float:
        """Of the first step, if it can be taken today."""
        return sum(line.cost for line in self.steps.lines[:1] if line.day == 1) if self.steps else 0.0


def prospect(conductor: Conductor) -> Prospect:
    moves: tuple[Move, ...] = ()
    try:
        moves = conductor.upcoming()
        if not moves or moves[0].do not in ("step", "arrive", "explore", "camp"):
            return Prospect(moves)
        return _worked_out(conductor, moves)
    except Refused as error:
        return Prospect(moves, problem=str(error))


def _worked_out(conductor: Conductor, moves: tuple[Move, ...]) -> Prospect:
    session, party, head = conductor.session, conductor.party, moves[0]
    world, finder = session.world, course.party_planner(session.campaign, party)
    # A lost party's later steps could lead anywhere.
    steps = itinerary(finder, moves[:1] if head.intended else moves)
    places = [move.intended or move.to for move in moves if move.to]
    goal = f"To {place_name(world, places[-1])}" if places else ""
    first, tired = "", course.too_tired(session.campaign, party, head)
    if steps.lines:
        line = steps.lines[0]
        when = "Next" if line.day == 1 else "After camping" if tired else "Next, ending after camp"
        first = f"{when}: {world.number(line.at)} · {line.why}"
        first += f" ({line.using or 'on foot'})" * (line.using != party.using)
        first += f"\n{finder.paper.amount(line.cost)}, leaving {rounded(line.left)}"
        first += f" · Rolls: {line.checks_text()}" * bool(line.checks)
    march = finder.march(PaperTable())
    hazard = march.task(march.step(head)).hazard() or Hazard("", ())
    choices = hazard.choices + (() if head.do == "camp" or party.order else session.book.move_choices)
    return Prospect(moves, steps, goal, first, hazard._replace(choices=choices) if choices else None, tired)
