"""What the export dialog can make, and in which formats."""

from typing import NamedTuple


class Product(NamedTuple):
    name: str
    suffixes: tuple[str, ...]


PRODUCTS = {
    "image": Product("Map as an image", (".png", ".webp", ".jpg", ".svg")),
    "tabletop": Product("Map for a virtual tabletop", (".webp", ".png", ".jpg")),
    "paper": Product("Map on paper", (".pdf",)),
    "handout": Product("Route handout", (".pdf", ".html", ".md")),
    "gazetteer": Product("Gazetteer", (".pdf", ".html", ".md")),
    "key": Product("Hex key", (".csv",)),
}
FORMATS = {
    ".png": "PNG", ".webp": "WebP", ".jpg": "JPEG", ".svg": "SVG",
    ".pdf": "PDF", ".html": "HTML", ".md": "Markdown", ".csv": "CSV",
}  # fmt: skip
