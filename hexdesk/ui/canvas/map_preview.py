"""A widget that shows a whole map as a picture."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.grid import ACROSS
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import MapLook
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.sprites import smooth_painter
from hexdesk.render.paint_map import page_rect, paint_page
from hexdesk.rules.registry import rulebook_of

_DETAIL_PIXELS = 17  # the smallest hex that is drawn with its symbols
_MAX_SCALE = 0.9  # pixels for each scene unit


class MapPreview(QWidget):
    """A picture of a whole map, scaled to fit the widget."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(240, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.snapshot: MapSnapshot | None = None
        self._cached: tuple[QSize, QImage] | None = None

    def show_snapshot(self, snapshot: MapSnapshot | None) -> None:
        self.snapshot, self._cached = snapshot, None
        self.update()

    def show_campaign(self, campaign: Campaign, assets: Path, numbered: bool = False) -> None:
        """Shows the campaign's first map, with no title or legend to take up the room."""
        hex_map = campaign.maps[0]
        look = MapLook(style=hex_map.look.style, hidden=() if numbered else ("numbers",))
        plain = replace(hex_map, look=look)
        miles = float(rulebook_of(campaign).map_miles(campaign, plain))
        self.show_snapshot(MapSnapshot(plain, campaign.terrain_table, assets, miles))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.snapshot is None:
            return
        page, ratio = page_rect(self.snapshot), self.devicePixelRatioF()
        scale = min(self.width() / page.width(), self.height() / page.height(), _MAX_SCALE)
        if self._cached is None or self._cached[0] != self.size():
            render_scale = scale
            # Drawn a little larger and shrunk, a map keeps the symbols that its own size would leave out.
            if _DETAIL_PIXELS / 2 < scale * ACROSS < _DETAIL_PIXELS:
                render_scale = _DETAIL_PIXELS / ACROSS
            image = _render(self.snapshot, render_scale, ratio)
            width = max(1, round(page.width() * scale * ratio))
            self._cached = self.size(), image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        _, image = self._cached
        target = QRectF(0, 0, image.width() / ratio, image.height() / ratio)
        target.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.drawImage(target, image)


def _render(snapshot: MapSnapshot, scale: float, density: float) -> QImage:
    """Labels are sized for `scale`, so that a dense screen gets sharper names and not smaller ones."""
    page = page_rect(snapshot)
    image = QImage(
        (page.size() * scale * density).toSize().expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32
    )
    image.fill(Qt.GlobalColor.white)
    with smooth_painter(image) as painter:
        painter.scale(scale * density, scale * density)
        painter.translate(-page.topLeft())
        paint_page(painter, snapshot, page, scale)
    return image
