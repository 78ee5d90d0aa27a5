"""The tools that place one thing with a click: sites, labels and crossings."""

from abc import abstractmethod
from typing import ClassVar, Literal

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.add_change_remove import add_thing, layer_of, move_label, noun
from hexdesk.editing.crossings import as_secret_as_its_path
from hexdesk.editing.hit_testing import slot_near
from hexdesk.errors import Refused
from hexdesk.grid import ACROSS
from hexdesk.model.cartography import Label
from hexdesk.model.features import Crossing, Site
from hexdesk.render.core.shapes import square
from hexdesk.render.core.style import style_of
from hexdesk.render.core.symbols import site_symbol
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import shift_held, wait_for_drag
from hexdesk.ui.modes.design.drag_tool import DragTool
from hexdesk.ui.modes.design.name_box import NEW_LABEL
from hexdesk.ui.widgets import SegmentedChoice

Placeable = Site | Label | Crossing


class PlacementTool(DragTool):
    """The base class of tools that place a thing. A click on an existing one selects it; a drag moves it."""

    works_on: ClassVar[type[Placeable]]
    asks_for_name: ClassVar[bool] = True

    @abstractmethod
    def new_thing(self, pointer: Pointer) -> Placeable | None:
        """The thing that a click here would place, or None if it cannot go here."""

    def existing_thing(self, pointer: Pointer) -> Placeable | None:
        """The thing of this tool's kind that is already under the pointer."""
        return next((thing for thing in self.things_under(pointer) if isinstance(thing, self.works_on)), None)

    def press(self, pointer: Pointer) -> Drag:
        if thing := self.existing_thing(pointer):
            self.controller.select(thing)
            if moved := (yield from wait_for_drag(pointer)):
                yield from self.drag_selection(pointer, moved)
            return
        while moved := (yield):
            pointer = moved
        if thing := self.new_thing(pointer):
            self.check_layer(layer_of(thing))
            self.controller.apply(f"Place {noun(thing)}", *add_thing(self.hex_map, thing))
            if self.asks_for_name:
                self.controller.naming_requested.emit()
        else:
            self.refuse_click()

    def refuse_click(self) -> None:
        """Refuses a click where nothing can be placed, with the reason."""
        self.controller.select(None)
        raise Refused("That is off the map.")

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer:
            painter.setOpacity(0.6)
            if thing := self.existing_thing(self.pointer):
                marks.highlight(painter, scale, self.hex_map, thing)
            elif thing := self.new_thing(self.pointer):
                self.preview_new(painter, scale, thing)
            painter.setOpacity(1)

    def preview_new(self, painter: QPainter, scale: float, thing: Placeable) -> None:
        marks.highlight(painter, scale, self.hex_map, thing)


class SiteTool(PlacementTool):
    """The tool that places sites of the kind chosen in the palette."""

    name, icon, shortcut = "Site", "castle", "S"
    hint = "Click a hex, type the name, press Enter. Drag a site to move it. Shift+click adds a second."
    works_on, uses, starts_group = Site, "site", True

    def existing_thing(self, pointer: Pointer) -> Placeable | None:
        sites = self.hex_map.sites_at(pointer.hex)
        if shift_held(pointer) or not sites:
            return None
        return next((site for site in sites if site is self.controller.selected), sites[-1])

    def new_thing(self, pointer: Pointer) -> Site | None:
        return (
            Site(at=pointer.hex, kind=self.controller.site_kind)
            if pointer.hex in self.hex_map.hex_rect
            else None
        )

    def preview_new(self, painter: QPainter, scale: float, thing: Placeable) -> None:
        assert isinstance(thing, Site)
        symbol = site_symbol(thing.kind, style_of(self.hex_map.look.style))
        symbol.draw(painter, square(*self.hex_map.layout.centre(thing.at), 0.7 * ACROSS))

    def controls(self) -> list[QWidget]:
        return [self.palette_drop_down()]


class LabelTool(PlacementTool):
    """The tool that places free labels."""

    name, icon, shortcut = "Label", "format-text", "T"
    hint = "Click, type the text, press Enter. Drag a label to move it."
    works_on = Label

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._kind: SegmentedChoice[Literal["land", "water", "realm", "note"] | None] = SegmentedChoice(
            "Lettering",
            {"Automatic": None, "Land": "land", "Water": "water", "Realm": "realm", "Note": "note"},
        )

    def new_thing(self, pointer: Pointer) -> Label | None:
        if pointer.hex not in self.hex_map.hex_rect:
            return None
        terrain = self.session.campaign.terrain_table[self.hex_map.terrain_at(pointer.hex)]
        automatic: Literal["land", "water"] = "water" if terrain.water else "land"
        label = Label(at=pointer.hex, text=NEW_LABEL, kind=self._kind.value or automatic)
        return move_label(self.hex_map, label, (pointer.x, pointer.y))

    def controls(self) -> list[QWidget]:
        return [self._kind]


class CrossingTool(PlacementTool):
    """The tool that places bridges, fords and ferries on rivers, and stairs on cliffs."""

    name, icon, shortcut = "Crossing", "bridge", "X"
    hint = "Click a river for a bridge, ford or ferry, or a cliff for stairs. Drag one to move it."
    works_on = Crossing
    asks_for_name = False

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._kind: SegmentedChoice[Literal["bridge", "ford", "ferry", "stairs"]] = SegmentedChoice(
            "Kind", {"Bridge": "bridge", "Ford": "ford", "Ferry": "ferry", "Stairs": "stairs"}
        )

    def new_thing(self, pointer: Pointer) -> Crossing | None:
        kind, point = self._kind.value, (pointer.x, pointer.y)
        gap = slot_near(self.hex_map, point, kind == "stairs") or slot_near(self.hex_map, point, True)
        if not gap:
            return None
        # A cliff takes only stairs.
        crossing = Crossing(kind="stairs" if gap.cliff else kind, between=gap.side)
        return as_secret_as_its_path(self.hex_map, crossing)

    def refuse_click(self) -> None:
        self.controller.select(None)
        kind = self._kind.value
        if kind == "stairs":
            raise Refused("Click on a cliff to put stairs there.")
        raise Refused(f"Click on a river to put a {kind} there.")

    def controls(self) -> list[QWidget]:
        return [self._kind]
