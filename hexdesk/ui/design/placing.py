"""The tools that put one thing down with a click: sites, labels and crossings."""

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
from hexdesk.ui.design.base import shift_held, until_dragged
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.grabbing import Grabber
from hexdesk.ui.design.name_box import NEW_LABEL
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.widgets import Choice

Placed = Site | Label | Crossing


class Placer(Grabber):
    """A click on one that is there already selects it, and a drag moves it."""

    works_on: ClassVar[type[Placed]]
    named_at_once: ClassVar[bool] = True

    @abstractmethod
    def new(self, pointer: Pointer) -> Placed | None:
        """What a click here would put down."""

    def standing(self, pointer: Pointer) -> Placed | None:
        return next((thing for thing in self.under(pointer) if isinstance(thing, self.works_on)), None)

    def press(self, pointer: Pointer) -> Drag:
        if thing := self.standing(pointer):
            self.editor.select(thing)
            if moved := (yield from until_dragged(pointer)):
                yield from self.grab(pointer, moved)
            return
        while moved := (yield):
            pointer = moved
        if thing := self.new(pointer):
            self.require(layer_of(thing))
            self.editor.apply(f"Place {noun(thing)}", *added(self.world, thing))
            if self.named_at_once:
                self.editor.naming_wanted.emit()
        else:
            self.missed()

    def missed(self) -> None:
        self.editor.select(None)
        raise Refused("That is off the map.")

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer:
            painter.setOpacity(0.6)
            if thing := self.standing(self.pointer):
                marks.highlight(painter, scale, self.world, thing)
            elif thing := self.new(self.pointer):
                self.foreshadow(painter, scale, thing)
            painter.setOpacity(1)

    def foreshadow(self, painter: QPainter, scale: float, thing: Placed) -> None:
        marks.highlight(painter, scale, self.world, thing)


class SitePlacer(Placer):
    name, icon, shortcut = "Site", "castle", "S"
    hint = "Click a hex, type the name, press Enter. Drag a site to move it. Shift+click adds a second."
    works_on, uses, starts_group = Site, "site", True

    def standing(self, pointer: Pointer) -> Placed | None:
        sites = [] if shift_held(pointer) else self.world.sites_at(pointer.hex)
        return next((site for site in sites if site is self.editor.selected), sites[-1] if sites else None)

    def new(self, pointer: Pointer) -> Site | None:
        return Site(at=pointer.hex, kind=self.editor.site_kind) if pointer.hex in self.world.frame else None

    def foreshadow(self, painter: QPainter, scale: float, thing: Placed) -> None:
        assert isinstance(thing, Site)
        symbol = site_symbol(thing.kind, inks_of(self.world.look.style))
        symbol.draw(painter, square(*self.world.layout.centre(thing.at), 0.7 * ACROSS))

    def controls(self) -> list[QWidget]:
        return [self.palette_box()]


class LabelPlacer(Placer):
    name, icon, shortcut = "Label", "format-text", "T"
    hint = "Click, type the text, press Enter. Drag a label to move it."
    works_on = Label

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._kind: Choice[Literal["land", "water", "realm", "note"] | None] = Choice(
            "Lettering",
            {"Automatic": None, "Land": "land", "Water": "water", "Realm": "realm", "Note": "note"},
        )

    def new(self, pointer: Pointer) -> Label | None:
        if pointer.hex not in self.world.frame:
            return None
        ground = self.session.campaign.terrain_table[self.world.terrain_at(pointer.hex)]
        label = Label(
            at=pointer.hex, text=NEW_LABEL, kind=self._kind.value or ("water" if ground.water else "land")
        )
        return label_at(self.world, label, (pointer.x, pointer.y))

    def controls(self) -> list[QWidget]:
        return [self._kind]


class CrossingPlacer(Placer):
    name, icon, shortcut = "Crossing", "bridge", "X"
    hint = "Click a river for a bridge, ford or ferry, or a cliff for stairs. Drag one to move it."
    works_on = Crossing
    named_at_once = False

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._kind: Choice[Literal["bridge", "ford", "ferry", "stairs"]] = Choice(
            "Kind", {"Bridge": "bridge", "Ford": "ford", "Ferry": "ferry", "Stairs": "stairs"}
        )

    def new(self, pointer: Pointer) -> Crossing | None:
        kind, point = self._kind.value, (pointer.x, pointer.y)
        gap = gap_near(self.world, point, kind == "stairs") or gap_near(self.world, point, True)
        if not gap:
            return None
        crossing = Crossing(
            kind="stairs" if gap.cliff else kind, between=gap.side
        )  # a cliff takes only stairs
        return as_secret_as_its_path(self.world, crossing)

    def missed(self) -> None:
        self.editor.select(None)
        kind = self._kind.value
        raise Refused(
            "Click on a cliff to put stairs there."
            if kind == "stairs"
            else f"Click on a river to put a {kind} there."
        )

    def controls(self) -> list[QWidget]:
        return [self._kind]
