"""The recap's small maps: what the players know of the land round the way, with the way drawn on it."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import ExportOptions
from hexdesk.export.raster import paint_image
from hexdesk.export.recap.build import Recap
from hexdesk.export.recap.stages import runs_by_map
from hexdesk.export.source import ExportSource
from hexdesk.grid import ACROSS, Hex, HexRect, Point
from hexdesk.grid.hex_rect import hex_bounds
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.render.core.shapes import box_of, scene_rect_of
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.paint import place_labels
from hexdesk.render.overlays.route import draw_line
from hexdesk.render.overlays.tokens import bold_text, draw_badge

_COLOUR = "#b5231b"
_MAX_MAPS = 3
_MARGIN, _MIN_COLUMNS, _MIN_ROWS = 2, 8, 5  # hexes
_WIDTH, _MAX_HEIGHT = 1000, 1400  # pixels
_PHONE_WIDTH = 520  # pixels; names and lines have the size that suits a picture this wide


class WayPicture(MapPicture):
    """One map of a players' view, round the runs of hexes that the party travelled."""

    def __init__(self, view: Campaign, map_id: str, runs: Sequence[Sequence[Hex]], assets: Path) -> None:
        hex_map, party = view.map_by_id(map_id), view.parties[0]
        fog = party_as_on_map(view, party, map_id).fog
        bare = replace(
            hex_map, look=replace(hex_map.look, title="", legend=False, scale_bar=False, compass=False)
        )
        # Rumours, quests and pins are as they stand now, and the picture's edge would cut their names.
        party = replace(party, pins=())
        view = replace(view, entries=(), parties=(party,))
        source = ExportSource(
            view, bare, party, assets, fogs={hex_map.id: fog} if fog else {}, has_secrets=False
        )
        hexes = [at for run in runs for at in run]
        part = _surroundings(hexes, hex_map.hex_rect)
        super().__init__(source, ExportOptions(".png", part=part, hidden=("party", "numbers")))
        # Cut through the outermost hexes, which leaves no notches of bare paper between them.
        way = scene_rect_of(part.clip(*hex_bounds(hexes))).adjusted(0, -ACROSS / 4, 0, 0)
        inner = scene_rect_of(part).adjusted(ACROSS / 2, ACROSS / 2, -ACROSS / 2, -ACROSS / 2)
        self.rect = inner | way
        self._runs = runs

    def paint(self, painter: QPainter, rect: QRectF, scale: float, grain: bool = False) -> None:
        super().paint(painter, rect, scale, grain)
        layout = self.hex_rect.layout
        for run in self._runs:
            draw_line(painter, scale, self.rect, layout, run, _COLOUR, width=3, dashed=True)
        start, end = self._runs[0][0], self._runs[-1][-1]
        marks = {start: "Start", end: "End"} if start != end else {start: "Start and end"}
        neighbours = {end: self._runs[-1][-2], start: self._runs[0][1]}
        for at, text in marks.items():
            point = self._badge_centre(painter, scale, text, at, neighbours[at])
            draw_badge(painter, scale, point, text, _COLOUR, solid=at == end)

    def _badge_centre(self, painter: QPainter, scale: float, text: str, at: Hex, next_on_line: Hex) -> Point:
        """The place round a hex that is in the picture and covers the least of the sites' names."""
        layout = self.hex_rect.layout
        x, y = layout.centre(at)
        width, height = (bold_text(painter.font(), 12, text)[1] + 10) / scale, 18 / scale
        away = -1 if layout.centre(next_on_line)[0] > x else 1
        across, down = away * (0.3 * ACROSS + width / 2), 0.3 * ACROSS + height / 2
        labels = place_labels(self.label_snapshot, scale, self.hex_rect).within(box_of(self.rect))
        names = [
            label.bounds
            for label in labels
            if isinstance(label.owner, Site) and isinstance(label.content, HaloText)
        ]

        def badness(centre: Point) -> tuple[bool, float]:
            badge = QRectF(centre[0] - width / 2, centre[1] - height / 2, width, height)
            covered = [badge & name for name in names]
            return not self.rect.contains(badge), sum(part.width() * part.height() for part in covered)

        return min(((x + across, y), (x, y - down), (x, y + down), (x - across, y)), key=badness)

    def image(self) -> QImage:
        density = min(_WIDTH / self.rect.width(), _MAX_HEIGHT / self.rect.height())
        return paint_image(self, density, density * _PHONE_WIDTH / _WIDTH)


def _surroundings(hexes: Sequence[Hex], whole: HexRect) -> HexRect:
    left, top, right, bottom = hex_bounds(hexes)
    least_columns = max(_MIN_COLUMNS, bottom - top + 2 * _MARGIN)  # a tall picture would fill a phone
    beside = max(_MARGIN, (least_columns - right + left) // 2)
    above = max(_MARGIN, (_MIN_ROWS - bottom + top) // 2)
    return whole.clip(left - beside, top - above, right + beside, bottom + above)


def way_pictures(recap: Recap, assets: Path) -> list[WayPicture]:
    """A picture for each map that the party travelled over, in order; of many, the most travelled."""
    runs = runs_by_map(recap.view, recap.stages)
    chosen = sorted(runs, key=lambda map_id: -sum(map(len, runs[map_id])))[:_MAX_MAPS]
    return [WayPicture(recap.view, map_id, runs[map_id], assets) for map_id in runs if map_id in chosen]


def way_image(recap: Recap, assets: Path) -> QImage | None:
    """The pictures one above another, as a chat takes one at a time. None if the party went nowhere."""
    if not (images := [picture.image() for picture in way_pictures(recap, assets)]):
        return None
    width, gap = max(image.width() for image in images), 12

    def draw(painter: QPainter) -> None:
        painter.fillRect(painter.viewport(), QColor(Qt.GlobalColor.white))
        for image in images:
            painter.drawImage((width - image.width()) // 2, 0, image)
            painter.translate(0, image.height() + gap)

    return draw_to_image(width, sum(image.height() + gap for image in images) - gap, draw)
