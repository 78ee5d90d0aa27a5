"""The level of a Worldographer file that is being read: where its objects are, and who may see them."""

from xml.etree.ElementTree import Element

from hexdesk.files.importers.draft import Draft
from hexdesk.files.importers.markup import real
from hexdesk.grid import ACROSS, RADIUS, Hex, Point

BOX = 300  # every hex fills a square of this side, whatever the zoom


class Level:
    def __init__(self, root: Element, name: str | None, draft: Draft) -> None:
        self.root, self.name, self.draft = root, name, draft
        self.secret_hexes: set[Hex] = set()
        self._hidden_layers = {
            layer.get("name") for layer in root.iterfind("maplayer") if layer.get("isVisible") == "false"
        }
        layout = draft.frame.layout
        self._first = layout.centre(draft.shell.origin)
        self._size = (2 * RADIUS, ACROSS) if layout.flat else (ACROSS, 2 * RADIUS)

    def scene(self, x: float, y: float) -> Point:
        return (
            self._first[0] + (x / BOX - 0.5) * self._size[0],
            self._first[1] + (y / BOX - 0.5) * self._size[1],
        )

    def holds(self, view: str | None, what: str) -> bool:
        """Whether something drawn for this view level belongs here. If not, it is reported."""
        here = not self.name or view in (None, "", "null", self.name)
        if not here:
            self.draft.report.add("On another level of the map", what)
        return here

    def point(self, location: Element | None, what: str) -> Point | None:
        if location is None:
            self.draft.report.add("With no position", what)
        elif self.holds(location.get("viewLevel"), what):
            return self.scene(real(location, "x"), real(location, "y"))
        return None

    def hides(self, layer: str | None) -> bool:
        return layer in self._hidden_layers

    def is_secret(self, element: Element) -> bool:
        return element.get("isGMOnly", "").lower() == "true" or self.hides(element.get("mapLayer"))
