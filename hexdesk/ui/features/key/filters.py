"""The controls above the key's table, which narrow its list."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QWidget

from hexdesk.grid.numbering import parse_hex_number
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.items import KeyItem
from hexdesk.ui.features.key.matching import matching_items
from hexdesk.ui.features.key.new_entry import new_entry_menu
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.widgets import column, label, menu_button, row

_VISIBILITIES = ("obvious", "hidden", "secret")


class KeyFilters(QWidget):
    """A text field, a list each for kind, tag, visibility and map, and the button that adds an entry."""

    changed = Signal()
    entered = Signal()  # Enter, in the text field

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._text = QLineEdit()
        self._text.setAccessibleName("Filter the key")
        self._text.setPlaceholderText("Filter by name, note or hex")
        self._text.setClearButtonEnabled(True)
        self._text.textChanged.connect(self.changed)
        self._text.returnPressed.connect(self.entered)
        self._kind, self._tag, self._visibility = map(self._make_box, ("Kind", "Tag", "Visibility"))
        self._maps = self._make_box("Map")
        self._maps.addItem("This map", True)
        self._maps.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._count = label(role="quiet")
        add = menu_button("Add", new_entry_menu(self, session), "plus")
        add.setToolTip("Add a person, a faction, a quest, a rumour or a note")
        boxes = row(self._kind, self._tag, self._visibility)
        self.setLayout(column(row(self._text, self._count, self._maps, add), boxes))

    @property
    def only_map(self) -> str | None:
        """The id of the only map whose items are listed, or None if there are several."""
        is_one = self._maps.currentData() or len(self._session.campaign.maps) == 1
        return self._session.hex_map.id if is_one else None

    def clear(self) -> None:
        self._text.clear()
        for box in (self._maps, self._kind, self._tag, self._visibility):
            box.setCurrentIndex(0)

    def offer_values_of(self, items: Sequence[KeyItem]) -> None:
        _set_values(self._kind, sorted({item.kind for item in items}))
        _set_values(self._tag, sorted({tag for item in items for tag in item.tags}, key=str.casefold))
        others = sorted({item.visibility for item in items} - {"", *_VISIBILITIES})
        _set_values(self._visibility, (*_VISIBILITIES, *others))

    def apply(self, items: Sequence[KeyItem]) -> Sequence[KeyItem]:
        """The items that pass. It shows how many they are."""
        shown = items
        if self._maps.currentData():
            map_id = self.only_map
            shown = [item for item in shown if item.map == map_id or not item.is_on_a_map]
        if kind := self._kind.currentData():
            shown = [item for item in shown if item.kind == kind]
        if tag := self._tag.currentData():
            shown = [item for item in shown if tag in item.tags]
        if visibility := self._visibility.currentData():
            shown = [item for item in shown if item.visibility == visibility]
        at = parse_hex_number(self._text.text())
        in_hex = [item for item in shown if item.at == at] if at is not None else []
        shown = in_hex or matching_items(shown, self._text.text())
        self._count.setText(f"{len(shown):,} of {len(items):,}")
        self._count.setVisible(len(shown) < len(items))
        self._maps.setVisible(len(self._session.campaign.maps) > 1)
        return shown

    def _make_box(self, name: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(f"Filter by {name.lower()}")
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.addItem(f"Any {name.lower()}")
        box.currentIndexChanged.connect(self.changed)
        return box


def _set_values(box: QComboBox, values: Iterable[str]) -> None:
    """Replaces the choices after "Any …", keeping the current one if it is still there."""
    with QSignalBlocker(box):
        chosen = box.currentData()
        box.model().removeRows(1, box.count() - 1)
        for value in values:
            box.addItem(display_name(value), value)
        box.setCurrentIndex(max(0, box.findData(chosen)))
