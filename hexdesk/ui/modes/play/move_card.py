"""The card at the foot of the Play dock."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QSizePolicy

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Party
from hexdesk.model.route import Route
from hexdesk.play import party_plan
from hexdesk.play.run import pending_rolls
from hexdesk.rules.core.move_lookup import open_neighbours
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.hazard_view import HazardView
from hexdesk.ui.modes.play.next_move import NextMove, next_move
from hexdesk.ui.modes.play.prompts import requested_prompt
from hexdesk.ui.modes.play.roll_prompt import Prompt, prompt_for_checks
from hexdesk.ui.widgets import (
    DropDown,
    ElidedLabel,
    button,
    clear_layout,
    column,
    icon_button,
    label,
    panel,
    row,
    set_text_or_hide,
)
from hexdesk.ui.widgets.fit_scroll_area import FitScrollArea
from hexdesk.ui.widgets.tab_order import controls_in

_HINT = "Click a hex, or press 1 to 6 for a neighbour. Click it again, or press Enter, to go."
_HEAD_MARGINS = 28  # pixels beside and between the title and the totals
_ROLL_THE_REST_TIP = with_system_keys(
    "The app also rolls whatever else this step needs, such as a mountain’s later rounds (Shift+Enter)"
)


class _ButtonSpec(NamedTuple):
    text: str
    run: Callable[[], object]
    tip: str


class MoveCard(QFrame):
    """The card that shows the next move with its cost, or the prompt that the move is waiting for.

    Its buttons keep their places, so that a GM can click several times without moving the mouse.
    """

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._controller, self._session = controller, controller.session
        self.next_move = NextMove()
        self.prompt: Prompt | None = None
        self.is_idle = True  # no move is proposed or planned, and nothing is asked
        self.primary_button: QPushButton | None = None  # what Enter presses
        self._title = ElidedLabel("strong", Qt.TextElideMode.ElideMiddle)  # a roll's ends with its DC
        self._totals = label(role="quiet")
        self._text, self._problem = label(wrap=True), label(role="warning", wrap=True)
        self._intended_hex, self._reached_hex = label(), DropDown("Hex really reached", self._set_reached_hex)
        lost_row = row(self._intended_hex, self._reached_hex)
        self._lost_panel = panel(lost_row)
        self._hazard, self._prompt_layout, self._buttons = HazardView(controller), column(), row()
        self._routes = DropDown("Travel a route", self._propose_route)
        self._options_button = icon_button("Choices for this move", self._sync_options, "tune-variant")
        self._options_button.setCheckable(True)
        self._options_button.setToolTip(with_system_keys("Choices for this move (Alt+0)"))
        self._cancel_button = icon_button("", self._cancel, "close")
        self._head = head = row(self._title, self._totals)
        body = column(self._lost_panel, self._text, self._problem, self._hazard, self._prompt_layout)
        foot = row(self._buttons, self._routes, self._options_button, self._cancel_button)
        layout = column(head, FitScrollArea(panel(body), min_lines=4), foot)
        self.setLayout(layout)
        layout.setContentsMargins(10, 8, 8, 8)
        for line, index in ((lost_row, 1), (head, 0), (foot, 0), (foot, 1)):
            line.setStretch(index, 1)
        self._shown_key: object = None
        self._prompt_key: object = None
        self._options_open_by_default: bool | None = None  # None while the move has no options

    def refresh(self) -> None:
        controller, party = self._controller, self._controller.party
        key = (self._session.campaign, party, controller.proposal.moves, controller.prompt_request)
        if key == self._shown_key:
            return
        self._shown_key, self.next_move = key, next_move(controller)
        self._update_prompt(party)
        idle = self.is_idle = not (self.prompt or self.next_move.moves or party.plan)
        self._show_texts(idle)
        self._show_reached_hex(party)
        self._show_hazard()
        self._show_routes(idle)
        self._show_buttons(idle)
        self._show_cancel_button(idle)

    def open_route_list(self) -> None:
        if self._routes.count() < 2:
            raise Refused(with_system_keys("There is no route yet. Make one in Plan mode (F2)."))
        self._routes.show()
        self._routes.setFocus()
        self._routes.showPopup()

    def open_options(self) -> None:
        self._options_button.setChecked(self._options_button.isVisible())
        self._sync_options()
        if first := next(controls_in(self), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def _update_prompt(self, party: Party) -> None:
        """Rebuilds the prompt only if something else is being asked, so that typed text is kept."""
        controller = self._controller
        checks = [] if controller.proposal.moves else pending_rolls(self._session.campaign, party)
        key: object = controller.prompt_request
        if checks and not key:
            key = checks, party.order, controller.round_number
        if key == self._prompt_key:
            return
        self._prompt_key, self.prompt = key, None
        clear_layout(self._prompt_layout)
        if controller.prompt_request:
            self.prompt = requested_prompt(controller)
        elif checks:
            self.prompt = prompt_for_checks(controller, checks)
        if self.prompt:
            self._prompt_layout.addWidget(self.prompt)
            self.prompt.show()

    def _show_texts(self, idle: bool) -> None:
        if self.prompt:
            title, totals, text = self.prompt.title, self._entering_text(), ""
        elif idle:
            title, totals, text = "Where to?", self.next_move.totals, _HINT
        else:
            title, totals, text = self._move_title(), self.next_move.totals, self.next_move.description
        self._title.setText(title)
        set_text_or_hide(self._totals, totals)
        set_text_or_hide(self._text, text)
        set_text_or_hide(self._problem, "" if self._controller.prompt_request else self.next_move.problem)
        self._fit_head()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_head()

    def _fit_head(self) -> None:
        """Puts the totals under the title if they would cut it short."""
        needed = self._title.sizeHint().width() + self._totals.sizeHint().width() + _HEAD_MARGINS
        fits, direction = needed <= self.width(), QBoxLayout.Direction
        self._head.setDirection(direction.LeftToRight if fits else direction.TopToBottom)
        self._head.setSpacing(6 if fits else 0)

    def _entering_text(self) -> str:
        """Names the hex that the awaited rolls are for, if they are for a step."""
        moves = self.next_move.moves
        if self._controller.prompt_request or not moves or moves[0].do != "step":
            return ""
        at = moves[0].intended or moves[0].to
        return f"to {self._session.party_map.hex_number(at)}" if at else ""

    def _move_title(self) -> str:
        if self.next_move.goal:
            return self.next_move.goal
        if self.next_move.problem:
            return "No way through"
        return "In camp" if self.next_move.only_camps else "Next"

    def _show_reached_hex(self, party: Party) -> None:
        """Lets the GM choose the hex that a lost party really reaches."""
        move = self.next_move.moves[0] if self.next_move.itinerary and not self.prompt else None
        self._lost_panel.setVisible(bool(move and move.intended))
        if move and move.intended:
            hex_map, terrains = self._session.party_map, self._session.campaign.terrain_table
            neighbours = open_neighbours(party_plan.party_planner(self._session.campaign, party).best_case)
            places = [
                (at, f"{hex_map.hex_number(at)} {terrains[hex_map.terrain_at(at)].name}") for at in neighbours
            ]
            self._intended_hex.setText(f"They aim for {hex_map.hex_number(move.intended)}, and reach")
            self._reached_hex.set_choices(places, move.to)

    def _show_hazard(self) -> None:
        """The move's options open by themselves before a hazard, and otherwise only on request."""
        hazard = None if self._controller.prompt_request else self.next_move.hazard
        self._hazard.show_hazard(hazard, next(iter(self.next_move.moves), None), bool(self.prompt))
        open_by_default = bool(hazard.text and not self.prompt) if hazard else None
        if open_by_default != self._options_open_by_default:
            self._options_open_by_default = open_by_default
            self._options_button.setChecked(bool(open_by_default))
        self._options_button.setVisible(bool(hazard))
        self._sync_options()

    def _sync_options(self) -> None:
        self._hazard.set_options_visible(self._options_button.isChecked())

    def _show_routes(self, idle: bool) -> None:
        routes = [
            (route, route.name or "Working route")
            for route in self._session.campaign.routes
            if len(route.waypoints) > 1
        ]
        self._routes.set_choices([(None, "Travel a route…"), *routes], None)
        self._routes.setVisible(idle and bool(routes))

    def _show_buttons(self, idle: bool) -> None:
        specs = self._button_specs(idle)
        clear_layout(self._buttons)
        self.primary_button = None
        all_the_way = self._controller.proposal.is_far and not self.prompt
        primary_index = 2 if all_the_way else 0
        first_width = self.fontMetrics().horizontalAdvance("Camp first") + 32
        for index, spec in enumerate(specs):
            new_button = button(spec.text, spec.run, role="primary" if index == primary_index else "")
            self._buttons.addWidget(new_button)
            new_button.setToolTip(spec.tip)
            new_button.setMinimumWidth(first_width if index == 0 else 56)
            if index == primary_index:
                self.primary_button = new_button
        if not idle:
            self._buttons.addStretch()

    def _button_specs(self, idle: bool) -> list[_ButtonSpec]:
        if prompt := self.prompt:
            specs = [_ButtonSpec(prompt.submit_text, partial(prompt.submit, False), "Enter")]
            if prompt.can_roll_the_rest:
                specs.append(_ButtonSpec("Roll the rest", partial(prompt.submit, True), _ROLL_THE_REST_TIP))
            return specs
        if idle or self.next_move.problem:
            return []
        if self.next_move.only_camps:
            return [self._first_button_spec()]
        go = partial(self._controller.make_slot, self._controller.go)
        return [
            self._first_button_spec(),
            _ButtonSpec("Day", go("day"), with_system_keys("Go on until the party has to camp (F6)")),
            _ButtonSpec("All the way", go("end"), with_system_keys("Go to the end, camping as needed (F7)")),
        ]

    def _first_button_spec(self) -> _ButtonSpec:
        controller, moves = self._controller, self.next_move.moves
        go_a_step = controller.make_slot(controller.go, "step")
        if self.next_move.must_rest_first:
            camp_first = controller.make_slot(controller.camp_first)
            spec = _ButtonSpec("Camp first", camp_first, "Too little is left of the day")
        elif self.next_move.only_camps:
            spec = _ButtonSpec("Rest on", go_a_step, with_system_keys("Go on resting (F5)"))
        elif moves and moves[0].do == "camp":
            spec = _ButtonSpec("Camp first", go_a_step, with_system_keys("End the day (F5)"))
        else:
            return _ButtonSpec("Step", go_a_step, with_system_keys("Go one hex (F5)"))
        if controller.party.in_the_night:
            tip = "Finish the night’s rest, with no second encounter check"
            return _ButtonSpec("Sleep on", spec.run, tip)
        return spec

    def _show_cancel_button(self, idle: bool) -> None:
        if self.prompt:
            text, key = "Call it off", "Esc"
        elif self._controller.proposal.moves:
            text, key = "Cancel the move", "Esc"
        else:
            text, key = "Give up the journey", "Delete"
        self._cancel_button.setText(text)
        self._cancel_button.setToolTip(f"{text} ({key})")
        must_finish = self.prompt and not self._controller.prompt_request and self._controller.has_typed_rolls
        self._cancel_button.setVisible(not idle and not must_finish)

    def _cancel(self) -> None:
        self._controller.attempt(self._controller.cancel if self.prompt else self._controller.abandon_plan)

    def _set_reached_hex(self, at: Hex) -> None:
        move = replace(self.next_move.moves[0], to=at)
        self._controller.attempt(partial(self._controller.amend_next_moves, move))

    def _propose_route(self, route: Route | None) -> None:
        self._shown_key = None  # forces a refresh, which resets the drop-down to its title
        if route:
            self._controller.attempt(partial(self._controller.propose_route, route))
        else:
            self.refresh()
