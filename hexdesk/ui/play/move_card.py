"""What the party is about to do: its cost before it is paid, its hazards, and its rolls."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from hexdesk.errors import Refused
from hexdesk.model.party import Move, Party
from hexdesk.model.route import Route
from hexdesk.numbers import counted, percent, rounded
from hexdesk.rules.tables import PaperTable
from hexdesk.rules.task import Hazard
from hexdesk.travel import course
from hexdesk.travel.itinerary import Itinerary, itinerary
from hexdesk.travel.odds import Odds, odds
from hexdesk.travel.play import pending_rolls
from hexdesk.travel.sheets import with_sheet
from hexdesk.travel.wording import place_name
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.choices import options
from hexdesk.ui.jobs import Job
from hexdesk.ui.play.conductor import Conductor, Until
from hexdesk.ui.play.rolls import RollGrid
from hexdesk.ui.widgets import STRETCH, Chooser, button, clear, column, icon_button, label, row

_ORDERS: dict[Until, str] = {"step": "Step", "day": "Day", "end": "All the way"}


class MoveCard(QFrame):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._conductor, self._session = conductor, conductor.session
        self.moves: tuple[Move, ...] = ()
        self.steps: Itinerary | None = None
        self.grid: RollGrid | None = None
        self._summary, self._hazard, self._controls = column(), column(), column()
        layout = column(self._summary, self._hazard, self._controls)
        layout.setContentsMargins(8, 4, 8, 8)
        self.setLayout(layout)
        self._likely = label(wrap=True)
        self._form: RecordForm | None = None
        self._shown: object = None
        self._hazard_shown: object = None
        self._job = Job(self)

    def refresh(self) -> None:
        session, conductor, party = self._session, self._conductor, self._conductor.party
        shown = (session.world, party, session.campaign.rules, session.campaign.routes, conductor.proposal)
        if shown == self._shown:
            return
        self._shown, self.moves, self.steps, self.grid = shown, (), None, None
        clear(self._summary)
        clear(self._controls)
        hazard = None
        try:
            self.moves = conductor.upcoming()
            hazard = self._describe(party) if self.moves else None
        except Refused as error:
            self._summary.addWidget(label(str(error), "warning", wrap=True))
        self._show_hazard(party, hazard)
        if checks := [] if conductor.proposal else pending_rolls(session.campaign, party):
            self.grid = RollGrid(conductor, checks)
            self._controls.addWidget(self.grid)
        else:
            self._controls.addLayout(self._orders() if self.moves or party.plan else self._routes())

    def _describe(self, party: Party) -> Hazard | None:
        world, head = self._session.world, self.moves[0]
        finder = course.party_planner(self._session.campaign, party)
        if head.do not in ("step", "arrive", "explore", "camp"):
            return None
        # A lost party's later steps could lead anywhere.
        self.steps = steps = itinerary(finder, self.moves[:1] if head.intended else self.moves)
        places = [move.intended or move.to for move in self.moves if move.to]
        goal = f"To {place_name(world, places[-1])}" if places else "Here"
        self._summary.addWidget(label(f"{goal}: {steps.headline()}", "heading", wrap=True))
        if head.intended:
            self._summary.addLayout(self._true_end(head))
        if steps.lines and not (party.order and not self._conductor.proposal):
            line, amount = steps.lines[0], finder.paper.amount
            when = "Next" if line.day == 1 else "After camping"
            cost = f"{amount(line.cost)}, leaving {rounded(line.left)}"
            text = f"{when}: {world.number(line.at)} · {line.why} · {cost}."
            self._summary.addWidget(
                label(text + f" Checks: {line.checks_text()}." * bool(line.checks), wrap=True)
            )
        march = finder.march(PaperTable())
        hazard = march.task(march.step(head)).hazard() or Hazard("", ())
        usual = () if head.do == "camp" or party.order else self._session.book.move_choices
        return hazard._replace(choices=hazard.choices + usual) if hazard.choices or usual else None

    def _true_end(self, head: Move) -> QLayout:
        session, party = self._session, self._conductor.party
        world, terrains = session.world, session.campaign.terrain_table
        reach = Chooser("Hex really reached", lambda at: self._amend(replace(head, to=at)))
        ways = course.party_planner(session.campaign, party).paper.open_neighbours()
        reach.offer(
            [(at, f"{world.number(at)} {terrains[world.terrain_at(at)].name}") for at in ways], head.to
        )
        line = row(label(f"Meaning {world.number(head.intended or world.origin)}, they reach"), reach)
        line.setStretch(1, 1)
        return line

    def _show_hazard(self, party: Party, hazard: Hazard | None) -> None:
        """Its form outlives a refresh, since the GM may be typing in it."""
        rolling = bool(party.order) and not self._conductor.proposal
        shown = hazard and (hazard, rolling, party.follow, [member.name for member in party.members])
        if shown != self._hazard_shown:
            self._hazard_shown, self._form = shown, None
            clear(self._hazard)
            if hazard:
                self._lay_out_hazard(party, hazard, rolling)
        self._job.cancel()
        if self._form:
            self._form.show_record(self.moves[0])
            if hazard and hazard.text and not rolling:
                finder, head = course.party_planner(self._session.campaign, party), self.moves[:1]
                self._job.start(
                    lambda wanted: odds(finder, head, None, wanted), self._show_likely, lambda _: None
                )

    def _lay_out_hazard(self, party: Party, hazard: Hazard, rolling: bool) -> None:
        self._likely = label(wrap=True)
        if hazard.text:
            self._hazard.addWidget(label(f"▲ {hazard.text}", "warning", wrap=True))
        if hazard.text and not rolling:
            self._hazard.addWidget(self._likely)
            if hazard.advice:
                self._hazard.addWidget(label(hazard.advice, wrap=True))
            if hazard.follows:
                follow = Chooser("Expert to follow", self._follow)
                follow.offer([(None, "Nobody"), *options("members", self._session)], party.follow)
                self._hazard.addLayout(row(label("Follow the Expert"), follow))
        self._form = RecordForm(
            self.moves[0], self._session, only=("excused",) if rolling else hazard.choices
        )
        self._form.edited.connect(self._amend)
        self._hazard.addWidget(self._form)

    def _show_likely(self, chances: Odds) -> None:
        if chances.typical_days is None:
            self._likely.setText("The party has no chance of getting through.")
            return
        dropping = f"; {percent(chances.stopped)} that someone drops" if chances.stopped else ""
        self._likely.setText(
            f"Likely {counted(chances.typical_days, 'day')} and {chances.mean_damage:.0f} damage{dropping}."
        )

    def _amend(self, move: Move) -> None:
        self._conductor.attempt(partial(self._conductor.amend, move))

    def _follow(self, name: str | None) -> None:
        conductor = self._conductor
        proposal, target = conductor.proposal, conductor.target
        conductor.decree(
            "Follow the Expert",
            lambda campaign, party: with_sheet(campaign, party, replace(party, follow=name)),
        )
        conductor.proposal, conductor.target = proposal, target

    def _doing(self, act: Callable[[], object]) -> Callable[[], None]:
        return partial(self._conductor.attempt, act)

    def _orders(self) -> QLayout:
        conductor = self._conductor
        buttons: list[QWidget] = [
            button(text, self._doing(partial(conductor.go, until)), role="primary" * (until == "step"))
            for until, text in _ORDERS.items()
        ]
        return row(*buttons, STRETCH, icon_button("Give it up", self._doing(conductor.drop), "close"))

    def _routes(self) -> QLayout:
        campaign, world = self._session.campaign, self._session.world
        routes = [r for r in campaign.routes if len(r.waypoints) > 1 and campaign.map_called(r.map) is world]
        hint = label(
            "Click a hex to see the move; click it again, or press Enter, to make it.", "quiet", wrap=True
        )
        if not routes:
            return column(hint)
        chooser = Chooser("Travel a route", self._propose)
        chooser.offer(
            [(None, "Travel a route…"), *((route, route.name or "Working route") for route in routes)], None
        )
        return column(hint, chooser)

    def _propose(self, route: Route | None) -> None:
        if route:
            self._conductor.attempt(partial(self._conductor.propose_route, route))
