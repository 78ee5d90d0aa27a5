"""What the party carries, and the numbers for using and finding it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.supplies import Provisioning, Supplies
from hexdesk.numbers import counted
from hexdesk.travel.upkeep.supplies import Store, resupply, stores, topped_up
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.fields import checked
from hexdesk.ui.upkeep.stock import DAYS_OF_STOCK
from hexdesk.ui.widgets import STRETCH, button, column, label, number_box, panel, row


def lasting(store: Store) -> str:
    amount = str(store.stock) if store.days is None else counted(store.days, "day")
    return f"{store.kind.capitalize()}: {amount if store.stock else 'none'}"


def ask_for_supplies(parent: QWidget, session: Session) -> None:
    if session.party:
        _SuppliesDialog(parent.window(), session, session.party).open()


class StoresForm(QWidget):
    """The stores as they are typed, and how long they will last."""

    def __init__(self, session: Session, party: Party) -> None:
        super().__init__()
        self._campaign, self._party = session.campaign, party
        self._carried = RecordForm(party.supplies or Supplies(), session)
        self._carried.edited.connect(self._take_typed)
        self._lasting = label(role="quiet", wrap=True)
        self._days = number_box("Days to stock up for", 1, 999, DAYS_OF_STOCK, " days")
        self._days.valueChanged.connect(self._stock_up)
        stock_up = row(button("Stock up for", self._stock_up), self._days, STRETCH)
        self.setLayout(column(self._carried, stock_up, self._lasting))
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

    def _take_typed(self) -> None:
        self._party = replace(self._party, supplies=self.supplies)
        self._show_days()

    def _show_days(self) -> None:
        found = stores(self._campaign, replace(self._party, supplies=self.supplies))
        self._lasting.setText(" · ".join(map(lasting, found)))

    def _stock_up(self) -> None:
        """From what was carried or typed, so that fewer days take back what more had added."""
        self._carried.show_record(topped_up(self._campaign, self._party, self._days.value()))
        self._show_days()


class _SuppliesDialog(CampaignEditor):
    def __init__(self, parent: QWidget, session: Session, party: Party) -> None:
        self._key = party.key
        self._stores = StoresForm(session, party)
        self._rates = RecordForm(session.campaign.provisioning, session)
        self._rates.edited.connect(lambda rates, _: self._stores.use_rates(rates))
        hint = label(
            "Leave a store empty, and it is not counted. Nothing is used in a settlement.", "quiet", True
        )
        tabs = QTabWidget()
        tabs.addTab(panel(column(self._stores, STRETCH, hint), 10), "Carried")
        tabs.addTab(panel(column(self._rates, STRETCH), 10), "Use and foraging")
        super().__init__(parent, f"Supplies: {party.name}", tabs, session, "Supplies")
        self._stores.take_focus()

    def edited(self) -> Campaign:
        campaign = replace(self._session.campaign, provisioning=self._rates.record)
        return checked(resupply(campaign, campaign.party(self._key), self._stores.supplies))
