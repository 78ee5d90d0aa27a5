"""The tool that moves the party."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.render.tokens import draw_badge
from hexdesk.travel import course
from hexdesk.ui.campaign.tokens import place_party
from hexdesk.ui.design import marks
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.tool import Pointer, Tool

_ONE_NUMBER = 0.5  # seconds; digits closer than this are a roll's total, and not two directions


class TravelTool(Tool):
    name = "Travel"
    icon = "walk"
    shortcut = "G"
    hint = (
        "Click a hex to see the move; click it again, or press Enter, to make it. Keys 1–6 pick a neighbour."
    )
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, conductor: Conductor, confirm: Callable[[], None]) -> None:
        super().__init__(conductor.session)
        self._conductor, self._confirm = conductor, confirm
        self._numbered = False  # the neighbours show their keys, while the GM is using them
        self._digit_at = 0.0
        conductor.summoned.connect(self.wanted)

    def press(self, pointer: Pointer) -> None:
        self._numbered = False
        if pointer.hex not in self.session.world.frame:
            return
        if self._conductor.placed:
            self._conductor.attempt(partial(self._conductor.click, pointer.hex))
        else:
            place_party(self.session, pointer.hex)

    def key(self, event: QKeyEvent) -> bool:
        conductor = self._conductor
        if not conductor.placed:
            return False
        if not event.text().isdecimal():
            self._digit_at = 0.0
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self._numbered = False
            conductor.attempt(conductor.step_back)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            conductor.attempt(conductor.give_up)
        elif event.text().isdecimal() and (
            conductor.aside or (conductor.party.order and not conductor.proposal)
        ):
            self._confirm()
            if isinstance(field := QApplication.focusWidget(), QLineEdit):
                field.setText(event.text())
        elif event.text().isdecimal():
            conductor.attempt(partial(self._pick, event.text()))
        else:
            return False
        return True

    def _pick(self, digit: str) -> None:
        """A total that is typed a moment too soon or too late must not turn the party off its road."""
        party = self._conductor.party
        if not party.lost and sum(move.do == "step" for move in party.plan) > 1:
            raise Refused(
                "No roll is due. To change course, click a hex, or press Delete to end the journey."
            )
        last, self._digit_at = self._digit_at, time.monotonic()
        if digit not in "123456" or self._digit_at - last < _ONE_NUMBER:
            self._numbered = False
            self._conductor.step_back()
            raise Refused("No roll is due. The keys 1 to 6 pick a neighbour.")
        self._numbered = True
        if target := self._neighbours().get(digit):
            self._conductor.propose_hex(target)  # only Enter makes it, as a digit may begin a note

    def _neighbours(self) -> dict[str, Hex]:
        """Clockwise from the top, or from the upper right where no neighbour is straight above."""
        world, at = self.session.world, course.bearing_from(self.session.campaign, self._conductor.party)
        turn = 3 if world.layout.flat else -1
        around = {str(number): world.layout.neighbour(at, number + turn) for number in range(1, 7)}
        return {key: other for key, other in around.items() if other in world.frame}

    def paint(self, painter: QPainter, scale: float) -> None:
        world, conductor = self.session.world, self._conductor
        if self._numbered and conductor.placed and not conductor.party.plan:
            for key, at in self._neighbours().items():
                if at != conductor.target:
                    draw_badge(painter, scale, world.layout.centre(at), key)
        if self.pointer and self.pointer.hex in world.frame:
            marks.hexes(painter, scale, world.layout, [self.pointer.hex])
