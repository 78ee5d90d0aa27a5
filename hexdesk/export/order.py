"""What to export. Nothing here needs Qt, so the command line can check its options first."""

from dataclasses import dataclass
from typing import Literal

from hexdesk.errors import BadInput
from hexdesk.grid import Frame
from hexdesk.model.cartography import Style
from hexdesk.model.route import Route

Paper = Literal["a4", "letter", "a3", "tabloid"]

IMAGES = (".png", ".webp", ".jpg", ".jpeg")
SUFFIXES = (*IMAGES, ".svg", ".pdf", ".md", ".html", ".csv")
HEX_PIXELS = (1, 1000)
HEX_MILLIMETRES = (3, 150)
TABLETOP_LEAST = 20


@dataclass(frozen=True)
class Order:
    suffix: str
    part: Frame | None = None
    hex_size: int | None = None  # pixels across the flats; None picks a size that suits the map
    vtt: bool = False
    paper: Paper = "a4"
    hex_mm: float | None = None  # tiles a PDF at this true size
    gazetteer: bool = False  # makes a PDF one; Markdown and HTML need no asking
    route: Route | None = None  # is drawn on a map, and makes a document a handout
    style: Style | None = None
    hidden: tuple[str, ...] = ()  # the map's layers, and "party"

    @property
    def is_document(self) -> bool:
        return self.suffix in (".md", ".html") or (
            self.suffix == ".pdf" and not self.hex_mm and (self.gazetteer or self.route is not None)
        )

    @property
    def is_handout(self) -> bool:
        return self.is_document and self.route is not None

    def check(self) -> None:
        if self.suffix not in SUFFIXES:
            raise BadInput(f"The name to export to must end in one of {' '.join(SUFFIXES)}.")
        if self.vtt and self.suffix not in IMAGES:
            raise BadInput("A virtual tabletop takes an image: export to .webp, .png or .jpg.")
        if self.vtt and self.hex_size and (self.hex_size % 2 or self.hex_size < TABLETOP_LEAST):
            nearest = max(TABLETOP_LEAST, self.hex_size + self.hex_size % 2)
            raise BadInput(
                f"A virtual tabletop needs an even hex size of {TABLETOP_LEAST} or more. Try {nearest}."
            )
        if self.hex_mm and (self.suffix != ".pdf" or self.gazetteer):
            raise BadInput("Only a map as a PDF can be tiled at a true hex size.")
        if self.hex_size and self.suffix in (".pdf", ".csv"):
            advice = " For a true size on paper, give it in millimetres." * (self.suffix == ".pdf")
            raise BadInput(f"A hex size in pixels means nothing in a {self.suffix} file.{advice}")
        if self.gazetteer and (self.suffix not in (".md", ".html", ".pdf") or self.route):
            raise BadInput("A gazetteer is a .md, .html or .pdf file, without a route.")
        if self.route and self.suffix == ".csv":
            raise BadInput("A route’s handout is a .pdf, .html or .md file.")
