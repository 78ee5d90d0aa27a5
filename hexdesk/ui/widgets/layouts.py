"""Rows, columns and what scrolls."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Part = QWidget | QLayout | None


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


def strip_height(widget: QWidget) -> int:
    """Of the strip above the map, and of the dock's tabs that line up with it."""
    return widget.fontMetrics().height() + 22


def clear(layout: QLayout) -> None:
    while layout.count():
        item = layout.takeAt(0)
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def scrolling(content: QWidget | None) -> QScrollArea:
    area = QScrollArea()
    if content:
        area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area
