"""A widget that shows a whole map as a picture."""

from functools import partial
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
from hexdesk.routing.cancellation import StillNeeded
from hexdesk.rules.registry import rulebook_of
from hexdesk.ui.core.jobs import Job

_DETAIL_PIXELS = 17  # the smallest hex that is drawn with its symbols
_MAX_SCALE = 0.9  # pixels for each scene unit


class MapPreview(QWidget):
    """A picture of a whole map, scaled to fit the widget. It is painted in the background."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(240, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.snapshot: MapSnapshot | None = None
        self._image: QImage | None = None  # shown until the next is ready
        self._asked_for: tuple[MapSnapshot, QSize, float] | None = None
        self._job = Job(self)

    def show_snapshot(self, snapshot: MapSnapshot | None) -> None:
        self.snapshot = snapshot
        if snapshot is None:
            self._job.cancel()
            self._image = self._asked_for = None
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
        ratio = self.devicePixelRatioF()
        if self._asked_for != (wanted := (self.snapshot, self.size(), ratio)):
            self._asked_for = wanted
            self._job.start_or_queue(partial(_fitted_image, *wanted), self._show_image)
        if self._image:
            target = QRectF(0, 0, self._image.width() / ratio, self._image.height() / ratio)
            target.moveCenter(QRectF(self.rect()).center())
            with QPainter(self) as painter:
                painter.drawImage(target, self._image)

    def _show_image(self, image: QImage) -> None:
        self._image = image
        self.update()


def _fitted_image(snapshot: MapSnapshot, room: QSize, ratio: float, still_needed: StillNeeded) -> QImage:
    page = page_rect(snapshot)
    scale = render_scale = min(room.width() / page.width(), room.height() / page.height(), _MAX_SCALE)
    # Drawn a little larger and shrunk, a map keeps the symbols that its own size would leave out.
    if _DETAIL_PIXELS / 2 < scale * ACROSS < _DETAIL_PIXELS:
        render_scale = _DETAIL_PIXELS / ACROSS
    width = max(1, round(page.width() * scale * ratio))
    return _render(snapshot, render_scale, ratio).scaledToWidth(
        width, Qt.TransformationMode.SmoothTransformation
    )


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
