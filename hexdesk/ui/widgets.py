"""Small widgets and helpers that every dock uses."""

import html
from collections.abc import Callable, Mapping

import qtawesome
from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Part = QWidget | QLayout | None


def icon(name: str) -> QIcon:
    """A Material Design icon in the palette's text colour."""
    found: QIcon = qtawesome.icon(f"mdi6.{name}")
    return found


def tooltip(text: str) -> str:
    """Tooltips cannot be told to take plain text."""
    return f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>") if text else ""


def caption(text: str) -> str:
    """Users' text for a button or a menu, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text. The roles are those of the style sheet: heading, headline, quiet, warning."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def button(text: str, run: Callable[[], object], icon_name: str = "", role: str = "") -> QPushButton:
    made = QPushButton(icon(icon_name), text) if icon_name else QPushButton(text)
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: run())
    return made


def icon_button(text: str, run: Callable[[], object], icon_name: str) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setText(text)
    made.setToolTip(text)
    made.setAutoRaise(True)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: run())
    return made


def row(*parts: Part) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts)


def column(*parts: Part) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...]) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def panel(layout: QLayout, margin: int = 0) -> QWidget:
    made = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def message(
    parent: QWidget,
    text: str,
    detail: str = "",
    answers: Mapping[str, Callable[[], object] | None] | None = None,
) -> None:
    """A box that does not block. The first of `answers` is the default, and Esc gives the last."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Hexdesk", text, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}".strip())
    choices = answers or {"OK": None}
    runs = {box.addButton(name, QMessageBox.ButtonRole.ActionRole): run for name, run in choices.items()}
    box.setDefaultButton(next(iter(runs)))
    box.setEscapeButton(next(reversed(runs)))
    box.finished.connect(lambda: (run := runs.get(box.clickedButton())) and run())  # type: ignore[call-overload]
    box.open()


def tool_bar(name: str, icon_size: int) -> QToolBar:
    bar = QToolBar(name.capitalize())
    bar.setObjectName(name)
    bar.setMovable(False)
    bar.setIconSize(QSize(icon_size, icon_size))
    return bar


def later(owner: QObject, milliseconds: int, run: Callable[[], object]) -> QTimer:
    """A timer that runs once, that long after it was last started."""
    timer = QTimer(owner)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(run)
    return timer
