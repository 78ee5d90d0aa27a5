"""A hex of inked terrain, for the legend."""

from PySide6.QtGui import QColor

from hexdesk.grid import Hex
from hexdesk.model.terrain import Terrain
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.paints import paint_of
from hexdesk.render.core.shapes import hex_polygon, pen
from hexdesk.render.core.style import with_opacity
from hexdesk.render.inked import plant_art
from hexdesk.render.inked.figures import LANDFORMS, PLANTS, Art, inks_of, marks_of, wash_of
from hexdesk.render.inked.sketch import Sketch

# Where figures stand, in the order that a swatch fills up.
_SPOTS = (-14, 2), (17, 22), (18, -8), (-8, 30), (-2, -16), (2, 12), (-28, 18), (32, 10)


def draw_inked_swatch(context: PaintContext, terrain: Terrain) -> None:
    """Draws it in the square of 100 units centred on the origin."""
    style, layout, at = context.style, context.layout, Hex(0, 0)
    x, y = layout.centre(at)
    with context.saved() as painter:
        painter.scale(0.87, 0.87)
        painter.setBrush(QColor(wash_of(terrain, style)))
        painter.setPen(pen(with_opacity(style.ink, 0.55), 2.5))
        painter.drawPolygon(hex_polygon(layout, at).translated(-x, -y))
        for art, size, spot, leafy in _figures(terrain):
            with context.saved():
                painter.translate(*spot)
                painter.scale(1.15, 1.15)
                art(Sketch(painter, inks_of(terrain, style, leafy), sum(spot)), size)


def _figures(terrain: Terrain) -> list[tuple[Art, float, tuple[int, int], bool]]:
    """Each figure's art, size, spot and whether it is leafy, in the order of drawing."""
    paint, figures = paint_of(terrain), []
    if paint.landform:
        art, size = LANDFORMS[paint.landform]
        figures.append((art, min(size, 34), (0, 20 if size > 40 else 4), False))
    if paint.tree_cover >= 0.1:
        art, size = PLANTS[paint.trees[0].shape]
        spots = _SPOTS[1:4:2] if paint.landform else _SPOTS[: round(paint.tree_cover * len(_SPOTS))]
        for part in (plant_art.crown_edge, art) if art is plant_art.crown else (art,):
            figures += [(part, size * 0.85, spot, True) for spot in sorted(spots, key=lambda spot: spot[1])]
        for growth in paint.trees[1:]:
            if growth.shape == "palm":
                figures.append((*PLANTS["palm"], (0, 14), True))
    elif paint.farms:
        figures += [(plant_art.field, 15, spot, False) for spot in ((-16, 2), (14, 28))]
    elif not figures:
        for art, size, cover in marks_of(terrain)[:1]:
            figures += [(art, size, spot, False) for spot in _SPOTS[: 4 if cover > 0.2 else 2]]
    return figures
