"""The parties and their transports on the map, and the tool that places them."""

import math
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.errors import Refused
from hexdesk.grid import Hex, Point
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Member, Party
from hexdesk.render.tokens import draw_badge, draw_party, draw_transport, token_point
from hexdesk.rules.land import Land
from hexdesk.rules.registry import rulebook
from hexdesk.rules.tables import PaperTable
from hexdesk.travel import decrees
from hexdesk.travel.sheets import with_sheet
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.session import Session
from hexdesk.ui.tool import Drag, Pointer, Tool
from hexdesk.ui.widgets import Chooser, label, panel, row

_BADGE_GAP = 26  # pixels


def party_point(campaign: Campaign, party: Party) -> Point:
    """Where to draw a party's token, allowing for its progress through its hex."""
    world = campaign.map_called(party.map)
    assert party.at is not None
    try:
        march = rulebook(campaign).march(
            campaign, party, Land(world, campaign.terrain_table, party), PaperTable()
        )
    except Refused:
        return world.layout.centre(party.at)
    return token_point(world.layout, party.at, *march.position())


def show_tokens(session: Session, view: MapView) -> None:
    """Adds the overlay that draws every party and transport."""

    def paint(painter: QPainter, exposed: QRectF, scale: float) -> None:
        layout, in_view = session.world.layout, session.party
        for party in sorted(session.parties, key=lambda party: party is in_view):
            for transport in party.transports:
                at = transport.at
                if not at and transport.name == party.using:
                    at = party.at
                if at:
                    crowded = at == party.at or bool(session.world.sites_at(at))
                    draw_transport(painter, scale, layout.centre(at), transport.kind, crowded)
            if party.at:
                _draw_token(session, painter, scale, party)

    session.changed.connect(view.add_overlay(paint, z=80).update)


def _draw_token(session: Session, painter: QPainter, scale: float, party: Party) -> None:
    point = party_point(session.campaign, party)
    in_view = party is session.party
    badge_y = _BADGE_GAP
    others = [
        session.world.layout.centre(each.at) for each in session.parties if each.at and each is not party
    ]
    nearest = min(others, key=partial(math.dist, point), default=point)
    if nearest[1] > point[1] or (nearest[1] == point[1] and not in_view):
        badge_y = -_BADGE_GAP  # away from the other party's name
    if party.lost and in_view and party.lost.believed != party.at:
        believed = session.world.layout.centre(party.lost.believed)
        # Each badge goes on the side away from the other token.
        badge_y = _BADGE_GAP if believed[1] <= point[1] else -_BADGE_GAP
        draw_party(painter, scale, believed, ghost=True)
        draw_badge(painter, scale, believed, "They think", shift=(0, -badge_y))
    draw_party(painter, scale, point, ghost=not in_view)
    if party.lost or len(session.parties) > 1:
        draw_badge(painter, scale, point, "Lost" if party.lost else party.name[:24], shift=(0, badge_y))


def place_party(session: Session, at: Hex) -> None:
    """Puts the party in view at a hex. If there is no party yet, it makes one with a single traveller."""
    campaign, party = session.campaign, session.party
    if party is None:
        campaign = with_sheet(
            campaign, None, Party(map=session.world.id, members=(Member(name="Traveller"),))
        )
        party = campaign.parties[-1]
    session.edit("Place the party", decrees.place(campaign, party, at))


class PartyPlacer(Tool):
    """The tool that puts the party, or one of its transports, on the clicked hex."""

    name = "Place the party"
    icon = "flag-variant"
    shortcut = "P"
    hint = "Click a hex to put the party there, or to leave one of its transports there."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._transport: str | None = None

    def options(self) -> QWidget:
        def choose(name: str | None) -> None:
            self._transport = name

        def refresh() -> None:
            names = [each.name for each in self.session.party.transports] if self.session.party else []
            if self._transport not in names:
                self._transport = None
            chooser.offer([(None, "The party"), *((name, name) for name in names)], self._transport)

        chooser = Chooser("What to place", choose)
        self.session.changed.connect(refresh)
        refresh()
        return panel(row(label("What:"), chooser))

    def press(self, pointer: Pointer) -> Drag | None:
        session, at = self.session, pointer.hex
        if at not in session.world.frame:
            return None
        party = session.party
        if party and (transport := party.transport(self._transport)):
            session.edit(
                f"Place {transport.name}", decrees.place_transport(session.campaign, party, transport, at)
            )
        else:
            place_party(session, at)
        return None

    def paint(self, painter: QPainter, scale: float) -> None:
        party, world = self.session.party, self.session.world
        if self.pointer and self.pointer.hex in world.frame:
            point = world.layout.centre(self.pointer.hex)
            transport = party.transport(self._transport) if party else None
            if transport:
                draw_transport(painter, scale, point, transport.kind)
            else:
                draw_party(painter, scale, point, ghost=True)
