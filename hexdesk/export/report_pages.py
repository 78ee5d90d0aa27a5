"""Lays a report out on pages. An entry is split between pages only if it is longer than one."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QPainter, QPalette, QTextDocument

from hexdesk.export.map_picture import MapPicture
from hexdesk.export.pages import MM, PageSet, PaintPage, draw_footer, draw_map, fitted_rect
from hexdesk.export.report import Report, ReportSection
from hexdesk.export.report_html import STYLE, section_html
from hexdesk.files.progress import Progress
from hexdesk.render.core.text import FontFace, font_of

_MARGIN = 16 * MM
_GAP_ABOVE_HEADING = {2: 20, 3: 11}  # by its level
_MAP_SHARE = 0.6  # of the first page, at most, where a handout's days follow
_MIN_MAP_SHARE = 0.4  # of a page: with less than that left, a map goes on the next


def lay_out_html(html: str, size: QSizeF) -> QTextDocument:
    """The HTML laid out to the width of `size`, and in pages if it is taller."""
    text = QTextDocument()
    text.setDefaultFont(font_of(FontFace(), 13))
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


def _map_with_heading(
    section: ReportSection, picture: MapPicture, room: QRectF, y: float
) -> tuple[list[PaintPage], float]:
    """The functions that paint a section's text from `y` down and then its map, and where the map ends."""
    text = lay_out_html(section_html(section), room.size())
    text_height = min(text.size().height(), (room.height() - y) / 2) + 10
    height = min(
        room.height() - y - text_height, room.height() * (_MAP_SHARE if picture.planned_route else 1)
    )
    place = fitted_rect(picture, QRectF(room.left(), 0, room.width(), height))
    place.moveTop(room.top() + y + text_height)
    parts: list[PaintPage] = [
        partial(draw_text, text, room.topLeft() + QPointF(0, y), QRectF(0, 0, room.width(), text_height)),
        partial(draw_map, picture=picture, part=picture.rect, place=place),
    ]
    return parts, y + text_height + place.height()


def _paginate(report: Report, room: QRectF, progress: Progress) -> Iterator[list[PaintPage]]:
    """For each page, the functions that paint its parts."""
    whole = QRectF(QPointF(), room.size())
    page: list[PaintPage]
    opening = ReportSection(1, report.title, report.opening, picture=report.picture)
    if report.picture:
        page, y = _map_with_heading(opening, report.picture, room, 0)
    else:
        text = lay_out_html(section_html(opening), room.size())
        y = min(text.size().height(), room.height() / 2)
        page = [partial(draw_text, text, room.topLeft(), QRectF(0, 0, room.width(), y))]
    chapter = ""
    for done, section in enumerate(report.sections):
        progress(done / len(report.sections))
        if section.picture:
            y += _GAP_ABOVE_HEADING[section.level]
            starts_chapter = section.level == 2 and done > 0
            if starts_chapter or y > room.height() * (1 - _MIN_MAP_SHARE):
                yield page
                page, y = [], 0
            parts, y = _map_with_heading(section, section.picture, room, y)
            page += parts
            continue
        if not section.blocks and section.level == 2:  # a chapter's heading stays with its first entry
            chapter = section_html(section)
            continue
        text = lay_out_html(chapter + section_html(section), room.size())
        y, chapter = y + _GAP_ABOVE_HEADING[2 if chapter else section.level], ""
        for page_index in range(max(1, ceil(text.size().height() / room.height()))):
            if y + text.size().height() > room.height():
                yield page
                page, y = [], 0
            part = whole.translated(0, page_index * room.height())
            page.append(partial(draw_text, text, room.topLeft() + QPointF(0, y), part))
        y += text.documentLayout().blockBoundingRect(text.lastBlock()).bottom() - part.top()
    yield page


def typeset(report: Report, paper: QSizeF, progress: Progress) -> PageSet:
    room = QRectF(QPointF(), paper).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - 2 * MM)

    def draw(number: int, parts: list[PaintPage], painter: QPainter) -> None:
        for part in parts:
            part(painter)
        draw_footer(painter, room, report.title, str(number))

    pages = (partial(draw, *each) for each in enumerate(_paginate(report, room, progress), 1))
    return PageSet(report.title, paper, pages, sum(len(each.hex_rect) for each in report.pictures))
