"""PNG, WebP and JPEG. They are painted in strips of blocks, so they may be wider than Qt can paint."""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from isal import isal_zlib
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from hexdesk.errors import BadInput
from hexdesk.export.order import HEX_PIXELS, TABLETOP_LEAST
from hexdesk.export.scene import Scene
from hexdesk.export.tabletop import USUAL_SIZE
from hexdesk.files.progress import Progress, stage
from hexdesk.grid import ACROSS
from hexdesk.model.layer import Bytes
from hexdesk.render.sprites import painting

MOST_PIXELS = 250_000_000
_COMFORTABLE = 50_000_000  # pixels; a size that the GM did not choose stays below this
_SMALL = 12_000_000  # pixels; a larger image has no paper grain, which would triple its file
_BLOCK = 1024
_PAINTING = 0.7  # its share of the work, where Pillow encodes afterwards
# suffix: (Pillow's name, the longest side, how to save it)
_FORMATS: dict[str, tuple[str, int, dict[str, Any]]] = {
    ".png": ("PNG", MOST_PIXELS, {}),
    ".webp": ("WebP", 16_383, {"quality": 88, "method": 2}),
    ".jpg": ("JPEG", 65_500, {"quality": 90, "subsampling": 0}),
}
_FORMATS[".jpeg"] = _FORMATS[".jpg"]


def pixel_size(scene: Scene, hex_size: float) -> tuple[int, int]:
    width, height = (
        max(1, math.ceil(round(side * hex_size / ACROSS, 6)))
        for side in (scene.rect.width(), scene.rect.height())
    )
    return width, height


def _largest(scene: Scene, suffix: str, pixels: int) -> int:
    """The largest hex size at which the image has no more than this many pixels."""
    for size in range(HEX_PIXELS[1], 1, -2 if scene.vtt else -1):
        width, height = pixel_size(scene, size)
        if width * height <= pixels and max(width, height) <= _FORMATS[suffix][1]:
            return size
    return 1


def hex_size_for(scene: Scene, suffix: str, wanted: int | None, comfortable: int = _COMFORTABLE) -> int:
    """The size asked for, unless that is too large to make; or else one that suits the map."""
    least, usual = (TABLETOP_LEAST, USUAL_SIZE) if scene.vtt else (1, round(ACROSS))
    size = wanted or max(least, min(usual, _largest(scene, suffix, comfortable)))
    if size <= (most := _largest(scene, suffix, MOST_PIXELS)):
        return size
    (width, height), (name, longest, _) = pixel_size(scene, size), _FORMATS[suffix]
    vast = width * height > MOST_PIXELS
    limit = f"{MOST_PIXELS // 10**6} megapixels" if vast else f"{name}’s {longest:,} pixels a side"
    ways = [f"a hex size of {most} or less"] * (most >= least) + ["PNG"] * (not vast) + ["a part of the map"]
    raise BadInput(f"An image of {width:,} × {height:,} pixels is over {limit}. Choose {', or '.join(ways)}.")


def paint_block(scene: Scene, image: QImage, density: float, scale: float, x: int = 0, y: int = 0) -> None:
    """Fills `image` with the part that starts at pixel (x, y). `scale` decides the detail."""
    left, top = scene.rect.left() * density, scene.rect.top() * density
    if not scene.vtt:  # whole pixels keep the grid's lines as sharp as on the screen
        left, top = round(left), round(top)
    image.fill(scene.paper)
    with painting(image) as painter:
        painter.translate(-left - x, -top - y)
        painter.scale(density, density)
        block = painter.transform().inverted()[0].mapRect(QRectF(image.rect().adjusted(-1, -1, 1, 1)))
        width, height = pixel_size(scene, density * ACROSS)
        scene.paint(painter, block, scale, grain=width * height <= _SMALL)


def _strips(scene: Scene, hex_size: int, progress: Progress) -> Iterator[Bytes]:
    """Rows of red, green and blue, each after the zero that PNG wants there."""
    (width, height), scale = pixel_size(scene, hex_size), hex_size / ACROSS
    for y in range(0, height, _BLOCK):
        strip = np.zeros((rows := min(_BLOCK, height - y), 1 + 3 * width), np.uint8)
        for x in range(0, width, _BLOCK):
            progress((y * width + x * rows) / (width * height))
            block = QImage(columns := min(_BLOCK, width - x), rows, QImage.Format.Format_RGB32)
            paint_block(scene, block, scale, scale, x, y)
            block = block.convertToFormat(QImage.Format.Format_RGB888)
            lines = np.frombuffer(block.constBits(), np.uint8).reshape(rows, -1)
            strip[:, 1 + 3 * x : 1 + 3 * (x + columns)] = lines[:, : 3 * columns]
        yield strip


def _png(strips: Iterator[Bytes], width: int, height: int) -> bytes:
    """One strip is packed while the next is painted. Pillow would need them all, and take twice as long."""
    packer = zlib.compressobj() if width * height <= _SMALL else isal_zlib.compressobj(1)
    packed: list[Future[bytes]] = []
    with ThreadPoolExecutor(1) as aside:
        for strip in strips:
            wait(packed[-1:])
            packed.append(aside.submit(packer.compress, strip.data))
    data = b"".join([*(each.result() for each in packed), packer.flush()])
    pieces = [b"\x89PNG\r\n\x1a\n"]
    for name, body in (
        (b"IHDR", struct.pack(">IIBB3x", width, height, 8, 2)),
        (b"IDAT", data),
        (b"IEND", b""),
    ):
        pieces += [len(body).to_bytes(4), name, body, zlib.crc32(body, zlib.crc32(name)).to_bytes(4)]
    return b"".join(pieces)


def image_bytes(scene: Scene, suffix: str, hex_size: int, progress: Progress) -> bytes:
    width, height = pixel_size(scene, hex_size)
    if suffix == ".png":
        return _png(_strips(scene, hex_size, progress), width, height)
    from PIL import Image

    whole, stream = Image.new("RGB", (width, height)), io.BytesIO()
    for number, strip in enumerate(_strips(scene, hex_size, stage(progress, 0, _PAINTING))):
        whole.paste(Image.fromarray(strip[:, 1:].reshape(-1, width, 3)), (0, number * _BLOCK))
    name, _, options = _FORMATS[suffix]
    whole.save(stream, name, **options)
    return stream.getvalue()
