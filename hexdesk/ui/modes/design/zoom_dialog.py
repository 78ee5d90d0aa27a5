"""The dialog that zooms into hexes, to make a child map."""

from PySide6.QtWidgets import QFormLayout, QLineEdit

from hexdesk.editing.zoom.child_map import (
    MAX_ACROSS,
    MIN_ACROSS,
    child_scale,
    suggested_name,
    with_child_map,
)
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.map import USUAL_ACROSS
from hexdesk.numbers import count_text
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.widgets import STRETCH, column, label, number_box, panel


class ZoomDialog(Dialog):
    """Asks for the child map's name and scale, then makes it and shows it."""

    def __init__(self, controller: DesignController, hexes: list[Hex]) -> None:
        self._controller, self._hexes = controller, tuple(hexes)
        parent = controller.session.hex_map
        self._name = QLineEdit(suggested_name(parent, self._hexes))
        self._name.setAccessibleName("Name")
        self._across = number_box("Hexes across a hex", MIN_ACROSS, MAX_ACROSS, USUAL_ACROSS)
        self._across.valueChanged.connect(self._show_outcome)
        self._outcome = label(role="quiet", wrap=True)
        self._outcome.setMinimumHeight(3 * self._outcome.fontMetrics().lineSpacing())  # room for a refusal
        form = QFormLayout()
        for field in (self._name, self._across):
            form.addRow(label(field.accessibleName()), field)
        subject = f"hex {parent.hex_number(hexes[0])}" if len(hexes) == 1 else f"{len(hexes):,} hexes"
        body = panel(column(form, self._outcome, STRETCH))
        super().__init__(
            controller.view.window(),
            f"Zoom into {subject}",
            body,
            self._zoom,
            "Make the map",
            controller.session.drafts,
        )
        self._show_outcome()
        self._name.setFocus()
        self._name.selectAll()

    def _show_outcome(self) -> None:
        session = self._controller.session
        try:
            hex_rect, miles = child_scale(
                session.campaign, session.hex_map, self._hexes, self._across.value()
            )
        except Refused as refusal:
            self._outcome.setText(str(refusal))
        else:
            self._outcome.setText(
                f"A new map of {hex_rect.columns} × {hex_rect.rows} hexes, each {count_text(miles, 'mile')} "
                "across, with the terrain, rivers, roads and sites that are here now."
            )

    def _zoom(self) -> None:
        session = self._controller.session
        campaign = with_child_map(
            session.campaign, session.hex_map, self._hexes, self._name.text(), self._across.value()
        )
        session.edit(self.windowTitle(), campaign)
        session.view_map(campaign.maps[-1].id)
        self._controller.view.setFocus()  # or Space, meant to pan, would press the button that opened this
