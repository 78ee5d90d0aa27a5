"""What the party is about to do, worked out once for the dock and the map."""

from typing import NamedTuple

from hexdesk.errors import Refused
from hexdesk.model.party import Move
from hexdesk.numbers import counted, rounded
from hexdesk.rules.listing import listed
from hexdesk.rules.march import March
from hexdesk.rules.passage import Step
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
    cost: float = 0.0  # of the first step, if it can be taken today
    strays: bool = False  # so only the first move is worked out

    @property
    def only_camps(self) -> bool:
        return bool(self.moves) and all(move.do == "camp" for move in self.moves)

    @property
    def totals(self) -> str:
        steps = self.steps
        if not steps:
            return ""
        if self.only_camps:
            return counted(len(self.moves), "night")
        days = f"{counted(steps.days, 'day')}, " * (steps.days > 1 + self.tired)
        return days + cost_text(steps.cost, steps.unit) + " for this step" * self.strays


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
    strays = bool(party.lost) and session.book.march.strays_when_lost
    steps = itinerary(finder, moves[:1] if strays else moves)
    places = [move.intended or move.to for move in moves if move.to]
    goal = f"To {place_name(world, places[-1])}" if places else ""
    march = finder.march(PaperTable())
    task = march.task(step := march.step(head))
    first, cost, tired = "", 0.0, course.too_tired(session.campaign, party, head)
    if head.do == "step" and not task.why:
        first = f"Next: back into {world.number(step.target)}, whose side the party stands at"
    elif head.do == "camp" and not steps.lines:
        first = "The night’s rest is still to come."
    elif steps.lines:
        line = steps.lines[0]
        if head.intended:  # a party that is lost does not roll to keep from it
            line = line._replace(checks=[check for check in line.checks if check.lost_at < 0])
        when = "Next" if line.day == 1 else "After camping" if tired else "Next, ending after camp"
        first = f"{when}: {world.number(line.at)} · {line.why}"
        first += f" ({line.using or 'on foot'})" * (line.using != party.using)
        first += f"\n{finder.paper.amount(line.cost)}, leaving {rounded(line.left)}"
        first += f" · Rolls: {line.checks_text()}" * bool(line.checks)
        cost = line.cost * (line.day == 1)
    hazard = task.hazard() or Hazard("", ())
    choices = hazard.choices + (() if head.do == "camp" or party.order else session.book.move_choices)
    advice = f"{_left_behind(march, step)} {hazard.advice}".strip()
    weighed = hazard._replace(choices=choices, advice=advice) if choices else None
    return Prospect(moves, steps, goal, first, weighed, tired, cost=cost, strays=strays)


def _left_behind(march: March, step: Step) -> str:
    names = [each.name for each in march.left_behind(step)] if step.do == "step" else []
    return f"{listed(names)} will be left behind." if names else ""
