"""The part of the move card that shows the next move's hazard and options."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexdesk.model.party import Move
from hexdesk.numbers import counted, percent
from hexdesk.rules.task import Hazard
from hexdesk.travel import course
from hexdesk.travel.odds import Odds, odds
from hexdesk.travel.remounting import after_crossing
from hexdesk.travel.sheets import with_sheet
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.choices import options
from hexdesk.ui.jobs import Job
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.widgets import Chooser, clear, column, label, panel, row, say


class HazardView(QWidget):
    """A hazard's warning, its likely outcome (simulated in the background) and the move's options."""

    def __init__(self, controller: Conductor) -> None:
        super().__init__()
        self._controller = controller
        self._warning, self._odds_label = label(role="warning", wrap=True), label(wrap=True)
        self._advice, self._options_layout = label(wrap=True), column()
        self._options_panel = panel(self._options_layout)
        layout = column(self._warning, self._odds_label, self._advice, self._options_panel)
        self.setLayout(layout)
        layout.setSpacing(3)
        self._form: RecordForm | None = None
        self._form_key: object = None
        self._job = Job(self)

    def set_options_visible(self, shown: bool) -> None:
        self._options_panel.setVisible(shown)
        self.setVisible(shown or bool(self._warning.text()))

    def show_hazard(self, hazard: Hazard | None, move: Move | None, awaiting_rolls: bool) -> None:
        self._job.cancel()
        say(self._warning, f"▲ {hazard.text}" if hazard and hazard.text else "")
        if not (hazard and move):
            return
        session, party = self._controller.session, self._controller.party
        show_forecast = bool(hazard.text) and not awaiting_rolls
        say(self._advice, hazard.advice if show_forecast else "")
        say(self._odds_label, "Working out how it may go…" if show_forecast else "")
        fields = ("excused",) if awaiting_rolls else hazard.choices
        can_follow = hazard.follows and show_forecast
        # The form is kept across refreshes, since the GM may be typing in it.
        form_key = fields, can_follow, party.follow, [member.name for member in party.members]
        if form_key != self._form_key:
            self._form_key = form_key
            self._build_form(move, fields, can_follow)
        assert self._form
        self._form.show_record(move)
        if show_forecast:
            planner = course.party_planner(session.campaign, party)
            self._job.start(
                lambda still_needed: odds(planner, (move,), None, still_needed),
                self._show_odds,
                lambda error: self._odds_label.setText(str(error)),
            )

    def _build_form(self, move: Move, fields: tuple[str, ...], can_follow: bool) -> None:
        controller = self._controller
        clear(self._options_layout)
        if can_follow:
            follow = Chooser("Expert to follow", self._set_expert)
            follow.offer([(None, "Nobody"), *options("members", controller.session)], controller.party.follow)
            self._options_layout.addLayout(row(label("Follow the Expert"), follow))
        self._form = RecordForm(move, controller.session, only=fields)
        self._form.edited.connect(
            lambda amended, field: controller.attempt(partial(self._amend, amended, field))
        )
        self._options_layout.addWidget(self._form)

    def _amend(self, move: Move, field: str) -> None:
        controller = self._controller
        later_moves = []
        if field == "take_across":
            march = course.party_planner(controller.session.campaign, controller.party).paper
            later_moves = after_crossing(march, move, controller.upcoming_moves()[1:])
        controller.amend_next_moves(move, *later_moves)

    def _show_odds(self, chances: Odds) -> None:
        if chances.typical_days is None:
            self._odds_label.setText("The party has no chance of getting through.")
            return
        drop_text = f"; {percent(chances.stopped)} that someone drops" if chances.stopped else ""
        damage = round(chances.mean_damage or 0)
        damage_text = f" and {damage} damage" if damage else ""
        self._odds_label.setText(f"Likely {counted(chances.typical_days, 'day')}{damage_text}{drop_text}.")

    def _set_expert(self, name: str | None) -> None:
        self._controller.edit_party(
            "Follow the Expert",
            lambda campaign, party: with_sheet(campaign, party, replace(party, follow=name)),
        )
