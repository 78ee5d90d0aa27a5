"""Draws the maps of a report."""

from collections.abc import Iterator

from hexdesk.export.raster import hex_size_for, image_bytes
from hexdesk.export.report import Report
from hexdesk.files.progress import Progress, sub_progress

_MAX_MAP_PIXELS = 12_000_000


def map_images(report: Report, suffix: str, hex_size: int | None, progress: Progress) -> Iterator[bytes]:
    """An image file for each of the report's maps."""

    pictures = report.pictures
    for done, picture in enumerate(pictures):
        size = hex_size_for(picture, suffix, hex_size, _MAX_MAP_PIXELS)
        yield image_bytes(
            picture, suffix, size, sub_progress(progress, done / len(pictures), (done + 1) / len(pictures))
        )
