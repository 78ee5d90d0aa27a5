"""Small widgets and helpers that every dock uses."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import qtawesome
from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hexdesk.ui.theme import DISABLED_ICON_COLOUR, ICON_COLOUR

STRETCH = None
Part = QWidget | QLayout | None


def icon(name: str) -> QIcon:
    """A Material Design icon in the palette's text colour."""
    found: QIcon = qtawesome.icon(f"mdi6.{name}", color=ICON_COLOUR, color_disabled=DISABLED_ICON_COLOUR)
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


def menu_button(text: str, menu: QMenu, icon_name: str) -> QPushButton:
    made = button(text, lambda: menu.popup(made.mapToGlobal(made.rect().bottomLeft())), icon_name)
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


class Snug(QScrollArea):
    """As high as its content where there is room; it scrolls sooner than go below `least` lines."""

    def __init__(self, content: QWidget, least: int) -> None:
        super().__init__()
        self._least = least
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        content = self.widget()
        return QSize(0, max(content.heightForWidth(self.width()), content.minimumSizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), self._least * self.fontMetrics().height()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().viewportEvent(event)


def clear(layout: QLayout) -> None:
    while layout.count():
        item = layout.takeAt(0)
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


class Chooser(QComboBox):
    """A list whose entries come and go. It reports only what the GM picks."""

    def __init__(self, name: str, picked: Callable[[Any], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)
        self._options: list[tuple[Any, str]] = []
        WheelNeedsFocus(self)
        self.activated.connect(lambda index: picked(self._options[index][0]))

    def offer(self, options: Sequence[tuple[Any, str]], value: Any) -> None:
        """(value, text) pairs. A `value` that is not among them is shown as it is."""
        listed = list(options)
        if all(value != other for other, _ in listed):
            listed.append((value, str(value or "None")))
        if listed != self._options:
            self._options = listed
            self.clear()
            self.addItems([text for _, text in listed])
        self.setCurrentIndex([other for other, _ in listed].index(value))


class WheelNeedsFocus(QObject):
    """Scrolling a long form must not change the values that pass under the cursor."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def tick_box(text: str, ticked: Callable[[bool], object], tip: str = "") -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(tip)
    box.clicked.connect(lambda: ticked(box.isChecked()))
    return box


def say(target: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    target.setText(text)
    target.setVisible(bool(text))
