"""The bar for choosing a party, in the Plan and Play docks."""

from PySide6.QtWidgets import QAbstractButton, QWidget

from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.features.campaign.party_sheet import PartySheetDialog
from hexdesk.ui.widgets import DropDown, ElidedLabel, button, icon_button, row


class PartyBar(QWidget):
    """A row with the party in play (a drop-down if there are several) and a button for its sheet."""

    def __init__(self, session: Session, compact: bool = False) -> None:
        """`compact` leaves only the button's icon, so that the name fits beside other controls."""
        super().__init__()
        self._session = session
        self._name, self._chooser = ElidedLabel("strong"), DropDown("Party", self._choose)

        def open_sheet() -> None:
            PartySheetDialog(self.window(), session).open()

        self._party_sheet_button: QAbstractButton
        if compact:
            self._party_sheet_button = icon_button(
                with_system_keys("Party sheet (Ctrl+Shift+P)"), open_sheet, "account-group"
            )
        else:
            self._party_sheet_button = button("", open_sheet, "account-group")
            self._party_sheet_button.setFlat(True)
        layout = row(self._name, self._chooser, self._party_sheet_button)
        self.setLayout(layout)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)

    def _choose(self, key: str) -> None:
        self._session.view_party(key)
        if not self._session.party_here:
            self._session.show_party()

    def refresh(self) -> None:
        party, parties = self._session.party, self._session.campaign.parties
        self._name.setText(party.name if party else "For one stock traveller")
        self._chooser.set_choices([(each.key, each.name) for each in parties], party.key if party else None)
        self._name.setVisible(len(parties) < 2)
        self._chooser.setVisible(len(parties) > 1)
        self._party_sheet_button.setText("Party sheet…" if party else "Make a party…")
