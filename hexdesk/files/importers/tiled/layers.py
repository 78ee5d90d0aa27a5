"""Tiled's layers, and their cells in every encoding."""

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
from hexdesk.files.bounded import check_size
from hexdesk.files.importers.limits import check_extent, damaged
from hexdesk.files.importers.markup import real, whole
from hexdesk.grid import Point

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GID = 0x0FFFFFFF  # the other bits flip and turn the picture


class Layer(NamedTuple):
    element: Element
    visible: bool
    offset: Point

    @property
    def name(self) -> str:
        return self.element.get("name") or "unnamed layer"


class Block(NamedTuple):
    left: int
    top: int
    gids: NDArray[np.uint32]


def layers(parent: Element, visible: bool = True, offset: Point = (0, 0)) -> Iterator[Layer]:
    """From the bottom up, with their groups' offsets and visibility."""
    for child in parent:
        if child.tag in ("layer", "objectgroup", "imagelayer", "group"):
            shift = offset[0] + real(child, "offsetx", 0), offset[1] + real(child, "offsety", 0)
            layer = Layer(child, visible and child.get("visible") != "0", shift)
            yield from layers(child, layer.visible, shift) if child.tag == "group" else (layer,)


def read_blocks(tile_layers: list[Layer], root: Element) -> list[list[Block]]:
    """Each layer's chunks; a finite layer has one."""
    plans = [list(_plans(layer, root)) for layer in tile_layers]
    check_size(sum(4 * box[2] * box[3] for plan in plans for *_, box in plan), "once unpacked, the file")
    return [
        [Block(*box[:2], _cells(layer.name, data, holder, *box[2:])) for data, holder, box in plan]
        for layer, plan in zip(tile_layers, plans, strict=True)
    ]


def _plans(layer: Layer, root: Element) -> Iterator[tuple[Element, Element, tuple[int, int, int, int]]]:
    for data in layer.element.iterfind("data"):
        for chunk in data.iterfind("chunk"):
            box = whole(chunk, "x"), whole(chunk, "y"), whole(chunk, "width"), whole(chunk, "height")
            check_extent(*box)
            yield data, chunk, box
        if data.find("chunk") is None and root.get("infinite") != "1":
            width, height = (whole(layer.element, side, whole(root, side)) for side in ("width", "height"))
            check_extent(0, 0, width, height)
            yield data, data, (0, 0, width, height)


def _cells(name: str, data: Element, holder: Element, width: int, height: int) -> NDArray[np.uint32]:
    encoding, text, count = data.get("encoding"), holder.text or "", width * height
    errors = ValueError, OverflowError, OSError, EOFError, zlib.error, zstd.ZstdError
    with damaged(f"the layer “{name}”", *errors):
        if encoding == "base64":
            unpacked = _unpacked(base64.b64decode(text), data.get("compression") or "", 4 * count + 4)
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


def _unpacked(data: bytes, compression: str, most: int) -> bytes:
    if compression == "zlib":
        return zlib.decompressobj().decompress(data, most)
    if compression == "gzip":
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most)
    if compression == "zstd":
        return zstd.ZstdFile(io.BytesIO(data)).read(most)
    if compression:
        raise ValueError(f"Hexdesk does not know the compression “{compression[:20]}”")
    return data
