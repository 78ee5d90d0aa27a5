"""The controls for how a mover travels, and the list of its waypoints."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QMenu, QSpinBox, QWidget

from hexdesk.editing import movers as mover_edits
from hexdesk.grid import Hex
from hexdesk.model.movers import MAX_NIGHTS, Means, Mover, Orders, Repeat
from hexdesk.planning.movers.ground import ground_of
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.planning.movers.travellers import goes_by_speed, hexes_a_day
from hexdesk.play.mover_text import (
    MEANS,
    REPEATS,
    hex_text,
    moment_text,
    pace_text,
    waypoint_letter,
)
from hexdesk.ui.features.movers.controller import MoverController
from hexdesk.ui.features.movers.overlay import open_waypoints
from hexdesk.ui.widgets import (
    DropDown,
    ElidedLabel,
    WheelNeedsFocus,
    button,
    column,
    escape_mnemonics,
    icon_button,
    label,
    menu_button,
    number_box,
    row,
)

_MAX_QUARRIES = 20  # movers that the menu offers
_TOP_SPEED = 999


class WayForm(QWidget):
    """Edits the selected mover's orders, from the moment shown."""

    def __init__(self, controller: MoverController) -> None:
        super().__init__()
        self._controller = controller
        self._since, self._hint = label(role="heading"), label(role="quiet", wrap=True)
        self._means = DropDown("Travels", self._set_means)
        self._speed = _number_box("Speed", 1, _TOP_SPEED, "")
        self._speed.valueChanged.connect(self._set_speed)
        self._repeat = DropDown("Repeat", self._set_repeat)
        self._rows: list[_WaypointRow] = []
        self._waypoints = column()
        self._waypoints.setSpacing(2)
        self._quarries = QMenu(self)
        self._quarries.aboutToShow.connect(self._list_quarries)
        self._redirect = button("Redirect", controller.redirect, "directions-fork")
        self._redirect.setToolTip("It leaves its way. Click the map for the new one.")
        self._chase = menu_button("Go after…", self._quarries, "run-fast")
        self._end = button("End", controller.end, "flag-checkered")
        self._end.setToolTip("It leaves the map, and keeps its past.")
        self._form = QFormLayout()
        self._form.setVerticalSpacing(5)
        self._form.addRow("Travels", row(self._means, self._speed))
        self._pace = label(role="quiet", wrap=True)
        self._form.addRow("", self._pace)
        self._form.addRow("Repeat", self._repeat)
        buttons = row(self._redirect, self._chase, self._end)
        self.setLayout(column(self._since, self._form, self._waypoints, self._hint, buttons))

    def show_mover(self, mover: Mover, timetable: Timetable) -> None:
        session, moment = self._controller.session, self._controller.moment
        orders, has_set_out = timetable.orders_from(moment), mover.start < moment
        by_hand = orders.by == "hand"
        since = moment_text(session.campaign, moment) if self._controller.other_moment else "now on"
        self._since.setText(f"Its way from {since}" if has_set_out else "Its way")
        self._means.set_choices(list(MEANS.items()), orders.by)
        self._repeat.set_choices(list(REPEATS.items()), orders.repeat)
        self._show_speed(orders.speed)
        ground = ground_of(session.campaign, session.campaign.map_by_id(mover.map))
        has_speed = not by_hand and goes_by_speed(ground, orders.by)
        self._speed.setVisible(has_speed)
        self._form.setRowVisible(self._pace, not by_hand)
        if not by_hand:
            self._pace.setText(pace_text(hexes_a_day(ground, orders.by, orders.speed), orders.by, has_speed))
        self._form.setRowVisible(self._repeat, not by_hand)
        self._redirect.setVisible(not by_hand)
        self._chase.setVisible(not by_hand)
        self._end.setVisible(has_set_out)
        self._hint.setText(
            "Drag it, or click where it is to be." if by_hand else "Click the map to add a waypoint."
        )
        self._show_waypoints(orders, open_waypoints(orders, moment))

    def _show_speed(self, speed: int) -> None:
        """In the rulebook's own terms. The campaign holds a Speed in feet under every rulebook."""
        rulebook, box = self._controller.session.rulebook, self._speed
        if box.prefix() != (prefix := f"{rulebook.speed_title} "):
            with QSignalBlocker(box):
                box.setAccessibleName(rulebook.speed_title)
                box.setPrefix(prefix)
                box.setSuffix(rulebook.speed_unit)
                box.setMaximum(rulebook.from_speed(_TOP_SPEED))
        _show_number(box, rulebook.from_speed(speed))

    def _show_waypoints(self, orders: Orders, waypoints: list[tuple[int, Hex]]) -> None:
        while len(self._rows) < len(waypoints):
            self._rows.append(_WaypointRow(self._controller))
            self._waypoints.addWidget(self._rows[-1])
        for position, each in enumerate(self._rows):
            each.setVisible(position < len(waypoints))
            if position < len(waypoints):
                each.show_waypoint(orders, waypoints[position][0])

    def _set_means(self, by: Means) -> None:
        self._controller.change_orders("Edit a mover’s way", partial(mover_edits.with_means, by=by))

    def _set_speed(self, shown: int) -> None:
        speed = self._controller.session.rulebook.to_speed(shown)
        self._controller.change_orders(
            "Edit a mover’s way", lambda orders, here: orders._replace(speed=speed), "speed"
        )

    def _set_repeat(self, repeat: Repeat) -> None:
        self._controller.change_orders(
            "Edit a mover’s way", lambda orders, here: mover_edits.with_repeat(orders, repeat)
        )

    def _list_quarries(self) -> None:
        controller, menu = self._controller, self._quarries
        menu.clear()
        for party in controller.session.parties:
            if party.at:
                menu.addAction(escape_mnemonics(party.name), partial(controller.send_after_party, party))
        menu.addSeparator()
        for mover in controller.nearest_others()[:_MAX_QUARRIES]:
            menu.addAction(escape_mnemonics(mover.name), partial(controller.send_after_mover, mover))
        if menu.isEmpty():
            menu.addAction("Nobody else is on this map").setEnabled(False)


class _WaypointRow(QWidget):
    """One waypoint, with the nights that the mover waits there."""

    def __init__(self, controller: MoverController) -> None:
        super().__init__()
        self._controller, self._index = controller, 0
        self._place = ElidedLabel()
        self._nights = _number_box("Nights here", 0, MAX_NIGHTS, " nights")
        self._nights.setSpecialValueText("No wait")
        self._nights.valueChanged.connect(self._set_nights)
        remove = icon_button("Remove the waypoint", lambda: controller.remove_waypoint(self._index), "close")
        layout = row(self._place, self._nights, remove)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_waypoint(self, orders: Orders, index: int) -> None:
        self._index, at = index, orders.waypoints[index]
        self._place.setText(f"{waypoint_letter(index)}   {hex_text(self._controller.session.hex_map, at)}")
        self._nights.setVisible(orders.repeat != "once" or 0 < index < len(orders.waypoints) - 1)
        _show_number(self._nights, orders.nights_at(at))
        self._nights.setSuffix(" night" if orders.nights_at(at) == 1 else " nights")

    def _set_nights(self, nights: int) -> None:
        def change(orders: Orders, here: Hex) -> Orders:
            return mover_edits.with_wait(orders, orders.waypoints[self._index], nights)

        self._controller.change_orders("Edit a mover’s way", change, ("nights", self._index))


def _number_box(name: str, low: int, high: int, suffix: str) -> QSpinBox:
    box = number_box(name, low, high, low, suffix)
    WheelNeedsFocus(box)
    return box


def _show_number(box: QSpinBox, value: int) -> None:
    if box.value() != value:
        with QSignalBlocker(box):
            box.setValue(value)
