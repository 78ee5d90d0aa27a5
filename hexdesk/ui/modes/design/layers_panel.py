"""The Layers tab: which layers are hidden or locked, the map's look, and its size."""

from functools import partial
from typing import NamedTuple, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QToolButton, QWidget

from hexdesk.model.cartography import LayerName, MapLook
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.resize_dialog import open_resize_dialog
from hexdesk.ui.widgets import STRETCH, button, column, icon, icon_button, label, row

_LAYERS: tuple[LayerName, ...] = get_args(LayerName)
_WITHOUT_LOCK = ("grid", "numbers")
_TITLES = {"paths": "Paths and crossings", "numbers": "Hex numbers", "drawings": "Symbols and free lines"}


class _Toggle(NamedTuple):
    """A button's verb and icon while its layer is off the list, and while it is on it."""

    off_verb: str
    off_icon: str
    on_verb: str
    on_icon: str


# By the field of the map's look that lists the layers.
_TOGGLES = {
    "hidden": _Toggle("Hide", "eye-outline", "Show", "eye-off"),
    "locked": _Toggle("Lock", "lock-open-variant-outline", "Unlock", "lock"),
}


class LayersPanel(QWidget):
    """The Layers tab: hide and lock buttons, the form for the map's look, and the resize button."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._session = session = controller.session
        self._look: MapLook | None = None
        self._toggles: dict[tuple[str, LayerName], QToolButton] = {}
        self._state_labels: dict[LayerName, QLabel] = {}
        self._form = RecordForm(session.hex_map.look, session)
        self._form.edited.connect(lambda look, field: self._set_look("Change the map’s look", look, field))
        self._size = label()
        resize = button("Grow or crop…", partial(open_resize_dialog, controller), "crop")
        look = label("Look", "heading"), self._form
        size = label("Size", "heading"), row(self._size, STRETCH, resize)
        self.setLayout(
            layout := column(label("Layers", "heading"), self._build_layer_list(), *look, *size, STRETCH)
        )
        layout.setContentsMargins(12, 4, 12, 8)
        session.changed.connect(self._refresh)
        self._refresh()

    def _build_layer_list(self) -> QFrame:
        card = QFrame()
        card.setProperty("role", "card")
        grid = QGridLayout(card)
        grid.setContentsMargins(10, 4, 4, 4)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        for grid_row, layer in enumerate(reversed(_LAYERS)):
            self._state_labels[layer] = label(role="quiet")
            grid.addWidget(label(_TITLES.get(layer, layer.capitalize())), grid_row, 0)
            grid.addWidget(self._state_labels[layer], grid_row, 1)
            for grid_column, field in enumerate(_TOGGLES, 2):
                if field == "hidden" or layer not in _WITHOUT_LOCK:
                    toggle = icon_button("", partial(self._toggle, field, layer), _TOGGLES[field].off_icon)
                    toggle.setCheckable(True)
                    self._toggles[field, layer] = toggle
                    grid.addWidget(toggle, grid_row, grid_column)
        return card

    def _toggle(self, field: str, layer: LayerName) -> None:
        look = self._session.hex_map.look
        listed = {layer} ^ set(getattr(look, field))
        look = replace(look, **{field: tuple(name for name in _LAYERS if name in listed)})
        self._set_look(self._toggles[field, layer].text(), look)

    def _set_look(self, name: str, look: MapLook, field: str = "") -> None:
        hex_map = self._session.hex_map
        self._session.edit_map(
            name, replace(hex_map, look=look), (MapLook, hex_map.id, field) if field else None
        )

    def _refresh(self) -> None:
        hex_map = self._session.hex_map
        self._size.setText(f"{hex_map.hex_rect.columns} × {hex_map.hex_rect.rows} hexes")
        if hex_map.look is self._look:
            return
        self._look = hex_map.look
        self._form.show_record(hex_map.look)
        for layer, state in self._state_labels.items():
            state.setText(", ".join(field for field in _TOGGLES if layer in getattr(hex_map.look, field)))
        for (field, layer), toggle in self._toggles.items():
            listed = layer in getattr(hex_map.look, field)
            spec = _TOGGLES[field]
            verb, symbol = (spec.on_verb, spec.on_icon) if listed else (spec.off_verb, spec.off_icon)
            toggle.setChecked(listed)
            toggle.setIcon(icon(symbol))
            toggle.setText(f"{verb} {layer}")
            toggle.setToolTip(toggle.text())
