"""The export dialog's preview of what the chosen options would make."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from hexdesk.export import svg
from hexdesk.export.key_csv import HEADER, key_rows
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.notes.pages import FOLDERS, Pages
from hexdesk.export.options import IMAGE_SUFFIXES, ExportOptions
from hexdesk.export.pages import PaintPage, page_size, paper_size
from hexdesk.export.paper import print_size_text
from hexdesk.export.poster import fitted_hex_mm, poster_layout
from hexdesk.export.raster import paint_image
from hexdesk.export.report import ReportSection, ReportTable
from hexdesk.export.report_html import section_html
from hexdesk.export.report_pages import draw_text, lay_out_html
from hexdesk.export.run import build_page_set, image_facts
from hexdesk.export.source import ExportSource
from hexdesk.export.virtual_tabletop import instructions
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS
from hexdesk.numbers import count_text
from hexdesk.render.core.sprites import draw_to_image

_MAX_DETAILED_HEXES = 5000  # a larger map has only the detail that suits the preview's own size
_GAP = 24
_NOTES_PAGE = QSizeF(520, 460)
_KEY_PAGE, _KEY_ROWS, _MAX_CELL_LENGTH = QSizeF(1000, 760), 40, 40


class Preview(NamedTuple):
    """A small image of an export, and a few lines that describe it."""

    image: QImage
    lines: list[str]
    hex_size: int = 0  # in pixels, for an image


def preview(source: ExportSource, options: ExportOptions, room: QSize, progress: Progress) -> Preview:
    """A preview that fits in `room`. Raises the same errors as the export would."""
    options.check()
    if options.notes:
        return _notes_preview(source, room)
    if options.atlas:
        return _atlas_preview(source, options, room, progress)
    picture, paper = MapPicture(source, options), paper_size(page_size(options.paper, options.bleed_mm))
    if options.suffix == ".csv":
        return Preview(
            _key_image(source, picture, room, progress), ["A row for each site and each painted hex."]
        )
    if options.suffix in (*IMAGE_SUFFIXES, ".svg"):
        return _image_preview(options, picture, room)
    page_set = build_page_set(source, options, picture, paper, progress)
    image = _pages_side_by_side(
        list(islice(page_set.pages, 2 if options.is_report else 1)), page_set.size, room
    )
    if options.is_report:
        text = "The first pages."
        if options.suffix == ".md":
            text += " The map is saved beside it."
        return Preview(image, [text])
    if not options.hex_mm:
        return Preview(image, [f"One page, with hexes {fitted_hex_mm(picture, paper):.1f} mm across."])
    layout = poster_layout(picture, paper, options.hex_mm)
    pages = len(layout)
    guide = ", after this guide to joining them" if pages > 1 else ""
    frame = [] if layout.rect == layout.picture.rect else ["The frame and title are left off, to save paper."]
    return Preview(image, [f"{count_text(pages, 'page')}{guide}.", *frame])


def _image_preview(options: ExportOptions, picture: MapPicture, room: QSize) -> Preview:
    if options.suffix == ".svg":
        svg.check_size(picture)
    facts = image_facts(options, picture)
    scale = facts["hex_size"] / ACROSS
    density = min(scale, room.width() / picture.rect.width(), room.height() / picture.rect.height())
    image = paint_image(picture, density, scale if len(picture.hex_rect) <= _MAX_DETAILED_HEXES else density)
    lines = ["{width:,} × {height:,} pixels, {hex_size} across a hex.".format_map(facts)]
    if picture.sheet:
        return Preview(image, [f"{print_size_text(facts)}."])
    if options.vtt:
        lines += instructions(facts["vtt"])
    return Preview(image, lines, facts["hex_size"])


def _atlas_preview(source: ExportSource, options: ExportOptions, room: QSize, progress: Progress) -> Preview:
    from hexdesk.export.atlas.files import atlas_for

    atlas = atlas_for(source, options, progress)
    part = source.hex_map.hex_rect.touching(*atlas.data["maps"][atlas.data["home"]]["bounds"])
    picture = MapPicture(source, ExportOptions(".png", part=part))
    density = min(room.width() / picture.rect.width(), room.height() / picture.rect.height())
    image = paint_image(picture, density, density)
    form = (
        "A web page and a folder, for a web host" if options.tiles else "One web page, for the group’s chat"
    )
    maps = count_text(len(source.campaign.maps), "map")
    lines = [f"{form}: {maps} to pinch, tap and search, with the places, recaps, quests and people."]
    if source.has_secrets:
        lines[0] = f"Your own pocket copy of {maps} and all your notes, marked as holding secrets."
    if not atlas.has_full_detail:
        advice = "" if options.tiles else " With its pictures in a folder it keeps more."
        lines.append(f"A map is so vast that it will have less detail.{advice}")
    return Preview(image, lines)


def _notes_preview(source: ExportSource, room: QSize) -> Preview:
    names: dict[str, list[str]] = {}
    for page in Pages(source.campaign).all:
        names.setdefault(FOLDERS[page.kind], []).append(page.name)
    cells = [[folder, _shorten(", ".join(each[:_MAX_CELL_LENGTH]))] for folder, each in names.items()]
    image = _table_image(ReportTable(["Folder", "Notes"], cells, (25, 75)), _NOTES_PAGE, room)
    return Preview(
        image,
        [
            "A Markdown note for each, with its links and pictures. Obsidian opens the folder as a vault.",
            "Parties, their journals and routes are left out.",
        ],
    )


def _pages_side_by_side(pages: list[PaintPage], size: QSizeF, room: QSize) -> QImage:
    whole = QSizeF(len(pages) * (size.width() + _GAP) - _GAP, size.height())
    pixels = whole.scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio).toSize()

    def draw(painter: QPainter) -> None:
        painter.scale(pixels.height() / size.height(), pixels.height() / size.height())
        for page in pages:
            painter.fillRect(0, 0, round(size.width()), round(size.height()), Qt.GlobalColor.white)
            page(painter)
            painter.translate(size.width() + _GAP, 0)

    return draw_to_image(pixels.width(), pixels.height(), draw)


def _shorten(cell: str) -> str:
    return cell if len(cell) <= _MAX_CELL_LENGTH else cell[:_MAX_CELL_LENGTH] + "…"


def _key_image(source: ExportSource, picture: MapPicture, room: QSize, progress: Progress) -> QImage:
    rows = islice(key_rows(source, picture.hex_rect, progress), _KEY_ROWS)
    cells = [[_shorten(cell) for cell in row] for row in rows]
    table = ReportTable(HEADER, cells, (9, 11, 14, 9, 9, 10, 19, 19))
    return _table_image(table, _KEY_PAGE, room)


def _table_image(table: ReportTable, page: QSizeF, room: QSize) -> QImage:
    text = lay_out_html(section_html(ReportSection(3, "", [table])), page)
    return _pages_side_by_side([partial(draw_text, text, QPointF(), QRectF(QPointF(), page))], page, room)
