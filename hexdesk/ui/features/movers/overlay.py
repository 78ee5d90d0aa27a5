"""Draws movers on the GM's map, with the selected one's way, and the parties on another day."""

import math
from itertools import groupby, islice, pairwise

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Hex
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Mover, Orders
from hexdesk.model.party import Party
from hexdesk.planning.movers.timetable import Timetable, Visit
from hexdesk.play.mover_text import waypoint_letter
from hexdesk.play.party_whereabouts import party_place_on
from hexdesk.play.upkeep.dates import date_text
from hexdesk.render.core.shapes import pen, square
from hexdesk.render.overlays.route import HAZARD, draw_line, draw_tent, spaced_out
from hexdesk.render.overlays.tokens import INK, PAPER, draw_badge, draw_party
from hexdesk.ui.canvas.mover_tokens import MoverToken, draw_names, draw_token, lay_out_tokens, token_pixels
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.tool import Pointer
from hexdesk.ui.features.movers.controller import MoverController

_MAX_NAMES = 16  # with more tokens in view, only those selected or pointed at are named
_MAX_VISITS = 3000


def open_waypoints(orders: Orders, moment: Moment) -> list[tuple[int, Hex]]:
    """The waypoints that still matter, with their indexes. The tracks of a party are not the GM's to move."""
    if orders.by == "hand" or orders.after:
        return []
    first = orders.next_stop if orders.repeat == "once" and orders.since <= moment else 0
    return list(enumerate(orders.waypoints))[first:]


class MoverOverlay(QObject):
    """The painter of the movers, which also knows what is under the pointer."""

    def __init__(self, controller: MoverController, view: MapView) -> None:
        super().__init__(view)
        self._controller, self._session = controller, controller.session
        self._tokens: list[MoverToken] = []  # as last drawn
        self._places: list[tuple[Mover, Hex]] | None = None  # until they are next needed
        self._pointed_at: Mover | None = None
        # Under the party, and under a move's cost.
        self._overlay = view.add_overlay(self._paint, 71, lambda: self._session.campaign.movers)
        controller.changed.connect(self._refresh)

    def mover_under(self, pointer: Pointer, anywhere_in_hex: bool = False) -> Mover | None:
        reach = 0.6 * token_pixels(pointer.scale) / pointer.scale
        near = [
            (distance, index)
            for index, token in enumerate(self._tokens)
            if (distance := math.dist(token.point, (pointer.x, pointer.y))) <= reach
            or (anywhere_in_hex and token.at == pointer.hex)
        ]
        return self._tokens[min(near)[1]].mover if near else None

    def point_at(self, pointer: Pointer | None) -> None:
        mover = self.mover_under(pointer) if pointer else None
        if mover is not self._pointed_at:
            self._pointed_at = mover
            self._overlay.update()

    def _refresh(self) -> None:
        self._places = None
        if not self._session.campaign.movers:
            self._tokens = []
        self._overlay.refresh()

    def _find_places(self) -> list[tuple[Mover, Hex]]:
        """One that has yet to set out is shown only while that is still to come, or if it is selected."""
        controller = self._controller
        moment, present, selected = controller.moment, controller.present, controller.mover
        return [
            (mover, at)
            for mover in controller.movers_in_view
            if mover is selected or not moment < mover.start <= present
            if (timetable := controller.tracker.timetable(mover))
            if (at := controller.place_of(timetable, moment))
        ]

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        controller, hex_map = self._controller, self._session.hex_map
        moment, selected, parties = controller.moment, controller.mover, self._party_places()
        if self._places is None:
            self._places = self._find_places()
        around = hex_map.hex_rect.touching(exposed.left(), exposed.top(), exposed.right(), exposed.bottom())
        places = [(mover, at) for mover, at in self._places if at in around]
        self._tokens = lay_out_tokens(hex_map, scale, places, [at for _, at in parties])
        if selected and (timetable := controller.timetable):
            self._draw_way(painter, exposed, scale, selected, timetable)
        for token in self._tokens:
            draw_token(painter, scale, token, faint=moment < token.mover.start)
            if token.mover is selected:
                _draw_selection(painter, scale, token)
            if (timetable := controller.tracker.timetable(token.mover)) and timetable.stint_at(moment).barred:
                corner = token_pixels(scale) // 2
                draw_badge(painter, scale, token.point, "!", HAZARD, solid=True, shift=(-corner, corner))
        if controller.other_moment:
            self._draw_parties(painter, scale, parties)
        chosen = [
            token for token in self._tokens if token.mover is selected or token.mover is self._pointed_at
        ]
        named = self._tokens if len(self._tokens) <= _MAX_NAMES else chosen
        waiting = [each.at for party in self._session.parties for each in party.transports if each.at]
        draw_names(painter, scale, hex_map, named, [*waiting, *(at for _, at in parties)], chosen)

    def _party_places(self) -> list[tuple[Party, Hex]]:
        campaign, other = self._session.campaign, self._controller.other_moment
        if other is None:
            return [(party, party.at) for party in self._session.parties if party.at]
        places = ((party, party_place_on(campaign, party, other.day)) for party in campaign.parties)
        return [(party, place.at) for party, place in places if place and self._session.is_in_view(place.map)]

    def _draw_parties(self, painter: QPainter, scale: float, parties: list[tuple[Party, Hex]]) -> None:
        day = self._controller.moment.day
        for party, at in parties:
            point = self._session.hex_map.layout.centre(at)
            draw_party(painter, scale, point, ghost=day >= party.day)
            words = [party.name[:24]] if len(self._session.campaign.parties) > 1 else []
            if day >= party.day:
                words.append("as planned" if party.plan else "if it stays")
            if words:
                draw_badge(
                    painter, scale, point, ", ".join(words), shift=(0, max(26, round(0.4 * ACROSS * scale)))
                )

    def _draw_way(
        self, painter: QPainter, exposed: QRectF, scale: float, mover: Mover, timetable: Timetable
    ) -> None:
        layout, moment = self._session.hex_map.layout, self._controller.moment
        if (here := self._controller.place_of(timetable, moment)) is None:
            return
        visits, stint = _visits_ahead(timetable, moment), timetable.stint_at(moment)
        hexes = [at for at, _ in groupby([here, *(visit.at for visit in visits)])]
        if stint.orders.by != "hand":
            draw_line(
                painter, scale, exposed, layout, hexes, mover.colour, 3.5, dashed=stint.orders.by == "air"
            )
        if stint.barred:
            stops = stint.orders.stops
            unreached = [stint.visits[-1].at, stops[stint.visits[-1].next_stop % len(stops)]]
            draw_line(painter, scale, exposed, layout, unreached, HAZARD, 2.5, dashed=True)
        camps = _camps(visits)
        waypoints = open_waypoints(timetable.orders_from(moment), moment)
        taken = {here, *(at for _, at in waypoints)}
        for index, (x, y) in spaced_out(layout, [at for at, _ in camps], scale, exposed):
            at, days = camps[index]
            draw_tent(painter, scale, (x, y - 11 / scale if at in taken else y), days, mover.colour)
        for index, at in waypoints:
            letter = waypoint_letter(index)
            draw_badge(painter, scale, layout.centre(at), letter, mover.colour, solid=True)
        if arrival := timetable.next_arrival(moment):
            date = date_text(self._session.campaign, arrival.moment.day, weekday=False)
            draw_badge(
                painter, scale, layout.centre(arrival.at), f"Arrives {date}", mover.colour, shift=(0, -34)
            )


def _visits_ahead(timetable: Timetable, moment: Moment) -> list[Visit]:
    """To the end of its way, or once round it."""
    visits: list[Visit] = []
    reached: set[tuple[Moment, int]] = set()
    for visit in islice(timetable.visits_after(moment), _MAX_VISITS):
        if visit.is_stop:
            stop = timetable.stint_at(visit.moment).orders.since, visit.next_stop
            if stop in reached:
                break
            reached.add(stop)
        visits.append(visit)
    return visits


def _camps(visits: list[Visit]) -> list[tuple[Hex, str]]:
    """Each hex where it spends nights, with their days. A hex that it comes back to keeps its first."""
    camps: dict[Hex, str] = {}
    for visit, following in pairwise(visits):
        first, last = visit.moment.day, following.moment.day - 1
        if last >= first:
            camps.setdefault(visit.at, f"{first}–{last}" if last > first else str(first))
    return list(camps.items())


def _draw_selection(painter: QPainter, scale: float, token: MoverToken) -> None:
    size = (token_pixels(scale) + 8) / scale
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in ((PAPER, 4.5), (INK, 2)):
        painter.setPen(pen(colour, width / scale))
        painter.drawRoundedRect(square(*token.point, size), size / 3.5, size / 3.5)
