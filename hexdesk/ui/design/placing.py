"""The tools that put one thing down with a click: sites, labels and crossings."""

from abc import abstractmethod
from typing import ClassVar, Literal

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox, QWidget

from hexdesk.editing.picking import gap_near
from hexdesk.editing.things import added, label_at, layer_of, noun
from hexdesk.errors import Refused
from hexdesk.grid import ACROSS
from hexdesk.model.cartography import Label
from hexdesk.model.features import SITE_KINDS, Crossing, Site
from hexdesk.render.art import site_icon, site_symbol
from hexdesk.render.shapes import square
from hexdesk.render.style import inks_of
from hexdesk.ui.design import marks
from hexdesk.ui.design.base import shift_held, until_dragged
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.grabbing import Grabber
from hexdesk.ui.design.options import Choice
from hexdesk.ui.tool import Drag, Pointer

Placed = Site | Label | Crossing


class Placer(Grabber):
    """A click on one that is there already selects it, and a drag moves it."""

    places: ClassVar[type[Placed]]
    named_at_once: ClassVar[bool] = True

    @abstractmethod
    def new(self, pointer: Pointer) -> Placed | None:
        """What a click here would put down."""

    def standing(self, pointer: Pointer) -> Placed | None:
        return next((thing for thing in self.under(pointer) if isinstance(thing, self.places)), None)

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
    places = Site

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._kind = QComboBox()
        self._kind.setAccessibleName("Kind")
        self._kind.setIconSize(QSize(22, 22))
        self._kind.setMaxVisibleItems(20)

    def pick_up(self) -> None:
        super().pick_up()
        if not self._kind.count():  # drawing thirty icons can wait until they are wanted
            for kind in SITE_KINDS:
                self._kind.addItem(QIcon(QPixmap.fromImage(site_icon(kind, 64))), kind.capitalize(), kind)
            self._kind.setCurrentIndex(SITE_KINDS.index("village"))

    def standing(self, pointer: Pointer) -> Placed | None:
        sites = [] if shift_held(pointer) else self.world.sites_at(pointer.hex)
        return next((site for site in sites if site is self.editor.selected), sites[-1] if sites else None)

    def new(self, pointer: Pointer) -> Site | None:
        return (
            Site(at=pointer.hex, kind=self._kind.currentData()) if pointer.hex in self.world.frame else None
        )

    def foreshadow(self, painter: QPainter, scale: float, thing: Placed) -> None:
        assert isinstance(thing, Site)
        symbol = site_symbol(thing.kind, inks_of(self.world.look.style))
        symbol.draw(painter, square(*self.world.layout.centre(thing.at), 0.7 * ACROSS))

    def controls(self) -> list[QWidget]:
        return [self._kind]


class LabelPlacer(Placer):
    name, icon, shortcut = "Label", "format-text", "T"
    hint = "Click, type the text, press Enter. Drag a label to move it."
    places = Label

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._kind: Choice[Literal["land", "water", "realm", "note"]] = Choice(
            "Lettering", {"Land": "land", "Water": "water", "Realm": "realm", "Note": "note"}
        )

    def new(self, pointer: Pointer) -> Label | None:
        label = Label(at=pointer.hex, text="Label", kind=self._kind.value)
        return (
            label_at(self.world, label, (pointer.x, pointer.y)) if pointer.hex in self.world.frame else None
        )

    def controls(self) -> list[QWidget]:
        return [self._kind]


class CrossingPlacer(Placer):
    name, icon, shortcut = "Crossing", "bridge", "X"
    hint = "Click a river for a bridge, ford or ferry, or a cliff for stairs. Drag one to move it."
    places = Crossing
    named_at_once = False

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._kind: Choice[Literal["bridge", "ford", "ferry", "stairs"]] = Choice(
            "Kind", {"Bridge": "bridge", "Ford": "ford", "Ferry": "ferry", "Stairs": "stairs"}
        )

    def new(self, pointer: Pointer) -> Crossing | None:
        kind, point = self._kind.value, (pointer.x, pointer.y)
        if gap := gap_near(self.world, point, kind == "stairs"):
            return Crossing(kind=kind, between=gap.side)
        gap = gap_near(self.world, point, True)  # only stairs will do on a cliff
        return gap and Crossing(kind="stairs", between=gap.side)

    def missed(self) -> None:
        kind = self._kind.value
        raise Refused(
            "Click on a cliff to put stairs there."
            if kind == "stairs"
            else f"Click on a river to put a {kind} there."
        )

    def controls(self) -> list[QWidget]:
        return [self._kind]
