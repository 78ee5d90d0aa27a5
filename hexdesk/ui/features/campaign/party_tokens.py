"""The parties and their transports on the map, and the tool that places them."""

import math
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.errors import Refused
from hexdesk.grid import Hex, Point
from hexdesk.knowledge.other_maps import all_transports, party_as_on_map
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Member, Party, Transport
from hexdesk.play import gm_overrides
from hexdesk.play.party_edits import with_edited_party
from hexdesk.render.overlays.tokens import draw_badge, draw_party, draw_transport, token_point
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.passage_task import can_stand
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.registry import rulebook_of
from hexdesk.ui.canvas.overlay import Overlay
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Drag, Pointer, Tool
from hexdesk.ui.widgets import DropDown, label, panel, row

_BADGE_GAP = 26  # pixels


def party_point(campaign: Campaign, party: Party) -> Point:
    """Where to draw a party's token, allowing for its progress through its hex."""
    hex_map = campaign.map_by_id(party.map)
    assert party.at is not None
    try:
        state = rulebook_of(campaign).state_type(
            campaign, party, TravelMap(hex_map, campaign.terrain_table, party), BestCaseDice()
        )
    except Refused:
        return hex_map.layout.centre(party.at)
    return token_point(hex_map.layout, party.at, *state.position_in_hex())


def show_tokens(session: Session, view: MapView) -> list[Overlay]:
    """Adds the overlays that draw every party and transport."""

    def paint(painter: QPainter, exposed: QRectF, scale: float) -> None:
        layout, in_view = session.hex_map.layout, session.party
        for party in sorted(session.campaign.parties, key=lambda party: party is in_view):
            party = party_as_on_map(session.campaign, party, session.hex_map.id)
            for transport in party.transports:
                at = transport.at
                if not at and transport.name == party.using:
                    at = party.at
                if at:
                    crowded = at == party.at or bool(session.hex_map.sites_at(at))
                    draw_transport(painter, scale, layout.centre(at), transport.kind, crowded)
            if party.at:
                _draw_token(session, painter, scale, party)

    def paint_names(painter: QPainter, exposed: QRectF, scale: float) -> None:
        if len(session.parties) > 1:
            for party in sorted(session.parties, key=lambda party: party is session.party):
                if party.at and not party.lost:
                    point = party_point(session.campaign, party)
                    shift = 0, _badge_offset(session, party, point)
                    draw_badge(painter, scale, point, party.name[:24], shift=shift)

    # Names lie under a route's costs, tents and waypoints, which matter more.
    overlays = [view.add_overlay(paint, z=80), view.add_overlay(paint_names, z=60)]
    shown: object = None

    def refresh() -> None:
        nonlocal shown
        campaign, hex_map = session.campaign, session.hex_map
        points = [party_point(campaign, party) for party in session.parties if party.at]
        now = campaign.parties, session.party, points, hex_map.id, hex_map.layout, hex_map.sites
        if now != shown:
            shown = now
            overlays[0].update()

    session.changed.connect(refresh)
    return overlays


def _badge_offset(session: Session, party: Party, point: Point) -> int:
    """How far below its token a party's badge goes; it is above if that is away from the nearest party."""
    others = [
        session.hex_map.layout.centre(each.at) for each in session.parties if each.at and each is not party
    ]
    nearest = min(others, key=partial(math.dist, point), default=point)
    if nearest[1] > point[1] or (nearest[1] == point[1] and party is not session.party):
        return -_BADGE_GAP
    return _BADGE_GAP


def _draw_token(session: Session, painter: QPainter, scale: float, party: Party) -> None:
    point = party_point(session.campaign, party)
    in_view, badge_y = party is session.party, _badge_offset(session, party, point)
    if party.lost and in_view and party.lost.believed != party.at:
        believed = session.hex_map.layout.centre(party.lost.believed)
        # Each badge goes on the side away from the other token.
        badge_y = _BADGE_GAP if believed[1] <= point[1] else -_BADGE_GAP
        draw_party(painter, scale, believed, ghost=True)
        draw_badge(painter, scale, believed, "They think", shift=(0, -badge_y))
    draw_party(painter, scale, point, ghost=not in_view)
    if party.lost:
        draw_badge(painter, scale, point, "Lost", shift=(0, badge_y))


def place_party(session: Session, at: Hex) -> None:
    """Puts the party in play at a hex of the map in view. If there is none, it makes one of one traveller."""
    campaign, party = session.campaign, session.party
    if party is None:
        campaign = with_edited_party(
            campaign, None, Party(map=session.hex_map.id, members=(Member(name="Traveller"),))
        )
        party = campaign.parties[-1]
    session.edit("Place the party", gm_overrides.place_party(campaign, party, at, session.hex_map.id))
    if not can_stand(campaign, party.transport(party.using), session.hex_map, at):
        terrain = campaign.terrain_table[session.hex_map.terrain_at(at)]
        session.show_message(f"The party cannot travel there ({terrain.name}). Undo, or press P and click.")


class PlacePartyTool(Tool):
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
            names = [each.name for each in all_transports(self.session.party)] if self.session.party else []
            if self._transport not in names:
                self._transport = None
            chooser.set_choices([(None, "The party"), *((name, name) for name in names)], self._transport)

        chooser = DropDown("What to place", choose)
        self.session.changed.connect(refresh)
        refresh()
        return panel(row(label("What:"), chooser))

    def _chosen_transport(self) -> Transport | None:
        transports = all_transports(self.session.party) if self.session.party else []
        return next((each for each in transports if each.name == self._transport), None)

    def press(self, pointer: Pointer) -> Drag | None:
        session, at = self.session, pointer.hex
        if at not in session.hex_map.hex_rect:
            return None
        party = session.party
        if party and (transport := self._chosen_transport()):
            session.edit(
                f"Place {transport.name}",
                gm_overrides.place_transport(session.campaign, party, transport, at, session.hex_map.id),
            )
        else:
            place_party(session, at)
        return None

    def paint(self, painter: QPainter, scale: float) -> None:
        hex_map = self.session.hex_map
        if self.pointer and self.pointer.hex in hex_map.hex_rect:
            point = hex_map.layout.centre(self.pointer.hex)
            if transport := self._chosen_transport():
                draw_transport(painter, scale, point, transport.kind)
            else:
                draw_party(painter, scale, point, ghost=True)
