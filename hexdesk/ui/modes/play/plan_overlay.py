"""Draws the party's upcoming moves on the map in view."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Hex, Layout
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Party
from hexdesk.play import party_plan
from hexdesk.render.core.style import with_opacity
from hexdesk.render.overlays.journey import draw_passages
from hexdesk.render.overlays.route import draw_line, draw_stops
from hexdesk.render.overlays.tokens import INK, draw_badge
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.features.campaign.party_tokens import party_point
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.dock import PlayDock

_PLAN_COLOUR = "#c2372f"


class _Stretch(NamedTuple):
    """The steps between two passages, which are all on one map."""

    map: str
    start: Hex
    steps: list[Move]

    @property
    def hexes(self) -> list[Hex]:
        return [self.start, *(move.to for move in self.steps if move.to)]


def _stretches(campaign: Campaign, party: Party, moves: Sequence[Move]) -> list[_Stretch]:
    stretches = [_Stretch(campaign.map_by_id(party.map).id, party_plan.true_position(party), [])]
    for move in moves:
        if move.do == "link" and move.to:
            stretches.append(_Stretch(campaign.map_by_id(move.map).id, move.to, []))
        elif move.do == "step":
            stretches[-1].steps.append(move)
    return stretches


def add_plan_overlay(controller: PlayController, dock: PlayDock, view: MapView) -> None:
    overlay = view.add_overlay(partial(_paint_plan, controller, dock), 72, lambda: dock.card.next_move.moves)
    dock.refreshed.connect(overlay.refresh)


def _paint_plan(
    controller: PlayController, dock: PlayDock, painter: QPainter, exposed: QRectF, scale: float
) -> None:
    session, next_move = controller.session, dock.card.next_move
    campaign, party, hex_map = session.campaign, session.party, session.hex_map
    if not (dock.isVisible() and party and party.at and next_move.moves):
        return
    layout, is_proposed = hex_map.layout, bool(controller.proposal.moves)
    stretches = _stretches(campaign, party, next_move.moves)
    # The way that a lost party means to go is dashed. Only its first real step is known.
    origin, strays = party_plan.planning_origin(campaign, party), bool(next_move.moves[0].intended)
    is_astray = strays or origin != party.at
    hexes: list[Hex] = []  # of the last stretch that is drawn
    for index, stretch in enumerate(stretches):
        if stretch.map != hex_map.id:
            continue
        hexes, token = stretch.hexes, None if index else party_point(campaign, party)
        if is_astray and not index:
            intended = [origin, *(at for move in stretch.steps if (at := move.intended or move.to))]
            draw_line(painter, scale, exposed, layout, intended, INK, 2, dashed=True)
            hexes = hexes[:2] if strays else hexes[:1]
        draw_line(painter, scale, exposed, layout, hexes, _PLAN_COLOUR, dashed=is_proposed, start=token)
    if itinerary := next_move.itinerary:
        draw_stops(painter, scale, exposed, layout, itinerary, _PLAN_COLOUR, day=party.day, map_id=hex_map.id)
        # A passage that takes several days has a line for each.
        passages = [passage for passage, _ in groupby(line.passage for line in itinerary.lines)]
        draw_passages(painter, scale, campaign, hex_map.id, passages, _PLAN_COLOUR)
        if is_proposed and stretches[-1].map == hex_map.id:
            _draw_goal(painter, scale, layout, hexes, next_move.totals)


def _draw_goal(painter: QPainter, scale: float, layout: Layout, hexes: list[Hex], totals: str) -> None:
    marks.draw_hexes(painter, scale, layout, hexes[-1:], with_opacity(marks.ACCENT, 0.15))
    x, y = layout.centre(hexes[-1])
    # The badge keeps off the line, or with no line off the passage's badge above the hex.
    away = 1 if len(hexes) == 1 or y > layout.centre(hexes[-2])[1] else -1
    draw_badge(painter, scale, (x, y + away * ACROSS / 2), totals, INK, True, (0, away * 15))
