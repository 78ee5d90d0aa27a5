"""A thumbnail of the terrain, whose cost does not depend on the map's size."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from hexdesk.render.ground import palette_of
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import inks_of


def overview(sheet: Sheet, size: QSize) -> QImage:
    """It is in the atlas's colours whatever the style, since it has no room for symbols."""
    world = sheet.world
    rows, columns = world.terrain.shape
    height, width = min(rows, size.height()), min(columns, size.width())
    band = b"".join(world.terrain.rows[(2 * y + 1) * rows // (2 * height)] for y in range(height))
    xs = (2 * np.arange(width) + 1) * columns // (2 * width)
    cells = np.frombuffer(band, np.uint8).reshape(height, columns)[:, xs]
    pixels = palette_of(sheet, inks_of("atlas")).distant.take(cells)
    image = QImage(pixels.data, width, height, width * 4, QImage.Format.Format_RGB32).copy()
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
