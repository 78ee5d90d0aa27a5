"""The panel that shows and edits the rulebook's tracks, such as exhaustion."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.model.rulebook_data import Track
from hexdesk.play.tracks import set_track, track_values
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.vital_box import VitalBox
from hexdesk.ui.widgets import STRETCH, clear_layout, column, label, plain_tooltip, row

_BOXES_IN_A_ROW = 5
_LETTERS_IN_A_ROW = 24  # shared by the names, of which each keeps three at least


def change_track(controller: PlayController, track: Track, member: str | None, value: int) -> None:
    name = f"Set {member or 'the party'}’s {track.title.lower()}"
    controller.edit_party(name, partial(set_track, track=track, member=member, value=value), merge=name)


class _TrackBox(VitalBox):
    """A box such as "Ana 2". It has no bar, since more is not better."""

    def __init__(self, controller: PlayController, track: Track, member: str | None, letters: int) -> None:
        on_change = partial(change_track, controller, track, member)
        super().__init__(member or "The party", track.title.lower(), 0, track.max, on_change)
        name = (member or "").partition(" ")[0][:letters]
        self.setPrefix(f"{name} " if name else "")
        self.setSuffix("")
        self.setToolTip(plain_tooltip(f"{self.accessibleName()}. Type a new number, or +1 or -1."))
        self.setStyleSheet("QSpinBox { padding: 1px 0 }")
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(f"{name} 00") + 8)

    def _strip_suffix(self, text: str) -> str:
        return super()._strip_suffix(text.removeprefix(self.prefix()))

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)


class TracksPanel(QWidget):
    """A line for each track that anyone has, with a box for each of them. A fresh party has no lines."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self._lines = column()
        self._lines.setSpacing(2)
        self.setLayout(self._lines)
        self._layout_key: object = None
        self._boxes: dict[tuple[str, str | None], _TrackBox] = {}  # by track, and member unless the party's

    def refresh(self) -> None:
        party, rulebook = self._controller.party, self._controller.session.rulebook
        shown = [
            (track, values)
            for track in rulebook.tracks
            if track.title
            and (
                values := {
                    who: n for who, n in track_values(rulebook, party, track).items() if n or track.start
                }
            )
        ]
        layout_key = party.key, [(track, list(values)) for track, values in shown]
        if layout_key != self._layout_key:
            self._layout_key = layout_key
            self._lay_out(layout_key[1])
        for track, values in shown:
            for member, value in values.items():
                self._boxes[track.id, member].show_value(value)

    def _lay_out(self, shown: list[tuple[Track, list[str | None]]]) -> None:
        for box in self._boxes.values():
            box.blockSignals(True)  # an undo may have taken its member away
        clear_layout(self._lines)
        self._boxes = {}
        for track, members in shown:
            grid = QGridLayout()
            grid.setSpacing(2)
            letters = max(3, _LETTERS_IN_A_ROW // len(members) - 1)
            for index, member in enumerate(members):
                box = self._boxes[track.id, member] = _TrackBox(self._controller, track, member, letters)
                box.refused.connect(self._controller.session.show_message)
                grid.addWidget(box, *divmod(index, _BOXES_IN_A_ROW))
            self._lines.addLayout(row(label(track.title, "quiet"), grid, STRETCH))
        self.setVisible(bool(shown))
