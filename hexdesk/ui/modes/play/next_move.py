"""Works out the party's next move, once, for both the move card and the map."""

from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Party
from hexdesk.numbers import count_text, rounded
from hexdesk.planning.itinerary import Itinerary, ItineraryLine, build_itinerary
from hexdesk.planning.itinerary_text import cost_text, on_paper_text, place_name_on
from hexdesk.play import party_plan
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import Hazard
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.wording import join_words


class NextMove(NamedTuple):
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
        """The days and cost as text, such as "2 days, 5 MP on paper"."""
        if not self.itinerary:
            return ""
        if self.only_camps:
            return count_text(len(self.moves), "night")
        if self.strays and self.moves[0].do == "camp":  # the itinerary has only that
            return ""
        text = cost_text(self.itinerary.cost, self.itinerary.unit)
        fewest_days = 2 if self.must_rest_first else 1
        if self.itinerary.days > fewest_days:
            text = on_paper_text(self.itinerary)
        if self.strays:
            text += " for this step"
        return text


def next_move(controller: PlayController) -> NextMove:
    """Works out the proposed moves, or else the party's plan. A refusal becomes the result's `problem`."""
    moves: tuple[Move, ...] = ()
    try:
        moves = controller.upcoming_moves()
        timed = ("step", "arrive", "explore", "camp", "link", *controller.session.rulebook.actions)
        if not moves or moves[0].do not in timed:
            return NextMove(moves)
        return _work_out(controller, moves)
    except Refused as error:
        return NextMove(moves, problem=str(error))


def _work_out(controller: PlayController, moves: tuple[Move, ...]) -> NextMove:
    session, party, first_move = controller.session, controller.party, moves[0]
    hex_map, planner = session.party_map, party_plan.party_planner(session.campaign, party)
    # A lost party's later steps could lead anywhere.
    strays = bool(party.lost) and session.rulebook.state_type.strays_when_lost
    planned = build_itinerary(planner, moves[:1] if strays else moves)
    goal = _goal_text(session.campaign, replace(party, plan=moves))
    state = planner.new_state(BestCaseDice())
    step = resolve_move(state, first_move)
    task = state.task(step)
    must_rest = party_plan.must_rest_first(session.campaign, party, first_move)
    description, cost = "", 0.0
    if first_move.do == "step" and not task.why:
        description = f"Next: back into {hex_map.hex_number(step.target)}, whose side the party stands at"
    elif first_move.do == "camp" and not planned.lines:
        description = "The night’s rest is still to come." if party.in_the_night else "The rest is not over."
    elif planned.lines:
        line = planned.lines[0]
        if first_move.intended:  # a party that is already lost does not roll against getting lost
            line = line._replace(checks=[check for check in line.checks if check.lost_at < 0])
        is_paid = first_move.do == "step" and not line.cost
        amount = "Already paid for" if is_paid else planner.best_case.cost_text(line.cost)
        if session.rulebook.actions and _goes_on_tomorrow(planned):
            amount += " for part of the way" if first_move.do == "step" else " for a part"
        description = _describe(controller, line, amount, must_rest)
        if line.day == 1:
            cost = line.cost
    hazard = task.hazard() or Hazard("", ())
    options = hazard.options
    if first_move.do not in ("camp", "link") and not party.order:
        options += session.rulebook.move_options
    advice = f"{_left_behind_text(state, step)} {hazard.advice}".strip()
    shown_hazard = hazard._replace(options=options, advice=advice) if options else None
    return NextMove(moves, planned, goal, description, shown_hazard, must_rest, cost=cost, strays=strays)


def _goes_on_tomorrow(planned: Itinerary) -> bool:
    first, *later = planned.lines[:2]
    return (
        any(line.at == first.at and line.day > first.day and line.cost for line in later) and not first.left
    )


def _goal_text(campaign: Campaign, party: Party) -> str:
    """Names the last hex of the party's plan, and its map if that is another."""
    places = [(map_id, move.intended or move.to) for map_id, move in party.moves_by_map() if move.to]
    if not places:
        return ""
    map_id, at = places[-1]
    return f"To {place_name_on(campaign, map_id, at, with_map=not campaign.same_map(map_id, party.map))}"


def _describe(controller: PlayController, line: ItineraryLine, amount: str, must_rest: bool) -> str:
    """An itinerary's first line as text: when and where, then its cost (`amount`) and its rolls."""
    if line.day == 1:
        when = "Next"
    elif must_rest:
        when = "After camping"
    else:
        when = "Next, ending after camp"
    place = (
        "" if line.passage else f"{controller.session.campaign.map_by_id(line.map).hex_number(line.at)} · "
    )
    text = f"{when}: {place}{line.why}"
    if line.using != controller.party.using:
        text += f" ({line.using or 'on foot'})"
    text += f"\n{amount}, leaving {rounded(line.left)}"
    if line.checks:
        text += f" · Rolls: {line.checks_text()}"
    return text


def _left_behind_text(state: TravelState, step: Step) -> str:
    if step.do != "step":
        return ""
    names = [transport.name for transport in state.left_behind(step)]
    return f"{join_words(names)} will be left behind." if names else ""
