"""Functions that make buttons, tick boxes and tool bars."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QToolBar, QToolButton

from hexdesk.ui.widgets.icons import icon


def button(text: str, on_click: Callable[[], object], icon_name: str = "", role: str = "") -> QPushButton:
    widget = QPushButton(icon(icon_name), text) if icon_name else QPushButton(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    return widget


def icon_button(text: str, on_click: Callable[[], object], icon_name: str) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(icon_name))
    widget.setText(text)
    widget.setToolTip(text)
    widget.setAutoRaise(True)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: on_click())
    return widget


def menu_button(text: str, menu: QMenu, icon_name: str) -> QPushButton:
    widget = button(text, lambda: menu.popup(widget.mapToGlobal(widget.rect().bottomLeft())), icon_name)
    return widget


def tick_box(text: str, on_toggle: Callable[[bool], object], tip: str = "") -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(tip)
    box.clicked.connect(lambda: on_toggle(box.isChecked()))
    return box


def tool_bar(name: str, icon_size: int) -> QToolBar:
    bar = QToolBar(name.capitalize())
    bar.setObjectName(name)
    bar.setMovable(False)
    bar.setIconSize(QSize(icon_size, icon_size))
    return bar
