"""The inks of the three styles."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor

from hexdesk.model.cartography import Style

ART_INK = "#33302a"  # the line colour of everything in resources/


def mix(a: QColor | str, b: QColor | str, share: float) -> QColor:
    """`a` with this share of `b`."""
    first, second = QColor(a), QColor(b)
    return QColor(
        round(first.red() + (second.red() - first.red()) * share),
        round(first.green() + (second.green() - first.green()) * share),
        round(first.blue() + (second.blue() - first.blue()) * share),
    )


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def _lightness(colour: str) -> float:
    parts = QColor(colour)
    return 0.3 * parts.redF() + 0.59 * parts.greenF() + 0.11 * parts.blueF()


@dataclass(frozen=True, eq=False)
class Inks:
    paper: str
    ink: str
    shore: str  # coasts and river banks
    shallows: str  # rivers, and the water's very edge
    foam: str
    water_text: str
    realm_text: str
    road: str
    casing: str
    cliff: str
    shade: str  # what darkens the paper, where colour has gone
    grain: float
    colour: float  # how much of their own colour things keep
    wash: float  # how dark the ground may get, where colour has gone
    engraved: bool = False  # lines along the shore instead of tints

    def ground(self, colour: str) -> QColor:
        """A terrain's fill."""
        shade = min(1.0, max(0.0, 0.85 - _lightness(colour)) * self.wash)
        return mix(mix(self.paper, self.shade, shade), colour, self.colour)

    def water(self, colour: str) -> QColor:
        return QColor(self.shallows if self.engraved else colour)

    def tone(self, colour: str) -> QColor:
        """A colour of the art."""
        if colour == ART_INK:
            return QColor(self.ink)
        shade = min(1.0, max(0.0, 0.72 - _lightness(colour)) * 1.45)
        return mix(mix(self.paper, self.shade, shade), colour, self.colour)

    def accent(self, colour: str) -> QColor:
        """A colour that has to stand out, such as a region's."""
        return mix(self.ink, colour, min(1.0, self.colour * 4))


@cache
def inks_of(style: Style) -> Inks:
    if style == "parchment":
        return Inks(
            paper="#eddcb4", ink="#432c18", shore="#432c18", shallows="#c4cbb4", foam="#fbf3dc",
            water_text="#34484a", realm_text="#8a2c1a", road="#9a3f22", casing="#eddcb4", cliff="#432c18",
            shade="#6e3f12", grain=1.0, colour=0.12, wash=0.5, engraved=True,
        )  # fmt: skip
    if style == "print":
        return Inks(
            paper="#ffffff", ink="#000000", shore="#000000", shallows="#e2e2e2", foam="#ffffff",
            water_text="#000000", realm_text="#000000", road="#000000", casing="#ffffff", cliff="#000000",
            shade="#000000", grain=0.0, colour=0.0, wash=0.0, engraved=True,
        )  # fmt: skip
    return Inks(
        paper="#f6f0df", ink=ART_INK, shore="#3f667a", shallows="#b4d6de", foam="#ffffff",
        water_text="#22506b", realm_text="#6e2639", road="#f0d9a0", casing="#6d4526", cliff="#4d3626",
        shade=ART_INK, grain=0.4, colour=1.0, wash=0.0,
    )  # fmt: skip
