"""Which layers show and which are locked, and the rest of the map's look."""

from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QToolButton, QWidget

from hexdesk.model.cartography import LayerName, Look
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.resize import ask_for_size
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.widgets import STRETCH, button, column, icon, icon_button, label, row

_LAYERS: tuple[LayerName, ...] = get_args(LayerName)
_NEVER_EDITED = ("grid", "numbers")
_TITLES = {"paths": "Paths and crossings", "numbers": "Hex numbers"}
# For each field of Look: what its button does and its icon, while a layer is not in it and while it is.
_TOGGLES = {
    "hidden": (("Hide", "eye-outline"), ("Show", "eye-off")),
    "locked": (("Lock", "lock-open-variant-outline"), ("Unlock", "lock")),
}


class Layers(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._session = session = editor.session
        self._look: Look | None = None
        self._toggles: dict[tuple[str, LayerName], QToolButton] = {}
        self._states: dict[LayerName, QLabel] = {}
        self._form = RecordForm(session.world.look, session)
        self._form.edited.connect(lambda look, field: self._set("Change the map’s look", look, field))
        self._size = label()
        resize = button("Grow or crop…", partial(ask_for_size, editor), "crop")
        look = label("Look", "heading"), self._form
        size = label("Size", "heading"), row(self._size, STRETCH, resize)
        self.setLayout(layout := column(label("Layers", "heading"), self._list(), *look, *size, STRETCH))
        layout.setContentsMargins(12, 4, 12, 8)
        session.changed.connect(self._show)
        self._show()

    def _list(self) -> QFrame:
        card = QFrame()
        card.setProperty("role", "card")
        grid = QGridLayout(card)
        grid.setContentsMargins(10, 4, 4, 4)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        for line, layer in enumerate(reversed(_LAYERS)):
            self._states[layer] = label(role="quiet")
            grid.addWidget(label(_TITLES.get(layer, layer.capitalize())), line, 0)
            grid.addWidget(self._states[layer], line, 1)
            for place, field in enumerate(_TOGGLES, 2):
                if field == "hidden" or layer not in _NEVER_EDITED:
                    toggle = icon_button("", partial(self._toggle, field, layer), _TOGGLES[field][0][1])
                    toggle.setCheckable(True)
                    self._toggles[field, layer] = toggle
                    grid.addWidget(toggle, line, place)
        return card

    def _toggle(self, field: str, layer: LayerName) -> None:
        look = self._session.world.look
        listed = {layer} ^ set(getattr(look, field))
        look = replace(look, **{field: tuple(name for name in _LAYERS if name in listed)})
        self._set(self._toggles[field, layer].text(), look)

    def _set(self, name: str, look: Look, field: str = "") -> None:
        world = self._session.world
        self._session.edit_map(name, replace(world, look=look), (Look, world.id, field) if field else None)

    def _show(self) -> None:
        world = self._session.world
        self._size.setText(f"{world.frame.columns} × {world.frame.rows} hexes")
        if world.look is self._look:
            return
        self._look = world.look
        self._form.show_record(world.look)
        for layer, state in self._states.items():
            state.setText(", ".join(field for field in _TOGGLES if layer in getattr(world.look, field)))
        for (field, layer), toggle in self._toggles.items():
            listed = layer in getattr(world.look, field)
            verb, symbol = _TOGGLES[field][listed]
            toggle.setChecked(listed)
            toggle.setIcon(icon(symbol))
            toggle.setText(f"{verb} {layer}")
            toggle.setToolTip(toggle.text())
