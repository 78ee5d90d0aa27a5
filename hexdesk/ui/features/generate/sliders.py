"""The sliders that shape a world."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSlider

from hexdesk.editing.worldgen.options import SLIDERS, WorldOptions
from hexdesk.model.fields import record_fields
from hexdesk.ui.widgets import label


def sliders(on_change: Callable[[str, int], None]) -> QGridLayout:
    """A grid of sliders, each under its title and what its ends mean. `on_change` gets name and value."""
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    grid.setColumnStretch(1, 1)
    for line, field in enumerate(field for field in record_fields(WorldOptions) if field.name in SLIDERS):
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(0, 100)
        slider.setValue(field.default)
        slider.setAccessibleName(field.title)
        slider.setAccessibleDescription(field.description)
        title, value = label(field.title), label(str(field.default))
        title.setContentsMargins(0, 8, 0, 0)
        slider.valueChanged.connect(partial(on_change, field.name))
        slider.valueChanged.connect(value.setNum)
        grid.addWidget(title, 2 * line, 0)
        ends = label(field.description.lower().rstrip("."), "quiet")
        grid.addWidget(ends, 2 * line, 1, Qt.AlignmentFlag.AlignBottom)
        grid.addWidget(value, 2 * line, 2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        grid.addWidget(slider, 2 * line + 1, 0, 1, 3)
    return grid
