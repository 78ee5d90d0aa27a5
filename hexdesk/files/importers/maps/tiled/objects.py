"""Reads Tiled's object layers as sites, regions, labels, roads and rivers."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.safe_xml import float_attribute, int_attribute
from hexdesk.files.importers.common.snapping import NO_KIND, LineTemplate, hexes_inside, line_template
from hexdesk.files.importers.common.unit_conversion import label_angle, label_size
from hexdesk.files.importers.common.vocabulary import label_kind, line_kind, site_kind
from hexdesk.files.importers.maps.tiled.layers import GID, TiledLayer, is_hidden
from hexdesk.files.importers.maps.tiled.templates import Templates
from hexdesk.files.importers.maps.tiled.tilesets import Tileset, Tilesets, properties
from hexdesk.grid import ACROSS, RADIUS, Hex, Point
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Site
from hexdesk.model.record import Visibility

_LARGEST_SITE = 3  # hexes; a rectangle or an ellipse that covers more is a region


class ObjectReader:
    """A reader of object layers. It adds to the draft, and collects lines in `curves` to be snapped later."""

    def __init__(self, draft: MapDraft, root: Element, tilesets: Tilesets, templates: Templates) -> None:
        self._draft, self._root, self._tilesets = draft, root, tilesets
        self._templates = templates
        self._tile_sites = {site.at: index for index, site in enumerate(draft.sites)}
        self.curves: list[tuple[LineTemplate, list[Point]]] = []

    def read(self, layer: TiledLayer) -> None:
        for element in layer.element.iterfind("object"):
            self._read_object(*self._templates.fill(element), layer)

    def _read_object(self, element: Element, tileset: Tileset | None, layer: TiledLayer) -> None:
        draft = self._draft
        name, type = element.get("name", "").strip(), element.get("type") or element.get("class") or ""
        visibility: Visibility = "obvious" if layer.visible and not is_hidden(element) else "secret"
        gid = int_attribute(element, "gid", 0) & GID
        tileset = (tileset or self._tilesets.containing(gid)) if gid else None
        tile = tileset.terrain(gid) if tileset else None
        symbol = f"{type} {tile.match_words or tile.name}" if tile else type
        facts = list(properties(element))
        if type and not site_kind(type):
            facts.insert(0, ("Type", type))
        notes = "\n\n".join(f"{key}: {value}" for key, value in facts)
        points = list(self._outline(element, layer, tileset))
        xs, ys = zip(*points, strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        description = name or type or f"object {element.get('id', '')} of {layer.name}"
        text = element.find("text")
        words = element.findtext("text", "").strip()
        if text is not None and words:
            size = float_attribute(text, "pixelsize", 16) * (
                self._to_scene(0, 1)[1] - self._to_scene(0, 0)[1]
            )
            label = Label(
                at=draft.blank_map.origin,
                text=words,
                kind=label_kind(words),
                size=label_size(size),
                angle=label_angle(float_attribute(element, "rotation", 0)),
                visibility=visibility,
            )
            draft.add_label(label, middle)
        elif element.find("polyline") is not None:
            template = line_template(
                line_kind(type) or line_kind(name) or line_kind(layer.name), name, visibility
            )
            if not template or len(points) < 2:
                draft.report.add(NO_KIND, description)
            else:
                self.curves.append((template, points))
                if any(properties(element)):
                    draft.report.add("The properties of roads and rivers", f"{description}: {notes}")
        elif not (name or notes or site_kind(symbol)):
            draft.report.add("Objects with no name", description)
        elif not gid and (hexes := self._region_hexes(element, points)):
            draft.regions.append(Region(name=name, visibility=visibility, gm_notes=notes, hexes=hexes))
        else:
            kind = site_kind(symbol) or site_kind(name) or "landmark"
            at = draft.hex_at(middle, description)
            self._add_site(Site(at=at, name=name, kind=kind, visibility=visibility, gm_notes=notes))

    def _region_hexes(self, element: Element, outline: list[Point]) -> tuple[Hex, ...]:
        """The hexes inside a shape, or none if it is small enough to be a site."""
        hexes = hexes_inside(self._draft, outline)
        largest_site = 1 if element.find("polygon") is not None else _LARGEST_SITE
        return hexes if len(hexes) > largest_site else ()

    def _add_site(self, site: Site) -> None:
        """Adds a site. An obvious one replaces the site that a tile put on its hex, and keeps its kind."""
        sites = self._draft.sites
        index = self._tile_sites.pop(site.at, None) if site.visibility == "obvious" else None
        if index is None:
            sites.append(site)
        else:
            sites[index] = replace(site, kind=sites[index].kind, visibility=sites[index].visibility)

    def _outline(self, element: Element, layer: TiledLayer, tileset: Tileset | None) -> Iterator[Point]:
        """The object's points in scene coordinates: its own, or else the corners of its box."""
        width, height = float_attribute(element, "width", 0), float_attribute(element, "height", 0)
        anchor = tileset.element.get("objectalignment", "unspecified") if tileset else "topleft"
        anchor = anchor.replace("unspecified", "bottomleft")
        left = -width * _anchor_fraction(anchor, "left", "right")
        top = -height * _anchor_fraction(anchor, "top", "bottom")
        pairs = [pair for shape in element for pair in shape.get("points", "").split()]
        drawn = [dict(zip("xy", pair.split(","), strict=False)) for pair in pairs]
        points = [(float_attribute(point, "x"), float_attribute(point, "y")) for point in drawn]
        if not points:
            points = [(left + a * width, top + b * height) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
        angle = math.radians(float_attribute(element, "rotation", 0))
        x0 = float_attribute(element, "x", 0) + layer.offset[0]
        y0 = float_attribute(element, "y", 0) + layer.offset[1]
        for x, y in points:
            yield self._to_scene(
                x0 + x * math.cos(angle) - y * math.sin(angle), y0 + x * math.sin(angle) + y * math.cos(angle)
            )

    def _to_scene(self, x: float, y: float) -> Point:
        """From Tiled's pixels. Its hexes need not be regular, and it rounds their sizes down."""
        flat = self._draft.hex_rect.layout.flat
        width, height = (int_attribute(self._root, name) // 2 * 2 for name in ("tilewidth", "tileheight"))
        side = int_attribute(self._root, "hexsidelength", 0)
        (across, wide), (along, high) = ((x, width), (y, height)) if flat else ((y, height), (x, width))
        step = (wide - side) // 2 + side
        if min(step, high) <= 0:
            raise BadInput("the map’s tiles have no size.")
        across, along = (across - wide / 2) / step * 1.5 * RADIUS, (along / high - 0.5) * ACROSS
        return (across, along) if flat else (along, across)


def _anchor_fraction(anchor: str, start: str, end: str) -> float:
    """How far along one side of its box an object is anchored, from 0 to 1."""
    if start in anchor:
        return 0
    return 1 if end in anchor else 0.5
