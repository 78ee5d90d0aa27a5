"""The text field that floats over the map for naming a thing."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from hexdesk.editing.add_change_remove import hex_of, noun
from hexdesk.editing.hit_testing import label_point
from hexdesk.grid import ACROSS
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.model.link_ends import LinkEnd
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.widgets import column, label
from hexdesk.ui.widgets.tool_options import DONE_KEYS

Named = Site | Region | Label | Path | River | Crossing | LinkEnd
NEW_LABEL = "Label"  # a new label is deleted if it is left with this text, or with none

_MARGIN = 6  # pixels


class NameBox(QFrame):
    """A text field beside the selected thing, which renames it as the GM types."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller.view)
        self._controller = controller
        self._anchor = QPointF()
        self._selection_serial = 0
        self._text, self._key_hint = QLineEdit(), label(role="quiet")
        self._text.setAccessibleName("Name on the map")
        self._text.setMinimumWidth(self.fontMetrics().averageCharWidth() * 34)
        self._text.textEdited.connect(self._rename)
        self.setProperty("role", "floating")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setLayout(layout := column(self._text, self._key_hint))
        layout.setContentsMargins(6, 6, 6, 4)
        layout.setSpacing(3)
        self.hide()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus_changed)
        controller.naming_requested.connect(self._open)
        controller.selection_changed.connect(self._on_selection_changed)
        controller.tool_state_changed.connect(self._finish)
        controller.session.about_to_change_map.connect(self._finish)
        controller.session.drafts.finish_wanted.connect(self._finish)
        controller.view.view_changed.connect(self._place)

    def _open(self) -> None:
        controller, thing = self._controller, self._controller.selected
        if not isinstance(thing, Named):
            controller.form_requested.emit("")
            return
        self._anchor = self._anchor_for(thing)
        self._selection_serial = controller.selection_serial
        self._text.setPlaceholderText(f"Name this {'link' if isinstance(thing, LinkEnd) else noun(thing)}")
        self._text.setText(_name_of(thing))
        self._text.selectAll()
        self._key_hint.setText(
            f"Enter: done    Tab: {'notes' if isinstance(thing, Site | Region | LinkEnd) else 'details'}"
        )
        self.adjustSize()
        self.show()
        self._place()
        self.raise_()
        self._text.setFocus()

    def _anchor_for(self, thing: Named) -> QPointF:
        """The point of the scene that the box is placed beside."""
        hex_map, tool = self._controller.session.hex_map, self._controller.tool
        if isinstance(thing, Label):
            return QPointF(*label_point(hex_map.layout, thing))
        if isinstance(thing, LinkEnd):
            return QPointF(*hex_map.layout.centre(thing.at))
        if isinstance(thing, Region) and thing.hexes:  # clear of its name, which runs across its middle
            xs, ys = zip(*map(hex_map.layout.centre, thing.hexes), strict=True)
            return QPointF((min(xs) + max(xs)) / 2, min(ys))
        if tool and tool.pointer and not isinstance(thing, Site):
            return QPointF(tool.pointer.x, tool.pointer.y)
        return QPointF(*hex_map.layout.centre(hex_of(hex_map, thing)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Takes every key, so that none reaches the map."""
        if event.key() in DONE_KEYS:
            self._finish()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if isinstance(self._controller.selected, Label) and not self._text.text().strip():
            self._finish()  # which deletes the label
        elif self.isVisible():
            self._controller.form_requested.emit("notes")
        return True

    def _rename(self, text: str) -> None:
        if isinstance(thing := self._controller.selected, Named):
            field = "text" if isinstance(thing, Label) else "name"
            record = thing.link if isinstance(thing, LinkEnd) else thing
            self._controller.attempt(
                partial(self._controller.edit_selection, replace(record, **{field: text}), field)
            )

    def _on_selection_changed(self) -> None:
        thing = self._controller.selected
        if not self.isVisible():
            return
        if self._controller.selection_serial != self._selection_serial or not isinstance(thing, Named):
            self._close()
        elif self._text.text() != _name_of(thing):  # an undo, or a locked layer
            self._text.setText(_name_of(thing))

    def _on_focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is self._controller.view:
            self._finish()
        elif new and new is not self._text and new.window() is self.window():
            self.hide()

    def _finish(self) -> None:
        """Closes the box, and deletes a label that was given no text."""
        if self.isVisible():
            self._close()
            thing = self._controller.selected
            if isinstance(thing, Label) and thing.text.strip() in ("", NEW_LABEL):
                self._controller.attempt(self._controller.delete)

    def _close(self) -> None:
        had_focus = self._text.hasFocus()
        self.hide()
        if had_focus:
            self._controller.view.setFocus()

    def _place(self) -> None:
        """Moves the box above the thing, where it does not hide the name; or below, if it must."""
        if self.isVisible():
            view = self._controller.view
            at, gap = view.mapFromScene(self._anchor), round(max(18, 0.55 * ACROSS * view.scale_factor))
            above = at.y() - gap - self.height()
            # A region's name is further down, so its box never goes below.
            fits = above >= _MARGIN or isinstance(self._controller.selected, Region)
            corner = QPoint(at.x() - self.width() // 2, above if fits else at.y() + 2 * gap)
            self.move(
                max(_MARGIN, min(corner.x(), view.width() - self.width() - _MARGIN)),
                max(_MARGIN, min(corner.y(), view.height() - self.height() - _MARGIN)),
            )


def _name_of(thing: Named) -> str:
    if isinstance(thing, LinkEnd):
        return thing.link.name
    return thing.text if isinstance(thing, Label) else thing.name
