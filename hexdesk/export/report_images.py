"""Turns the images in notes, and sites' pictures, into blocks of a report."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from hexdesk.export.report import ReportBlock, ReportImage, ReportNote
from hexdesk.model.features import Site
from hexdesk.model.note_images import find_images, without_images
from hexdesk.model.pins import Pin
from hexdesk.render.pictures import paint_pinned_picture, picture_image

# The largest sizes on the page, in CSS pixels. They fit within the margins of A4 and Letter.
_SITE_PICTURE_ROOM, _NOTE_IMAGE_ROOM = QSize(660, 560), QSize(480, 340)
_PIXELS_PER_CSS_PIXEL = 2.5  # 240 dpi in print
_JPEG_QUALITY = 85
_PARAGRAPH_ENDS = re.compile(r"(?<=\n\n)")


def note_blocks(markdown: str, private: bool, assets: Path) -> Iterator[ReportBlock]:
    """A note's text, with each of its images after the paragraph that names it. A missing one is left out."""
    text = ""
    for paragraph in _PARAGRAPH_ENDS.split(markdown):
        found = [
            _image_block(assets, each.name, each.description, _NOTE_IMAGE_ROOM)
            for each in find_images(paragraph)
        ]
        text += without_images(paragraph)
        if images := [image._replace(private=private) for image in found if image]:
            if text.strip():
                yield ReportNote(text, private)
            yield from images
            text = ""
    if text.strip():
        yield ReportNote(text, private)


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
    sheet = QImage(image.size(), QImage.Format.Format_RGB32)  # a new one has none of the file's own texts
    with QPainter(sheet) as painter:
        paint_pinned_picture(painter, image, pins, QRectF(sheet.rect()))
    jpeg = QBuffer()
    sheet.save(jpeg, "JPEG", _JPEG_QUALITY)  # type: ignore[call-overload]
    return ReportImage(bytes(jpeg.data().data()), size.width(), size.height(), description)
