"""Lists a Tiled map's layers, and decodes their tiles from each of Tiled's encodings."""

import base64
import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.headings import marks_secret
from hexdesk.files.importers.common.limits import check_extent, reporting_damage
from hexdesk.files.importers.common.safe_xml import float_attribute, int_attribute
from hexdesk.files.size_limits import check_size
from hexdesk.grid import Point

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GID = 0x0FFFFFFF  # the bits of a tile's global id; the others flip and rotate its picture


class TiledLayer(NamedTuple):
    """A Tiled layer, with the visibility and offset that it inherits from its groups."""

    element: Element
    visible: bool
    offset: Point

    @property
    def name(self) -> str:
        return self.element.get("name") or "unnamed layer"


class TileChunk(NamedTuple):
    """A rectangle of tile ids: one chunk of an infinite layer, or the whole of a finite one."""

    left: int
    top: int
    gids: NDArray[np.uint32]


def is_hidden(element: Element) -> bool:
    """Whether a layer or an object is switched off, clear, or marked as secret by a property."""
    if element.get("visible") == "0" or float_attribute(element, "opacity", 1) == 0:
        return True
    return any(
        marks_secret(each.get("name", ""), each.get("value", ""))
        for each in element.iterfind("properties/property")
    )


def layers(parent: Element, visible: bool = True, offset: Point = (0, 0)) -> Iterator[TiledLayer]:
    """The layers from the bottom up, with groups flattened."""
    for child in parent:
        if child.tag in ("layer", "objectgroup", "imagelayer", "group"):
            shift = (
                offset[0] + float_attribute(child, "offsetx", 0),
                offset[1] + float_attribute(child, "offsety", 0),
            )
            layer = TiledLayer(child, visible and not is_hidden(child), shift)
            if child.tag == "group":
                yield from layers(child, layer.visible, shift)
            else:
                yield layer


def read_chunks(tile_layers: list[TiledLayer], root: Element) -> list[list[TileChunk]]:
    """Each layer's chunks; a finite layer has one."""
    sources = [list(_find_chunks(layer, root)) for layer in tile_layers]
    check_size(
        sum(4 * box[2] * box[3] for layer_sources in sources for *_, box in layer_sources),
        "once unpacked, the file",
    )
    return [
        [
            TileChunk(*box[:2], _decode_tiles(layer.name, data, holder, *box[2:]))
            for data, holder, box in layer_sources
        ]
        for layer, layer_sources in zip(tile_layers, sources, strict=True)
    ]


def _find_chunks(
    layer: TiledLayer, root: Element
) -> Iterator[tuple[Element, Element, tuple[int, int, int, int]]]:
    """For each chunk: the layer's <data>, the element that holds the tiles, and x, y, width and height."""
    for data in layer.element.iterfind("data"):
        for chunk in data.iterfind("chunk"):
            box = (
                int_attribute(chunk, "x"),
                int_attribute(chunk, "y"),
                int_attribute(chunk, "width"),
                int_attribute(chunk, "height"),
            )
            check_extent(*box)
            yield data, chunk, box
        if data.find("chunk") is None and root.get("infinite") != "1":
            width, height = (
                int_attribute(layer.element, side, int_attribute(root, side)) for side in ("width", "height")
            )
            check_extent(0, 0, width, height)
            yield data, data, (0, 0, width, height)


def _decode_tiles(name: str, data: Element, holder: Element, width: int, height: int) -> NDArray[np.uint32]:
    encoding, text, count = data.get("encoding"), holder.text or "", width * height
    errors = ValueError, OverflowError, OSError, EOFError, zlib.error, zstd.ZstdError
    with reporting_damage(f"the layer “{name}”", *errors):
        if encoding == "base64":
            unpacked = _decompress(base64.b64decode(text), data.get("compression") or "", 4 * count + 4)
            cells: NDArray[np.uint32] = np.frombuffer(unpacked, "<u4")
        elif encoding == "csv":
            cells = np.array(text.strip().removesuffix(",").split(",", count), np.uint32)
        elif not encoding:
            cells = np.array([tile.get("gid", "0") for tile in holder.iterfind("tile")], np.uint32)
        else:
            raise BadInput(f"the layer “{name}” has an encoding that Hexdesk does not know: {encoding[:20]}.")
    if len(cells) != count:
        amount = "more" if len(cells) > count else f"only {len(cells)}"
        raise BadInput(f"the layer “{name}” should have {count} cells, and has {amount}.")
    return (cells & np.uint32(GID)).reshape(height, width)


def _decompress(data: bytes, compression: str, max_bytes: int) -> bytes:
    if compression == "zlib":
        return zlib.decompressobj().decompress(data, max_bytes)
    if compression == "gzip":
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(max_bytes)
    if compression == "zstd":
        return zstd.ZstdFile(io.BytesIO(data)).read(max_bytes)
    if compression:
        raise ValueError(f"Hexdesk does not know the compression “{compression[:20]}”")
    return data
