"""The Details tab, which shows a form for the selection."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from hexdesk.editing.add_change_remove import Thing, hex_of, noun
from hexdesk.editing.hit_testing import regions_at
from hexdesk.editing.lines import MapLine, nodes_of
from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import is_known
from hexdesk.model.cartography import Region
from hexdesk.model.drawings import FreeLine, FreeSymbol
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.link_ends import LinkEnd, ends_at
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.region_nesting import region_around, regions_inside
from hexdesk.numbers import count_text, plural_of
from hexdesk.play import gm_overrides
from hexdesk.play.round import title_of
from hexdesk.ui.core.link_text import far_end_text, leads_text
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.modes.design.child_marks import children_at
from hexdesk.ui.modes.design.controller import NO_EFFECT_ON_TRAVEL, DesignController, Selection, reverse_text
from hexdesk.ui.modes.design.design_tool import hex_count_text
from hexdesk.ui.modes.design.name_panel import HiddenNames, NamePanel
from hexdesk.ui.modes.design.zoom_in import ZOOM_ICON, open_zoom_dialog
from hexdesk.ui.widgets import (
    STRETCH,
    ElidedLabel,
    EmptyState,
    button,
    clear_layout,
    column,
    escape_mnemonics,
    icon,
    label,
    panel,
    row,
)
from hexdesk.ui.widgets.map_icons import link_icon, site_icon, terrain_icon
from hexdesk.ui.widgets.tool_options import DONE_KEYS

_EMPTY_HINT = "With the Select tool (V), click a site, a river, a road, a label or any hex to edit it here."
_MAX_INNER_REGIONS = 4  # the key lists them all
_PICTURE_SIZE = QSize(44, 44)


class Inspector(QWidget):
    """The Details tab: a heading, a form and buttons for the selected thing or hex."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self._forms: dict[Hashable, RecordForm] = {}
        self._form: RecordForm | None = None
        self._picture, self._title = label(), ElidedLabel("title")
        self._summary = label(role="quiet", wrap=True)
        self._links, self._form_layout = column(), column()
        self._reverse = button("", partial(controller.attempt, controller.reverse), "swap-horizontal")
        self._zoom = button("Zoom into this hex…", self._open_zoom_dialog, ZOOM_ICON)
        self._merge = button("Merge into…", self._offer_merge, "set-merge")
        self._delete = button("", partial(controller.attempt, controller.delete), "trash-can-outline")
        self._empty_state = EmptyState("cursor-default-click-outline", "Nothing is selected", _EMPTY_HINT)
        texts = column(self._title, self._summary)
        texts.setSpacing(0)
        header = row(self._picture, texts)
        header.setStretch(1, 1)
        buttons = row(self._reverse, self._zoom, self._merge, STRETCH, self._delete)
        body = column(header, self._links, self._form_layout, NamePanel(controller), buttons)
        body.setSpacing(10)
        self._content = panel(body)
        self.setLayout(layout := column(HiddenNames(controller), self._empty_state, self._content, STRETCH))
        layout.setContentsMargins(12, 10, 12, 8)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus_changed)
        controller.tool_state_changed.connect(self._on_tool_changed)
        controller.selection_changed.connect(self._refresh)
        self._refresh()

    def focus(self, field: str) -> None:
        if self._form:
            self._form.focus(field)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DONE_KEYS:
            self._controller.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _on_focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        """An emptied label is deleted only when its field is left, so that its text can be retyped."""
        if old and new and self.isAncestorOf(old) and new.window() is self.window():
            self._controller.delete_if_empty_label()

    def _on_tool_changed(self) -> None:
        """A new tool may clear the selection before the focus moves."""
        if self.isAncestorOf(self.window().focusWidget()):
            self._controller.delete_if_empty_label()

    def _refresh(self) -> None:
        selected, hex_map = self._controller.selected, self._controller.session.hex_map
        shown = selected.link if isinstance(selected, LinkEnd) else selected
        record = hex_map.hexes.get(shown, HexDetail()) if isinstance(shown, Hex) else shown
        form = None if record is None else self._form_for(record)
        if self._form and self._form is not form:
            if self._form.isAncestorOf(self.window().focusWidget()):
                self._controller.view.setFocus()
            self._form.hide()
        self._form = form
        if form and record is not None:
            form.show_record(record)
            form.show()
        self._empty_state.setVisible(selected is None)
        self._content.setVisible(selected is not None)
        if selected is not None:
            self._show_header(selected)
        self._show_links()

    def _show_header(self, thing: Selection) -> None:
        session = self._controller.session
        picture = QIcon()
        if isinstance(thing, Hex):
            terrain = session.campaign.terrain_table[session.hex_map.terrain_at(thing)]
            picture = terrain_icon(terrain, session.assets, session.hex_map.look.style)
            self._title.setText(f"Hex {session.hex_map.hex_number(thing)}")
            self._summary.setText(terrain.name or terrain.id)
        elif isinstance(thing, LinkEnd):
            picture = link_icon(thing.link.kind)
            self._title.setText(thing.link.name or "Link")
            self._summary.setText(
                f"In hex {session.hex_map.hex_number(thing.at)}. {leads_text(session.campaign, thing)}"
            )
            self._reverse.setText("Reverse")
            self._delete.setText("Delete link")
        else:
            if isinstance(thing, Site):
                picture = site_icon(thing.kind)
            self._title.setText(getattr(thing, "name", "") or noun(thing).capitalize())
            self._summary.setText(_location_text(session.hex_map, thing))
            self._reverse.setText(reverse_text(thing))
            self._delete.setText(f"Delete {noun(thing)}")
        self._picture.setPixmap(picture.pixmap(_PICTURE_SIZE, self.devicePixelRatioF()))
        self._picture.setVisible(not picture.isNull())
        self._reverse.setVisible(isinstance(thing, MapLine | LinkEnd))
        self._zoom.setVisible(isinstance(thing, Hex))
        self._merge.setVisible(isinstance(thing, Region) and len(session.hex_map.regions) > 1)
        self._delete.setVisible(isinstance(thing, Thing | LinkEnd))

    def _show_links(self) -> None:
        """Lists a selected hex's sites, regions and links, since one may cover another on the map."""
        clear_layout(self._links)
        at, hex_map = self._controller.selected, self._controller.session.hex_map
        if isinstance(at, Site):
            self._show_children(at.at)
        if isinstance(at, LinkEnd):
            far = far_end_text(self._controller.session.campaign, at)
            self._add_link(f"Go to {far}", icon("location-enter"), partial(self._controller.follow_link, at))
            self._offer_reveal(at.link)
        if isinstance(at, Region):
            self._show_nesting(at)
        if not isinstance(at, Hex):
            return
        here: list[Site | Region] = [*hex_map.sites_at(at), *regions_at(hex_map, at)]
        for thing in here:
            self._add_link(
                f"{noun(thing).capitalize()}: {thing.name or 'unnamed'}",
                site_icon(thing.kind) if isinstance(thing, Site) else icon("flag-variant-outline"),
                partial(self._controller.select, thing),
            )
        for end in ends_at(self._controller.session.campaign, hex_map, at):
            text = f"Link: {end.link.name or end.link.kind}"
            self._add_link(text, link_icon(end.link.kind), partial(self._controller.select, end))
        self._show_children(at)

    def _show_nesting(self, region: Region) -> None:
        regions = self._controller.session.hex_map.regions
        related = [("Part of", region_around(regions, region))]
        related += [("Includes", inner) for inner in regions_inside(regions, region)[:_MAX_INNER_REGIONS]]
        for words, other in related:
            if other:
                text = f"{words} {other.name or 'an unnamed region'}"
                self._add_link(text, icon("flag-variant-outline"), partial(self._controller.select, other))

    def _offer_merge(self) -> None:
        """Lists the other regions, the nearest first."""
        controller, region = self._controller, self._controller.selected
        assert isinstance(region, Region)
        hex_map, menu = controller.session.hex_map, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        others = [other for other in hex_map.regions if other is not region]
        middle = hex_of(hex_map, region)
        for other in sorted(others, key=lambda each: hex_map.layout.distance(hex_of(hex_map, each), middle)):
            text = other.name or f"The region at {hex_map.hex_number(hex_of(hex_map, other))}"
            menu.addAction(
                escape_mnemonics(text), partial(controller.attempt, partial(controller.merge_into, other))
            )
        menu.popup(self._merge.mapToGlobal(self._merge.rect().bottomLeft()))

    def _offer_reveal(self, link: MapLink) -> None:
        """A party may learn of a link from afar, where Play's key does not list it."""
        session = self._controller.session
        if not session.party or is_known(link, session.party):
            return

        def reveal() -> None:
            assert session.party
            revealed = gm_overrides.reveal(session.campaign, session.party, link)
            self._controller.view.setFocus()  # since this button is about to go
            session.edit(f"Reveal {title_of(link)}", revealed)

        self._add_link(f"Reveal to {session.party.name or 'the party'}", icon("eye"), reveal)

    def _open_zoom_dialog(self) -> None:
        if isinstance(at := self._controller.selected, Hex):
            open_zoom_dialog(self._controller, [at])

    def _show_children(self, at: Hex) -> None:
        session = self._controller.session
        for child in children_at(session, at):
            self._add_link(f"Open {child.display_name}", icon(ZOOM_ICON), partial(session.view_map, child.id))

    def _add_link(self, text: str, picture: QIcon, follow: Callable[[], object]) -> None:
        link = button(escape_mnemonics(text), follow, role="entry")
        link.setIcon(picture)
        link.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._links.addWidget(link)

    def _form_for(self, record: Thing | HexDetail | MapLink) -> RecordForm:
        session = self._controller.session
        without = ("bank",) if isinstance(record, River) and not record.through_centres else ()
        key = (type(record), without, id(session.rulebook))
        if key not in self._forms:
            form = self._forms[key] = RecordForm(record, session, without=without)
            if isinstance(record, MapLink):
                form.set_title("cost", f"Cost in {plural_of(session.rulebook.state_type.unit)}")
            form.edited.connect(
                lambda new, field: self._controller.attempt(
                    partial(self._controller.edit_selection, new, field)
                )
            )
            self._form_layout.addWidget(form)
        return self._forms[key]


def _location_text(hex_map: Map, thing: Thing) -> str:
    """One line that says where a thing is on the map."""
    number = hex_map.hex_number
    match thing:
        case Path():
            length = hex_count_text(len(thing.hexes))
            return f"From {number(thing.hexes[0])} to {number(thing.hexes[-1])}, {length}"
        case River():
            source, mouth = (number(hex_of(hex_map, thing, end)) for end in (0, -1))
            placement = "through centres" if thing.through_centres else "along sides"
            return f"Flows from {source} to {mouth}, {placement}"
        case Cliff():
            length = count_text(len(nodes_of(hex_map, thing)) - 1, "hex side")
            return f"{length} long; hex {number(thing.high)} is above it, and {number(thing.low)} below"
        case Crossing():
            return f"Between {number(thing.between[0])} and {number(thing.between[1])}"
        case FreeLine():
            return NO_EFFECT_ON_TRAVEL[FreeLine]
        case FreeSymbol():
            return f"In hex {number(thing.at)}. {NO_EFFECT_ON_TRAVEL[FreeSymbol]}"
        case Region():
            return f"A region of {hex_count_text(len(thing.hexes))}"
    return f"In hex {number(thing.at)}"
