"""Draws the part of a journey that lies on one map, and where it leaves that map and returns."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.passages import Passage
from hexdesk.planning.journey import Journey
from hexdesk.render.overlays.route import draw_line
from hexdesk.render.overlays.tokens import draw_badge

_BADGE_PITCH = 20  # pixels between badges that share a hex
_LONGEST_NAME = 28


def draw_journey(
    painter: QPainter,
    scale: float,
    exposed: QRectF,
    hex_map: Map,
    journey: Journey,
    colour: str,
    width: float = 4.5,
    dashed: bool = False,
    cased: bool = True,
) -> None:
    """Draw the journey's stretches on this map. The arguments are those of `draw_line`."""
    for stretch in journey.stretches:
        if stretch.map == hex_map.id:
            draw_line(painter, scale, exposed, hex_map.layout, stretch.hexes, colour, width, dashed, cased)


def draw_passages(
    painter: QPainter,
    scale: float,
    campaign: Campaign,
    map_id: str,
    passages: Iterable[Passage | None],
    colour: str,
) -> None:
    """Draw a badge wherever a journey leaves this map or arrives on it, or jumps across it by a link."""
    stacked: Counter[tuple[Hex, str]] = Counter()
    for passage in filter(None, passages):
        for word, here, there in (("To", passage.start, passage.end), ("From", passage.end, passage.start)):
            if here.map != map_id:
                continue
            far_map = campaign.map_by_id(there.map)
            far = (
                far_map.hex_number(there.at) if there.map == map_id else far_map.display_name[:_LONGEST_NAME]
            )
            away = max(24, round(ACROSS * scale * 0.3) + 16) + stacked[here.at, word] * _BADGE_PITCH
            stacked[here.at, word] += 1
            # Arrivals go below their hex, so that the badges of a tunnel's two mouths do not overlap.
            down = -away if word == "To" else away
            centre = campaign.map_by_id(map_id).layout.centre(here.at)
            draw_badge(painter, scale, centre, f"{word} {far}", colour, shift=(0, down))
