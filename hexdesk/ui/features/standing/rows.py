"""The sections of the page. Their rows are reused, so that the focus stays where it is through an edit."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from hexdesk.model.clocks import Clock
from hexdesk.play.standing.items import Item, Section
from hexdesk.ui.widgets import (
    STRETCH,
    ElidedLabel,
    column,
    label,
    plain_tooltip,
    row,
    set_role,
    set_text_or_hide,
)
from hexdesk.ui.widgets.clock_dial import ClockDial
from hexdesk.ui.widgets.link_button import LinkButton

_MAX_BUTTONS = 2
_MAX_LETTERS = 1500  # of a session's notes; its link shows them all
_BUTTONS = {
    "finish": ("Finish", "Put the clock away"),
    "tell": ("Tell", "Tell the party"),
    "done": ("Done", "The quest is done"),
    "met": ("Met", "The party met it"),
    "dismiss": ("Dismiss", "It did not happen"),
}


class _ActButton(QToolButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Does nothing: by the second click, the next rumour has moved under the pointer."""


class ItemRow(QWidget):
    """An item's link, with what is known of it and its buttons."""

    followed = Signal(object)  # the item's subject
    acted = Signal(object, str)  # with an Act
    ticked = Signal(object, int)
    unfolded = Signal()  # or folded again

    def __init__(self) -> None:
        super().__init__()
        self._item: Item | None = None
        self._lead, self._link, self._detail = label(), LinkButton(), ElidedLabel("quiet")
        self._lead.setMinimumWidth(self.fontMetrics().horizontalAdvance("10 days ago "))
        self._link.clicked.connect(self._follow)
        self._note = label(wrap=True)
        self._note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._note.setIndent(self._lead.minimumWidth() + 6)
        self._note.hide()
        self._dial = ClockDial()
        self._dial.ticked.connect(lambda by: self._item and self.ticked.emit(self._item.subject, by))
        self._buttons = [_ActButton() for _ in range(_MAX_BUTTONS)]
        for index, button in enumerate(self._buttons):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(partial(self._act, index))
        line = row(self._lead, self._dial, self._link, self._detail, *self._buttons)
        line.setStretchFactor(self._detail, 1)
        layout = column(line, self._note)
        layout.setSpacing(0)
        self.setLayout(layout)

    def is_unfolded_for(self, item: Item) -> bool:
        return self._item is not None and self._item.subject is item.subject and not self._note.isHidden()

    def show_item(self, item: Item, today: int, is_unfolded: bool) -> None:
        self._item = item
        self._note.setText(item.note)
        self._note.setVisible(is_unfolded)
        set_text_or_hide(self._lead, item.lead)
        set_role(self._lead, "warning" if item.is_urgent else "")
        self._link.show_text(item.name)
        self._link.setToolTip(plain_tooltip(item.name))
        self._detail.setText(item.detail)
        set_role(self._detail, "warning" if item.is_urgent and not item.lead else "quiet")
        self._dial.setVisible("tick" in item.acts)
        if isinstance(item.subject, Clock):
            self._dial.show_steps(item.subject.filled_on(today), item.subject.steps)
            self._dial.setAccessibleName(f"Tick {item.name}")
        acts = _button_acts(item)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(acts))
            if index < len(acts):
                text, tip = _BUTTONS[acts[index]]
                button.setText(text)
                button.setToolTip(tip)
                button.setAccessibleName(f"{text}: {item.name}")

    def _follow(self) -> None:
        if self._item and self._item.note:
            self._note.setVisible(self._note.isHidden())
            self.unfolded.emit()
        elif self._item:
            self.followed.emit(self._item.subject)

    def _act(self, index: int, *_: object) -> None:
        if self._item:
            self.acted.emit(self._item.subject, _button_acts(self._item)[index])


def _button_acts(item: Item) -> list[str]:
    return [act for act in item.acts if act in _BUTTONS]


class SectionView(QWidget):
    """A heading above rows, with a link to those that were left out."""

    row_added = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.more = LinkButton()
        self._title, self._text = label(role="heading"), label(wrap=True)
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._rows: list[ItemRow] = []
        self._row_layout = column()
        self._row_layout.setSpacing(1)
        head = row(self._title, STRETCH, self.more)
        head.setAlignment(self.more, Qt.AlignmentFlag.AlignBottom)
        layout = column(head, self._row_layout, self._text)
        layout.setSpacing(2)
        self.setLayout(layout)

    def show_section(self, section: Section, today: int) -> None:
        self._title.setText(section.title)
        while len(self._rows) < len(section.items):
            self._rows.append(ItemRow())
            self._row_layout.addWidget(self._rows[-1])
            self.row_added.emit(self._rows[-1])
        # An open note stays with its item, which may move to another row.
        shown = [each for each in self._rows if not each.isHidden()]
        unfolded = [any(each.is_unfolded_for(item) for each in shown) for item in section.items]
        for index, item_row in enumerate(self._rows):
            item_row.setVisible(index < len(section.items))
            if index < len(section.items):
                item_row.show_item(section.items[index], today, unfolded[index])
        self.more.show_text(f"{section.left_out} more")
        self.more.setVisible(bool(section.left_out))
        text = section.text
        set_text_or_hide(self._text, text if len(text) <= _MAX_LETTERS else f"{text[:_MAX_LETTERS]}…")
