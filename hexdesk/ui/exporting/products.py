"""What the export dialog can make, and in which formats."""

from typing import NamedTuple


class Product(NamedTuple):
    """One kind of export: its title in the dialog, and its file formats."""

    name: str
    suffixes: tuple[str, ...]


EXPORT_KINDS = {
    "image": Product("Map as an image", (".png", ".webp", ".jpg", ".svg")),
    "tabletop": Product("Map for a virtual tabletop", (".webp", ".png", ".jpg")),
    "paper": Product("Map on paper", (".pdf",)),
    "handout": Product("Route handout", (".pdf", ".html", ".md")),
    "gazetteer": Product("Gazetteer", (".pdf", ".html", ".md")),
    "key": Product("Hex key", (".csv",)),
}
FORMAT_NAMES = {
    ".png": "PNG", ".webp": "WebP", ".jpg": "JPEG", ".svg": "SVG",
    ".pdf": "PDF", ".html": "HTML", ".md": "Markdown", ".csv": "CSV",
}  # fmt: skip
