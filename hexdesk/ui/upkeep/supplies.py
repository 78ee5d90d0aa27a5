"""What the party carries, and the numbers for using and finding it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox, QTabWidget, QWidget

from hexdesk.model.party import Party
from hexdesk.model.supplies import Supplies
from hexdesk.numbers import counted
from hexdesk.travel.upkeep.supplies import Store, resupply, stores, topped_up
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.fields import set_up
from hexdesk.ui.widgets import STRETCH, button, column, label, panel, row


def lasting(store: Store) -> str:
    amount = str(store.stock) if store.days is None else counted(store.days, "day")
    return f"{store.kind.capitalize()}: {amount if store.stock else 'none'}"


class SuppliesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, party: Party) -> None:
        self._session, self._party = session, party
        self._carried = RecordForm(party.supplies or Supplies(), session)
        self._rates = RecordForm(session.campaign.provisioning, session)
        self._lasting = label(wrap=True)
        self._days = QSpinBox()
        self._days.setRange(1, 999)
        self._days.setValue(7)
        self._days.setSuffix(" days")
        self._days.setAccessibleName("Days to stock up for")
        for form in (self._carried, self._rates):
            form.edited.connect(self._show_days)
        hint = label(
            "A store that is left empty is not counted. None is used in a settlement.", "quiet", True
        )
        stock_up = row(button("Stock up for", self._stock_up), self._days, STRETCH)
        tabs = QTabWidget()
        tabs.addTab(panel(column(self._carried, stock_up, self._lasting, STRETCH, hint), 10), "Carried")
        tabs.addTab(panel(column(self._rates, STRETCH), 10), "Use and foraging")
        super().__init__(parent, f"Supplies of {party.name}", tabs, self._save)
        self._show_days()
        self._carried.focus("rations")

    def _stores(self, supplies: Supplies) -> list[Store]:
        campaign = replace(self._session.campaign, provisioning=self._rates.record)
        return stores(campaign, replace(self._party, supplies=supplies))

    def _show_days(self) -> None:
        found = self._stores(self._carried.record)
        self._lasting.setText("\n".join(f"{lasting(store)}, at {store.daily} a day" for store in found))

    def _stock_up(self) -> None:
        carried = self._carried.record
        found = self._stores(carried) or [
            s for s in self._stores(Supplies(rations=0, water=0, feed=0)) if s.daily
        ]
        self._carried.show_record(topped_up(carried, found, self._days.value()))
        self._show_days()

    def _save(self) -> None:
        campaign = replace(self._session.campaign, provisioning=self._rates.record)
        party = campaign.party(self._party.key)
        set_up(self._session, "Supplies", resupply(campaign, party, self._carried.record))
