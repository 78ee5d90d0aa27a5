"""Documents on pages. Each entry is laid out by itself, so that none is split unless it fills a page."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QPainter, QPalette, QTextDocument

from hexdesk.export.document import Document, Section
from hexdesk.export.markup import STYLE, section_html
from hexdesk.export.pages import MM, Booklet, Page, draw_foot, draw_map, fitted
from hexdesk.files.progress import Progress
from hexdesk.render.text import Face, font_of

_MARGIN = 16 * MM
_GAPS = {2: 20, 3: 11}  # above a heading of each level
_MAP_SHARE = 0.6  # of the first page, at most, where a handout's days follow


def laid_out(html: str, size: QSizeF) -> QTextDocument:
    text = QTextDocument()
    text.setDefaultFont(font_of(Face(), 13))
    text.setDefaultStyleSheet(STYLE)
    text.setUseDesignMetrics(True)
    text.setDocumentMargin(0)
    text.setIndentWidth(22)
    text.setHtml(html)
    text.setTextWidth(size.width())
    if text.size().height() > size.height():
        text.setPageSize(size)
    return text


def draw_text(text: QTextDocument, corner: QPointF, part: QRectF, painter: QPainter) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = part  # type: ignore[attr-defined]
    # Not the window's palette, whose text may be white.
    context.palette = QPalette(QColor("white"))  # type: ignore[attr-defined]
    painter.save()
    painter.translate(corner - part.topLeft())
    painter.setClipRect(part.adjusted(-3, 0, 3, 0))
    text.documentLayout().draw(painter, context)
    painter.restore()


def _pages(document: Document, room: QRectF, progress: Progress) -> Iterator[list[Page]]:
    """What is drawn on each page."""
    scene, whole = document.scene, QRectF(QPointF(), room.size())
    opening = laid_out(section_html(Section(1, document.title, document.opening)), room.size())
    y = min(opening.size().height(), room.height() / 2) + 10
    height = min(room.height() - y, room.height() * (_MAP_SHARE if scene.trip else 1))
    place = fitted(scene, QRectF(room.left(), 0, room.width(), height))
    place.moveTop(room.top() + y)
    page: list[Page] = [
        partial(draw_text, opening, room.topLeft(), QRectF(0, 0, room.width(), y)),
        partial(draw_map, scene=scene, part=scene.rect, place=place),
    ]
    y, chapter = y + place.height(), ""
    for done, section in enumerate(document.sections):
        progress(done / len(document.sections))
        if not section.blocks and section.level == 2:  # it stays with its first entry
            chapter = section_html(section)
            continue
        text = laid_out(chapter + section_html(section), room.size())
        y, chapter = y + _GAPS[2 if chapter else section.level], ""
        for sheet in range(max(1, ceil(text.size().height() / room.height()))):
            if y + text.size().height() > room.height():
                yield page
                page, y = [], 0
            part = whole.translated(0, sheet * room.height())
            page.append(partial(draw_text, text, room.topLeft() + QPointF(0, y), part))
        y += text.documentLayout().blockBoundingRect(text.lastBlock()).bottom() - part.top()
    yield page


def typeset(document: Document, paper: QSizeF, progress: Progress) -> Booklet:
    room = QRectF(QPointF(), paper).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - 2 * MM)

    def draw(number: int, parts: list[Page], painter: QPainter) -> None:
        for part in parts:
            part(painter)
        draw_foot(painter, room, document.title, str(number))

    pages = (partial(draw, *each) for each in enumerate(_pages(document, room, progress), 1))
    return Booklet(document.title, paper, pages, len(document.scene.frame))
