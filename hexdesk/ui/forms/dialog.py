"""Base dialogs, which do not block, show why their input was refused, and protect what was typed."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from hexdesk.errors import HexdeskError
from hexdesk.model.record import Record
from hexdesk.ui.core.drafts import Draft, Drafts
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.form import RecordForm
from hexdesk.ui.forms.typed_text import typed_lines
from hexdesk.ui.widgets import label, message_box, set_text_or_hide
from hexdesk.ui.widgets.tab_order import set_tab_order

# Asks the GM about any unsaved work, and then calls its argument unless the GM cancels.
ConfirmLeaving = Callable[[Callable[[], object]], None]
_DRAFT_INTERVAL_MS = 400  # counts toward the two seconds of work that a crash may lose


class Dialog(QDialog):
    """A dialog with a body, an error line and buttons. With no `apply`, it has only a Close button.

    Otherwise its `draft` is autosaved while it is open, and Esc and the window's close button ask before
    discarding that. Cancel does not ask, but what it discards can be restored.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget,
        apply: Callable[[], object] | None = None,
        verb: str = "OK",
        drafts: Drafts | None = None,
    ) -> None:
        super().__init__(parent)
        assert drafts or not apply, "a dialog that takes input needs the session's drafts"
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._apply = apply or (lambda: None)
        self._verb = verb
        self._takes_input = apply is not None
        self._initial_text = ""
        self._drafts = drafts or Drafts(self)
        # The draft is polled, so that a change in any kind of control is noticed.
        self._draft_timer = QTimer(self)
        self._draft_timer.timeout.connect(self._store_draft)
        self._error_label = label(role="warning", wrap=True)
        self._error_label.hide()
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Cancel if apply else standard.Close)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 14, 14, 12)
        layout.setSpacing(12)
        layout.addStrut(350)
        layout.addWidget(body, 1)
        layout.addWidget(self._error_label)
        layout.addWidget(buttons)
        if apply:  # setDefault works only after the button box has been added to the dialog
            buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)

    def show_error(self, text: str) -> None:
        """Shows a line above the buttons, or hides it if the text is empty."""
        set_text_or_hide(self._error_label, text)

    def typed_text(self) -> str:
        return "\n".join(typed_lines(self))

    def remember_initial_state(self) -> None:
        """Remembers how the dialog was when it opened, to tell what the GM has changed."""
        self._initial_text = self.typed_text()

    def draft(self) -> Draft:
        """What closing would lose. It is empty while nothing has been changed."""
        return Draft(text=self._changed_text())

    def _changed_text(self) -> str:
        """All that is typed, under the dialog's title; or nothing, if that is as it was on opening."""
        text = self.typed_text()
        return "" if text == self._initial_text else f"{self.windowTitle()}\n\n{text}"

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._takes_input and not self._draft_timer.isActive():
            self.remember_initial_state()
            self._draft_timer.start(_DRAFT_INTERVAL_MS)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel) and self._would_lose_work():
            self._ask_before_closing()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._would_lose_work():
            event.ignore()
            self._ask_before_closing()
        else:
            super().closeEvent(event)

    def reject(self) -> None:
        if self._would_lose_work():
            self._store_draft()
            self._drafts.cancelled.emit()
        super().reject()

    def done(self, result: int) -> None:
        self._draft_timer.stop()
        self._drafts.keep(self, Draft())
        super().done(result)

    def _store_draft(self) -> None:
        self._drafts.keep(self, self.draft())

    def _would_lose_work(self) -> bool:
        return self._draft_timer.isActive() and self.draft() != Draft()

    def _ask_before_closing(self) -> None:
        keep_text = "Keep" if self._verb == "OK" else self._verb
        answers = {keep_text: self.accept, "Discard": self.reject, "Go on editing": None}
        message_box(self, f"Keep your changes in “{self.windowTitle()}”?", "", answers, "help-circle-outline")

    def focusNextPrevChild(self, forwards: bool) -> bool:
        set_tab_order(self)
        return super().focusNextPrevChild(forwards)

    def accept(self) -> None:
        try:
            self._apply()
        except HexdeskError as error:
            self.show_error(str(error))
        else:
            super().accept()


class ReplacingDialog(Dialog):
    """A dialog whose result replaces the open campaign. It stays open if the GM cancels the save prompt.

    Its settings are autosaved as text, but are too few for closing to ask about them.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget,
        apply: Callable[[], object],
        verb: str,
        drafts: Drafts,
        confirm_leaving: ConfirmLeaving,
    ) -> None:
        super().__init__(parent, title, body, apply, verb, drafts)
        self._confirm_leaving = confirm_leaving

    def accept(self) -> None:
        self._confirm_leaving(self._replace_campaign)

    def _replace_campaign(self) -> None:
        self._drafts.keep(self, Draft())  # or the campaign that closes would be left with unsaved work
        super().accept()

    def _would_lose_work(self) -> bool:
        return False


class FormDialog(Dialog):
    """A dialog that holds one record's form. `apply` is called with the edited record."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        record: Record,
        session: Session,
        apply: Callable[[Any], object],
        verb: str = "OK",
        only: Collection[str] | None = None,
    ) -> None:
        form = RecordForm(record, session, only)
        super().__init__(parent, title, form, lambda: apply(form.record), verb, session.drafts)
        self.form = form
