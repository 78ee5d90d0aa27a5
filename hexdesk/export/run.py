"""Runs an export. Nothing is written to disk until every file has been made in memory."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexdesk.errors import BadInput
from hexdesk.export import virtual_tabletop
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.notes.saving import save_folder
from hexdesk.export.options import IMAGE_SUFFIXES, ExportOptions
from hexdesk.export.raster import hex_size_for, hex_size_for_print, image_bytes, pixel_size
from hexdesk.export.source import ExportSource
from hexdesk.files.progress import Progress, ignore_progress, sub_progress
from hexdesk.files.storage.atomic import write_atomically
from hexdesk.grid import ACROSS

if TYPE_CHECKING:
    from PySide6.QtCore import QSizeF

    from hexdesk.export.pages import PageSet
    from hexdesk.export.report import Report


@dataclass
class ExportResult:
    """The bytes of a finished export, and the facts to report about it, such as its size."""

    data: bytes
    extra_files: dict[str, bytes] = field(default_factory=dict)  # to be saved beside it, by name
    facts: dict[str, Any] = field(default_factory=dict)


def build_report(source: ExportSource, options: ExportOptions, picture: MapPicture) -> "Report":
    from hexdesk.export.gazetteer import build_gazetteer
    from hexdesk.export.handout import build_handout

    return (
        build_handout(source, options, picture, picture.planned_route)
        if picture.planned_route
        else build_gazetteer(source, options, picture)
    )


def build_page_set(
    source: ExportSource, options: ExportOptions, picture: MapPicture, paper: "QSizeF", progress: Progress
) -> "PageSet":
    from hexdesk.export.poster import one_page, poster_layout
    from hexdesk.export.report_pages import typeset

    if options.is_report:
        return typeset(build_report(source, options, picture), paper, progress)
    if options.hex_mm:
        return poster_layout(picture, paper, options.hex_mm).page_set(progress)
    return one_page(picture, paper)


def _hex_pixels(options: ExportOptions, picture: MapPicture) -> float:
    if options.suffix == ".svg":
        return options.hex_size or round(ACROSS)
    if picture.sheet and options.dpi:
        return hex_size_for_print(picture, picture.sheet, options.suffix, options.dpi)
    return hex_size_for(picture, options.suffix, options.hex_size)


def image_facts(options: ExportOptions, picture: MapPicture) -> dict[str, Any]:
    """The size of an image or an SVG, and the settings to enter in a virtual tabletop."""
    size = _hex_pixels(options, picture)
    width, height = pixel_size(picture, size)
    facts: dict[str, Any] = {"width": width, "height": height, "hex_size": round(size, 2)}
    if sheet := picture.sheet:
        trimmed = (round(side - 2 * sheet.bleed_mm, 1) for side in sheet.millimetres)
        facts |= dict(zip(("width_mm", "height_mm"), trimmed, strict=True))
        facts |= {"hex_mm": round(sheet.hex_mm, 2), "bleed_mm": sheet.bleed_mm}
        if options.suffix != ".svg":
            facts["dpi"] = options.dpi
    if options.vtt:
        facts["vtt"] = virtual_tabletop.settings(picture.hex_rect.layout, round(size), width, height)
    return facts


def make(source: ExportSource, options: ExportOptions, progress: Progress = ignore_progress) -> ExportResult:
    """Makes any export but an atlas in memory. A folder of notes is all `extra_files`."""
    options.check()
    if options.notes:
        from hexdesk.export.notes.contents import folder_contents

        return ExportResult(b"", folder_contents(source, progress))
    picture, suffix = MapPicture(source, options), options.suffix
    if suffix in IMAGE_SUFFIXES:
        facts = image_facts(options, picture)
        return ExportResult(
            image_bytes(picture, suffix, _hex_pixels(options, picture), progress, options.dpi), facts=facts
        )
    if suffix == ".svg":
        from hexdesk.export.svg import svg_bytes

        facts = image_facts(options, picture)
        return ExportResult(svg_bytes(picture, facts["hex_size"], progress), facts=facts)
    if suffix == ".csv":
        from hexdesk.export.key_csv import csv_bytes

        return ExportResult(csv_bytes(source, picture.hex_rect, progress))
    if suffix == ".pdf":
        from hexdesk.export.pages import page_size, paper_size, pdf_bytes

        paper = page_size(options.paper, options.bleed_mm)
        page_set = build_page_set(source, options, picture, paper_size(paper), progress)
        data, pages = pdf_bytes(page_set, paper, options.bleed_mm)
        return ExportResult(data, facts={"pages": pages})
    from hexdesk.export.report_html import html_text
    from hexdesk.export.report_maps import map_images
    from hexdesk.export.report_markdown import image_files, map_file_name, markdown_text

    report = build_report(source, options, picture)
    if suffix == ".html":
        page = html_text(report, list(map_images(report, ".webp", options.hex_size, progress)))
        return ExportResult(page.encode(errors="replace"))
    images = list(map_images(report, ".jpg", options.hex_size, progress))
    names = [map_file_name(image) for image in images]
    files = {**dict(zip(names, images, strict=True)), **image_files(report)}
    return ExportResult(markdown_text(report, names).encode(errors="replace"), files)


def export(
    source: ExportSource,
    options: ExportOptions,
    file: Path,
    progress: Progress = ignore_progress,
    force: bool = False,
) -> dict[str, Any]:
    """Writes the export to `file`. Returns the paths written and the facts to report.

    `force` replaces the notes of a folder that the GM has edited.
    """
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent} to export to.")
    try:
        if options.atlas:
            from hexdesk.export.atlas.files import save_atlas

            options.check()
            return save_atlas(source, options, file, progress)
        result = make(source, options, sub_progress(progress, 0, 0.8) if options.notes else progress)
    except MemoryError:
        raise BadInput(
            "There is not enough memory for that. Choose smaller hexes, or a part of the map."
        ) from None
    if options.notes:
        save_folder(file, result.extra_files, source.has_secrets, force, sub_progress(progress, 0.8, 1))
        return {"files": [str(file)], "notes": sum(path.endswith(".md") for path in result.extra_files)}
    extra_files = {file.with_name(name): data for name, data in result.extra_files.items()}
    added = []
    try:
        for other, data in extra_files.items():
            if not other.exists():
                write_atomically(other, data)
                added.append(other)
        write_atomically(file, result.data, lambda: progress(1))
    except BaseException:
        for other in added:
            other.unlink()
        raise
    return {"files": [str(each) for each in (file, *extra_files)], **result.facts}
