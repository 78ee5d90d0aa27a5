"""The panel that the Play dock shows until a party is on the map."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.features.campaign.party_sheet import PartySheetDialog
from hexdesk.ui.features.upkeep.commands import import_character
from hexdesk.ui.widgets import EmptyState, button, column


class NoPartyPanel(QWidget):
    """A panel that invites the GM to make a party, or to place the one that there is."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.make_party_button = button(
            "Make a party…", lambda: PartySheetDialog(self.window(), session).open(), role="primary"
        )
        self._no_party = EmptyState(
            "account-group-outline",
            "Who is travelling?",
            "A member needs only a name. With skills and HP, Hexdesk can give the odds and roll for them. "
            "Or click a hex, to start there with one traveller.",
            self.make_party_button,
            button("Import a character…", lambda: import_character(self.window(), session)),
        )
        self._not_placed = EmptyState(
            "flag-variant-outline",
            "Where do they start?",
            with_system_keys("Click that hex on the map. Or press F4, and use the arrows and Space."),
        )
        self.setLayout(column(self._no_party, self._not_placed))

    def refresh(self) -> None:
        party = self._session.party
        self._no_party.setVisible(party is None)
        self._not_placed.setVisible(party is not None)
        self.setVisible(not (party and party.at))
