"""SVG export. Each symbol is defined once, and the labels can be searched and copied."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from hexdesk.errors import BadInput
from hexdesk.export.data_url import data_url
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.raster import encoded, pixel_size
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS
from hexdesk.render.core.context import SymbolPainter
from hexdesk.render.core.shapes import box_of
from hexdesk.render.core.symbols import Symbol
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.paint import place_labels

MAX_HEXES = 62_500
_RESET_STYLE = 'fill-opacity="1" stroke-opacity="1" stroke-dasharray="none"'  # else inherited from <use>
_PAINTING_PIXELS = 1_000_000
_EVERYWHERE = QRectF(-2e6, -2e6, 4e6, 4e6)
_SYMBOL_RECT = QRectF(0, 0, 100, 100)
# QSvgGenerator cannot write <use>, so a text that starts with a noncharacter stands in for each.
_MARK = "\ufdd0"
_MARKED = re.compile(rf"<text[^>]*>{_MARK}(\d+) ([-.\d ]+)</text>")
_NOT_XML = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f{_MARK}\ufffe\uffff]")
_GROUP_FONT = re.compile(
    r'(?<=<g )([^>]*?)\s*font-family="[^"]*" font-size="[^"]*" font-weight="\d+" font-style="\w+"\s*'
)
_DEFAULT_ATTRIBUTE = re.compile(
    r' vector-effect="none"| (?:fill|stroke)-opacity="1"| transform="matrix\(1,0,0,1,0,0\)"'
)
_EMPTY_GROUP = re.compile(r"<g\b[^>]*>\s*</g>\s*")


@dataclass(frozen=True, eq=False)
class _Painting(Symbol):
    """A large opaque image, such as painted terrain. Qt would store it as a PNG, at six times the size."""

    source: QImage
    height: float  # when it is as wide as a symbol

    def element(self) -> str:
        address = data_url("image/jpeg", encoded(self.source, "JPEG", quality=88))
        return (
            f'<image width="{_SYMBOL_RECT.width():g}" height="{self.height:.4f}" preserveAspectRatio="none" '
            f'xlink:href="{address}"/>'
        )


class _SvgPainter(SymbolPainter):
    """A painter that writes a placeholder for each symbol, and keeps track of clips itself."""

    def __init__(
        self, device: QSvgGenerator, symbol_ids: dict[Symbol, int], tick: Callable[[], None]
    ) -> None:
        super().__init__(device)
        self._symbol_ids, self._tick = symbol_ids, tick
        self._clips = [_rect_path(_EVERYWHERE)]

    def __exit__(self, *error: object) -> None:
        while len(self._clips) > 1:  # drawing was cancelled part-way
            self.restore()
        self.end()

    def place(self, symbol: Symbol, rect: QRectF) -> None:
        self._tick()
        number = self._symbol_ids.setdefault(symbol, len(self._symbol_ids))
        zoom = rect.width() / _SYMBOL_RECT.width()
        if self.pen().style() == Qt.PenStyle.NoPen:
            self.setPen(QColor("black"))
        self.drawText(0, 0, f"{_MARK}{number} {zoom:.4f} 0 0 {zoom:.4f} {rect.x():.1f} {rect.y():.1f}")

    def drawImage(self, *arguments: Any) -> None:
        match arguments:
            case (QRectF() as rect, QImage() as image) if _is_painting(image):
                self.place(_Painting(image, _SYMBOL_RECT.width() * rect.height() / rect.width()), rect)
            case _:
                super().drawImage(*arguments)

    # Qt would intersect two clips as whole pixels, which makes a staircase of the coast, and would keep
    # a clip after `restore`. So it is only ever given one, and is given it again.

    def setClipPath(self, path: QPainterPath, op: Qt.ClipOperation = Qt.ClipOperation.ReplaceClip) -> None:
        path, outer = self.transform().map(path), self._clips[-1]
        self._clips[-1] = path.intersected(outer) if op == Qt.ClipOperation.IntersectClip else path
        self._apply_clip()

    def setClipRect(self, rect: QRectF, op: Qt.ClipOperation = Qt.ClipOperation.ReplaceClip) -> None:  # type: ignore[override]
        self.setClipPath(_rect_path(rect), op)

    def save(self) -> None:
        super().save()
        self._clips.append(self._clips[-1])

    def restore(self) -> None:
        super().restore()
        if self._clips.pop() is not self._clips[-1]:
            self._apply_clip()

    def _apply_clip(self) -> None:
        super().setClipPath(self.transform().inverted()[0].map(self._clips[-1]))


def _is_painting(image: QImage) -> bool:
    return not image.hasAlphaChannel() and image.width() * image.height() > _PAINTING_PIXELS


def _rect_path(rect: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRect(rect)
    return path


def _generate_elements(
    draw: Callable[[QPainter], object], symbol_ids: dict[Symbol, int], tick: Callable[[], None]
) -> str:
    """The SVG elements that Qt writes for `draw`, without the enclosing <svg>."""
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(72)
    with _SvgPainter(generator, symbol_ids, tick) as painter:
        draw(painter)
    text = bytes(buffer.data().data()).decode()
    text = _MARKED.sub(r'<use xlink:href="#symbol\1" transform="matrix(\2)"/>', text)
    text = _DEFAULT_ATTRIBUTE.sub(" ", _GROUP_FONT.sub(r"\1 ", text))
    for _ in range(2):  # removing one may empty the group round it
        text = _EMPTY_GROUP.sub(" ", text)
    return text[text.index("<defs>") : text.rindex("</svg>")]


def _searchable_labels(picture: MapPicture, scale: float) -> str:
    """Invisible text over each label. Labels are drawn as outlines, to look the same without the font."""
    hex_map = picture.snapshot.hex_map
    elements = []
    for label in place_labels(picture.label_snapshot, scale, picture.hex_rect).within(
        box_of(picture.rect, 0)
    ):
        text = label.content
        if not isinstance(text, HaloText):
            continue
        if (
            picture.hex_rect == hex_map.hex_rect
            or hex_map.layout.hex_at(label.x, label.y) in picture.hex_rect
        ):
            elements.append(
                f'<text transform="translate({label.x:.1f} {label.y:.1f}) rotate({text.angle:.1f})" '
                f'y="{text.size / 3:.1f}" font-size="{text.size:.1f}">{html.escape(text.text)}</text>\n'
            )
    return "".join(elements)


def check_size(picture: MapPicture) -> None:
    if len(picture.hex_rect) > MAX_HEXES:
        raise BadInput(
            f"An SVG can hold {MAX_HEXES:,} hexes, and this has {len(picture.hex_rect):,}. "
            "Choose a part of the map, or PNG."
        )


def svg_bytes(picture: MapPicture, hex_size: int, progress: Progress) -> bytes:
    check_size(picture)
    rect, scale, (width, height) = picture.rect, hex_size / ACROSS, pixel_size(picture, hex_size)
    symbol_ids: dict[Symbol, int] = {}
    ticks = iter(range(len(picture.hex_rect)))

    def tick() -> None:
        progress(0.8 * next(ticks, len(picture.hex_rect)) / len(picture.hex_rect))

    def definition(symbol: Symbol, number: int) -> str:
        if isinstance(symbol, _Painting):
            elements = symbol.element()
        else:
            drawing = _generate_elements(lambda painter: symbol.draw(painter, _SYMBOL_RECT), {}, tick)
            _, _, elements = drawing.partition("</defs>")
        return f'<g id="symbol{number}" {_RESET_STYLE}>{elements}</g>\n'

    body = _generate_elements(lambda painter: picture.paint(painter, rect, scale), symbol_ids, tick)
    size = f'width="{width}" height="{height}"'
    if picture.sheet:
        size = 'width="{:.2f}mm" height="{:.2f}mm"'.format(*picture.sheet.millimetres)
    text = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1" '
        f"{size} "
        f'viewBox="{rect.x():.2f} {rect.y():.2f} {width / scale:.2f} {height / scale:.2f}">\n'
        f"<title>{html.escape(picture.title)}</title>\n"
        f"<defs>\n{''.join(definition(*each) for each in symbol_ids.items())}</defs>\n{body}"
        '<g id="names" fill-opacity="0" font-family="serif" text-anchor="middle">\n'
        f"{_searchable_labels(picture, scale)}</g>\n</svg>\n"
    )
    return _NOT_XML.sub("", text).encode(errors="replace")
