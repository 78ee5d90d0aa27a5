"""The Supplies dialog: what the party carries, and the rates for using and foraging it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.supplies import Provisioning, Supplies
from hexdesk.model.supply_levels import SupplyLevel, supply_levels
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.supplies import resupply, topped_up
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.ready_made import DEFAULT_SUPPLY_DAYS
from hexdesk.ui.features.upkeep.validation import validated
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import STRETCH, button, column, label, number_box, panel, row


def supply_text(level: SupplyLevel) -> str:
    """How long one kind of supply lasts, as in "Rations: 7 days"."""
    amount = str(level.stock) if level.days is None else count_text(level.days, "day")
    return f"{level.kind.capitalize()}: {amount if level.stock else 'none'}"


def ask_for_supplies(parent: QWidget, session: Session) -> None:
    if session.party:
        _SuppliesDialog(parent.window(), session, session.party).open()


class SuppliesForm(QWidget):
    """A form for the supplies that a party carries, which shows how long they will last."""

    def __init__(self, session: Session, party: Party) -> None:
        super().__init__()
        self._campaign, self._party = session.campaign, party
        self._carried = RecordForm(party.supplies or Supplies(), session)
        self._carried.edited.connect(self._on_edited)
        self._days_left = label(role="quiet", wrap=True)
        self._days = number_box("Days to stock up for", 1, 999, DEFAULT_SUPPLY_DAYS, " days")
        self._days.valueChanged.connect(self._stock_up)
        stock_up = row(button("Stock up for", self._stock_up), self._days, STRETCH)
        self.setLayout(column(self._carried, stock_up, self._days_left))
        self._show_days()

    @property
    def supplies(self) -> Supplies:
        supplies: Supplies = self._carried.record
        return supplies

    def take_focus(self) -> None:
        self._carried.focus("rations")

    def use_rates(self, rates: Provisioning) -> None:
        self._campaign = replace(self._campaign, provisioning=rates)
        self._show_days()

    def _on_edited(self) -> None:
        self._party = replace(self._party, supplies=self.supplies)
        self._show_days()

    def _show_days(self) -> None:
        levels = supply_levels(self._campaign, replace(self._party, supplies=self.supplies))
        self._days_left.setText(" · ".join(map(supply_text, levels)))

    def _stock_up(self) -> None:
        """Tops up from what was carried or typed, so that lowering the days undoes raising them."""
        self._carried.show_record(topped_up(self._campaign, self._party, self._days.value()))
        self._show_days()


class _SuppliesDialog(CampaignEditor):
    """The dialog that edits a party's supplies and the campaign's rates of use and foraging."""

    def __init__(self, parent: QWidget, session: Session, party: Party) -> None:
        self._party_key = party.key
        self._supplies_form = SuppliesForm(session, party)
        self._rates = RecordForm(session.campaign.provisioning, session)
        self._rates.edited.connect(lambda rates, _: self._supplies_form.use_rates(rates))
        hint = label(
            "Leave a store empty, and it is not counted. Nothing is used in a settlement.", "quiet", True
        )
        tabs = QTabWidget()
        tabs.addTab(panel(column(self._supplies_form, STRETCH, hint), 10), "Carried")
        tabs.addTab(panel(column(self._rates, STRETCH), 10), "Use and foraging")
        super().__init__(parent, f"Supplies: {party.name}", tabs, session, "Supplies")
        self._supplies_form.take_focus()

    def edited_campaign(self) -> Campaign:
        campaign = replace(self._session.campaign, provisioning=self._rates.record)
        return validated(
            resupply(campaign, campaign.party_by_key(self._party_key), self._supplies_form.supplies)
        )
