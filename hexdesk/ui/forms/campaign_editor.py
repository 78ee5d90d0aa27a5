"""The base class of the dialogs that edit a part of the campaign."""

from PySide6.QtWidgets import QWidget

from hexdesk.errors import HexdeskError
from hexdesk.model.campaign import Campaign
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.dialog import Dialog


class CampaignEditor(Dialog):
    """A dialog that edits a part of the campaign. Subclasses implement `edited_campaign`.

    OK applies that campaign as one undo step, called `undo_name`. Until then it is autosaved as a draft.
    OK with nothing changed leaves the campaign as it is, unless the dialog is `adding` something new.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget,
        session: Session,
        undo_name: str = "",
        verb: str = "OK",
        adding: bool = False,
    ) -> None:
        super().__init__(parent, title, body, self.save, verb, session.drafts)
        self._session, self._undo_name, self._adding = session, undo_name or title, adding
        # What `edited_campaign` returned when the dialog opened, with any blanks filled in.
        self._initial: Campaign | None = None
        self._last_valid: Campaign | None = None

    def edited_campaign(self) -> Campaign:
        """The campaign with what has been entered. Changes nothing, and raises if the input is invalid."""
        raise NotImplementedError

    def save(self) -> None:
        campaign = self.edited_campaign()
        if self._adding or campaign != self._initial:
            self._session.edit(self._undo_name, campaign)

    def remember_initial_state(self) -> None:
        super().remember_initial_state()
        try:
            self._initial = self.edited_campaign()
        except HexdeskError:
            self._initial = None

    def draft(self) -> Draft:
        try:
            campaign = self.edited_campaign()
        except HexdeskError:
            return Draft(self._last_valid, self._changed_text())
        self._last_valid = None if campaign == self._initial else campaign
        return Draft(self._last_valid)
