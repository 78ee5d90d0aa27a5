"""The form of whatever is selected."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.editing.lines import Line, nodes_of
from hexdesk.editing.picking import regions_at
from hexdesk.editing.things import Thing, hex_of, noun
from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.numbers import counted
from hexdesk.ui.design.base import hexes_counted
from hexdesk.ui.design.editor import Editor, reversal
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.symbols import site_icon, terrain_icon
from hexdesk.ui.tool_options import DONE_KEYS
from hexdesk.ui.widgets import (
    STRETCH,
    Elided,
    EmptyState,
    button,
    caption,
    clear,
    column,
    icon,
    label,
    panel,
    row,
)

_NOTHING = "With the Select tool (V), click a site, a river, a road, a label or any hex to edit it here."
_PICTURE = QSize(44, 44)


class Inspector(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._forms: dict[Hashable, RecordForm] = {}
        self._form: RecordForm | None = None
        self._picture, self._title, self._summary = label(), Elided("title"), label(role="quiet", wrap=True)
        self._links, self._form_place = column(), column()
        self._reverse = button("", partial(editor.attempt, editor.reverse), "swap-horizontal")
        self._delete = button("", partial(editor.attempt, editor.delete), "trash-can-outline")
        self._nothing = EmptyState("cursor-default-click-outline", "Nothing is selected", _NOTHING)
        words = column(self._title, self._summary)
        words.setSpacing(0)
        head = row(self._picture, words)
        head.setStretch(1, 1)
        body = column(head, self._links, self._form_place, row(self._reverse, STRETCH, self._delete))
        body.setSpacing(10)
        self._something = panel(body)
        self.setLayout(layout := column(self._nothing, self._something, STRETCH))
        layout.setContentsMargins(12, 10, 12, 8)
        editor.selection_changed.connect(self._show)
        self._show()

    def focus(self, field: str) -> None:
        if self._form:
            self._form.focus(field)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DONE_KEYS:
            self._editor.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        selected, world = self._editor.selected, self._editor.session.world
        record = world.hexes.get(selected, HexDetail()) if isinstance(selected, Hex) else selected
        form = None if record is None else self._form_for(record)
        if self._form and self._form is not form:
            if self._form.isAncestorOf(self.window().focusWidget()):
                self._editor.view.setFocus()
            self._form.hide()
        self._form = form
        if form and record is not None:
            form.show_record(record)
            form.show()
        self._nothing.setVisible(selected is None)
        self._something.setVisible(selected is not None)
        if selected is not None:
            self._show_head(selected)
        self._show_links()

    def _show_head(self, thing: Thing | Hex) -> None:
        session = self._editor.session
        picture = QIcon()
        if isinstance(thing, Hex):
            terrain = session.campaign.terrain_table[session.world.terrain_at(thing)]
            picture = terrain_icon(terrain, session.assets)
            self._title.setText(f"Hex {session.world.number(thing)}")
            self._summary.setText(terrain.name or terrain.id)
        else:
            picture = site_icon(thing.kind) if isinstance(thing, Site) else picture
            self._title.setText(getattr(thing, "name", "") or noun(thing).capitalize())
            self._summary.setText(_whereabouts(session.world, thing))
            self._reverse.setText(reversal(thing))
            self._delete.setText(f"Delete {noun(thing)}")
        self._picture.setPixmap(picture.pixmap(_PICTURE, self.devicePixelRatioF()))
        self._picture.setVisible(not picture.isNull())
        self._reverse.setVisible(isinstance(thing, Line))
        self._delete.setVisible(isinstance(thing, Thing))

    def _show_links(self) -> None:
        """A hex lists its sites and regions, since one may cover another on the map."""
        clear(self._links)
        at, world = self._editor.selected, self._editor.session.world
        here: list[Site | Region] = (
            [*world.sites_at(at), *regions_at(world, at)] if isinstance(at, Hex) else []
        )
        for thing in here:
            text = caption(f"{noun(thing).capitalize()}: {thing.name or 'unnamed'}")
            link = button(text, partial(self._editor.select, thing), role="entry")
            link.setIcon(site_icon(thing.kind) if isinstance(thing, Site) else icon("flag-variant-outline"))
            link.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._links.addWidget(link)

    def _form_for(self, record: Thing | HexDetail) -> RecordForm:
        session = self._editor.session
        without = ("bank",) if isinstance(record, River) and not record.through_centres else ()
        key = (type(record), without, session.book.id)
        if key not in self._forms:
            form = self._forms[key] = RecordForm(record, session, without=without)
            form.edited.connect(
                lambda new, field: self._editor.attempt(partial(self._editor.revise, new, field))
            )
            self._form_place.addWidget(form)
        return self._forms[key]


def _whereabouts(world: Map, thing: Thing) -> str:
    number = world.number
    match thing:
        case Path():
            length = hexes_counted(len(thing.hexes))
            return f"From {number(thing.hexes[0])} to {number(thing.hexes[-1])}, {length}"
        case River():
            source, mouth = (number(hex_of(world, thing, end)) for end in (0, -1))
            course = "through centres" if thing.through_centres else "along sides"
            return f"Flows from {source} to {mouth}, {course}"
        case Cliff():
            length = counted(len(nodes_of(world, thing)) - 1, "hex side")
            return f"{length} long; hex {number(thing.high)} is above it, and {number(thing.low)} below"
        case Crossing():
            return f"Between {number(thing.between[0])} and {number(thing.between[1])}"
        case Region():
            return f"A region of {hexes_counted(len(thing.hexes))}"
    return f"In hex {number(thing.at)}"
