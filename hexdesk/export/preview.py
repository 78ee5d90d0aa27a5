"""A small picture of what an order would make, and a few lines about it."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from hexdesk.export import svg
from hexdesk.export.document import Section, Table
from hexdesk.export.key import HEADER, key_rows
from hexdesk.export.making import booklet_of, image_facts
from hexdesk.export.markup import section_html
from hexdesk.export.order import IMAGES, Order
from hexdesk.export.pages import PAPERS, Page, paper_size
from hexdesk.export.poster import fitted_hex_mm, tiling
from hexdesk.export.raster import paint_block, pixel_size
from hexdesk.export.scene import Scene
from hexdesk.export.subject import Subject
from hexdesk.export.tabletop import instructions
from hexdesk.export.typeset import draw_text, laid_out
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS
from hexdesk.numbers import counted
from hexdesk.render.sprites import drawn

_MOST_DETAILED = 5000  # hexes; a larger map is previewed with the detail of its small picture
_GAP = 24
_KEY_PAGE, _KEY_ROWS, _KEY_LETTERS = QSizeF(1000, 760), 40, 40


class Preview(NamedTuple):
    image: QImage
    lines: list[str]
    hex_size: int = 0  # in pixels, for an image


def preview(subject: Subject, order: Order, room: QSize, progress: Progress) -> Preview:
    """Raises what the export itself would."""
    order.check()
    scene, paper = Scene(subject, order), paper_size(PAPERS[order.paper])
    if order.suffix == ".csv":
        return Preview(_key(subject, scene, room, progress), ["A row for each site and each painted hex."])
    if order.suffix in (*IMAGES, ".svg"):
        return _picture(order, scene, room)
    booklet = booklet_of(subject, order, scene, paper, progress)
    image = _spread(list(islice(booklet.pages, 2 if order.is_document else 1)), booklet.size, room)
    if order.is_document:
        return Preview(image, ["The first pages." + " The map is saved beside it." * (order.suffix == ".md")])
    if not order.hex_mm:
        return Preview(image, [f"One page, with hexes {fitted_hex_mm(scene, paper):.1f} mm across."])
    pages = len(tiling(scene, paper, order.hex_mm))
    return Preview(image, [f"{counted(pages, 'page')}{', after this guide to joining them' * (pages > 1)}."])


def _picture(order: Order, scene: Scene, room: QSize) -> Preview:
    if order.suffix == ".svg":
        svg.check_size(scene)
    facts = image_facts(order, scene)
    scale = facts["hex_size"] / ACROSS
    density = min(scale, room.width() / scene.rect.width(), room.height() / scene.rect.height())
    image = QImage(*pixel_size(scene, density * ACROSS), QImage.Format.Format_RGB32)
    paint_block(scene, image, density, scale if len(scene.frame) <= _MOST_DETAILED else density)
    size = "{width:,} × {height:,} pixels, {hex_size} across a hex.".format_map(facts)
    return Preview(image, [size, *(instructions(facts["vtt"]) if order.vtt else ())], facts["hex_size"])


def _spread(pages: list[Page], size: QSizeF, room: QSize) -> QImage:
    whole = QSizeF(len(pages) * (size.width() + _GAP) - _GAP, size.height())
    pixels = whole.scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio).toSize()

    def draw(painter: QPainter) -> None:
        painter.scale(pixels.height() / size.height(), pixels.height() / size.height())
        for page in pages:
            painter.fillRect(0, 0, round(size.width()), round(size.height()), Qt.GlobalColor.white)
            page(painter)
            painter.translate(size.width() + _GAP, 0)

    return drawn(pixels.width(), pixels.height(), draw)


def _key(subject: Subject, scene: Scene, room: QSize, progress: Progress) -> QImage:
    rows = islice(key_rows(subject, scene.frame, progress), _KEY_ROWS)
    cells = [[cell[:_KEY_LETTERS] + "…" * (len(cell) > _KEY_LETTERS) for cell in row] for row in rows]
    table = Table(HEADER, cells, (9, 11, 14, 9, 9, 10, 19, 19))
    text = laid_out(section_html(Section(3, "", [table])), _KEY_PAGE)
    return _spread([partial(draw_text, text, QPointF(), QRectF(QPointF(), _KEY_PAGE))], _KEY_PAGE, room)
