"""The figures that the inked styles scatter over the land, as sprites."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QImage, QPainter

from hexdesk.model.terrain import STOCK_TERRAINS, Terrain
from hexdesk.render.core.paints import paint_of
from hexdesk.render.core.sprites import sprite
from hexdesk.render.core.style import MapStyle, mix
from hexdesk.render.inked import landform_art, plant_art
from hexdesk.render.inked.sketch import Inks, Sketch

Art = Callable[[Sketch, float], None]

LANDFORMS: dict[str, tuple[Art, float]] = {  # with the size of the one in a hex's middle
    "peaks": (landform_art.peak, 50),
    "snowy peaks": (landform_art.snowy_peak, 52),
    "volcano": (landform_art.volcano, 52),
    "hills": (landform_art.hill, 33),
    "mesas": (landform_art.mesa, 30),
    "dunes": (landform_art.dune, 33),
    "drifts": (landform_art.drift, 26),
}
PLANTS: dict[str, tuple[Art, float]] = {
    "broadleaf": (plant_art.crown, 13),
    "conifer": (plant_art.conifer, 11),
    "snowy conifer": (plant_art.snowy_conifer, 11),
    "palm": (plant_art.palm, 13),
    "dead tree": (plant_art.dead_tree, 11),
    "bush": (plant_art.bush, 10),
    "grass": (plant_art.grass, 10),
    "reeds": (plant_art.reeds, 11),
    "heath": (plant_art.heath, 10),
    "stones": (plant_art.stones, 10),
    "wave": (plant_art.wave, 8),
}
_LEAF = "#7d8a45"


class Figure(NamedTuple):
    """A drawing, at a size and in the inks of a terrain."""

    art: Art
    size: float
    inks: Inks

    def origin(self, density: float) -> tuple[int, int]:
        """Where its foot is in its sprite."""
        return math.ceil((self.size * 1.2 + 4) * density), math.ceil((self.size * 1.5 + 16) * density)

    def sprite(self, variant: int, density: float) -> QImage:
        x, y = self.origin(density)

        def draw(painter: QPainter) -> None:
            painter.translate(x, y)
            painter.scale(density, density)
            self.art(Sketch(painter, self.inks, variant), self.size)

        return sprite((self, variant, density), 2 * x, y + math.ceil(10 * density), draw)


def marks_of(terrain: Terrain) -> list[tuple[Art, float, float]]:
    """The small things on a terrain, each with its size and the share of the places that it takes."""
    paint = paint_of(terrain)
    if paint.reefs:
        return [(plant_art.rock, 10, 0.7)]
    if paint.marks and terrain.drawn_as == "deep-sea":
        return [(plant_art.swell, 13, 0.06)]
    if paint.marks and terrain.drawn_as == "plains":  # barer than grassland, with no colour to tell by
        return [(plant_art.grass, 8, 0.1)]
    return [(*PLANTS[growth.shape], growth.cover) for growth in paint.marks]


def wash_of(terrain: Terrain, style: MapStyle) -> str:
    """The wash under a terrain. The GM's own colours are stronger, to tell them from their models."""
    if terrain.water:
        return mix(style.shallows, terrain.colour, style.saturation).name()
    is_usual = terrain.id in STOCK_TERRAINS and terrain.colour == STOCK_TERRAINS[terrain.id].colour
    return mix(style.paper, terrain.colour, style.saturation * (2 if is_usual else 4)).name()


def inks_of(terrain: Terrain, style: MapStyle, leafy: bool = False) -> Inks:
    body = mix(wash_of(terrain, style), _LEAF, style.saturation * 2.2 * leafy)
    return Inks(style.ink, body.name(), mix(body, style.shade, style.land_shading * 0.6).name(), style.foam)
