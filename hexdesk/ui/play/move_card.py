"""The foot of the Play dock: the next move with its cost, or the rolls that it is waiting for.

Its buttons never move, so that a GM can click on without aiming again.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Party
from hexdesk.model.route import Route
from hexdesk.travel import course
from hexdesk.travel.play import pending_rolls
from hexdesk.ui.play.asides import aside_prompt
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.hazard import HazardView
from hexdesk.ui.play.prospect import Prospect, prospect
from hexdesk.ui.play.rolls import Prompt, check_rolls
from hexdesk.ui.play.snug import Snug
from hexdesk.ui.tab_order import controls_in
from hexdesk.ui.widgets import Chooser, Elided, button, clear, column, icon_button, label, panel, row, say

_HINT = "Click a hex, or press 1 to 6 for a neighbour. Click it again, or press Enter, to go."
_REST = "The app also rolls whatever else this step needs, such as a mountain’s later rounds (Shift+Enter)"


class MoveCard(QFrame):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._conductor, self._session = conductor, conductor.session
        self.prospect = Prospect()
        self.prompt: Prompt | None = None
        self.primary: QPushButton | None = None  # what Enter presses
        self._title, self._totals = Elided("strong"), label(role="quiet")
        self._text, self._problem = label(wrap=True), label(role="warning", wrap=True)
        self._meaning, self._reached = label(), Chooser("Hex really reached", self._reach)
        self._astray = panel(astray := row(self._meaning, self._reached))
        self._hazard, self._asked, self._buttons = HazardView(conductor), column(), row()
        self._routes = Chooser("Travel a route", self._propose)
        self._choices = icon_button("Choices for this move", self._show_choices, "tune-variant")
        self._choices.setCheckable(True)
        self._choices.setToolTip("Choices for this move (Alt+0)")
        self._leave = icon_button("", self._back_out, "close")
        body = column(self._astray, self._text, self._problem, self._hazard, self._asked)
        head, foot = (
            row(self._title, self._totals),
            row(self._buttons, self._routes, self._choices, self._leave),
        )
        self.setLayout(layout := column(head, Snug(panel(body), least=4), foot))
        layout.setContentsMargins(10, 8, 8, 8)
        for line, index in ((astray, 1), (head, 0), (foot, 0), (foot, 1)):
            line.setStretch(index, 1)
        self._shown: object = None
        self._asking: object = None
        self._weighing: object = None

    def refresh(self) -> None:
        session, conductor, party = self._session, self._conductor, self._conductor.party
        shown = (session.campaign, party, conductor.proposal, conductor.aside)
        if shown == self._shown:
            return
        self._shown, self.prospect = shown, prospect(conductor)
        self._ask(party)
        ahead, prompt, aside = self.prospect, self.prompt, conductor.aside
        idle = not (prompt or ahead.moves or party.plan)
        self._title.setText(prompt.title if prompt else "Where to?" if idle else self._goal())
        entering = next((move.intended or move.to for move in ahead.moves[:1] if move.do == "step"), None)
        place = f"to {session.world.number(entering)}" if entering and not aside else ""
        say(self._totals, place if prompt else ahead.totals)
        say(self._text, "" if prompt else _HINT if idle else ahead.first)
        say(self._problem, "" if aside else ahead.problem)
        self._show_true_end(party)
        self._show_hazard()
        self._show_routes(idle)
        self._lay_out_buttons(idle)

    def _goal(self) -> str:
        ahead = self.prospect
        if ahead.goal:
            return ahead.goal
        if ahead.problem:
            return "No way through"
        return "In camp" if ahead.only_camps else "Next"

    def offer_routes(self) -> None:
        if self._routes.count() < 2:
            raise Refused("There is no route yet. Make one in Plan mode (F2).")
        self._routes.show()
        self._routes.setFocus()
        self._routes.showPopup()

    def offer_choices(self) -> None:
        self._choices.setChecked(self._choices.isVisible())
        self._show_choices()
        if first := next(controls_in(self), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def _ask(self, party: Party) -> None:
        """What has been typed stays for as long as the same rolls are awaited."""
        conductor = self._conductor
        checks = [] if conductor.proposal else pending_rolls(self._session.campaign, party)
        asking = conductor.aside or (checks and (checks, party.order, conductor.rounds))
        if asking != self._asking:
            self._asking, self.prompt = asking, None
            clear(self._asked)
            if asking:
                self.prompt = aside_prompt(conductor) if conductor.aside else check_rolls(conductor, checks)
                self._asked.addWidget(self.prompt)
                self.prompt.show()

    def _show_true_end(self, party: Party) -> None:
        head = self.prospect.moves[0] if self.prospect.steps and not self.prompt else None
        self._astray.setVisible(bool(head and head.intended))
        if head and head.intended:
            world, terrains = self._session.world, self._session.campaign.terrain_table
            ways = course.party_planner(self._session.campaign, party).paper.open_neighbours()
            places = [(at, f"{world.number(at)} {terrains[world.terrain_at(at)].name}") for at in ways]
            self._meaning.setText(f"They aim for {world.number(head.intended)}, and reach")
            self._reached.offer(places, head.to)

    def _show_hazard(self) -> None:
        """Its choices are laid out before a hazard, and otherwise put away until they are asked for."""
        hazard = None if self._conductor.aside else self.prospect.hazard
        self._hazard.show_hazard(hazard, next(iter(self.prospect.moves), None), bool(self.prompt))
        if (weighing := hazard and bool(hazard.text and not self.prompt)) != self._weighing:
            self._weighing = weighing
            self._choices.setChecked(bool(weighing))
        self._choices.setVisible(bool(hazard))
        self._show_choices()

    def _show_choices(self) -> None:
        self._hazard.show_choices(self._choices.isChecked())

    def _show_routes(self, idle: bool) -> None:
        campaign, world = self._session.campaign, self._session.world
        routes = [r for r in campaign.routes if len(r.waypoints) > 1 and campaign.map_called(r.map) is world]
        names = [(route, route.name or "Working route") for route in routes]
        self._routes.offer([(None, "Travel a route…"), *names], None)
        self._routes.setVisible(idle and bool(routes))

    def _lay_out_buttons(self, idle: bool) -> None:
        conductor, prompt = self._conductor, self.prompt
        go = partial(conductor.attempting, conductor.go)
        offers: list[tuple[str, Callable[[], object], str]] = []
        if prompt:
            offers = [(prompt.verb, partial(prompt.submit, False), "Enter")]
            offers += [("Roll the rest", partial(prompt.submit, True), _REST)] * prompt.has_more
        elif not (idle or self.prospect.problem):
            offers = [self._first_offer()]
            if not self.prospect.only_camps:
                offers += [
                    ("Day", go("day"), "Go on until the party has to camp (F6)"),
                    ("All the way", go("end"), "Go to the end, camping as needed (F7)"),
                ]
        clear(self._buttons)
        self.primary = None
        for index, (text, run, tip) in enumerate(offers):
            usual = index == (2 if conductor.far and not prompt else 0)
            self._buttons.addWidget(made := button(text, run, role="primary" * usual))
            made.setToolTip(tip)
            made.setMinimumWidth(
                self.fontMetrics().horizontalAdvance("Camp first") + 32 if index == 0 else 56
            )
            self.primary = made if usual else self.primary
        if not idle:
            self._buttons.addStretch()
        leaving = (
            "Call it off" if prompt else "Cancel the move" if conductor.proposal else "Give up the journey"
        )
        self._leave.setText(leaving)
        self._leave.setToolTip(f"{leaving} ({'Esc' if prompt or conductor.proposal else 'Delete'})")
        self._leave.setVisible(not idle)

    def _first_offer(self) -> tuple[str, Callable[[], object], str]:
        conductor, ahead = self._conductor, self.prospect
        if ahead.tired:
            text, act, tip = "Camp first", conductor.camp_first, "Too little is left of the day"
        elif ahead.moves and ahead.moves[0].do == "camp":
            text, act, tip = "Camp", partial(conductor.go, "step"), "End the day (F5)"
        else:
            return "Step", conductor.attempting(conductor.go, "step"), "Go one hex (F5)"
        if conductor.party.in_the_night:
            text, tip = "Sleep on", "Finish the night’s rest, with no second encounter check"
        return text, conductor.attempting(act), tip

    def _back_out(self) -> None:
        self._conductor.attempt(self._conductor.step_back if self.prompt else self._conductor.give_up)

    def _reach(self, at: Hex) -> None:
        self._conductor.attempt(partial(self._conductor.amend, replace(self.prospect.moves[0], to=at)))

    def _propose(self, route: Route | None) -> None:
        self._shown = None  # so that the list goes back to its title, whatever comes of this
        if route:
            self._conductor.attempt(partial(self._conductor.propose_route, route))
        else:
            self.refresh()
