"""The colours of the map styles, and helpers for mixing colours."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor

from hexdesk.model.cartography import StyleName
from hexdesk.model.terrain import Terrain
from hexdesk.render.core.paints import paint_of

ART_INK = "#33302a"  # the line colour of everything in resources/


def mix(a: QColor | str, b: QColor | str, share: float) -> QColor:
    """`a` with this share of `b`."""
    first, second = QColor(a), QColor(b)
    return QColor(
        round(first.red() + (second.red() - first.red()) * share),
        round(first.green() + (second.green() - first.green()) * share),
        round(first.blue() + (second.blue() - first.blue()) * share),
    )


def with_opacity(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def lightness(colour: str) -> float:
    parts = QColor(colour)
    return 0.3 * parts.redF() + 0.59 * parts.greenF() + 0.11 * parts.blueF()


@dataclass(frozen=True, eq=False)
class MapStyle:
    """A style's colours, and its rules for recolouring terrain and symbols."""

    paper: str
    ink: str
    shore: str  # coasts and river banks
    shallows: str  # rivers, and the water's very edge
    foam: str
    water_text: str
    realm_text: str
    road: str
    casing: str  # the outline of a road
    cliff: str
    shade: str  # mixed into the paper to show dark colours as tones
    grain: float  # the strength of the paper's grain
    saturation: float  # the share of their own colour that things keep
    land_shading: float  # how much `shade` dark land gets
    engraved: bool = False  # drawn in ink, with one colour for all water
    painted: bool = False  # terrains have the colours of their paints

    def terrain_fill(self, terrain: Terrain) -> QColor:
        if self.painted:
            return QColor(paint_of(terrain).flat)
        if terrain.water:
            return QColor(self.shallows if self.engraved else terrain.colour)
        shade = min(1.0, max(0.0, 0.85 - lightness(terrain.colour)) * self.land_shading)
        return mix(mix(self.paper, self.shade, shade), terrain.colour, self.saturation)

    def recolour(self, colour: str) -> QColor:
        """A colour of the stock drawings, as this style shows it."""
        if colour == ART_INK:
            return QColor(self.ink)
        shade = min(1.0, max(0.0, 0.72 - lightness(colour)) * 1.45)
        return mix(mix(self.paper, self.shade, shade), colour, self.saturation)

    def accent(self, colour: str) -> QColor:
        """A colour that has to stand out, such as a region's."""
        return mix(self.ink, colour, min(1.0, self.saturation * 4))


@cache
def style_of(name: StyleName) -> MapStyle:
    if name == "painted":
        return MapStyle(
            paper="#f3ecd8", ink=ART_INK, shore="#4c7078", shallows="#a9d0cc", foam="#ffffff",
            water_text="#1d4560", realm_text="#6e2639", road="#f3e2b0", casing="#6d4526", cliff="#4d3626",
            shade=ART_INK, grain=0.0, saturation=1.0, land_shading=0.0, painted=True,
        )  # fmt: skip
    if name == "parchment":
        return MapStyle(
            paper="#eddcb4", ink="#432c18", shore="#432c18", shallows="#c4cbb4", foam="#fbf3dc",
            water_text="#34484a", realm_text="#8a2c1a", road="#9a3f22", casing="#eddcb4", cliff="#432c18",
            shade="#6e3f12", grain=1.0, saturation=0.12, land_shading=0.5, engraved=True,
        )  # fmt: skip
    if name == "print":
        return MapStyle(
            paper="#ffffff", ink="#000000", shore="#000000", shallows="#e2e2e2", foam="#ffffff",
            water_text="#000000", realm_text="#000000", road="#000000", casing="#ffffff", cliff="#000000",
            shade="#000000", grain=0.0, saturation=0.0, land_shading=0.0, engraved=True,
        )  # fmt: skip
    return MapStyle(
        paper="#f6f0df", ink=ART_INK, shore="#3f667a", shallows="#b4d6de", foam="#ffffff",
        water_text="#22506b", realm_text="#6e2639", road="#f0d9a0", casing="#6d4526", cliff="#4d3626",
        shade=ART_INK, grain=0.4, saturation=1.0, land_shading=0.0,
    )  # fmt: skip
