"""Design mode's controller: the state and the edits that its tools and its dock share."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.editing.add_change_remove import (
    Thing,
    change_thing,
    check_editable,
    layer_of,
    noun,
    remove_thing,
    track_thing,
    with_detail,
)
from hexdesk.editing.key_edits import with_new_name_followed
from hexdesk.editing.lines import MapLine, reverse_line, split_line
from hexdesk.editing.map_links import change_link, reverse_link, track_end
from hexdesk.editing.regions import merge_regions
from hexdesk.editing.renamed_note_links import TypedName, update_links
from hexdesk.errors import HexdeskError
from hexdesk.grid import Hex, HexRect
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label, Region
from hexdesk.model.drawings import LINE_COLOURS, Drawing, FreeLine, FreeSymbol
from hexdesk.model.features import Cliff, HexDetail, Path, River, Site
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.terrain import Terrain
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.shell.link_follower import show_far_end

if TYPE_CHECKING:
    from hexdesk.ui.modes.design.design_tool import DesignTool

Selection = Thing | Hex | LinkEnd

NO_EFFECT_ON_TRAVEL = {
    FreeSymbol: "It is only drawn. For a place with a name and notes, use a site.",
    FreeLine: "It does not affect travel. To bar the way, use a cliff or a hex’s custom feature.",
}
_DEFAULT_TERRAIN = "grassland"


class _FieldEdits(NamedTuple):
    """Consecutive edits to one field of one thing, which merge into one undo step."""

    merge: Hashable
    start: Campaign
    thing: Thing  # as it was in `start`
    result: Campaign


def reverse_text(line: Thing) -> str:
    """The text of the command that reverses this line."""
    return "Swap the high side" if isinstance(line, Cliff) else "Reverse"


class DesignController(QObject):
    """Design mode's controller. It holds the active tool, the palette's choices and the selection."""

    tool_state_changed = Signal()  # the tool, the terrain or the kind of site
    palette_chosen = Signal(str)  # the GM chose a "terrain" or a "site", and will want a tool that uses it
    palette_requested = Signal()
    selection_changed = Signal()  # also when the selected thing is edited
    details_requested = Signal()
    naming_requested = Signal()
    form_requested = Signal(str)  # the field to focus

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self.session = session
        self.view = view
        self.selected: Selection | None = None
        self.tool: DesignTool | None = None  # None in the other modes
        self.new_rect: HexRect | None = None  # previewed while the resize dialog is open
        self.site_kind = "village"
        self.drawing: Drawing = FreeSymbol(at=Hex(0, 0), kind="oak", size=50)  # what the Draw tool copies
        self._terrain_id = _DEFAULT_TERRAIN
        self._hex_map = session.hex_map  # the version that `selected` belongs to
        self._links = session.campaign.links  # likewise
        self.selection_serial = 0  # counts selections: edits merge only within one
        self._field_edits: _FieldEdits | None = None
        self._link_name = TypedName()
        session.map_changed.connect(lambda: self.select(None))
        session.changed.connect(self._follow_selection)

    @property
    def terrain(self) -> Terrain:
        table = self.session.campaign.terrain_table
        return table.get(self._terrain_id) or table[_DEFAULT_TERRAIN]

    def choose_terrain(self, id: str, /) -> None:
        self._terrain_id = id
        self.palette_chosen.emit("terrain")
        self.tool_state_changed.emit()

    def choose_default_terrain(self) -> None:
        """Chooses a terrain for a new map that differs from the one that the map is filled with."""
        existing = self.session.hex_map.terrain_at(self.session.hex_map.origin)
        self.choose_terrain("sea" if existing == _DEFAULT_TERRAIN else _DEFAULT_TERRAIN)

    def choose_site_kind(self, kind: str, /) -> None:
        self.site_kind = kind
        self.palette_chosen.emit("site")
        self.tool_state_changed.emit()

    def pick_terrain(self, at: Hex) -> None:
        if at in self.session.hex_map.hex_rect:
            self.choose_terrain(self.session.hex_map.terrain_at(at))

    def select(self, thing: Selection | None) -> None:
        self.selection_serial += 1
        self._set_selected(thing)
        if thing is not None:
            self.details_requested.emit()

    def attempt(self, action: Callable[[], object]) -> None:
        """Runs the action of a button or a field, and shows the reason if it is refused."""
        try:
            action()
        except HexdeskError as error:
            self.session.show_message(str(error))
            self.selection_changed.emit()  # so that the form shows the unchanged record again

    def apply(self, name: str, hex_map: Map, thing: Thing | None) -> None:
        """Replaces the map as one undo step, then selects `thing`."""
        self.session.edit_map(name, hex_map)
        self.select(thing and track_thing(hex_map, self.session.hex_map, thing))

    def edit_selection(self, record: Thing | HexDetail | MapLink, field: str) -> None:
        """Replaces the selected record. Consecutive changes to one field are one undo step."""
        hex_map, old = self.session.hex_map, self.selected
        merge: Hashable = (DesignController, self.selection_serial, field)
        if isinstance(record, HexDetail):
            assert isinstance(old, Hex)
            self.session.edit_map(
                f"Edit hex {hex_map.hex_number(old)}", with_detail(hex_map, old, record), merge
            )
        elif isinstance(record, MapLink) and field == "name":
            self._rename_link(record.name, merge)
        elif isinstance(record, MapLink):
            self._change_link("Edit link", record, merge)
        elif isinstance(old, Thing):
            self._edit_thing(old, record, field, merge)

    def _rename_link(self, name: str, merge: Hashable) -> None:
        assert isinstance(self.selected, LinkEnd)
        hex_map = self.session.hex_map
        check_editable(hex_map, "sites")
        before, old = self._link_name.start(self.session.campaign, self.selected, merge)
        assert isinstance(old, LinkEnd)
        new = old._replace(link=replace(old.link, name=name))
        after = change_link(before, old.link, new.link)
        self.session.edit("Edit link", update_links(before, after, hex_map.id, old, new), merge)
        self._link_name.finish(self.session.campaign, merge)

    def _change_link(self, name: str, new: MapLink | None, merge: Hashable | None = None) -> None:
        """Replaces the selected link, or removes it."""
        assert isinstance(self.selected, LinkEnd)
        check_editable(self.session.hex_map, "sites")
        self.session.edit(name, change_link(self.session.campaign, self.selected.link, new), merge)

    def _edit_thing(self, old: Thing, new: Thing, field: str, merge: Hashable) -> None:
        campaign, map_id = self.session.campaign, self._editable_map(old).id
        # Each keystroke is applied to the map as it was before the first. Otherwise a cliff
        # would merge with a neighbour whose height equals the half-typed number.
        edits = self._field_edits
        if not (edits and edits.merge == merge and edits.result is campaign):
            edits = _FieldEdits(merge, campaign, old, campaign)
        if field == "name" and isinstance(edits.thing, Site | Region) and isinstance(new, Site | Region):
            # The record's own notes may hold a link that the last keystroke rewrote.
            new = replace(edits.thing, name=new.name)
        if (
            field == "kind"
            and isinstance(old, FreeLine)
            and isinstance(new, FreeLine)
            and old.colour == LINE_COLOURS[old.kind]
        ):
            new = replace(new, colour=LINE_COLOURS[new.kind])
        after, thing = change_thing(edits.start.map_by_id(map_id), edits.thing, new)
        self.session.edit(f"Edit {noun(old)}", self._campaign_after(edits, after, thing), merge)
        self._field_edits = edits._replace(result=self.session.campaign)
        self._set_selected(thing and track_thing(after, self.session.hex_map, thing))

    def _campaign_after(self, edits: _FieldEdits, after: Map, new: Thing | None) -> Campaign:
        """The campaign with the edited map, and with links and tables updated for a changed name."""
        before, old = edits.start, edits.thing
        campaign = before.with_map(before.map_by_id(after.id), after)
        if not (isinstance(old, Site | Region) and isinstance(new, Site | Region)):
            return campaign
        return with_new_name_followed(before, campaign, after.id, old, new)

    def delete(self) -> None:
        if isinstance(thing := self.selected, Thing):
            self.apply(f"Delete {noun(thing)}", remove_thing(self._editable_map(thing), thing), None)
        elif isinstance(thing, LinkEnd):
            self._change_link("Delete link", None)

    def delete_if_empty_label(self) -> None:
        """Deletes the selected label if it has no text, since it would be invisible."""
        if isinstance(self.selected, Label) and not self.selected.text.strip():
            self.attempt(self.delete)

    def reverse(self) -> None:
        if isinstance(line := self.selected, MapLine):
            self.apply(f"Reverse {noun(line)}", *reverse_line(self._editable_map(line), line))
        elif isinstance(end := self.selected, LinkEnd):
            self._change_link("Reverse link", reverse_link(end.link))

    def merge_into(self, other: Region) -> None:
        """Merges the selected region into another, and selects that."""
        if isinstance(region := self.selected, Region):
            hex_map = self._editable_map(region)
            index = [id(each) for each in hex_map.regions if each is not region].index(id(other))
            self.session.edit("Merge regions", merge_regions(self.session.campaign, hex_map, region, other))
            self.select(self.session.hex_map.regions[index])

    def follow_link(self, end: LinkEnd) -> None:
        """Shows a link's other end, and selects it."""
        show_far_end(self.session, self.view, end)
        self.select(end.far_end)

    def split(self, index: int) -> None:
        if isinstance(line := self.selected, Path | River):
            self.apply(f"Split {noun(line)}", *split_line(self._editable_map(line), line, index))

    def _editable_map(self, thing: Thing) -> Map:
        """The map, after checking that the thing's layer is neither locked nor hidden."""
        check_editable(self.session.hex_map, layer_of(thing))
        return self.session.hex_map

    def _follow_selection(self) -> None:
        """Finds the selection again in the map's new version."""
        hex_map, thing = self.session.hex_map, self.selected
        if isinstance(thing, Hex):
            self._set_selected(thing if thing in hex_map.hex_rect else None)
        elif isinstance(thing, LinkEnd):
            self._set_selected(track_end(self._links, self.session.campaign, hex_map, thing))
        elif thing is not None:
            self._set_selected(track_thing(self._hex_map, hex_map, thing))

    def _set_selected(self, thing: Selection | None) -> None:
        self._hex_map, self._links, self.selected = self.session.hex_map, self.session.campaign.links, thing
        self.selection_changed.emit()
