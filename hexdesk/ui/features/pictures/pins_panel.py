"""The viewer's side panel: the list of pins, and the notes or the form of the selected one."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from hexdesk.grid import Hex
from hexdesk.model.pins import Pin
from hexdesk.ui.features.key.notes_view import NotesView
from hexdesk.ui.features.pictures.controller import PictureController
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.widgets import (
    STRETCH,
    button,
    column,
    escape_mnemonics,
    icon,
    icon_button,
    label,
    panel,
    row,
    scroll_area,
    set_text_or_hide,
)

_MAX_ROWS = 6
_NO_PINS = "Press Add pins and click the picture, or double-click it, to key a room or a house."
_PLACING = "Click the picture to place a pin, or press Enter for its middle. Esc stops."


class PinsPanel(QWidget):
    """The site's pins above the selected pin's notes. With none selected, it has the site's own notes."""

    def __init__(self, controller: PictureController) -> None:
        super().__init__()
        self._controller, session = controller, controller.session
        self._is_editing = False
        self._rows: list[tuple[str, bool]] = []
        self._list = QListWidget()
        self._list.setAccessibleName("Pins")
        self._list.setProperty("role", "roomy")
        self._list.setIconSize(QSize(16, 16))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(lambda index: controller.select(index if index >= 0 else None))
        self._list.itemDoubleClicked.connect(self.edit_name)  # Enter is handled by the viewer
        self._hint = label(role="quiet", wrap=True)
        self._title = label(role="title", wrap=True)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._edit = button("Edit", self._toggle_editing, "pencil-outline")
        self._reveal = button("", controller.toggle_revealed)
        self._reveal.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        heading = row(
            self._title, self._edit, icon_button("Delete pin", controller.delete_pin, "trash-can-outline")
        )
        heading.setStretch(0, 1)
        self._heading = panel(heading)
        self._form = RecordForm(Pin(), session)
        self._form.edited.connect(controller.edit_pin)
        self._notes = NotesView(session)
        self._notes.hex_link_clicked.connect(self._go_to_hex)
        details = panel(column(self._heading, self._reveal, self._form, self._notes, STRETCH))
        layout = column(self._list, self._hint, scroll_area(details))
        self.setLayout(layout)
        layout.setContentsMargins(8, 8, 8, 8)
        controller.pin_added.connect(self.edit_name)

    def edit_name(self) -> None:
        if self._controller.pin:
            self._is_editing = True
            self.refresh()
            self._form.focus("name")

    def has_focus_in_form(self) -> bool:
        return self._form.isAncestorOf(self.window().focusWidget())

    def refresh(self) -> None:
        controller = self._controller
        site, pin = controller.site, controller.pin
        self._list_pins()
        if controller.is_placing:
            set_text_or_hide(self._hint, _PLACING)
        else:
            set_text_or_hide(self._hint, "" if site.pins else _NO_PINS)
        self._is_editing = self._is_editing and pin is not None
        self._heading.setVisible(pin is not None)
        self._show_reveal_button(pin)
        if pin:
            self._title.setText(pin.name or "Unnamed pin")
            self._edit.setText("Done" if self._is_editing else "Edit")
            self._edit.setIcon(icon("check" if self._is_editing else "pencil-outline"))
            self._form.show_record(pin)
        self._form.setVisible(self._is_editing)
        self._notes.setVisible(not self._is_editing)
        if not self._is_editing:
            self._notes.show_notes((pin or site).notes, (pin or site).gm_notes)

    def _list_pins(self) -> None:
        controller = self._controller
        rows = [(pin.name or "Unnamed pin", controller.is_known(pin)) for pin in controller.site.pins]
        with QSignalBlocker(self._list):
            if rows != self._rows:
                self._rows = rows
                self._list.clear()
                for name, is_known in rows:
                    self._list.addItem(
                        QListWidgetItem(icon("map-marker" if is_known else "eye-off-outline"), name)
                    )
                height = self._list.sizeHintForRow(0) * min(len(rows), _MAX_ROWS)
                self._list.setFixedHeight(height + 2 * self._list.frameWidth())
            self._list.setCurrentRow(-1 if controller.selected is None else controller.selected)
        self._list.setVisible(bool(rows))

    def _show_reveal_button(self, pin: Pin | None) -> None:
        party = self._controller.session.party
        self._reveal.setVisible(bool(pin and party and pin.visibility != "obvious"))
        if pin and party:
            is_known = self._controller.is_known(pin)
            verb = "Hide again from" if is_known else "Reveal to"
            self._reveal.setText(escape_mnemonics(f"{verb} {party.name or 'the party'}"))
            self._reveal.setIcon(icon("eye-off-outline" if is_known else "eye"))

    def _toggle_editing(self) -> None:
        if self._is_editing:
            self._is_editing = False
            self.refresh()
        else:
            self.edit_name()

    def _go_to_hex(self, at: Hex) -> None:
        self._controller.close()
        self._controller.session.hex_requested.emit(at)
