"""Which party is in view, and the way to its sheet."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.campaign.party_sheet import PartySheet
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import Chooser, Elided, button, row


class PartyBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._name, self._party = Elided("strong"), Chooser("Party", session.view_party)
        self._sheet = button("", lambda: PartySheet(self.window(), session).open(), "account-group")
        self._sheet.setFlat(True)
        self.setLayout(layout := row(self._name, self._party, self._sheet))
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)

    def refresh(self) -> None:
        party, parties = self._session.party, self._session.parties
        self._name.setText(party.name if party else "For one stock traveller")
        self._party.offer([(each.key, each.name) for each in parties], party and party.key)
        self._name.setVisible(len(parties) < 2)
        self._party.setVisible(len(parties) > 1)
        self._sheet.setText("Party sheet…" if party else "Make a party…")
