"""PNG, WebP and JPEG. An image is painted in blocks, so it can be larger than Qt can paint at once."""

import io
import math
import struct
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from zlib_ng import zlib_ng

from hexdesk.errors import BadInput
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import DOTS_PER_INCH, HEX_PIXELS, MIN_VTT_HEX_SIZE
from hexdesk.export.paper import INCH
from hexdesk.export.sheet import Sheet
from hexdesk.export.virtual_tabletop import DEFAULT_VTT_HEX_SIZE
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.grid import ACROSS
from hexdesk.model.byte_grid import Bytes
from hexdesk.render.core.context import MAX_DETAIL
from hexdesk.render.core.sprites import smooth_painter

MAX_PIXELS = 250_000_000
_MAX_AUTOMATIC_PIXELS = 50_000_000  # a size that the GM did not choose stays below this
_MAX_GRAIN_PIXELS = 12_000_000  # a page larger at its most detail has no grain, which would triple its file
_FAST_COMPRESSION = 2  # zlib-ng's level that packs as small as zlib's level 1, in two thirds of the time
_EXIF_INCHES = 2
_BLOCK_SIDE = 1024
_PAINTING_SHARE = 0.7  # of the work, where Pillow encodes afterwards


class _ImageFormat(NamedTuple):
    name: str  # as Pillow knows it
    max_side: int
    save_options: dict[str, Any]


_FORMATS = {
    ".png": _ImageFormat("PNG", MAX_PIXELS, {}),
    ".webp": _ImageFormat("WebP", 16_383, {"quality": 88, "method": 2}),
    ".jpg": _ImageFormat("JPEG", 65_500, {"quality": 90, "subsampling": 0}),
}
_FORMATS[".jpeg"] = _FORMATS[".jpg"]


def pixel_size(picture: MapPicture, hex_size: float) -> tuple[int, int]:
    whole = round if picture.sheet else math.ceil  # paper has a size in pixels that printers expect
    width, height = (
        max(1, whole(round(side * hex_size / ACROSS, 6)))
        for side in (picture.rect.width(), picture.rect.height())
    )
    return width, height


def _largest_hex_size(picture: MapPicture, suffix: str, pixels: int) -> int:
    """The largest hex size at which the image has no more than this many pixels."""
    for size in range(HEX_PIXELS[1], 1, -2 if picture.vtt else -1):
        width, height = pixel_size(picture, size)
        if width * height <= pixels and max(width, height) <= _FORMATS[suffix].max_side:
            return size
    return 1


def hex_size_for(
    picture: MapPicture, suffix: str, wanted: int | None, max_automatic_pixels: int = _MAX_AUTOMATIC_PIXELS
) -> int:
    """The hex size in pixels: `wanted`, or one that suits the map. Refuses too large an image."""
    smallest, usual = (MIN_VTT_HEX_SIZE, DEFAULT_VTT_HEX_SIZE) if picture.vtt else (1, round(ACROSS))
    size = wanted or max(smallest, min(usual, _largest_hex_size(picture, suffix, max_automatic_pixels)))
    largest = _largest_hex_size(picture, suffix, MAX_PIXELS)
    if size <= largest:
        return size
    width, height = pixel_size(picture, size)
    remedies = []
    if largest >= smallest:
        remedies.append(f"a hex size of {largest} or less")
    if width * height > MAX_PIXELS:
        limit = f"{MAX_PIXELS // 10**6} megapixels"
    else:
        limit = f"{_FORMATS[suffix].name}’s {_FORMATS[suffix].max_side:,} pixels a side"
        remedies.append("PNG")
    remedies.append("a part of the map")
    raise BadInput(
        f"An image of {width:,} × {height:,} pixels is over {limit}. Choose {', or '.join(remedies)}."
    )


def hex_size_for_print(picture: MapPicture, sheet: Sheet, suffix: str, dpi: int) -> float:
    """The hex size in pixels that gives the sheet this resolution. Refuses too large an image."""
    width, height = pixel_size(picture, sheet.hex_pixels(dpi))
    share = min(math.sqrt(MAX_PIXELS / (width * height)), _FORMATS[suffix].max_side / max(width, height))
    if share < 1:
        lower = f"{math.floor(dpi * share)} dpi or less, or " if dpi * share >= DOTS_PER_INCH[0] else ""
        raise BadInput(
            f"An image of {width:,} × {height:,} pixels is too large for {_FORMATS[suffix].name}. "
            f"Choose {lower}a smaller size, or a PDF."
        )
    return sheet.hex_pixels(dpi)


def _paint_block(
    picture: MapPicture, image: QImage, density: float, scale: float, x: int = 0, y: int = 0
) -> None:
    """Fills `image` with the part of the picture that starts at pixel (x, y).

    `density` is in pixels per scene unit. `scale` is the zoom that decides how much detail is drawn.
    """
    left, top = picture.rect.left() * density, picture.rect.top() * density
    if not picture.vtt:  # whole pixels keep the grid's lines as sharp as on the screen
        left, top = round(left), round(top)
    image.fill(picture.paper)
    with smooth_painter(image) as painter:
        painter.translate(-left - x, -top - y)
        painter.scale(density, density)
        block = painter.transform().inverted()[0].mapRect(QRectF(image.rect().adjusted(-1, -1, 1, 1)))
        width, height = pixel_size(picture, min(scale, MAX_DETAIL) * ACROSS)
        picture.paint(painter, block, scale, grain=width * height <= _MAX_GRAIN_PIXELS)


def paint_image(picture: MapPicture, density: float, scale: float) -> QImage:
    """The whole of a picture that is small enough to paint at once. The arguments are `_paint_block`'s."""
    image = QImage(*pixel_size(picture, density * ACROSS), QImage.Format.Format_RGB32)
    _paint_block(picture, image, density, scale)
    return image


def _strips(picture: MapPicture, hex_size: float, progress: Progress) -> Iterator[Bytes]:
    """The image in horizontal strips. Each row is a zero, PNG's byte for no filter, and then RGB bytes."""
    (width, height), scale = pixel_size(picture, hex_size), hex_size / ACROSS
    for y in range(0, height, _BLOCK_SIDE):
        rows = min(_BLOCK_SIDE, height - y)
        strip = np.zeros((rows, 1 + 3 * width), np.uint8)
        for x in range(0, width, _BLOCK_SIDE):
            progress((y * width + x * rows) / (width * height))
            columns = min(_BLOCK_SIDE, width - x)
            block = QImage(columns, rows, QImage.Format.Format_RGB32)
            _paint_block(picture, block, scale, scale, x, y)
            block = block.convertToFormat(QImage.Format.Format_RGB888)
            lines = np.frombuffer(block.constBits(), np.uint8).reshape(rows, -1)
            strip[:, 1 + 3 * x : 1 + 3 * (x + columns)] = lines[:, : 3 * columns]
        yield strip


def _png_chunk(name: bytes, body: bytes) -> bytes:
    return b"".join([len(body).to_bytes(4), name, body, zlib_ng.crc32(body, zlib_ng.crc32(name)).to_bytes(4)])


def _encode_png(strips: Iterator[Bytes], width: int, height: int, dpi: int | None) -> bytes:
    """Compresses each strip on another thread while the next is painted.

    Pillow would need the whole image first, and take twice as long.
    """
    is_small = width * height <= _MAX_GRAIN_PIXELS
    compressor = zlib_ng.compressobj(zlib_ng.Z_DEFAULT_COMPRESSION if is_small else _FAST_COMPRESSION)

    def data_chunk(strip: Bytes) -> bytes:
        return _png_chunk(b"IDAT", compressor.compress(strip.data))

    chunks: list[Future[bytes]] = []
    with ThreadPoolExecutor(1) as executor:
        for strip in strips:
            wait(chunks[-1:])  # so that strips do not pile up in memory
            chunks.append(executor.submit(data_chunk, strip))
    per_metre = round((dpi or 0) * 1000 / INCH)
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _png_chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, 2)),
            _png_chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)) if dpi else b"",
            *(chunk.result() for chunk in chunks),
            _png_chunk(b"IDAT", compressor.flush()),
            _png_chunk(b"IEND", b""),
        ]
    )


def encoded(image: QImage, format_name: str, **options: int) -> bytes:
    """An image that fits in memory as a file of its pixels alone. The format and options are Pillow's."""
    from PIL import Image

    mode = "RGBA" if image.hasAlphaChannel() else "RGB"
    plain = image.convertToFormat(
        QImage.Format.Format_RGBA8888 if mode == "RGBA" else QImage.Format.Format_RGB888
    )
    size, stream = (plain.width(), plain.height()), io.BytesIO()
    pixels = Image.frombytes(mode, size, bytes(plain.constBits()), "raw", mode, plain.bytesPerLine())
    pixels.save(stream, format_name, **options)
    return stream.getvalue()


def image_bytes(
    picture: MapPicture, suffix: str, hex_size: float, progress: Progress, dpi: int | None = None
) -> bytes:
    width, height = pixel_size(picture, hex_size)
    if suffix == ".png":
        return _encode_png(_strips(picture, hex_size, progress), width, height, dpi)
    from PIL import ExifTags, Image

    whole, stream = Image.new("RGB", (width, height)), io.BytesIO()
    for number, strip in enumerate(_strips(picture, hex_size, sub_progress(progress, 0, _PAINTING_SHARE))):
        whole.paste(Image.fromarray(strip[:, 1:].reshape(-1, width, 3)), (0, number * _BLOCK_SIDE))
    options = _FORMATS[suffix].save_options
    if dpi:  # WebP has only Exif to hold it
        exif, tags = Image.Exif(), ExifTags.Base
        exif.update({tags.XResolution: dpi, tags.YResolution: dpi, tags.ResolutionUnit: _EXIF_INCHES})
        options = options | {"dpi": (dpi, dpi), "exif": exif}
    whole.save(stream, _FORMATS[suffix].name, **options)
    return stream.getvalue()
