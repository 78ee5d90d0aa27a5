"""How a selection of hexes is drawn, whatever its size."""

from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from hexdesk.editing.area import Area
from hexdesk.grid import ACROSS, Frame
from hexdesk.memo import by_identity
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK, Terrain
from hexdesk.render.shapes import frame_rect, outline_path
from hexdesk.render.style import faded
from hexdesk.ui.design.marks import ACCENT, hexes, in_sight, outline

_TRACED_AT_MOST = 3000  # hexes, for a shape that changes with every move
_OUTLINED_AT_MOST = 20_000  # hexes; a larger area is only tinted


def area(painter: QPainter, scale: float, chosen: Area) -> None:
    if scale * ACROSS > 4 and len(chosen) <= _OUTLINED_AT_MOST:
        outline(painter, scale, _area_path(chosen), fill=faded(ACCENT, 0.2))
    elif scale * ACROSS > 12:
        seen = in_sight(painter).adjusted(-ACROSS, -ACROSS, ACROSS, ACROSS)
        if part := chosen.frame.touching(seen.left(), seen.top(), seen.right(), seen.bottom()):
            hexes(painter, scale, part.layout, chosen.hexes(part), faded(ACCENT, 0.2))
    else:
        painter.drawImage(frame_rect(chosen.bounds), _area_image(chosen))


def block(painter: QPainter, scale: float, frame: Frame) -> None:
    if len(frame) <= _TRACED_AT_MOST:
        hexes(painter, scale, frame.layout, frame, faded(ACCENT, 0.2))
    else:
        box = QPainterPath()
        box.addRect(frame_rect(frame))
        outline(painter, scale, box, fill=faded(ACCENT, 0.2))


def floating(painter: QPainter, world: Map, chosen: Area, terrains: dict[str, Terrain]) -> None:
    """The colours of hexes that are being carried."""
    if len(chosen) <= _TRACED_AT_MOST:
        for id, path in _terrain_paths(world, chosen).items():
            painter.fillPath(path, faded(terrains.get(id, terrains[BLANK]).colour, 0.85))


@by_identity(1)
def _terrain_paths(world: Map, chosen: Area) -> dict[str, QPainterPath]:
    alike = groupby(sorted(chosen.hexes(chosen.bounds), key=world.terrain_at), world.terrain_at)
    return {id: outline_path(world.layout, list(patch)) for id, patch in alike}


@by_identity(3)
def _area_path(chosen: Area) -> QPainterPath:
    return outline_path(chosen.frame.layout, chosen.hexes(chosen.bounds))


@by_identity(2)
def _area_image(chosen: Area) -> QImage:
    mask = chosen.mask[chosen.frame.slices(chosen.bounds)]
    rows, columns = mask.shape
    pixels = mask.tobytes()
    image = QImage(pixels, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([0, faded(ACCENT, 0.45).rgba()])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied, Qt.ImageConversionFlag.AutoColor)
