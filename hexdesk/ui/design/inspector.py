"""The form of whatever is selected."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.editing.lines import Line, nodes_of
from hexdesk.editing.picking import regions_at
from hexdesk.editing.things import Thing, hex_of, noun
from hexdesk.grid import Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.options import DONE_KEYS
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.widgets import STRETCH, button, caption, clear, column, label, row

_FIRST_FIELDS: dict[type, str] = {Label: "text", Cliff: "feet", HexDetail: "notes"}
_NOTHING = (
    "Nothing is selected. With the Select tool (V), click a site, a line, a label or any hex to edit it."
)


class Inspector(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._forms: dict[Hashable, RecordForm] = {}
        self._form: RecordForm | None = None
        self._title = label(role="headline")
        self._summary = label(role="quiet", wrap=True)
        self._links, self._form_place = column(), column()
        self._reverse = button("Reverse", partial(editor.attempt, editor.reverse), "swap-horizontal")
        self._delete = button("Delete", partial(editor.attempt, editor.delete), "trash-can-outline")
        head = row(self._title, STRETCH, self._reverse, self._delete)
        self.setLayout(layout := column(head, self._summary, self._links, self._form_place, STRETCH))
        layout.setContentsMargins(10, 8, 10, 8)
        editor.selection_changed.connect(self._show)
        self._show()

    def focus_name(self) -> None:
        if self._form:
            self._form.focus(_FIRST_FIELDS.get(type(self._form.record), "name"))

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
        title, summary = ("", _NOTHING) if selected is None else self._described(selected)
        self._title.setText(title)
        self._title.setVisible(bool(title))
        self._summary.setText(summary)
        self._reverse.setText("Swap sides" if isinstance(selected, Cliff) else "Reverse")
        self._reverse.setVisible(isinstance(selected, Line))
        self._delete.setVisible(isinstance(selected, Thing))
        self._show_links()

    def _show_links(self) -> None:
        """A hex lists its sites and regions, since one may cover another on the map."""
        clear(self._links)
        at, world = self._editor.selected, self._editor.session.world
        here: list[Site | Region] = (
            [*world.sites_at(at), *regions_at(world, at)] if isinstance(at, Hex) else []
        )
        for thing in here:
            text = caption(f"{noun(thing).capitalize()}: {thing.name or 'unnamed'}")
            link = button(text, partial(self._editor.select, thing))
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

    def _described(self, thing: Thing | Hex) -> tuple[str, str]:
        session = self._editor.session
        world, number = session.world, session.world.number
        if isinstance(thing, Hex):
            terrain = session.campaign.terrain_table[world.terrain_at(thing)]
            return f"Hex {number(thing)}", terrain.name or terrain.id
        match thing:
            case Path():
                where = (
                    f"From {number(thing.hexes[0])} to {number(thing.hexes[-1])}, {len(thing.hexes):,} hexes"
                )
            case River():
                source, mouth = (number(hex_of(world, thing, end)) for end in (0, -1))
                course = "through centres" if thing.through_centres else "along sides"
                where = f"Flows from {source} to {mouth}, {course}"
            case Cliff():
                sides = len(nodes_of(world, thing)) - 1
                where = f"{sides:,} {'side' if sides == 1 else 'sides'} long; {number(thing.high)} is on top"
            case Crossing():
                where = f"Between {number(thing.between[0])} and {number(thing.between[1])}"
            case Region():
                where = f"{len(thing.hexes):,} {'hex' if len(thing.hexes) == 1 else 'hexes'}"
            case _:
                where = f"In hex {number(thing.at)}"
        return noun(thing).capitalize(), where
