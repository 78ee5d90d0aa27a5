"""What the export dialog can make, and in which formats."""

from typing import NamedTuple


class ExportKind(NamedTuple):
    """One kind of export: its title in the dialog, and its file formats."""

    name: str
    suffixes: tuple[str, ...]


EXPORT_KINDS = {
    "image": ExportKind("Map as an image", (".png", ".webp", ".jpg", ".svg")),
    "tabletop": ExportKind("Map for a virtual tabletop", (".webp", ".png", ".jpg")),
    "paper": ExportKind("Map on paper", (".pdf",)),
    "handout": ExportKind("Route handout", (".pdf", ".html", ".md")),
    "gazetteer": ExportKind("Gazetteer", (".pdf", ".html", ".md")),
    "atlas": ExportKind("Atlas, for phones", (".html",)),
    "key": ExportKind("Hex key", (".csv",)),
    "notes": ExportKind("Folder of notes, for Obsidian", (".md",)),
}
FORMAT_NAMES = {
    ".png": "PNG", ".webp": "WebP", ".jpg": "JPEG", ".svg": "SVG",
    ".pdf": "PDF", ".html": "HTML", ".md": "Markdown", ".csv": "CSV",
}  # fmt: skip
