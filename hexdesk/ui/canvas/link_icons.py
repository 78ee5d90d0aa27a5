"""Finds the link end under the pointer, and marks one as selected."""

import math
from collections.abc import Iterator

from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Point
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.render.labels.links import icon_size, link_icons
from hexdesk.render.labels.placed_label import ICONS_FROM
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Pointer


def end_under(session: Session, pointer: Pointer) -> LinkEnd | None:
    """The link end whose icon is under the pointer."""
    if pointer.scale * ACROSS < ICONS_FROM or "sites" in session.hex_map.look.hidden:
        return None
    icons = _icons(session, pointer.scale)
    return next((end for end, centre, radius in icons if math.dist(centre, pointer[:2]) <= radius), None)


def highlight_end(painter: QPainter, scale: float, session: Session, selected: LinkEnd) -> None:
    """Rings the ends of its link that are in view, and joins them if both are."""
    icons = [icon for icon in _icons(session, scale) if icon[0].link is selected.link]
    if len(icons) == 2:
        draw_join(painter, scale, icons[0][1], icons[1][1])
    for _, centre, radius in icons:
        marks.draw_ring(painter, scale, centre, radius + 3 / scale)


def draw_join(painter: QPainter, scale: float, start: Point, end: Point) -> None:
    """A faint line between a link's two ends."""
    painter.save()
    painter.setOpacity(0.5 * painter.opacity())
    marks.draw_outline(painter, scale, marks.polyline([start, end]))
    painter.restore()


def _icons(session: Session, scale: float) -> Iterator[tuple[LinkEnd, Point, float]]:
    """Each link end in view, with the centre and the radius of its icon."""
    hex_map = session.hex_map
    if ends := ends_on(session.campaign, hex_map):
        icons = link_icons(session.snapshot.links, hex_map.sites, hex_map.hex_rect)
        for end, (x, y), shrink in zip(ends, icons.places.tolist(), icons.shrink.tolist(), strict=True):
            yield end, (x, y), icon_size(scale) * shrink / 2
