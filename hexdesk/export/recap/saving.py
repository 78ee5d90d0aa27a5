"""Saves a recap as one HTML file, or as Markdown with its map beside it."""

from pathlib import Path

from hexdesk.export.raster import encoded
from hexdesk.export.recap.build import THE_WAY, Recap
from hexdesk.export.recap.picture import way_pictures
from hexdesk.export.report import ReportSection
from hexdesk.export.report_html import html_text
from hexdesk.export.report_markdown import map_file_name, markdown_text
from hexdesk.files.storage.atomic import write_atomically

_QUALITY = 88


def save_recap(recap: Recap, assets: Path, file: Path) -> None:
    """The file's suffix chooses the format: HTML for .html, and otherwise Markdown."""
    pictures = way_pictures(recap, assets)
    sections: list[ReportSection] = []
    for section in recap.report.sections:
        sections.append(section)
        if section.heading == THE_WAY and len(pictures) == 1:
            sections[-1] = section._replace(picture=pictures[0])
        elif section.heading == THE_WAY:
            sections += [ReportSection(3, each.title, [], picture=each) for each in pictures]
    report = recap.report._replace(sections=sections)
    if file.suffix.lower() == ".html":
        text = html_text(report, [encoded(each.image(), "WEBP", quality=_QUALITY) for each in pictures])
    else:
        images = [encoded(each.image(), "JPEG", quality=_QUALITY) for each in pictures]
        names = [map_file_name(image) for image in images]
        for name, image in zip(names, images, strict=True):
            write_atomically(file.with_name(name), image)
        text = markdown_text(report, names)
    write_atomically(file, text.encode(errors="replace"))
