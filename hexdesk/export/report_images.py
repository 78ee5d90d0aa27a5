"""Turns the images in notes, and sites' pictures, into blocks of a report."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from hexdesk.export.note_parts import note_parts
from hexdesk.export.raster import encoded
from hexdesk.export.report import ReportBlock, ReportImage, ReportNote
from hexdesk.model.features import Site
from hexdesk.model.note_images import NoteImage
from hexdesk.model.pins import Pin
from hexdesk.render.pictures import paint_pinned_picture, picture_image

# The largest sizes on the page, in CSS pixels. They fit within the margins of A4 and Letter.
_SITE_PICTURE_ROOM, _NOTE_IMAGE_ROOM = QSize(660, 560), QSize(480, 340)
_PIXELS_PER_CSS_PIXEL = 2.5  # 240 dpi in print
_JPEG_QUALITY = 85


def note_blocks(markdown: str, private: bool, assets: Path) -> Iterator[ReportBlock]:
    """A note's text, with each of its images after the paragraph that names it. A missing one is left out."""

    def load(found: NoteImage) -> ReportImage | None:
        return _image_block(assets, found.name, found.description, _NOTE_IMAGE_ROOM)

    for text, images in note_parts(markdown, load):
        if text.strip():
            yield ReportNote(text, private)
        yield from (image._replace(private=private) for image in images)


def site_picture_blocks(site: Site, assets: Path) -> list[ReportBlock]:
    """The site's picture with its pins, if it has one. It is private unless it is the players' too."""
    image = _image_block(assets, site.main_picture, site.name, _SITE_PICTURE_ROOM, site.pins)
    return [image._replace(private=site.main_picture != site.players_picture)] if image else []


def _image_block(
    assets: Path, name: str, description: str, room: QSize, pins: Sequence[Pin] = ()
) -> ReportImage | None:
    image = picture_image(assets, name, room.width() * _PIXELS_PER_CSS_PIXEL)
    if not image:
        return None
    room = room if pins else room.boundedTo(image.size())
    size = image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    image = image.scaled(size * _PIXELS_PER_CSS_PIXEL, mode=Qt.TransformationMode.SmoothTransformation)
    sheet = QImage(image.size(), QImage.Format.Format_RGB32)
    with QPainter(sheet) as painter:
        paint_pinned_picture(painter, image, pins, QRectF(sheet.rect()))
    return ReportImage(
        encoded(sheet, "JPEG", quality=_JPEG_QUALITY), size.width(), size.height(), description
    )
