"""Which party is in view, and the way to its sheet."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.campaign.party_sheet import PartySheet
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import Chooser, button, row


class PartyBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._party = Chooser("Party", session.view_party)
        self._sheet = button("", lambda: PartySheet(self.window(), session).open(), "account-group")
        layout = row(self._party, self._sheet)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        party = self._session.party
        parties = [(each.key, each.name) for each in self._session.parties]
        self._party.offer(parties or [(None, "One stock traveller")], party.key if party else None)
        self._party.setEnabled(bool(party))
        self._sheet.setText("Party sheet…" if party else "Make a party…")
