"""Makes Tab go through controls in reading order, and not in the order in which they were made."""

from collections.abc import Iterator
from functools import cmp_to_key
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

TAB_FOCUS_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def controls_in(parent: QWidget) -> Iterator[QWidget]:
    """The visible, enabled controls that Tab can reach, in reading order."""
    children = (child for child in parent.children() if isinstance(child, QWidget) and not child.isWindow())
    for child in sorted(filter(QWidget.isVisible, children), key=cmp_to_key(_reading_order)):
        if not child.focusPolicy() & Qt.FocusPolicy.TabFocus or child.focusProxy():
            yield from controls_in(child)
        elif child.isEnabled():
            yield child


def set_tab_order(*parts: QWidget) -> None:
    for first, second in pairwise(control for part in parts for control in controls_in(part)):
        QWidget.setTabOrder(first, second)


def _reading_order(a: QWidget, b: QWidget) -> int:
    side_by_side = a.y() < b.geometry().bottom() - 2 and b.y() < a.geometry().bottom() - 2
    return a.x() - b.x() if side_by_side else a.y() - b.y()
