"""The campaign's name, its rulebook, and every number of its rules."""

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.fields import fields
from hexdesk.model.record import with_section
from hexdesk.rules.registry import RULEBOOKS
from hexdesk.travel.house_rules import with_rules
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import STRETCH, button, clear, column, label, panel, row, scrolling

_SHARED = tuple(field.name for field in fields(Rules))


class HouseRules(CampaignEditor):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session = session
        self._rules = session.campaign.rules
        self._name = RecordForm(session.campaign, session, only=("name",))
        self._shared = RecordForm(self._rules, session, only=_SHARED)
        self._shared.edited.connect(self._edited)
        self._numbers = column()
        self._book_form: RecordForm | None = None
        self._show_book()
        tabs = QTabWidget()
        tabs.addTab(scrolling(panel(column(self._shared, STRETCH), margin=12)), "Travel")
        tabs.addTab(scrolling(panel(self._numbers, margin=12)), "Rulebook’s numbers")
        super().__init__(parent, "House rules", panel(column(self._name, tabs)), session)
        self.resize(580, 620)

    def _show_book(self) -> None:
        clear(self._numbers)
        book = RULEBOOKS[self._rules.system]
        self._book_form = RecordForm(self._rules, self._session, without=_SHARED, book=book)
        self._book_form.edited.connect(self._edited)
        defaults = button(
            "Back to the defaults",
            lambda: self._edited(with_section(self._rules, book.id, book.sections[Rules]())),
        )
        self._numbers.addLayout(row(label(book.name, "heading"), STRETCH, defaults))
        self._numbers.addWidget(self._book_form)

    def _edited(self, rules: Rules) -> None:
        old, self._rules = self._rules, rules
        self._shared.show_record(rules)
        if rules.system != old.system:
            self._show_book()
        elif self._book_form:
            self._book_form.show_record(rules)

    def edited(self) -> Campaign:
        campaign = replace(self._session.campaign, name=self._name.record.name)
        return with_rules(campaign, self._rules)
