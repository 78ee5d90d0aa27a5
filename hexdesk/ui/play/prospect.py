"""Works out the party's next move, once, for both the move card and the map."""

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
from hexdesk.travel.itinerary import Itinerary, Line, itinerary
from hexdesk.travel.wording import cost_text, place_name
from hexdesk.ui.play.conductor import Conductor


class Prospect(NamedTuple):
    """What the party is about to do: its upcoming moves, their cost, and the first one's details."""

    moves: tuple[Move, ...] = ()
    itinerary: Itinerary | None = None
    goal: str = ""  # names the last hex
    description: str = ""  # of the first move
    hazard: Hazard | None = None  # its text is empty if the move has options but no danger
    must_rest_first: bool = False  # nothing of the first move can be done today
    problem: str = ""  # why the moves are impossible
    cost: float = 0.0  # of the first step, if it can be taken today
    strays: bool = False  # the party is lost, so the itinerary has only the first move

    @property
    def only_camps(self) -> bool:
        return bool(self.moves) and all(move.do == "camp" for move in self.moves)

    @property
    def totals(self) -> str:
        """The days and cost as text, such as "2 days, 5 MP"."""
        if not self.itinerary:
            return ""
        if self.only_camps:
            return counted(len(self.moves), "night")
        text = cost_text(self.itinerary.cost, self.itinerary.unit)
        fewest_days = 2 if self.must_rest_first else 1
        if self.itinerary.days > fewest_days:
            text = f"{counted(self.itinerary.days, 'day')}, {text}"
        if self.strays:
            text += " for this step"
        return text


def prospect(controller: Conductor) -> Prospect:
    """Works out the proposed moves, or else the party's plan. A refusal becomes the result's `problem`."""
    moves: tuple[Move, ...] = ()
    try:
        moves = controller.upcoming_moves()
        if not moves or moves[0].do not in ("step", "arrive", "explore", "camp"):
            return Prospect(moves)
        return _work_out(controller, moves)
    except Refused as error:
        return Prospect(moves, problem=str(error))


def _work_out(controller: Conductor, moves: tuple[Move, ...]) -> Prospect:
    session, party, first_move = controller.session, controller.party, moves[0]
    world, planner = session.world, course.party_planner(session.campaign, party)
    # A lost party's later steps could lead anywhere.
    strays = bool(party.lost) and session.book.march.strays_when_lost
    planned = itinerary(planner, moves[:1] if strays else moves)
    places = [move.intended or move.to for move in moves if move.to]
    goal = f"To {place_name(world, places[-1])}" if places else ""
    march = planner.march(PaperTable())
    step = march.step(first_move)
    task = march.task(step)
    must_rest = course.too_tired(session.campaign, party, first_move)
    description, cost = "", 0.0
    if first_move.do == "step" and not task.why:
        description = f"Next: back into {world.number(step.target)}, whose side the party stands at"
    elif first_move.do == "camp" and not planned.lines:
        description = "The night’s rest is still to come."
    elif planned.lines:
        line = planned.lines[0]
        if first_move.intended:  # a party that is already lost does not roll against getting lost
            line = line._replace(checks=[check for check in line.checks if check.lost_at < 0])
        description = _describe(controller, line, planner.paper.amount(line.cost), must_rest)
        if line.day == 1:
            cost = line.cost
    hazard = task.hazard() or Hazard("", ())
    options = hazard.choices
    if first_move.do != "camp" and not party.order:
        options += session.book.move_choices
    advice = f"{_left_behind_text(march, step)} {hazard.advice}".strip()
    shown_hazard = hazard._replace(choices=options, advice=advice) if options else None
    return Prospect(moves, planned, goal, description, shown_hazard, must_rest, cost=cost, strays=strays)


def _describe(controller: Conductor, line: Line, amount: str, must_rest: bool) -> str:
    """An itinerary's first line as text: when and where, then its cost (`amount`) and its rolls."""
    if line.day == 1:
        when = "Next"
    elif must_rest:
        when = "After camping"
    else:
        when = "Next, ending after camp"
    text = f"{when}: {controller.session.world.number(line.at)} · {line.why}"
    if line.using != controller.party.using:
        text += f" ({line.using or 'on foot'})"
    text += f"\n{amount}, leaving {rounded(line.left)}"
    if line.checks:
        text += f" · Rolls: {line.checks_text()}"
    return text


def _left_behind_text(march: March, step: Step) -> str:
    if step.do != "step":
        return ""
    names = [transport.name for transport in march.left_behind(step)]
    return f"{listed(names)} will be left behind." if names else ""
