"""Telling the GM something: in a box, or where there is nothing yet to show."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMessageBox, QWidget

from hexdesk.ui.widgets.icons import icon
from hexdesk.ui.widgets.layouts import STRETCH, Part, column, row
from hexdesk.ui.widgets.mnemonics import with_mnemonics
from hexdesk.ui.widgets.text import label


class _MessageBox(QMessageBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt takes a button's letter without Alt too, so a GM who was still typing could choose Discard."""
        if not event.text().isalnum():
            super().keyPressEvent(event)


def message(
    parent: QWidget,
    text: str,
    detail: str = "",
    answers: Mapping[str, Callable[[], object] | None] | None = None,
    symbol: str = "alert-circle-outline",
) -> None:
    """A box that does not block. The first of `answers` is the default, and Esc gives the last."""
    box = _MessageBox(QMessageBox.Icon.NoIcon, "Hexdesk", text, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIconPixmap(icon(symbol).pixmap(QSize(36, 36), box.devicePixelRatioF()))
    box.setInformativeText(detail)
    box.setTextFormat(Qt.TextFormat.PlainText)
    choices = answers or {"OK": None}
    texts = with_mnemonics(list(choices))
    role = QMessageBox.ButtonRole.ActionRole
    runs = {box.addButton(text, role): run for text, run in zip(texts, choices.values(), strict=True)}
    box.setDefaultButton(next(iter(runs)))
    box.setEscapeButton(next(reversed(runs)))
    box.finished.connect(lambda: (run := runs.get(box.clickedButton())) and run())  # type: ignore[call-overload]
    box.open()


class _Symbol(QWidget):
    """Painted each time, so that it follows the theme."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._icon = icon(name)
        self.setFixedHeight(44)

    def paintEvent(self, event: QPaintEvent) -> None:
        square = QRect((self.width() - self.height()) // 2, 0, self.height(), self.height())
        with QPainter(self) as painter:
            self._icon.paint(painter, square, mode=QIcon.Mode.Disabled)


class EmptyState(QWidget):
    """Says why a place is empty and what to do about it, with any buttons that do so."""

    def __init__(self, symbol: str, title: str, text: str, *buttons: Part) -> None:
        super().__init__()
        picture = _Symbol(symbol)
        self._title, self._text = label(title, "strong", wrap=True), label(text, "quiet", wrap=True)
        for part in (self._title, self._text):
            part.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(
            layout := column(picture, self._title, self._text, row(STRETCH, *buttons, STRETCH), STRETCH)
        )
        layout.setContentsMargins(24, 28, 24, 8)

    def explain(self, title: str, text: str) -> None:
        self._title.setText(title)
        self._text.setText(text)
