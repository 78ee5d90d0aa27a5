"""Converts Tiled's JSON to the elements of its XML format, so that one reader serves both."""

import json
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from hexdesk.files.importers.common.limits import check_json_parts, reporting_damage
from hexdesk.files.importers.common.text_decoding import without_surrogates

# The XML tag for the items of each JSON list. A layer's tag depends on its type.
_ITEM_TAGS = {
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
    check_json_parts(text)
    with reporting_damage("the JSON", ValueError):
        return _to_element(tag, json.loads(text))


def _to_text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(int(value))
    return without_surrogates(str(value))


def _objects(value: Any) -> list[dict[str, Any]]:
    """The JSON objects in a list, or in an object that is keyed by id."""
    if isinstance(value, dict):  # before Tiled 1.2, tiles were keyed by id
        return [{"id": key, **item} for key, item in value.items() if isinstance(item, dict)]
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _to_element(tag: str, source: Any) -> Element:
    element = Element(tag)
    fields: dict[str, Any] = source if isinstance(source, dict) else {}
    for key, value in fields.items():
        if key in _ITEM_TAGS:
            element.extend(
                [_to_element(_ITEM_TAGS[key] or _layer_tag(item), item) for item in _objects(value)]
            )
        elif key == "properties":
            element.append(_to_properties(value))
        elif key == "tileproperties" and isinstance(value, dict):
            element.extend(
                [_to_element("tile", {"id": id, "properties": each}) for id, each in value.items()]
            )
        elif key in ("data", "chunks"):
            packing = {name: _to_text(fields.get(name)) for name in ("encoding", "compression")}
            data = SubElement(element, "data", packing, encoding=packing["encoding"] or "csv")
            if key == "data":
                data.text = _to_text(value)
            else:
                for chunk in _objects(value):
                    box = {name: _to_text(chunk.get(name)) for name in ("x", "y", "width", "height")}
                    SubElement(data, "chunk", box).text = _to_text(chunk.get("data"))
        elif key == "image":
            SubElement(element, "image", source=_to_text(value), width=_to_text(fields.get("imagewidth")))
        elif key in ("polygon", "polyline"):
            points = (f"{point.get('x')},{point.get('y')}" for point in _objects(value))
            SubElement(element, key, points=" ".join(points))
        elif key in ("object", "tileset") and isinstance(value, dict):  # in a template
            element.append(_to_element(key, value))
        elif key == "text" and isinstance(value, dict):
            text = SubElement(element, "text", pixelsize=_to_text(value.get("pixelsize")))
            text.text = _to_text(value.get("text"))
        else:
            element.set(key, _to_text(value))
    return element


def _layer_tag(layer: dict[str, Any]) -> str:
    return _to_text(layer.get("type")).replace("tilelayer", "layer")


def _to_properties(source: Any) -> Element:
    element = Element("properties")
    if isinstance(source, dict):
        pairs = list(source.items())
    else:
        pairs = [(item.get("name"), item.get("value")) for item in _objects(source)]
    for name, value in pairs:
        child = SubElement(element, "property", name=_to_text(name))
        if isinstance(value, dict):
            child.append(_to_properties(value))
        elif isinstance(value, list):
            for item in value:
                SubElement(
                    child, "item", value=_to_text(item.get("value") if isinstance(item, dict) else item)
                )
        else:
            child.set("value", _to_text(value))
    return element
