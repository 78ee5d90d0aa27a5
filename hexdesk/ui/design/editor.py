"""What Design's tools and dock share: the terrain and the kind of site in hand, and the selection."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.editing.lines import Line, split, turned
from hexdesk.editing.renaming import relinked, tables_following
from hexdesk.editing.things import Thing, changed, check_open, followed, layer_of, noun, removed, with_detail
from hexdesk.errors import HexdeskError
from hexdesk.grid import Frame, Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import Cliff, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.model.terrain import Terrain
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.session import Session

if TYPE_CHECKING:
    from hexdesk.ui.design.base import DesignTool

_FIRST_TERRAIN = "grassland"


class _Run(NamedTuple):
    """Changes in a row to one field."""

    merge: Hashable
    start: Map
    thing: Thing  # as it lay on `start`
    tables: tuple[RandomTable, ...]  # as they were then
    result: Map


def reversal(line: Thing) -> str:
    """What turning it round is called."""
    return "Swap the high side" if isinstance(line, Cliff) else "Reverse"


class Editor(QObject):
    in_hand_changed = Signal()  # the tool, the terrain or the kind of site
    picked = Signal(str)  # the GM chose a "terrain" or a "site", and will want a tool that uses it
    palette_wanted = Signal()
    selection_changed = Signal()  # also when the selected thing is edited
    details_wanted = Signal()
    naming_wanted = Signal()
    form_wanted = Signal(str)  # the field that is to have the keyboard

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self.session = session
        self.view = view
        self.selected: Thing | Hex | None = None
        self.tool: DesignTool | None = None  # None in the other modes
        self.new_frame: Frame | None = None  # while the GM considers resizing the map
        self.site_kind = "village"
        self._terrain = _FIRST_TERRAIN
        self._world = session.world  # the version that `selected` belongs to
        self.visit = 0  # edits merge only while the same thing stays selected
        self._run: _Run | None = None
        session.opened.connect(lambda: self.select(None))
        session.changed.connect(self._follow)

    @property
    def terrain(self) -> Terrain:
        table = self.session.campaign.terrain_table
        return table.get(self._terrain) or table[_FIRST_TERRAIN]

    def choose_terrain(self, id: str) -> None:
        self._terrain = id
        self.picked.emit("terrain")
        self.in_hand_changed.emit()

    def choose_first_terrain(self) -> None:
        """For a new map: one that shows on what covers it."""
        ground = self.session.world.terrain_at(self.session.world.origin)
        self.choose_terrain("sea" if ground == _FIRST_TERRAIN else _FIRST_TERRAIN)

    def choose_site_kind(self, kind: str) -> None:
        self.site_kind = kind
        self.picked.emit("site")
        self.in_hand_changed.emit()

    def pick_terrain(self, at: Hex) -> None:
        if at in self.session.world.frame:
            self.choose_terrain(self.session.world.terrain_at(at))

    def select(self, thing: Thing | Hex | None) -> None:
        self.visit += 1
        self._hold(thing)
        if thing is not None:
            self.details_wanted.emit()

    def attempt(self, act: Callable[[], object]) -> None:
        """Runs what a button or a field asks for, and says why if it is refused."""
        try:
            act()
        except HexdeskError as error:
            self.session.say(str(error))
            self.selection_changed.emit()  # the form goes back to what is true

    def apply(self, name: str, world: Map, thing: Thing | None) -> None:
        """One undo step, after which `thing` is selected."""
        self.session.edit_map(name, world)
        self.select(thing and followed(world, self.session.world, thing))

    def revise(self, record: Thing | HexDetail, field: str) -> None:
        """Replaces the selection. Changes in a row to one field are one undo step."""
        world, old = self.session.world, self.selected
        merge: Hashable = (Editor, self.visit, field)
        if isinstance(record, HexDetail):
            assert isinstance(old, Hex)
            self.session.edit_map(f"Edit hex {world.number(old)}", with_detail(world, old, record), merge)
        elif isinstance(old, Thing):
            check_open(world, layer_of(old))
            # Each keystroke starts afresh, or a cliff would absorb a neighbour of a half-typed height.
            if not (self._run and self._run.merge == merge and self._run.result is world):
                self._run = _Run(merge, world, old, self.session.campaign.tables, world)
            run = self._run
            if field == "name" and isinstance(run.thing, Site | Region) and isinstance(record, Site | Region):
                # The record's own notes may hold a link that the last keystroke rewrote.
                record = replace(run.thing, name=record.name)
            after, thing = changed(run.start, run.thing, record)
            self.session.edit(f"Edit {noun(old)}", self._with_names_kept(run, after, thing), merge)
            self._run = run._replace(result=self.session.world)
            self._hold(thing and followed(after, self.session.world, thing))

    def _with_names_kept(self, run: _Run, after: Map, new: Thing | None) -> Campaign:
        campaign, world, old = self.session.campaign, self.session.world, run.thing
        if not (isinstance(old, Site | Region) and isinstance(new, Site | Region)):
            return campaign.with_map(world, after)
        campaign = campaign.with_map(
            world, after if new.name == old.name else relinked(run.start, after, old, new)
        )
        return (
            tables_following(campaign, run.tables, old.name, new.name)
            if isinstance(old, Region)
            else campaign
        )

    def delete(self) -> None:
        if isinstance(thing := self.selected, Thing):
            self.apply(f"Delete {noun(thing)}", removed(self._open_for(thing), thing), None)

    def reverse(self) -> None:
        if isinstance(line := self.selected, Line):
            self.apply(f"Reverse {noun(line)}", *turned(self._open_for(line), line))

    def split(self, index: int) -> None:
        if isinstance(line := self.selected, Path | River):
            self.apply(f"Split {noun(line)}", *split(self._open_for(line), line, index))

    def _open_for(self, thing: Thing) -> Map:
        check_open(self.session.world, layer_of(thing))
        return self.session.world

    def _follow(self) -> None:
        world, thing = self.session.world, self.selected
        if isinstance(thing, Hex):
            self._hold(thing if thing in world.frame else None)
        elif thing is not None:
            self._hold(followed(self._world, world, thing))

    def _hold(self, thing: Thing | Hex | None) -> None:
        self._world, self.selected = self.session.world, thing
        self.selection_changed.emit()
