"""Tiled's JSON in the shape of its XML, so that one reader serves both."""

import json
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from hexdesk.errors import BadInput
from hexdesk.files.format import MOST_COMMAS
from hexdesk.files.importers.limits import MOST_PARTS, damaged

_LISTS = {
    "tilesets": "tileset",
    "tiles": "tile",
    "objects": "object",
    "wangsets": "wangset",
    "colors": "wangcolor",
    "wangtiles": "wangtile",
    "terrains": "terrain",
    "layers": "",
}


def read_json(text: str, tag: str) -> Element:
    if text.count("[") + text.count("{") > MOST_PARTS or text.count(",") > MOST_COMMAS:
        raise BadInput("the file has too many parts to be a map.")
    with damaged("the JSON", ValueError):
        return _element(tag, json.loads(text))


def _scalar(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    text = "" if value is None else str(int(value) if isinstance(value, bool) else value)
    return text.encode("utf-8", "replace").decode()


def _objects(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, dict):  # before Tiled 1.2, tiles were keyed by id
        return [{"id": key, **item} for key, item in value.items() if isinstance(item, dict)]
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _element(tag: str, source: Any) -> Element:
    made = Element(tag)
    fields: dict[str, Any] = source if isinstance(source, dict) else {}
    for key, value in fields.items():
        if key in _LISTS:
            made.extend([_element(_LISTS[key] or _layer_tag(item), item) for item in _objects(value)])
        elif key == "properties":
            made.append(_properties(value))
        elif key == "tileproperties" and isinstance(value, dict):
            made.extend([_element("tile", {"id": id, "properties": each}) for id, each in value.items()])
        elif key in ("data", "chunks"):
            packing = {name: _scalar(fields.get(name)) for name in ("encoding", "compression")}
            data = SubElement(made, "data", packing, encoding=packing["encoding"] or "csv")
            data.text = _scalar(value) if key == "data" else ""
            for chunk in _objects(value) if key == "chunks" else ():
                box = {name: _scalar(chunk.get(name)) for name in ("x", "y", "width", "height")}
                SubElement(data, "chunk", box).text = _scalar(chunk.get("data"))
        elif key == "image":
            SubElement(made, "image", source=_scalar(value), width=_scalar(fields.get("imagewidth")))
        elif key in ("polygon", "polyline"):
            points = (f"{point.get('x')},{point.get('y')}" for point in _objects(value))
            SubElement(made, key, points=" ".join(points))
        elif key == "text" and isinstance(value, dict):
            SubElement(made, "text", pixelsize=_scalar(value.get("pixelsize"))).text = _scalar(
                value.get("text")
            )
        else:
            made.set(key, _scalar(value))
    return made


def _layer_tag(layer: dict[str, Any]) -> str:
    return _scalar(layer.get("type")).replace("tilelayer", "layer")


def _properties(source: Any) -> Element:
    made = Element("properties")
    listed = ((item.get("name"), item.get("value")) for item in _objects(source))
    for name, value in source.items() if isinstance(source, dict) else listed:
        one = SubElement(made, "property", name=_scalar(name))
        if isinstance(value, dict):
            one.append(_properties(value))
        else:
            one.set("value", _scalar(value))
    return made
