"""The graphics view that shows a map, without any handling of input."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from hexdesk.grid import ACROSS, Hex
from hexdesk.render.core.shapes import scene_rect_of, square
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.paint_map import page_rect
from hexdesk.ui.canvas.map_layer import MapLayer
from hexdesk.ui.canvas.overlay import Overlay, Paint

MAX_SCALE = 4.0
_MAX_FIT_SCALE = 1.2
_FULL_DETAIL_SCALE = 0.3  # a scale at which every name and symbol shows
_MIN_PAGE_FIT = 0.88  # a fit includes the page if that leaves hexes this share of their size
_FOLLOW_MARGIN = 0.12  # as a share of the view's shorter side
_GAP_UNDER_TITLE = 0.2  # as a share of the margin above the map


class MapViewport(QGraphicsView):
    """A view of a map snapshot with overlays above it, which the program can zoom, pan and fit."""

    view_changed = Signal()
    snapshot_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._page = QRectF(0, 0, ACROSS, ACROSS)
        # The map stays fitted while the window settles on its size.
        self._refit: Callable[[], None] | None = None
        self.shows_opening_view = False  # true from `show_opening_view` until a zoom or a scroll
        self._is_fitted = False  # true from `fit` until a zoom or a scroll
        self._covered_width = 0
        self._overlays: list[Overlay] = []
        self._layer = MapLayer(self)
        scene = QGraphicsScene(self)
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(scene)
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setAcceptDrops(False)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.set_fog_overlay = self._layer.set_overlay
        self.add_overlay(self._layer.paint, -1_000_000)

    @property
    def snapshot(self) -> MapSnapshot | None:
        return self._layer.snapshot

    @property
    def scale_factor(self) -> float:
        """Logical pixels for each scene unit."""
        return self.transform().m11()

    @property
    def sharp(self) -> bool:
        """False for the moment after a zoom when the old tiles are shown scaled."""
        return self._layer.sharp

    def visible_rect(self) -> QRectF:
        return self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def show_snapshot(self, snapshot: MapSnapshot) -> None:
        self._layer.show(snapshot)
        if (page := page_rect(snapshot)) != self._page:
            self._page = page
            self._update_scene_rect()
        self.snapshot_changed.emit()

    def add_overlay(self, paint: Paint, z: int, has_content: Callable[[], object] = lambda: True) -> Overlay:
        overlay = Overlay(paint, z, has_content)
        self._overlays.append(overlay)
        self.scene().addItem(overlay)
        return overlay

    def fit(self, margins: bool = False) -> None:
        """Shows every hex, and the whole page too if asked to or if that costs little."""
        target = scene_rect_of(self.snapshot.hex_map.hex_rect) if self.snapshot else self._page
        if margins or self._fitting_scale(self._page) > _MIN_PAGE_FIT * self._fitting_scale(target):
            target = self._page
        elif self._cuts_title(target):
            target.setTop(self._page.top())
        middle = self._middle() - QPointF(self._covered_width / 2, 0)
        self._set_view(min(self._fitting_scale(target), _MAX_FIT_SCALE), target.center(), middle)
        self._refit, self._is_fitted = partial(self.fit, margins), True

    def set_covered_width(self, width: int) -> None:
        """Says how many pixels at the right lie under a card. A fitted map is fitted to the rest."""
        if width != self._covered_width:
            self._covered_width = width
            if self._is_fitted:
                (self._refit or self.fit)()

    def _cuts_title(self, target: QRectF) -> bool:
        """Whether fitting the hexes alone would show a part of the title."""
        if not (self.snapshot and self.snapshot.hex_map.look.title):
            return False
        height = self.viewport().height() / min(self._fitting_scale(target), _MAX_FIT_SCALE)
        return (height - target.height()) / 2 > _GAP_UNDER_TITLE * (target.top() - self._page.top())

    def show_opening_view(self) -> None:
        """Fits a newly opened map, with its title and legend if that leaves it large enough."""
        self.fit(margins=self._fitting_scale(self._page) >= _FULL_DETAIL_SCALE)
        self._refit = self.show_opening_view
        self.shows_opening_view = True

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Keeps what is under `about`, a point of the viewport, where it is; by default the middle."""
        about = self._middle() if about is None else about
        min_scale = min(self._fitting_scale(self._page) / 2, 0.1, self.scale_factor)
        scale = min(max(self.scale_factor * factor, min_scale), MAX_SCALE)
        self._set_view(scale, self.viewportTransform().inverted()[0].map(about), about)

    def look_at(self, point: QPointF, scale: float | None = None) -> None:
        self._set_view(scale or self.scale_factor, point, self._middle())

    def centre_on(self, at: Hex) -> None:
        if self.snapshot:
            self.look_at(QPointF(*self.snapshot.hex_map.layout.centre(at)))

    def scroll_into_view(self, at: Hex) -> None:
        """Centres on a hex, unless it is already in view."""
        if self.snapshot and not self.visible_rect().contains(
            square(*self.snapshot.hex_map.layout.centre(at), ACROSS)
        ):
            self.centre_on(at)

    def follow(self, at: Hex) -> None:
        """Centres on a hex that is under a bar or a card, or near an edge beyond which the map goes on."""
        if not self.snapshot:
            return
        hex_map, visible = self.snapshot.hex_map, self.visible_rect()
        centre = hex_map.layout.centre(at)
        spot = square(*centre, ACROSS / 2)
        margin = _FOLLOW_MARGIN * min(visible.width(), visible.height())
        around = spot.adjusted(-margin, -margin, margin, margin) & scene_rect_of(hex_map.hex_rect)
        if not visible.contains(around) or self._is_covered(spot):
            middle = self._middle() - QPointF(self._covered_width / 2, 0)
            self._set_view(self.scale_factor, QPointF(*centre), middle)

    def _is_covered(self, rect: QRectF) -> bool:
        """Whether a bar or a card lies over this part of the scene. A toast soon goes, and does not count."""
        pixels = self.mapFromScene(rect).boundingRect()
        return any(
            child.isVisible() and child.geometry().intersects(pixels)
            for child in self.children()
            if isinstance(child, QWidget)
            and child is not self.viewport()
            and not child.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        )

    def _middle(self) -> QPointF:
        return QRectF(self.viewport().rect()).center()

    def _fitting_scale(self, rect: QRectF) -> float:
        size = self.viewport().size()
        return 0.97 * min(
            max(size.width() - self._covered_width, 50) / rect.width(), max(size.height(), 50) / rect.height()
        )

    def _set_view(self, scale: float, point: QPointF, viewport_point: QPointF) -> None:
        """Sets the scale, and scrolls a point of the scene to `viewport_point`."""
        if scale != self.scale_factor:
            self.setTransform(QTransform.fromScale(scale, scale))
            self._update_scene_rect()
            self._layer.on_zoom()
        self._scroll_to((point * scale - viewport_point).toPoint())

    def _pan(self, by: QPoint) -> None:
        self._scroll_to(QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value()) + by)

    def _scroll_to(self, corner: QPoint) -> None:
        self._refit = None
        self._is_fitted = self.shows_opening_view = False
        self.horizontalScrollBar().setValue(corner.x())
        self.verticalScrollBar().setValue(corner.y())
        self.view_changed.emit()

    def _update_scene_rect(self) -> None:
        """Limits scrolling, so that some of the page is always in view."""
        margin = self.viewport().size().toSizeF() * (0.9 / self.scale_factor)
        self.setSceneRect(
            self._page.adjusted(-margin.width(), -margin.height(), margin.width(), margin.height())
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_scene_rect()
        super().resizeEvent(event)
        if self._refit:
            self._refit()
            self._layer.reset()
        self.view_changed.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._layer.reset()
        super().changeEvent(event)
