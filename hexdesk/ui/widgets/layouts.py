"""Functions that build box layouts, panels and scroll areas."""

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

STRETCH = None  # as a part of a row or column, a space that expands
LayoutPart = QWidget | QLayout | None


def row(*parts: LayoutPart) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts)


def column(*parts: LayoutPart) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts)


def _fill(layout: QBoxLayout, parts: tuple[LayoutPart, ...]) -> QBoxLayout:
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
    """A plain widget with this layout."""
    widget = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget


def strip_height(widget: QWidget) -> int:
    """The height of the strip above the map, and of the dock's tabs that line up with it."""
    return widget.fontMetrics().height() + 22


def clear_layout(layout: QLayout) -> None:
    """Removes and deletes every widget in a layout and its inner layouts."""
    while layout.count():
        item = layout.takeAt(0)
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)


def scroll_area(content: QWidget | None) -> QScrollArea:
    area = QScrollArea()
    if content:
        area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area
