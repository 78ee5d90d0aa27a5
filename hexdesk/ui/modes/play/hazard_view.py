"""The part of the move card that shows the next move's hazard and options."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexdesk.model.party import Move
from hexdesk.numbers import count_text, percent_text
from hexdesk.planning.odds import Odds, estimate_odds
from hexdesk.play import party_plan
from hexdesk.play.party_edits import with_edited_party
from hexdesk.play.remounting import moves_after_crossing
from hexdesk.rules.core.task import Hazard
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.choice_lists import choice_list
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.widgets import DropDown, clear_layout, column, label, panel, row, set_text_or_hide


class HazardView(QWidget):
    """A hazard's warning, its likely outcome (simulated in the background) and the move's options."""

    def __init__(self, controller: PlayController) -> None:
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
        set_text_or_hide(self._warning, f"▲ {hazard.text}" if hazard and hazard.text else "")
        if not (hazard and move):
            return
        session, party = self._controller.session, self._controller.party
        show_forecast = bool(hazard.text) and not awaiting_rolls
        set_text_or_hide(self._advice, hazard.advice if show_forecast else "")
        set_text_or_hide(self._odds_label, "Working out how it may go…" if show_forecast else "")
        fields = ("excused",) if awaiting_rolls else hazard.options
        can_follow = hazard.follows and show_forecast
        # The form is kept across refreshes, since the GM may be typing in it.
        form_key = fields, can_follow, party.follow, [member.name for member in party.members]
        if form_key != self._form_key:
            self._form_key = form_key
            self._build_form(move, fields, can_follow)
        assert self._form
        self._form.show_record(move)
        if show_forecast:
            planner = party_plan.party_planner(session.campaign, party)
            self._job.start(
                lambda still_needed: estimate_odds(planner, (move,), None, still_needed),
                self._show_odds,
                lambda error: self._odds_label.setText(str(error)),
            )

    def _build_form(self, move: Move, fields: tuple[str, ...], can_follow: bool) -> None:
        controller = self._controller
        clear_layout(self._options_layout)
        if can_follow:
            follow = DropDown("Expert to follow", self._set_expert)
            follow.set_choices(
                [(None, "Nobody"), *choice_list("members", controller.session)], controller.party.follow
            )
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
            state = party_plan.party_planner(controller.session.campaign, controller.party).best_case
            later_moves = moves_after_crossing(state, move, controller.upcoming_moves()[1:])
        controller.amend_next_moves(move, *later_moves)

    def _show_odds(self, odds: Odds) -> None:
        chances = odds.untroubled  # the hazard alone, without what getting lost would add
        if chances.typical_days is None:
            self._odds_label.setText("The party has no chance of getting through.")
            return
        drop_text = f"; {percent_text(chances.stopped)} that someone drops" if chances.stopped else ""
        damage = round(chances.mean_damage or 0)
        damage_text = f" and {damage} damage" if damage else ""
        self._odds_label.setText(f"Likely {count_text(chances.typical_days, 'day')}{damage_text}{drop_text}.")

    def _set_expert(self, name: str | None) -> None:
        self._controller.edit_party(
            "Follow the Expert",
            lambda campaign, party: with_edited_party(campaign, party, replace(party, follow=name)),
        )
