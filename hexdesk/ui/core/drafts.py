"""Input that has been typed but is not in the campaign yet. Autosave keeps it with the unsaved work."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from hexdesk.model.campaign import Campaign


class Draft(NamedTuple):
    """One dialog's or field's unfinished input."""

    campaign: Campaign | None = None  # as it would be if the editor's OK were pressed
    text: str = ""  # what cannot be put in a campaign as it stands


class Drafts(QObject):
    """The drafts of all open dialogs and fields, by owner."""

    changed = Signal()
    cancelled = Signal()  # an editor is about to drop its draft
    finish_wanted = Signal()  # each open field puts what it still holds into the campaign; see `finish`

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._drafts: dict[QObject, Draft] = {}

    @property
    def campaign(self) -> Campaign | None:
        """The campaign as an open editor would leave it, if there is one."""
        return next((draft.campaign for draft in self._drafts.values() if draft.campaign), None)

    @property
    def text(self) -> str:
        """All the drafts' text, joined."""
        return "\n\n".join(draft.text for draft in self._drafts.values() if draft.text)

    def finish(self) -> None:
        """Finishes the open fields while their subjects are still there.

        It is called before a campaign closes, a party or map is removed, or the party in play changes.
        So no field need check, when it reports, whether what it was typed for is gone.
        """
        self.finish_wanted.emit()

    def keep(self, owner: QObject, draft: Draft) -> None:
        """Stores the owner's draft. An empty one removes it."""
        if draft == self._drafts.get(owner, Draft()):
            return
        if draft == Draft():
            del self._drafts[owner]
        else:
            self._drafts[owner] = draft
        self.changed.emit()
