"""Lays a map's page on a sheet of a physical size, and suits its look to that size."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from hexdesk.export.options import ExportOptions
from hexdesk.export.paper import INCH, paper_millimetres
from hexdesk.grid import ACROSS, HexRect
from hexdesk.render.core.shapes import scene_rect_of
from hexdesk.render.core.snapshot import PrintLook

_REPORT_MARGINS_MM = 40  # beside a report's map, with its own margin
# A hex's size on a report's page, below which only keyed hexes have room for a number; and then none has.
_ALL_NUMBERS_FROM_MM, _KEYED_NUMBERS_FROM_MM = 10.0, 2.5
_LEGIBLE_NUMBERS_MM = 14.0  # the hex whose numbers are large enough to read


class Sheet(NamedTuple):
    """What is printed, with its bleed."""

    rect: QRectF  # in scene units
    hex_mm: float
    bleed_mm: float

    @property
    def millimetres(self) -> tuple[float, float]:
        return self.rect.width() * self.hex_mm / ACROSS, self.rect.height() * self.hex_mm / ACROSS

    def hex_pixels(self, dpi: int) -> float:
        return self.hex_mm / INCH * dpi


def sheet_for(page: QRectF, options: ExportOptions) -> Sheet:
    """At a true hex size, the sheet is the page. Otherwise the page is centred on the paper."""
    if hex_mm := options.hex_mm:
        trimmed = page.size()
    else:
        paper = QSizeF(*paper_millimetres(options.paper))
        paper = paper.transposed() if page.width() > page.height() else paper
        hex_mm = ACROSS * min(paper.width() / page.width(), paper.height() / page.height())
        trimmed = paper * (ACROSS / hex_mm)
    bleed = 2 * options.bleed_mm * ACROSS / hex_mm
    rect = QRectF(QPointF(), trimmed + QSizeF(bleed, bleed))
    rect.moveCenter(page.center())
    return Sheet(rect, hex_mm, options.bleed_mm)


def print_look(options: ExportOptions, hex_rect: HexRect) -> PrintLook:
    """A report's map is small, so it numbers only the hexes that its key lists, and those larger."""
    numbers, number_scale = options.numbers or "top", 1.0
    if options.is_report and options.suffix == ".pdf" and options.route is None:
        room = QSizeF(*paper_millimetres(options.paper)) - QSizeF(_REPORT_MARGINS_MM, 2 * _REPORT_MARGINS_MM)
        size = scene_rect_of(hex_rect).size()
        hex_mm = ACROSS * min(room.width() / size.width(), room.height() / size.height())
        if _KEYED_NUMBERS_FROM_MM <= hex_mm < _ALL_NUMBERS_FROM_MM:
            numbers, number_scale = "keyed", _LEGIBLE_NUMBERS_MM / hex_mm
    return PrintLook(options.grid_weight / 100, numbers, number_scale)
