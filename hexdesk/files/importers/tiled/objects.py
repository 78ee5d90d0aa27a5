"""Object layers: places, areas, lettering and drawn lines."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.importers.draft import Draft
from hexdesk.files.importers.looks import label_angle, label_size
from hexdesk.files.importers.markup import real, whole
from hexdesk.files.importers.snapping import NO_KIND, Style, hexes_inside, style_of
from hexdesk.files.importers.tiled.layers import GID, Layer
from hexdesk.files.importers.tiled.tilesets import Tilesets, properties
from hexdesk.files.importers.vocabulary import label_kind, line_kind, place_kind
from hexdesk.grid import ACROSS, RADIUS, Point
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Site
from hexdesk.model.record import Visibility

_LARGEST_PLACE = 3  # hexes; a rectangle or an ellipse that covers more is a region


class Objects:
    def __init__(self, draft: Draft, root: Element, tilesets: Tilesets) -> None:
        self._draft, self._root, self._tilesets = draft, root, tilesets
        self._unnamed = {site.at: index for index, site in enumerate(draft.sites)}
        self.curves: list[tuple[Style, list[Point]]] = []

    def read(self, layer: Layer) -> None:
        for thing in layer.element.iterfind("object"):
            self._read(thing, layer)

    def _read(self, thing: Element, layer: Layer) -> None:
        draft = self._draft
        name, type = thing.get("name", "").strip(), thing.get("type") or thing.get("class") or ""
        visibility: Visibility = "obvious" if layer.visible and thing.get("visible") != "0" else "secret"
        gid = whole(thing, "gid", 0) & GID
        tile = self._tilesets.ground(gid) if gid else None
        symbol = f"{type} {tile.means or tile.name}" if tile else type
        facts = [*([("Type", type)] if type and not place_kind(type) else []), *properties(thing)]
        notes = "\n\n".join(f"{key}: {value}" for key, value in facts)
        points = list(self._outline(thing, layer, gid))
        xs, ys = zip(*points, strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        what = name or type or f"object {thing.get('id', '')} of {layer.name}"
        if (text := thing.find("text")) is not None and (words := (text.text or "").strip()):
            size = real(text, "pixelsize", 16) * (self._scene(0, 1)[1] - self._scene(0, 0)[1])
            label = Label(
                at=draft.shell.origin,
                text=words,
                kind=label_kind(words),
                size=label_size(size),
                angle=label_angle(real(thing, "rotation", 0)),
                visibility=visibility,
            )
            draft.add_label(label, middle)
        elif thing.find("polyline") is not None:
            style = style_of(line_kind(type) or line_kind(name) or line_kind(layer.name), name, visibility)
            if not style or len(points) < 2:
                draft.report.add(NO_KIND, what)
            else:
                self.curves.append((style, points))
                if any(properties(thing)):
                    draft.report.add("The properties of roads and rivers", f"{what}: {notes}")
        elif not (name or notes or place_kind(symbol)):
            draft.report.add("Objects with no name", what)
        elif len(hexes := () if gid else hexes_inside(draft, points)) > (
            1 if thing.find("polygon") is not None else _LARGEST_PLACE
        ):
            draft.regions.append(Region(name=name, visibility=visibility, gm_notes=notes, hexes=hexes))
        else:
            kind = place_kind(symbol) or place_kind(name) or "landmark"
            at = draft.hex_at(middle, what)
            self._add(Site(at=at, name=name, kind=kind, visibility=visibility, gm_notes=notes))

    def _add(self, site: Site) -> None:
        """An object on a place's tile names that place."""
        sites = self._draft.sites
        index = self._unnamed.pop(site.at, None) if site.visibility == "obvious" else None
        if index is None:
            sites.append(site)
        else:
            sites[index] = replace(site, kind=sites[index].kind, visibility=sites[index].visibility)

    def _outline(self, thing: Element, layer: Layer, gid: int) -> Iterator[Point]:
        width, height = real(thing, "width", 0), real(thing, "height", 0)
        anchor = (
            self._tilesets.holding(gid).element.get("objectalignment", "unspecified") if gid else "topleft"
        )
        anchor = anchor.replace("unspecified", "bottomleft")
        left = -width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
        top = -height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
        pairs = [pair for shape in thing for pair in shape.get("points", "").split()]
        drawn = [dict(zip("xy", pair.split(","), strict=False)) for pair in pairs]
        points = [(real(point, "x"), real(point, "y")) for point in drawn] or [
            (left + a * width, top + b * height) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        turn = math.radians(real(thing, "rotation", 0))
        x0, y0 = real(thing, "x", 0) + layer.offset[0], real(thing, "y", 0) + layer.offset[1]
        for x, y in points:
            yield self._scene(
                x0 + x * math.cos(turn) - y * math.sin(turn), y0 + x * math.sin(turn) + y * math.cos(turn)
            )

    def _scene(self, x: float, y: float) -> Point:
        """Tiled's hexes need not be regular, and it halves their sizes in whole pixels."""
        flat = self._draft.frame.layout.flat
        width, height = (whole(self._root, name) // 2 * 2 for name in ("tilewidth", "tileheight"))
        side = whole(self._root, "hexsidelength", 0)
        (across, wide), (along, high) = ((x, width), (y, height)) if flat else ((y, height), (x, width))
        step = (wide - side) // 2 + side
        if min(step, high) <= 0:
            raise BadInput("the map’s tiles have no size.")
        across, along = (across - wide / 2) / step * 1.5 * RADIUS, (along / high - 0.5) * ACROSS
        return (across, along) if flat else (along, across)
