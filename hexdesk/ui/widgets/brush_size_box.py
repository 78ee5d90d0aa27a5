"""The box for the size of a brush."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSpinBox

_STEPS = {"[": -1, "]": 1}


class BrushSizeBox(QSpinBox):
    """A spin box in which 1 is a single hex."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.setAccessibleName("Size")
        self.setToolTip("Hexes from the middle to the edge. [ and ] change it.")
        self.setRange(1, 12)
        self.setValue(size)

    @property
    def radius(self) -> int:
        """How many rings of hexes lie round the middle one."""
        return self.value() - 1

    def take_key(self, event: QKeyEvent) -> bool:
        """Resizes for [ or ], and returns whether the key was one of those."""
        step = _STEPS.get(event.text(), 0)
        self.setValue(self.value() + step)
        return step != 0
