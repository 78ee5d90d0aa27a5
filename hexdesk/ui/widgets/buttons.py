"""Things to press."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QToolBar, QToolButton

from hexdesk.ui.widgets.icons import icon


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


def tick_box(text: str, ticked: Callable[[bool], object], tip: str = "") -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(tip)
    box.clicked.connect(lambda: ticked(box.isChecked()))
    return box


def tool_bar(name: str, icon_size: int) -> QToolBar:
    bar = QToolBar(name.capitalize())
    bar.setObjectName(name)
    bar.setMovable(False)
    bar.setIconSize(QSize(icon_size, icon_size))
    return bar
