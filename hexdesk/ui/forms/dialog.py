"""Dialogs that do not block, and that stay open with the reason when their result is refused."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from hexdesk.errors import HexdeskError
from hexdesk.model.record import Record
from hexdesk.ui.forms.form import RecordForm
from hexdesk.ui.session import Session
from hexdesk.ui.tab_order import put_in_order
from hexdesk.ui.widgets import label

OnceSafe = Callable[[Callable[[], object]], None]  # runs its argument once no unsaved work is at stake


class Dialog(QDialog):
    """With no `apply`, it only shows something, and has a Close button."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget,
        apply: Callable[[], object] | None = None,
        verb: str = "OK",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._apply = apply or (lambda: None)
        self._problem = label(role="warning", wrap=True)
        self._problem.hide()
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Cancel if apply else standard.Close)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 14, 14, 12)
        layout.setSpacing(12)
        layout.addStrut(350)
        layout.addWidget(body, 1)
        layout.addWidget(self._problem)
        layout.addWidget(buttons)
        if apply:  # only once the box is in the dialog does the default stick
            buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        put_in_order(self)
        return super().focusNextPrevChild(forwards)

    def accept(self) -> None:
        try:
            self._apply()
        except HexdeskError as error:
            self._problem.setText(str(error))
            self._problem.show()
        else:
            super().accept()


class ReplacingDialog(Dialog):
    """Its result takes the open campaign's place. It stays open if the GM, asked to save, thinks again."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget,
        apply: Callable[[], object],
        verb: str,
        once_safe: OnceSafe,
    ) -> None:
        super().__init__(parent, title, body, apply, verb)
        self._once_safe = once_safe

    def accept(self) -> None:
        self._once_safe(super().accept)


class FormDialog(Dialog):
    """One record's form. `apply` gets the record as edited."""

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
        super().__init__(parent, title, form, lambda: apply(form.record), verb)
        self.form = form
