"""Message boxes, and the placeholder for an empty panel."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMessageBox, QWidget

from hexdesk.ui.widgets.icons import icon
from hexdesk.ui.widgets.layouts import STRETCH, LayoutPart, column, row
from hexdesk.ui.widgets.mnemonics import with_mnemonics
from hexdesk.ui.widgets.text import label


class _MessageBox(QMessageBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt takes a button's letter without Alt too, so a GM who was still typing could choose Discard."""
        if not event.text().isalnum():
            super().keyPressEvent(event)


def message_box(
    parent: QWidget,
    text: str,
    detail: str = "",
    answers: Mapping[str, Callable[[], object] | None] | None = None,
    symbol: str = "alert-circle-outline",
) -> None:
    """Opens a message box without blocking.

    `answers` maps each button's text to its callback. The first is the default, and Esc gives the last.
    """
    box = _MessageBox(QMessageBox.Icon.NoIcon, "Hexdesk", text, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIconPixmap(icon(symbol).pixmap(QSize(36, 36), box.devicePixelRatioF()))
    box.setInformativeText(detail)
    box.setTextFormat(Qt.TextFormat.PlainText)
    choices = answers or {"OK": None}
    texts = with_mnemonics(list(choices))
    role = QMessageBox.ButtonRole.ActionRole
    callbacks = {
        box.addButton(text, role): callback for text, callback in zip(texts, choices.values(), strict=True)
    }
    box.setDefaultButton(next(iter(callbacks)))
    box.setEscapeButton(next(reversed(callbacks)))

    def run_answer() -> None:
        if callback := callbacks.get(box.clickedButton()):  # type: ignore[call-overload]
            callback()

    box.finished.connect(run_answer)
    box.open()


class _ThemedIcon(QWidget):
    """An icon that is painted afresh each time, so that it follows the theme."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._icon = icon(name)
        self.setFixedHeight(44)

    def paintEvent(self, event: QPaintEvent) -> None:
        square = QRect((self.width() - self.height()) // 2, 0, self.height(), self.height())
        with QPainter(self) as painter:
            self._icon.paint(painter, square, mode=QIcon.Mode.Disabled)


class EmptyState(QWidget):
    """A placeholder that says why a panel is empty and what to do about it, with optional buttons."""

    def __init__(self, symbol: str, title: str, text: str, *buttons: LayoutPart) -> None:
        super().__init__()
        picture = _ThemedIcon(symbol)
        self._title, self._text = label(title, "strong", wrap=True), label(text, "quiet", wrap=True)
        for part in (self._title, self._text):
            part.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        layout = column(picture, self._title, self._text, row(STRETCH, *buttons, STRETCH), STRETCH)
        self.setLayout(layout)
        layout.setContentsMargins(24, 28, 24, 8)

    def set_text(self, title: str, text: str) -> None:
        self._title.setText(title)
        self._text.setText(text)
