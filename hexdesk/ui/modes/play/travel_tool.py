"""The tool that moves the party."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.play import party_plan
from hexdesk.render.overlays.tokens import draw_badge
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.core.tool import Pointer, Tool
from hexdesk.ui.features.campaign.party_tokens import place_party
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.look_up_tool import show_key_at

_DIGIT_GAP = 0.5  # seconds; digits closer than this are a roll's total, and not two directions


class TravelTool(Tool):
    """The map tool that proposes and makes the party's moves, by click or by the keys 1 to 6."""

    name = "Travel"
    icon = "walk"
    shortcut = "G"
    hint = "Click a hex to see the move, and again to make it. Right-click to read its key. 1–6: a neighbour."
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, controller: PlayController, confirm: Callable[[], None]) -> None:
        super().__init__(controller.session)
        self._controller, self._confirm = controller, confirm
        self._show_numbers = False  # whether the neighbouring hexes are labelled with their keys
        self._last_digit_time = 0.0
        controller.activation_requested.connect(self.activation_requested)

    def press(self, pointer: Pointer) -> None:
        self._show_numbers = False
        if pointer.hex not in self.session.hex_map.hex_rect:
            return
        if self._controller.party_is_placed:
            self._controller.attempt(partial(self._controller.click_hex, pointer.hex))
        else:
            place_party(self.session, pointer.hex)

    def right_click(self, pointer: Pointer) -> None:
        show_key_at(self.session, pointer)

    def key(self, event: QKeyEvent) -> bool:
        controller = self._controller
        if not controller.party_is_placed:
            return False
        if not event.text().isdecimal():
            self._last_digit_time = 0.0
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self._show_numbers = False
            controller.attempt(controller.cancel)
        elif event.key() in DELETE_KEYS:
            controller.attempt(controller.abandon_plan)
        elif event.text().isdecimal():
            if not controller.party.in_the_night:  # when a number is surely a roll
                controller.attempt(partial(self._pick_neighbour, event.text()))
        else:
            return False
        return True

    def take_back_digit(self) -> None:
        """Drops the move that a digit proposed, since it turned out to begin a note."""
        if self._show_numbers and self._controller.proposal.moves:
            self._show_numbers = False
            self._controller.attempt(self._controller.cancel)

    def _pick_neighbour(self, digit: str) -> None:
        """Proposes a step to a neighbour, unless the digit looks like a roll typed when none is due."""
        party = self._controller.party
        if not party.lost and sum(move.do == "step" for move in party.plan) > 1:
            raise Refused(
                "No roll is due. To change course, click a hex, or press Delete to end the journey."
            )
        previous_time, self._last_digit_time = self._last_digit_time, time.monotonic()
        if digit not in "123456" or self._last_digit_time - previous_time < _DIGIT_GAP:
            self._show_numbers = False
            self._controller.cancel()
            raise Refused("No roll is due. The keys 1 to 6 pick a neighbour.")
        if not self.session.party_here:
            self.session.show_party()
        self._show_numbers = True
        if target := self._neighbours().get(digit):
            self._controller.propose_hex(
                self._controller.on_party_map(target)
            )  # only proposed, as a digit may begin a note

    def _neighbours(self) -> dict[str, Hex]:
        """The neighbours by key: clockwise from the top, or from the upper right on pointy hexes."""
        hex_map, at = (
            self.session.party_map,
            party_plan.planning_origin(self.session.campaign, self._controller.party),
        )
        offset = 3 if hex_map.layout.flat else -1
        around = {str(number): hex_map.layout.neighbour(at, number + offset) for number in range(1, 7)}
        return {key: other for key, other in around.items() if other in hex_map.hex_rect}

    def paint(self, painter: QPainter, scale: float) -> None:
        hex_map, controller = self.session.hex_map, self._controller
        party = self.session.party_here
        if self._show_numbers and party and party.at and not party.plan:
            for key, at in self._neighbours().items():
                if controller.on_party_map(at) != controller.proposal.target:
                    draw_badge(painter, scale, hex_map.layout.centre(at), key)
        if self.pointer and self.pointer.hex in hex_map.hex_rect:
            marks.draw_hexes(painter, scale, hex_map.layout, [self.pointer.hex])
