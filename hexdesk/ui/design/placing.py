"""The tools that place one thing with a click: sites, labels and crossings."""

from abc import abstractmethod
from typing import ClassVar, Literal

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.crossings import as_secret_as_its_path
from hexdesk.editing.picking import gap_near
from hexdesk.editing.things import added, label_at, layer_of, noun
from hexdesk.errors import Refused
from hexdesk.grid import ACROSS
from hexdesk.model.cartography import Label
from hexdesk.model.features import Crossing, Site
from hexdesk.render.art import site_symbol
from hexdesk.render.shapes import square
from hexdesk.render.style import inks_of
from hexdesk.ui.design import marks
from hexdesk.ui.design.base import shift_held, wait_for_drag
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.grabbing import Grabber
from hexdesk.ui.design.name_box import NEW_LABEL
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.widgets import Choice

Placeable = Site | Label | Crossing


class Placer(Grabber):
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
            self.controller.apply(f"Place {noun(thing)}", *added(self.world, thing))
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
                marks.highlight(painter, scale, self.world, thing)
            elif thing := self.new_thing(self.pointer):
                self.preview_new(painter, scale, thing)
            painter.setOpacity(1)

    def preview_new(self, painter: QPainter, scale: float, thing: Placeable) -> None:
        marks.highlight(painter, scale, self.world, thing)


class SitePlacer(Placer):
    """The tool that places sites of the kind chosen in the palette."""

    name, icon, shortcut = "Site", "castle", "S"
    hint = "Click a hex, type the name, press Enter. Drag a site to move it. Shift+click adds a second."
    works_on, uses, starts_group = Site, "site", True

    def existing_thing(self, pointer: Pointer) -> Placeable | None:
        sites = self.world.sites_at(pointer.hex)
        if shift_held(pointer) or not sites:
            return None
        return next((site for site in sites if site is self.controller.selected), sites[-1])

    def new_thing(self, pointer: Pointer) -> Site | None:
        return (
            Site(at=pointer.hex, kind=self.controller.site_kind) if pointer.hex in self.world.frame else None
        )

    def preview_new(self, painter: QPainter, scale: float, thing: Placeable) -> None:
        assert isinstance(thing, Site)
        symbol = site_symbol(thing.kind, inks_of(self.world.look.style))
        symbol.draw(painter, square(*self.world.layout.centre(thing.at), 0.7 * ACROSS))

    def controls(self) -> list[QWidget]:
        return [self.palette_drop_down()]


class LabelPlacer(Placer):
    """The tool that places free labels."""

    name, icon, shortcut = "Label", "format-text", "T"
    hint = "Click, type the text, press Enter. Drag a label to move it."
    works_on = Label

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        self._kind: Choice[Literal["land", "water", "realm", "note"] | None] = Choice(
            "Lettering",
            {"Automatic": None, "Land": "land", "Water": "water", "Realm": "realm", "Note": "note"},
        )

    def new_thing(self, pointer: Pointer) -> Label | None:
        if pointer.hex not in self.world.frame:
            return None
        terrain = self.session.campaign.terrain_table[self.world.terrain_at(pointer.hex)]
        automatic: Literal["land", "water"] = "water" if terrain.water else "land"
        label = Label(at=pointer.hex, text=NEW_LABEL, kind=self._kind.value or automatic)
        return label_at(self.world, label, (pointer.x, pointer.y))

    def controls(self) -> list[QWidget]:
        return [self._kind]


class CrossingPlacer(Placer):
    """The tool that places bridges, fords and ferries on rivers, and stairs on cliffs."""

    name, icon, shortcut = "Crossing", "bridge", "X"
    hint = "Click a river for a bridge, ford or ferry, or a cliff for stairs. Drag one to move it."
    works_on = Crossing
    asks_for_name = False

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        self._kind: Choice[Literal["bridge", "ford", "ferry", "stairs"]] = Choice(
            "Kind", {"Bridge": "bridge", "Ford": "ford", "Ferry": "ferry", "Stairs": "stairs"}
        )

    def new_thing(self, pointer: Pointer) -> Crossing | None:
        kind, point = self._kind.value, (pointer.x, pointer.y)
        gap = gap_near(self.world, point, kind == "stairs") or gap_near(self.world, point, True)
        if not gap:
            return None
        # A cliff takes only stairs.
        crossing = Crossing(kind="stairs" if gap.cliff else kind, between=gap.side)
        return as_secret_as_its_path(self.world, crossing)

    def refuse_click(self) -> None:
        self.controller.select(None)
        kind = self._kind.value
        if kind == "stairs":
            raise Refused("Click on a cliff to put stairs there.")
        raise Refused(f"Click on a river to put a {kind} there.")

    def controls(self) -> list[QWidget]:
        return [self._kind]
