"""Carries out an order. Nothing is written until all of it is made."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexdesk.errors import BadInput
from hexdesk.export import tabletop
from hexdesk.export.order import IMAGES, Order
from hexdesk.export.raster import hex_size_for, image_bytes, pixel_size
from hexdesk.export.scene import Scene
from hexdesk.export.subject import Subject
from hexdesk.files.atomic import write_atomically
from hexdesk.files.progress import Progress, unwatched
from hexdesk.grid import ACROSS

if TYPE_CHECKING:
    from PySide6.QtCore import QSizeF

    from hexdesk.export.document import Document
    from hexdesk.export.pages import Booklet


@dataclass
class Made:
    data: bytes
    beside: dict[str, bytes] = field(default_factory=dict)  # other files that it needs, by name
    facts: dict[str, Any] = field(default_factory=dict)


def document_of(subject: Subject, scene: Scene) -> "Document":
    from hexdesk.export.gazetteer import gazetteer
    from hexdesk.export.handout import handout

    return handout(subject, scene, scene.trip) if scene.trip else gazetteer(subject, scene)


def booklet_of(
    subject: Subject, order: Order, scene: Scene, paper: "QSizeF", progress: Progress
) -> "Booklet":
    from hexdesk.export.poster import one_page, tiling
    from hexdesk.export.typeset import typeset

    if order.is_document:
        return typeset(document_of(subject, scene), paper, progress)
    return tiling(scene, paper, order.hex_mm).booklet(progress) if order.hex_mm else one_page(scene, paper)


def image_facts(order: Order, scene: Scene) -> dict[str, Any]:
    """The size of an image or an SVG, and what to enter in a tabletop."""
    vector = order.suffix == ".svg"
    size = order.hex_size or round(ACROSS) if vector else hex_size_for(scene, order.suffix, order.hex_size)
    width, height = pixel_size(scene, size)
    settings = {"vtt": tabletop.settings(scene.frame.layout, size, width, height)} if order.vtt else {}
    return {"width": width, "height": height, "hex_size": size, **settings}


def make(subject: Subject, order: Order, progress: Progress = unwatched) -> Made:
    order.check()
    scene, suffix = Scene(subject, order), order.suffix
    if suffix in IMAGES:
        facts = image_facts(order, scene)
        return Made(image_bytes(scene, suffix, facts["hex_size"], progress), facts=facts)
    if suffix == ".svg":
        from hexdesk.export.svg import svg_bytes

        facts = image_facts(order, scene)
        return Made(svg_bytes(scene, facts["hex_size"], progress), facts=facts)
    if suffix == ".csv":
        from hexdesk.export.key import csv_bytes

        return Made(csv_bytes(subject, scene.frame, progress))
    if suffix == ".pdf":
        from hexdesk.export.pages import PAPERS, paper_size, pdf_bytes

        booklet = booklet_of(subject, order, scene, paper_size(PAPERS[order.paper]), progress)
        data, pages = pdf_bytes(booklet, PAPERS[order.paper])
        return Made(data, facts={"pages": pages})
    from hexdesk.export.markup import html_text, map_image, markdown_text

    document = document_of(subject, scene)
    if suffix == ".html":
        page = html_text(document, map_image(document, ".webp", order.hex_size, progress))
        return Made(page.encode(errors="replace"))
    image = map_image(document, ".jpg", order.hex_size, progress)
    name = f"map-{hashlib.sha256(image).hexdigest()[:10]}.jpg"  # so that it never replaces another picture
    return Made(markdown_text(document, name).encode(errors="replace"), {name: image})


def export(subject: Subject, order: Order, file: Path, progress: Progress = unwatched) -> dict[str, Any]:
    """Writes the file, and returns what there is to say about it."""
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent} to export to.")
    try:
        made = make(subject, order, progress)
    except MemoryError:
        raise BadInput(
            "There is not enough memory for that. Choose smaller hexes, or a part of the map."
        ) from None
    beside = {file.with_name(name): data for name, data in made.beside.items()}
    added = []
    try:
        for other, data in beside.items():
            if not other.exists():
                write_atomically(other, data)
                added.append(other)
        write_atomically(file, made.data, lambda: progress(1))
    except BaseException:
        for other in added:
            other.unlink()
        raise
    return {"files": [str(each) for each in (file, *beside)], **made.facts}
