"""The options of an export. Nothing here imports Qt, so the command line can check them first."""

from dataclasses import dataclass
from typing import Literal

from hexdesk.errors import BadInput
from hexdesk.grid import HexRect
from hexdesk.model.cartography import StyleName
from hexdesk.model.route import Route

Paper = Literal["a4", "letter", "a3", "tabloid"]

IMAGE_SUFFIXES = (".png", ".webp", ".jpg", ".jpeg")
SUFFIXES = (*IMAGE_SUFFIXES, ".svg", ".pdf", ".md", ".html", ".csv")
HEX_PIXELS = (1, 1000)
HEX_MILLIMETRES = (3, 150)
MIN_VTT_HEX_SIZE = 20


@dataclass(frozen=True)
class ExportOptions:
    """The format, the part of the map, the size and the look of one export."""

    suffix: str
    part: HexRect | None = None
    hex_size: int | None = None  # pixels across the flats; None picks a size that suits the map
    vtt: bool = False  # aligns an image with a virtual tabletop's grid
    paper: Paper = "a4"
    hex_mm: float | None = None  # tiles a PDF at this true size
    gazetteer: bool = False  # makes a PDF a gazetteer; Markdown and HTML without a route always are
    one_map: bool = False  # keeps a gazetteer to the source's map, as a `part` does
    route: Route | None = None  # is drawn on the map, and makes a report a handout
    style: StyleName | None = None
    hidden: tuple[str, ...] = ()  # the map's layers, and "party"

    @property
    def is_report(self) -> bool:
        return self.suffix in (".md", ".html") or (
            self.suffix == ".pdf" and not self.hex_mm and (self.gazetteer or self.route is not None)
        )

    @property
    def is_handout(self) -> bool:
        return self.is_report and self.route is not None

    @property
    def covers_every_map(self) -> bool:
        return self.is_report and self.route is None and self.part is None and not self.one_map

    def check(self) -> None:
        """Raises `BadInput` if the options do not go together."""
        if self.suffix not in SUFFIXES:
            raise BadInput(f"The name to export to must end in one of {' '.join(SUFFIXES)}.")
        if self.vtt and self.suffix not in IMAGE_SUFFIXES:
            raise BadInput("A virtual tabletop takes an image: export to .webp, .png or .jpg.")
        if self.vtt and self.hex_size and (self.hex_size % 2 or self.hex_size < MIN_VTT_HEX_SIZE):
            nearest = max(MIN_VTT_HEX_SIZE, self.hex_size + self.hex_size % 2)
            raise BadInput(
                f"A virtual tabletop needs an even hex size of {MIN_VTT_HEX_SIZE} or more. Try {nearest}."
            )
        if self.hex_mm and (self.suffix != ".pdf" or self.gazetteer):
            raise BadInput("Only a map as a PDF can be tiled at a true hex size.")
        if self.hex_size and self.suffix in (".pdf", ".csv"):
            advice = " For a true size on paper, give it in millimetres." if self.suffix == ".pdf" else ""
            raise BadInput(f"A hex size in pixels means nothing in a {self.suffix} file.{advice}")
        if self.gazetteer and (self.suffix not in (".md", ".html", ".pdf") or self.route):
            raise BadInput("A gazetteer is a .md, .html or .pdf file, without a route.")
        if self.route and self.suffix == ".csv":
            raise BadInput("A route’s handout is a .pdf, .html or .md file.")
