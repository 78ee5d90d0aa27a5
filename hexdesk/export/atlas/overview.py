"""A whole map as one picture, for paper and for a viewer that runs no script."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.export.atlas.pictures import SizedPicture
from hexdesk.export.atlas.writer import Writer
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import ExportOptions
from hexdesk.export.raster import paint_image, pixel_size
from hexdesk.export.source import ExportSource
from hexdesk.grid import ACROSS, Hex, HexRect
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.model.map import Map
from hexdesk.render.fog.trail import draw_trail

_SIDE = 1600  # pixels, at most
_PAGE_SIDE = 900  # pixels; names and lines have the size that suits a picture this large
_MAX_HEX_PIXELS = 160


class _Overview(MapPicture):
    """It has blank hexes for fog, which saves ink and leaves room for a pencil."""

    def __init__(self, source: ExportSource, part: HexRect, trail: tuple[Hex, ...]) -> None:
        untitled = replace(source.hex_map, look=replace(source.hex_map.look, title=""))  # its page has one
        super().__init__(source.on_map(untitled), ExportOptions(".webp", part=part, hidden=("fog",)))
        self._parties = source.parties  # which it finds by their map's identity
        self._trail = trail
        self.density = min(_SIDE / max(self.rect.width(), self.rect.height()), _MAX_HEX_PIXELS / ACROSS)

    def paint(self, painter: QPainter, rect: QRectF, scale: float, grain: bool = False) -> None:
        super().paint(painter, rect, scale)
        draw_trail(painter, rect, scale, self.hex_rect.layout, self._trail)

    def image(self) -> QImage:
        return paint_image(self, self.density, self.density * _PAGE_SIDE / _SIDE)


def add_overview(writer: Writer, hex_map: Map, part: HexRect, key: object) -> SizedPicture:
    """`key` stands for all that the map shows."""
    party = writer.party and party_as_on_map(writer.campaign, writer.party, hex_map.id)
    overview = _Overview(writer.source.on_map(hex_map), part, party.trail if party else ())
    name = writer.pictures.add(key, overview.image)
    return SizedPicture(name, *pixel_size(overview, overview.density * ACROSS))
