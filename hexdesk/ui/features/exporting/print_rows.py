"""The export dialog's controls for a physical size."""

from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from hexdesk.export.options import BLEED_MILLIMETRES, DOTS_PER_INCH, GRID_WEIGHTS, HEX_MILLIMETRES, USUAL_DPI
from hexdesk.export.paper import INCH, PAPER_SIZES
from hexdesk.ui.widgets.choice_controls import number_box

OTHER_PAPER = "other"
PAPER_NAMES = {**{name: name.capitalize() for name in PAPER_SIZES}, OTHER_PAPER: "Another size…"}
SIZE_BY = {"pixels": "Pixels, for a screen", "paper": "Paper, for print", "hex": "True hex size, for print"}
NUMBER_PLACES = {
    "top": "At the top of each hex",
    "bottom": "At the bottom of each hex",
    "keyed": "On keyed hexes only",
}


def _millimetre_box(limits: tuple[int, int], value: float) -> QDoubleSpinBox:
    box = QDoubleSpinBox()
    box.setSuffix(" mm")
    box.setDecimals(1)
    box.setRange(*limits)
    box.setValue(value)
    return box


def hex_millimetres_box() -> QDoubleSpinBox:
    return _millimetre_box(HEX_MILLIMETRES, INCH)


def bleed_box() -> QDoubleSpinBox:
    box = _millimetre_box(BLEED_MILLIMETRES, 0)
    box.setToolTip("Extra paper all round, for a print shop to trim off. Most ask for 3 mm.")
    return box


def dpi_box() -> QSpinBox:
    return number_box("Resolution", *DOTS_PER_INCH, USUAL_DPI, " dpi", 50)


def grid_weight_box() -> QSpinBox:
    return number_box("Grid weight", *GRID_WEIGHTS, 100, "%", 25)
