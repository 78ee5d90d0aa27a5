"""The draft that the editor's pages share, with its earlier versions."""

from PySide6.QtCore import QObject, Signal

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.paths import Path


class DraftHistory(QObject):
    """Holds the draft. Changes that follow each other in one field are undone together."""

    changed = Signal()
    reshaped = Signal(object)  # after `changed`: rows have come or gone. It gives the Path to focus

    def __init__(self, draft: RulebookDraft) -> None:
        super().__init__()
        self.draft = draft
        self._earlier: list[tuple[RulebookDraft, Path]] = []
        self._typing_in: Path | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def has_same_rows(self) -> bool:
        """Whether the last change left the page's controls as they were."""
        return self._typing_in is not None

    def edit(self, draft: RulebookDraft, field: Path) -> None:
        """For a change that leaves the page's controls as they are."""
        if field != self._typing_in:
            self._earlier.append((self.draft, field))
        self.draft, self._typing_in = draft, field
        self.changed.emit()

    def reshape(self, draft: RulebookDraft, focus: Path) -> None:
        self._earlier.append((self.draft, focus))
        self._show(draft, focus)

    def undo(self) -> None:
        if self._earlier:
            self._show(*self._earlier.pop())

    def _show(self, draft: RulebookDraft, focus: Path) -> None:
        self.draft, self._typing_in = draft, None
        self.changed.emit()
        self.reshaped.emit(focus)
