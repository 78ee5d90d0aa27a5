"""The House rules dialog."""

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from hexdesk.editing.house_rules import with_rules
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.fields import record_fields
from hexdesk.model.record import with_section
from hexdesk.rules.registry import rulebook_by_id
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import STRETCH, button, clear_layout, column, label, panel, row, scroll_area

_SHARED_FIELDS = tuple(field.name for field in record_fields(Rules))


class HouseRulesDialog(CampaignEditor):
    """The dialog that edits the campaign's name, its choice of rulebook, and every number of its rules."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session = session
        self._rules = session.campaign.rules
        self._name_form = RecordForm(session.campaign, session, only=("name",))
        self._shared_form = RecordForm(self._rules, session, only=_SHARED_FIELDS)
        self._shared_form.edited.connect(self._on_rules_edited)
        self._rulebook_page = column()
        self._rulebook_form: RecordForm | None = None
        self._show_rulebook()
        tabs = QTabWidget()
        tabs.addTab(scroll_area(panel(column(self._shared_form, STRETCH), margin=12)), "Travel")
        tabs.addTab(scroll_area(panel(self._rulebook_page, margin=12)), "Rulebook’s numbers")
        super().__init__(parent, "House rules", panel(column(self._name_form, tabs)), session)
        self.resize(580, 620)

    def _show_rulebook(self) -> None:
        clear_layout(self._rulebook_page)
        rulebook = rulebook_by_id(self._session.campaign, self._rules.system)
        self._rulebook_form = RecordForm(
            self._rules, self._session, without=_SHARED_FIELDS, rulebook=rulebook
        )
        self._rulebook_form.edited.connect(self._on_rules_edited)
        defaults = button(
            "Back to the defaults",
            lambda: self._on_rules_edited(with_section(self._rules, rulebook.id, rulebook.sections[Rules]())),
        )
        self._rulebook_page.addLayout(row(label(rulebook.name, "heading"), STRETCH, defaults))
        self._rulebook_page.addWidget(self._rulebook_form)

    def _on_rules_edited(self, rules: Rules) -> None:
        old, self._rules = self._rules, rules
        self._shared_form.show_record(rules)
        if rules.system != old.system:
            self._show_rulebook()
        elif self._rulebook_form:
            self._rulebook_form.show_record(rules)

    def edited_campaign(self) -> Campaign:
        campaign = replace(self._session.campaign, name=self._name_form.record.name)
        return with_rules(campaign, self._rules)
