"""The way back to the party, while the GM looks at another map."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.widgets import ElidedLabel, button, row


class BackToPartyRow(QWidget):
    """A row that names the party's map, with a button to show it. It is hidden while that map is in view."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._place = session, ElidedLabel("quiet")
        back = button("Show the party", session.show_party, "crosshairs-gps")
        back.setToolTip(with_system_keys("Look at the party’s map again (Alt+Home)"))
        back.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Enter still moves after a click on it
        layout = row(self._place, back)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        party, hex_map = self._session.party, self._session.party_map
        self.setVisible(bool(party and party.at and not self._session.party_here))
        if party and party.at:
            self._place.setText(f"In {hex_map.hex_number(party.at)} of {hex_map.display_name}")
