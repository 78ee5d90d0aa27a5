"""A field on the map, beside the thing that it names."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from hexdesk.editing.picking import label_point
from hexdesk.editing.things import hex_of, noun
from hexdesk.grid import ACROSS
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.tool_options import DONE_KEYS
from hexdesk.ui.widgets import column, label

Named = Site | Region | Label | Path | River | Crossing
NEW_LABEL = "Label"  # a label left so, or left empty, is taken away again

_EDGE = 6  # pixels


class NameBox(QFrame):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.view)
        self._editor = editor
        self._anchor = QPointF()
        self._visit = 0
        self._text, self._keys = QLineEdit(), label(role="quiet")
        self._text.setAccessibleName("Name on the map")
        self._text.setMinimumWidth(self.fontMetrics().averageCharWidth() * 34)
        self._text.textEdited.connect(self._rename)
        self.setProperty("role", "floating")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setLayout(layout := column(self._text, self._keys))
        layout.setContentsMargins(6, 6, 6, 4)
        layout.setSpacing(3)
        self.hide()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        editor.naming_wanted.connect(self._open)
        editor.selection_changed.connect(self._follow_selection)
        editor.in_hand_changed.connect(self._finish)
        editor.view.view_changed.connect(self._place)

    def _open(self) -> None:
        editor, thing = self._editor, self._editor.selected
        if not isinstance(thing, Named):
            editor.form_wanted.emit("")
            return
        world, pointer = editor.session.world, editor.tool and editor.tool.pointer
        if isinstance(thing, Label):
            self._anchor = QPointF(*label_point(world.layout, thing))
        elif isinstance(thing, Region) and thing.hexes:  # clear of its name, which runs across its middle
            xs, ys = zip(*map(world.layout.centre, thing.hexes), strict=True)
            self._anchor = QPointF((min(xs) + max(xs)) / 2, min(ys))
        elif pointer and not isinstance(thing, Site):
            self._anchor = QPointF(pointer.x, pointer.y)
        else:
            self._anchor = QPointF(*world.layout.centre(hex_of(world, thing)))
        self._visit = editor.visit
        self._text.setPlaceholderText(f"Name this {noun(thing)}")
        self._text.setText(_name_of(thing))
        self._text.selectAll()
        self._keys.setText(
            f"Enter: done    Tab: {'notes' if isinstance(thing, Site | Region) else 'details'}"
        )
        self.adjustSize()
        self.show()
        self._place()
        self.raise_()
        self._text.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the map."""
        if event.key() in DONE_KEYS:
            self._finish()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if isinstance(self._editor.selected, Label) and not self._text.text().strip():
            self._finish()  # which drops it
        elif self.isVisible():
            self._editor.form_wanted.emit("notes")
        return True

    def _rename(self, text: str) -> None:
        if isinstance(thing := self._editor.selected, Named):
            field = "text" if isinstance(thing, Label) else "name"
            self._editor.attempt(partial(self._editor.revise, replace(thing, **{field: text}), field))

    def _follow_selection(self) -> None:
        thing = self._editor.selected
        if not self.isVisible():
            return
        if self._editor.visit != self._visit or not isinstance(thing, Named):
            self._close()
        elif self._text.text() != _name_of(thing):  # an undo, or a locked layer
            self._text.setText(_name_of(thing))

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is self._editor.view:
            self._finish()
        elif new and new is not self._text and new.window() is self.window():
            self.hide()

    def _finish(self) -> None:
        if self.isVisible():
            self._close()
            thing = self._editor.selected
            if isinstance(thing, Label) and thing.text.strip() in ("", NEW_LABEL):
                self._editor.attempt(self._editor.delete)

    def _close(self) -> None:
        had_keyboard = self._text.hasFocus()
        self.hide()
        if had_keyboard:
            self._editor.view.setFocus()

    def _place(self) -> None:
        """Above the thing, which leaves its name on the map in sight; or else below."""
        if self.isVisible():
            view = self._editor.view
            at, clear = view.mapFromScene(self._anchor), round(max(18, 0.55 * ACROSS * view.scale_factor))
            above = at.y() - clear - self.height()
            fits = above >= _EDGE or isinstance(self._editor.selected, Region)  # whose name is further down
            corner = QPoint(at.x() - self.width() // 2, above if fits else at.y() + 2 * clear)
            self.move(
                max(_EDGE, min(corner.x(), view.width() - self.width() - _EDGE)),
                max(_EDGE, min(corner.y(), view.height() - self.height() - _EDGE)),
            )


def _name_of(thing: Named) -> str:
    return thing.text if isinstance(thing, Label) else thing.name
