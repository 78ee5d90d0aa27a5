"""Positions and secrecy of the objects on one level of a Worldographer file."""

from xml.etree.ElementTree import Element

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.safe_xml import float_attribute
from hexdesk.grid import ACROSS, RADIUS, Hex, Point

ON_ANOTHER_LEVEL = "On another level of the map"
BOX = 300  # every hex fills a square of this side, whatever the zoom


class Level:
    """The view level that is being imported (world, continent, kingdom...), and its draft."""

    def __init__(self, root: Element, name: str | None, draft: MapDraft) -> None:
        self.root, self.name, self.draft = root, name, draft
        self.secret_hexes: set[Hex] = set()
        self._hidden_layers = {
            layer.get("name") for layer in root.iterfind("maplayer") if layer.get("isVisible") == "false"
        }
        layout = draft.hex_rect.layout
        self._first = layout.centre(draft.blank_map.origin)
        self._size = (2 * RADIUS, ACROSS) if layout.flat else (ACROSS, 2 * RADIUS)

    def to_scene(self, x: float, y: float) -> Point:
        """Converts Worldographer's coordinates to the scene's."""
        return (
            self._first[0] + (x / BOX - 0.5) * self._size[0],
            self._first[1] + (y / BOX - 0.5) * self._size[1],
        )

    def includes(self, view: str | None, description: str) -> bool:
        """Whether something drawn for this view level belongs here. If not, it is reported."""
        here = not self.name or view in (None, "", "null", self.name)
        if not here:
            self.draft.report.add(ON_ANOTHER_LEVEL, description)
        return here

    def point(self, location: Element | None, description: str) -> Point | None:
        """The scene point of a <location>. None, and reported, if it is missing or on another level."""
        if location is None:
            self.draft.report.add("With no position", description)
        elif self.includes(location.get("viewLevel"), description):
            return self.to_scene(float_attribute(location, "x"), float_attribute(location, "y"))
        return None

    def hides(self, layer: str | None) -> bool:
        return layer in self._hidden_layers

    def is_secret(self, element: Element) -> bool:
        return element.get("isGMOnly", "").lower() == "true" or self.hides(element.get("mapLayer"))
