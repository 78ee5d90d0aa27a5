"""The part of the move card that shows the next move's hazard and options."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QWidget

from hexdesk.editing.house_rules import with_rules
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move
from hexdesk.model.record import with_section
from hexdesk.numbers import count_text, percent_text
from hexdesk.planning.odds import Odds, estimate_odds
from hexdesk.play import party_plan
from hexdesk.play.party_edits import with_edited_party
from hexdesk.play.remounting import moves_after_crossing
from hexdesk.rules.core.task import GentlerRule, Hazard
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.choice_lists import choice_list
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.widgets import DropDown, button, clear_layout, column, label, panel, row, set_text_or_hide


class HazardView(QWidget):
    """A hazard's warning, its likely outcome (simulated in the background) and the move's options."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self._warning, self._odds_label = label(role="warning", wrap=True), label(wrap=True)
        self._advice, self._options_layout = label(wrap=True), column()
        self._options_panel = panel(self._options_layout)
        self._gentler: GentlerRule | None = None
        self._gentler_odds = label(role="quiet", wrap=True)
        self._gentler_button = button("", controller.make_slot(self._use_gentler_rule))
        self._gentler_row = panel(gentler_row := row(self._gentler_odds, self._gentler_button))
        gentler_row.setStretch(0, 1)
        layout = column(self._warning, self._odds_label, self._gentler_row, self._advice, self._options_panel)
        self.setLayout(layout)
        layout.setSpacing(3)
        self._form: RecordForm | None = None
        self._form_key: object = None
        self._job, self._gentler_job = Job(self), Job(self)

    def set_options_visible(self, shown: bool) -> None:
        self._options_panel.setVisible(shown)
        self.setVisible(shown or bool(self._warning.text()))

    def show_hazard(self, hazard: Hazard | None, move: Move | None, awaiting_rolls: bool) -> None:
        self._job.cancel()
        self._gentler_job.cancel()
        self._gentler_row.hide()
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
        form_key = fields, can_follow, party.follow, [member.name for member in party.current_members]
        if form_key != self._form_key:
            self._form_key = form_key
            self._build_form(move, fields, can_follow)
        assert self._form
        self._form.show_record(move)
        if show_forecast:
            self._forecast(self._job, session.campaign, move, self._odds_label)
            self._offer_gentler_rule(hazard.gentler, move)

    def _forecast(
        self, job: Job, campaign: Campaign, move: Move, shown_in: QLabel, heading: str = ""
    ) -> None:
        planner = party_plan.party_planner(campaign, campaign.party_by_key(self._controller.party.key))
        job.start(
            lambda still_needed: estimate_odds(planner, (move,), None, still_needed),
            lambda odds: shown_in.setText(heading + _forecast_text(odds)),
            lambda error: shown_in.setText(str(error)),
        )

    def _offer_gentler_rule(self, rule: GentlerRule | None, move: Move) -> None:
        self._gentler = rule
        if rule:
            heading = f"With {rule.name}: "
            self._gentler_odds.setText(f"{heading}…")
            self._gentler_button.setText(f"Use {rule.name}")
            self._gentler_button.setToolTip(
                f"{rule.explanation} It holds for the campaign, until House rules changes it."
            )
            self._gentler_row.show()
            self._forecast(self._gentler_job, self._under(rule), move, self._gentler_odds, heading)

    def _under(self, rule: GentlerRule) -> Campaign:
        session = self._controller.session
        return with_rules(
            session.campaign, with_section(session.campaign.rules, session.rulebook.id, rule.settings)
        )

    def _use_gentler_rule(self) -> None:
        assert self._gentler
        self._controller.change_rules(f"Use {self._gentler.name}", self._under(self._gentler))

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

    def _set_expert(self, name: str | None) -> None:
        self._controller.edit_party(
            "Follow the Expert",
            lambda campaign, party: with_edited_party(campaign, party, replace(party, follow=name)),
        )


def _forecast_text(odds: Odds) -> str:
    if odds.typical_days is None:
        return f"{percent_text(odds.never)} that the party never gets through."
    drop_text = f"; {percent_text(odds.stopped)} that someone drops" if odds.stopped else ""
    damage = round(odds.mean_damage)
    damage_text = f", with {damage} damage on average" if damage else ""
    return f"Likely {count_text(odds.typical_days, 'day')}{damage_text}{drop_text}."
