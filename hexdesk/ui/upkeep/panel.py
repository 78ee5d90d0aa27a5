"""The Play dock's line for supplies, and its offer of the upkeep that is not yet set up."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from hexdesk.rules.listing import listed
from hexdesk.travel.upkeep.supplies import stores
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.commands import SET_UP, upkeep_commands
from hexdesk.ui.upkeep.stock import missing_parts
from hexdesk.ui.upkeep.supplies import lasting
from hexdesk.ui.widgets import column, icon, icon_button, label, menu_button, row, say, tooltip


class UpkeepPanel(QWidget):
    def __init__(self, session: Session, resupply: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._plenty, self._short = label(wrap=True), label(role="warning", wrap=True)
        self._resupply = icon_button("Resupply", resupply, "basket-plus-outline")
        offers = QMenu(self)
        for command in upkeep_commands(self, session):
            if command.group == SET_UP:
                offers.addAction(icon(command.icon), command.text, command.run)
        self._set_up = menu_button("", offers, "plus")
        self._set_up.setFlat(True)
        self._set_up.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        lines = column(self._plenty, self._short)
        lines.setSpacing(0)
        supplies = row(lines, self._resupply)
        supplies.setStretch(0, 1)
        self.setLayout(layout := column(supplies, self._set_up))
        layout.setSpacing(0)

    def refresh(self) -> None:
        campaign, party = self._session.campaign, self._session.party
        if party is None:
            return
        found = stores(campaign, party)
        say(self._plenty, " · ".join(lasting(store) for store in found if store.days != 0))
        short = listed([store.kind for store in found if store.days == 0], "or")
        say(self._short, short and f"Not enough {short} for tonight")
        self._plenty.setToolTip(tooltip("\n".join(f"{s.stock} {s.kind}, at {s.daily} a day" for s in found)))
        self._resupply.setVisible(bool(found))
        # Once the first day is over, what is not set up is not wanted.
        missing = [] if party.day > 1 else missing_parts(campaign, party)
        self._set_up.setText(f"Add {listed(missing)}")
        self._set_up.setVisible(bool(missing))
        self.setVisible(bool(found or missing))
