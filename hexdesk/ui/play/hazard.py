"""What stands in the way of the next move, how it is likely to go, and what the GM can decide about it."""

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
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self._conductor = conductor
        self._warning, self._likely = label(role="warning", wrap=True), label(wrap=True)
        self._advice, self._fields = label(wrap=True), column()
        self._choices = panel(self._fields)
        self.setLayout(layout := column(self._warning, self._likely, self._advice, self._choices))
        layout.setSpacing(3)
        self._form: RecordForm | None = None
        self._form_for: object = None
        self._job = Job(self)

    def show_choices(self, shown: bool) -> None:
        self._choices.setVisible(shown)
        self.setVisible(shown or bool(self._warning.text()))

    def show_hazard(self, hazard: Hazard | None, move: Move | None, rolling: bool) -> None:
        self._job.cancel()
        say(self._warning, f"▲ {hazard.text}" if hazard and hazard.text else "")
        if not (hazard and move):
            return
        session, party = self._conductor.session, self._conductor.party
        weighing = bool(hazard.text) and not rolling
        say(self._advice, hazard.advice * weighing)
        say(self._likely, "Working out how it may go…" * weighing)
        fields, follows = ("excused",) if rolling else hazard.choices, hazard.follows and weighing
        # The form outlives a refresh, since the GM may be typing in it.
        if (form_for := (fields, follows, party.follow, [m.name for m in party.members])) != self._form_for:
            self._form_for = form_for
            self._lay_out(move, fields, follows)
        assert self._form
        self._form.show_record(move)
        if weighing:
            finder = course.party_planner(session.campaign, party)
            self._job.start(
                lambda wanted: odds(finder, (move,), None, wanted),
                self._show_likely,
                lambda error: self._likely.setText(str(error)),
            )

    def _lay_out(self, move: Move, fields: tuple[str, ...], follows: bool) -> None:
        conductor = self._conductor
        clear(self._fields)
        if follows:
            follow = Chooser("Expert to follow", self._follow)
            follow.offer([(None, "Nobody"), *options("members", conductor.session)], conductor.party.follow)
            self._fields.addLayout(row(label("Follow the Expert"), follow))
        self._form = RecordForm(move, conductor.session, only=fields)
        self._form.edited.connect(
            lambda amended, field: conductor.attempt(partial(self._amend, amended, field))
        )
        self._fields.addWidget(self._form)

    def _amend(self, move: Move, field: str) -> None:
        conductor, later = self._conductor, []
        if field == "take_across":
            march = course.party_planner(conductor.session.campaign, conductor.party).paper
            later = after_crossing(march, move, conductor.upcoming()[1:])
        conductor.amend(move, *later)

    def _show_likely(self, chances: Odds) -> None:
        if chances.typical_days is None:
            self._likely.setText("The party has no chance of getting through.")
            return
        dropping = f"; {percent(chances.stopped)} that someone drops" if chances.stopped else ""
        harm = f" and {damage} damage" if (damage := round(chances.mean_damage or 0)) else ""
        self._likely.setText(f"Likely {counted(chances.typical_days, 'day')}{harm}{dropping}.")

    def _follow(self, name: str | None) -> None:
        self._conductor.decree(
            "Follow the Expert",
            lambda campaign, party: with_sheet(campaign, party, replace(party, follow=name)),
        )
