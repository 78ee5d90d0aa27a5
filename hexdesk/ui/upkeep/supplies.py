"""What the party carries, and the numbers for using and finding it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.supplies import Supplies
from hexdesk.numbers import counted
from hexdesk.travel.upkeep.supplies import Store, resupply, stores, topped_up
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.fields import set_up
from hexdesk.ui.upkeep.stock import DAYS_OF_STOCK
from hexdesk.ui.widgets import STRETCH, button, column, label, number_box, panel, row


def lasting(store: Store) -> str:
    amount = str(store.stock) if store.days is None else counted(store.days, "day")
    return f"{store.kind.capitalize()}: {amount if store.stock else 'none'}"


def ask_for_supplies(parent: QWidget, session: Session) -> None:
    if session.party:
        _SuppliesDialog(parent.window(), session, session.party).open()


class _SuppliesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, party: Party) -> None:
        self._session, self._party = session, party
        self._carried = RecordForm(party.supplies or Supplies(), session)
        self._rates = RecordForm(session.campaign.provisioning, session)
        self._lasting = label(wrap=True)
        self._days = number_box("Days to stock up for", 1, 999, DAYS_OF_STOCK, " days")
        for form in (self._carried, self._rates):
            form.edited.connect(self._show_days)
        hint = label(
            "Leave a store empty, and it is not counted. Nothing is used in a settlement.", "quiet", True
        )
        stock_up = row(button("Stock up for", self._stock_up), self._days, STRETCH)
        tabs = QTabWidget()
        tabs.addTab(panel(column(self._carried, stock_up, self._lasting, STRETCH, hint), 10), "Carried")
        tabs.addTab(panel(column(self._rates, STRETCH), 10), "Use and foraging")
        super().__init__(parent, f"Supplies: {party.name}", tabs, self._save)
        self._show_days()
        self._carried.focus("rations")

    def _as_typed(self) -> tuple[Campaign, Party]:
        campaign = replace(self._session.campaign, provisioning=self._rates.record)
        return campaign, replace(self._party, supplies=self._carried.record)

    def _show_days(self) -> None:
        found = stores(*self._as_typed())
        self._lasting.setText("\n".join(f"{lasting(store)}, at {store.daily} a day" for store in found))

    def _stock_up(self) -> None:
        self._carried.show_record(topped_up(*self._as_typed(), self._days.value()))
        self._show_days()

    def _save(self) -> None:
        campaign = self._as_typed()[0]
        party = campaign.party(self._party.key)
        set_up(self._session, "Supplies", resupply(campaign, party, self._carried.record))
