"""The House rules dialog."""

from collections.abc import Callable, Collection
from functools import reduce

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QTabWidget, QWidget

from hexdesk.editing.house_rules import with_rules
from hexdesk.editing.rulebooks import without_rulebook
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.fields import record_fields
from hexdesk.model.record import with_section
from hexdesk.model.rulebook_data import RulebookData
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import rulebook_by_id, rulebook_data, rulebook_names
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.campaign.own_rulebooks import OwnRulebooks
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import (
    STRETCH,
    LayoutPart,
    button,
    clear_layout,
    column,
    label,
    panel,
    row,
    scroll_area,
)

_SHARED_FIELDS = tuple(field.name for field in record_fields(Rules))


class HouseRulesDialog(CampaignEditor):
    """The dialog that edits the campaign's name, its choice of rulebook, and every number of its rules."""

    def __init__(self, parent: QWidget, session: Session, edit_rulebook: Callable[[], object]) -> None:
        self._session, self._edit_rulebook = session, edit_rulebook
        self._rules = session.campaign.rules
        self._name_form = RecordForm(session.campaign, session, only=("name",))
        self._forms: list[RecordForm] = []  # those that depend on the rulebook
        self._system_form = RecordForm(self._rules, session, only=("system",))
        self._system_form.edited.connect(self._on_rules_edited)
        self._travel_page, self._rulebook_page = column(), column()
        self._own_rulebooks = OwnRulebooks(session.campaign)
        self._show_rulebook()
        tabs = QTabWidget()
        travel = column(self._system_form, self._travel_page, STRETCH)
        tabs.addTab(scroll_area(panel(travel, margin=12)), "Travel")
        tabs.addTab(scroll_area(panel(self._rulebook_page, margin=12)), "Rulebook’s numbers")
        if self._own_rulebooks.listed:
            tabs.addTab(scroll_area(self._own_rulebooks), "Your rulebooks")
        super().__init__(parent, "House rules", panel(column(self._name_form, tabs)), session)
        self.resize(580, 620)

    def _show_rulebook(self) -> None:
        campaign, self._forms = self._session.campaign, []
        rulebook = rulebook_by_id(campaign, self._rules.system)
        data = rulebook_data(campaign, self._rules.system)
        self._own_rulebooks.show_in_use(self._rules.system)
        clear_layout(self._travel_page)
        clear_layout(self._rulebook_page)
        unused = ["system"] if rulebook.transport_speed else ["system", "stock_speeds"]
        if data and any("by_night" in row.condition for value in data.values for row in value.rows):
            unused.append("night_sailing")
        self._add_form(self._travel_page, rulebook, only=_SHARED_FIELDS, without=unused)
        if data:
            self._rulebook_page.addLayout(column(*self._description(data), STRETCH))
            return
        defaults = button(
            "Back to the defaults",
            lambda: self._on_rules_edited(with_section(self._rules, rulebook.id, rulebook.sections[Rules]())),
        )
        self._rulebook_page.addLayout(row(label(rulebook.name, "heading"), STRETCH, defaults))
        self._add_form(self._rulebook_page, rulebook, without=_SHARED_FIELDS)

    def _add_form(
        self,
        page: QBoxLayout,
        rulebook: Rulebook,
        without: Collection[str],
        only: Collection[str] | None = None,
    ) -> None:
        form = RecordForm(self._rules, self._session, only, without, rulebook)
        form.edited.connect(self._on_rules_edited)
        self._forms.append(form)
        page.addWidget(form)

    def _on_rules_edited(self, rules: Rules) -> None:
        old, self._rules = self._rules, rules
        if rules.system != old.system:
            self._show_rulebook()
        for form in (self._system_form, *self._forms):
            form.show_record(rules)

    def edited_campaign(self) -> Campaign:
        campaign = replace(self._session.campaign, name=self._name_form.record.name)
        return reduce(without_rulebook, self._own_rulebooks.to_delete, with_rules(campaign, self._rules))

    def _description(self, data: RulebookData) -> list[LayoutPart]:
        texts = data.about, "Its numbers are the campaign’s own, for you to change."
        return [
            label(rulebook_names(self._session.campaign)[data.id], "heading"),
            *(label(text, wrap=True) for text in texts if text),
            row(button("Edit the rulebook…", self._go_to_editor), STRETCH),
        ]

    def _go_to_editor(self) -> None:
        """What has been entered here is applied first, since it may be the choice of rulebook."""
        self.accept()
        if self.result() == self.DialogCode.Accepted:
            self._edit_rulebook()
