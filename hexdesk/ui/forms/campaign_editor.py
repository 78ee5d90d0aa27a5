"""The dialogs that edit a part of the campaign."""

from PySide6.QtWidgets import QWidget

from hexdesk.errors import HexdeskError
from hexdesk.model.campaign import Campaign
from hexdesk.ui.drafts import Draft
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.session import Session


class CampaignEditor(Dialog):
    """OK makes `edited` the campaign, in one undo step called `step`. Until then, recovery has it.

    OK with nothing changed leaves the campaign as it is, unless the editor is for `adding` something new.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget,
        session: Session,
        step: str = "",
        verb: str = "OK",
        adding: bool = False,
    ) -> None:
        super().__init__(parent, title, body, self.save, verb, session.drafts)
        self._session, self._step, self._adding = session, step or title, adding
        self._unchanged: Campaign | None = None  # what `edited` gave at first, with any blanks filled in
        self._last_accepted: Campaign | None = None

    def edited(self) -> Campaign:
        """The campaign with what has been entered. It changes nothing, and raises if that is refused."""
        raise NotImplementedError

    def save(self) -> None:
        campaign = self.edited()
        if self._adding or campaign != self._unchanged:
            self._session.edit(self._step, campaign)

    def note_start(self) -> None:
        super().note_start()
        try:
            self._unchanged = self.edited()
        except HexdeskError:
            self._unchanged = None

    def draft(self) -> Draft:
        try:
            campaign = self.edited()
        except HexdeskError:
            return Draft(self._last_accepted, super().draft().text)
        self._last_accepted = None if campaign == self._unchanged else campaign
        return Draft(self._last_accepted)
