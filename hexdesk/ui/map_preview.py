"""A map as a picture that fills its widget."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.grid import ACROSS
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Look
from hexdesk.render.picture import page_rect, paint_page
from hexdesk.render.sheet import Sheet
from hexdesk.render.sprites import painting
from hexdesk.rules.registry import rulebook

_DETAILED = 17  # pixels a hex
_CLOSEST = 0.9  # pixels for each scene unit


class MapPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(240, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.sheet: Sheet | None = None
        self._drawn: tuple[QSize, QImage] | None = None

    def show_sheet(self, sheet: Sheet | None) -> None:
        self.sheet, self._drawn = sheet, None
        self.update()

    def show_campaign(self, campaign: Campaign, assets: Path, numbered: bool = False) -> None:
        """Its first map, with no title or legend to take up the room."""
        plain = replace(campaign.maps[0], look=Look(hidden=() if numbered else ("numbers",)))
        self.show_sheet(Sheet(plain, campaign.terrain_table, assets, rulebook(campaign).hex_miles(campaign)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sheet is None:
            return
        page, ratio = page_rect(self.sheet), self.devicePixelRatioF()
        scale = min(self.width() / page.width(), self.height() / page.height(), _CLOSEST)
        if self._drawn is None or self._drawn[0] != self.size():
            pixels = scale * ACROSS
            # Drawn a little larger and shrunk, a map keeps the symbols that its own size would leave out.
            image = _picture(
                self.sheet, _DETAILED / ACROSS if _DETAILED / 2 < pixels < _DETAILED else scale, ratio
            )
            width = max(1, round(page.width() * scale * ratio))
            self._drawn = self.size(), image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        place = QRectF(0, 0, self._drawn[1].width() / ratio, self._drawn[1].height() / ratio)
        place.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.drawImage(place, self._drawn[1])


def _picture(sheet: Sheet, scale: float, density: float) -> QImage:
    """Lettered for `scale`, so that a dense screen gets sharper names and not smaller ones."""
    page = page_rect(sheet)
    image = QImage(
        (page.size() * scale * density).toSize().expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32
    )
    image.fill(Qt.GlobalColor.white)
    with painting(image) as painter:
        painter.scale(scale * density, scale * density)
        painter.translate(-page.topLeft())
        paint_page(painter, sheet, page, scale)
    return image
