"""SVG. Each symbol is defined once, and the names can be searched and copied."""

import html
import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from hexdesk.errors import BadInput
from hexdesk.export.raster import pixel_size
from hexdesk.export.scene import Scene
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS
from hexdesk.render.art import Symbol
from hexdesk.render.lettering import lettering
from hexdesk.render.plate import Placer
from hexdesk.render.shapes import box_of
from hexdesk.render.text import Text

MOST_HEXES = 62_500
_AFRESH = 'fill-opacity="1" stroke-opacity="1" stroke-dasharray="none"'  # a <use> passes on its own
_EVERYWHERE = QRectF(-2e6, -2e6, 4e6, 4e6)
_SYMBOL = QRectF(0, 0, 100, 100)
# QSvgGenerator cannot write <use>, so a text that starts with a noncharacter stands in for each.
_MARK = "\ufdd0"
_MARKED = re.compile(rf"<text[^>]*>{_MARK}(\d+) ([-.\d ]+)</text>")
_NOT_XML = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f{_MARK}\ufffe\uffff]")
_WASTE = (
    re.compile(
        r'(?<=<g )([^>]*?)\s*font-family="[^"]*" font-size="[^"]*" font-weight="\d+" font-style="\w+"\s*'
    ),
    re.compile(
        r'()(?: vector-effect="none"| (?:fill|stroke)-opacity="1"| transform="matrix\(1,0,0,1,0,0\)")'
    ),
    *[re.compile(r"()<g\b[^>]*>\s*</g>\s*")] * 2,
)


class _SvgPainter(Placer):
    def __init__(self, device: QSvgGenerator, placed: dict[Symbol, int], tick: Callable[[], None]) -> None:
        super().__init__(device)
        self._placed, self._tick = placed, tick
        self._clips = [_outline(_EVERYWHERE)]

    def __exit__(self, *error: object) -> None:
        while len(self._clips) > 1:  # drawing was cancelled part-way
            self.restore()
        self.end()

    def place(self, symbol: Symbol, rect: QRectF) -> None:
        self._tick()
        number, zoom = self._placed.setdefault(symbol, len(self._placed)), rect.width() / _SYMBOL.width()
        if self.pen().style() == Qt.PenStyle.NoPen:
            self.setPen(QColor("black"))
        self.drawText(0, 0, f"{_MARK}{number} {zoom:.4f} 0 0 {zoom:.4f} {rect.x():.1f} {rect.y():.1f}")

    # Qt would intersect two clips as whole pixels, which makes a staircase of the coast, and would keep
    # a clip after `restore`. So it is only ever given one, and is given it again.

    def setClipPath(self, path: QPainterPath, op: Qt.ClipOperation = Qt.ClipOperation.ReplaceClip) -> None:
        path, outer = self.transform().map(path), self._clips[-1]
        self._clips[-1] = path.intersected(outer) if op == Qt.ClipOperation.IntersectClip else path
        self._apply_clip()

    def setClipRect(self, rect: QRectF, op: Qt.ClipOperation = Qt.ClipOperation.ReplaceClip) -> None:  # type: ignore[override]
        self.setClipPath(_outline(rect), op)

    def save(self) -> None:
        super().save()
        self._clips.append(self._clips[-1])

    def restore(self) -> None:
        super().restore()
        if self._clips.pop() is not self._clips[-1]:
            self._apply_clip()

    def _apply_clip(self) -> None:
        super().setClipPath(self.transform().inverted()[0].map(self._clips[-1]))


def _outline(rect: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRect(rect)
    return path


def _generated(
    draw: Callable[[QPainter], object], placed: dict[Symbol, int], tick: Callable[[], None]
) -> str:
    """The elements that Qt writes, without its heading."""
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(72)
    with _SvgPainter(generator, placed, tick) as painter:
        draw(painter)
    text = bytes(buffer.data().data()).decode()
    text = _MARKED.sub(r'<use xlink:href="#symbol\1" transform="matrix(\2)"/>', text)
    for waste in _WASTE:
        text = waste.sub(r"\1 ", text)
    return text[text.index("<defs>") : text.rindex("</svg>")]


def _names(scene: Scene, scale: float) -> str:
    """Names are drawn as outlines, to look the same without the font. Unseen text lies over them."""
    world = scene.sheet.world
    return "".join(
        f'<text transform="translate({stamp.x:.1f} {stamp.y:.1f}) rotate({text.angle:.1f})" '
        f'y="{text.size / 3:.1f}" font-size="{text.size:.1f}">{html.escape(text.text)}</text>\n'
        for stamp in lettering(scene.lettered, scale).within(box_of(scene.rect, 0))
        if isinstance(text := stamp.art, Text)
        and (scene.frame == world.frame or world.layout.hex_at(stamp.x, stamp.y) in scene.frame)
    )


def check_size(scene: Scene) -> None:
    if len(scene.frame) > MOST_HEXES:
        raise BadInput(
            f"An SVG can hold {MOST_HEXES:,} hexes, and this has {len(scene.frame):,}. "
            "Choose a part of the map, or PNG."
        )


def svg_bytes(scene: Scene, hex_size: int, progress: Progress) -> bytes:
    check_size(scene)
    rect, scale, (width, height) = scene.rect, hex_size / ACROSS, pixel_size(scene, hex_size)
    placed: dict[Symbol, int] = {}
    shares = iter(range(len(scene.frame)))

    def tick() -> None:
        progress(0.8 * next(shares, len(scene.frame)) / len(scene.frame))

    def definition(symbol: Symbol, number: int) -> str:
        drawing = _generated(lambda painter: symbol.draw(painter, _SYMBOL), {}, tick)
        return (
            f'<g id="symbol{number}" {_AFRESH}>{drawing[drawing.index("</defs>") + len("</defs>") :]}</g>\n'
        )

    body = _generated(lambda painter: scene.paint(painter, rect, scale), placed, tick)
    text = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1" '
        f'width="{width}" height="{height}" '
        f'viewBox="{rect.x():.2f} {rect.y():.2f} {width / scale:.2f} {height / scale:.2f}">\n'
        f"<title>{html.escape(scene.title)}</title>\n"
        f"<defs>\n{''.join(definition(*each) for each in placed.items())}</defs>\n{body}"
        '<g id="names" fill-opacity="0" font-family="serif" text-anchor="middle">\n'
        f"{_names(scene, scale)}</g>\n</svg>\n"
    )
    return _NOT_XML.sub("", text).encode(errors="replace")
