"""The options of an export. Nothing here imports Qt, so the command line can check them first."""

from dataclasses import dataclass
from typing import cast

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.export.paper import paper_millimetres
from hexdesk.grid import HexRect
from hexdesk.model.cartography import LayerName, MapLook, NumberPlace, StyleName
from hexdesk.model.route import Route

IMAGE_SUFFIXES = (".png", ".webp", ".jpg", ".jpeg")
SUFFIXES = (*IMAGE_SUFFIXES, ".svg", ".pdf", ".md", ".html", ".csv")
HEX_PIXELS = (1, 1000)
HEX_MILLIMETRES = (3, 150)
MIN_VTT_HEX_SIZE = 20
DOTS_PER_INCH, USUAL_DPI = (36, 1200), 300
BLEED_MILLIMETRES = (0, 30)
GRID_WEIGHTS = (10, 800)


@dataclass(frozen=True)
class ExportOptions:
    """The format, the part of the map, the size and the look of one export."""

    suffix: str
    part: HexRect | None = None
    hex_size: int | None = None  # pixels across the flats; None picks a size that suits the map
    vtt: bool = False  # aligns an image with a virtual tabletop's grid
    paper: str = "a4"  # a name or a size, as `paper_millimetres` takes them
    hex_mm: float | None = None  # a true size, at which a PDF is tiled
    dpi: int | None = None  # sizes an image for print: by `hex_mm`, or else to fill the paper
    bleed_mm: float = 0
    grid_weight: int = 100  # percent
    numbers: NumberPlace | None = None  # None picks what can be read
    coordinates: bool = False  # numbers the columns and rows in the margin, as a gazetteer always does
    gazetteer: bool = False  # makes a PDF a gazetteer; Markdown and HTML without a route always are
    atlas: bool = False  # makes an HTML file an atlas, whatever the map's style
    notes: bool = False  # makes Markdown a folder of notes, of the whole campaign
    tiles: bool = False  # puts an atlas's pictures in a folder beside it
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
    def is_tiled(self) -> bool:
        return self.suffix == ".pdf" and bool(self.hex_mm)

    @property
    def fills_sheet(self) -> bool:
        """Whether the map's own paper runs to the edge of a sheet with a physical size."""
        return bool(self.bleed_mm if self.suffix == ".pdf" else self.dpi)

    @property
    def is_handout(self) -> bool:
        return self.is_report and self.route is not None

    @property
    def covers_every_map(self) -> bool:
        return self.is_report and self.route is None and self.part is None and not self.one_map

    def applied_to(self, look: MapLook) -> MapLook:
        """A map's look, with the style and the hidden layers that these options ask for."""
        hidden = cast(tuple[LayerName, ...], (*look.hidden, *self.hidden))
        return replace(look, style=self.style or look.style, hidden=hidden)

    def check(self) -> None:
        """Raises `BadInput` if the options do not go together."""
        if self.suffix not in SUFFIXES:
            raise BadInput(f"The name to export to must end in one of {' '.join(SUFFIXES)}.")
        self._check_atlas()
        if self.notes and self != ExportOptions(".md", notes=True):
            raise BadInput(
                "A folder of notes holds the whole campaign, and takes no map, part, size or look."
            )
        if self.vtt and self.suffix not in IMAGE_SUFFIXES:
            raise BadInput("A virtual tabletop takes an image: export to .webp, .png or .jpg.")
        if self.vtt and self.hex_size and (self.hex_size % 2 or self.hex_size < MIN_VTT_HEX_SIZE):
            nearest = max(MIN_VTT_HEX_SIZE, self.hex_size + self.hex_size % 2)
            raise BadInput(
                f"A virtual tabletop needs an even hex size of {MIN_VTT_HEX_SIZE} or more. Try {nearest}."
            )
        self._check_print_size()
        if self.hex_size and self.suffix in (".pdf", ".csv"):
            advice = " For a true size on paper, give it in millimetres." if self.suffix == ".pdf" else ""
            raise BadInput(f"A hex size in pixels means nothing in a {self.suffix} file.{advice}")
        if self.gazetteer and (self.suffix not in (".md", ".html", ".pdf") or self.route):
            raise BadInput("A gazetteer is a .md, .html or .pdf file, without a route.")
        if self.route and self.suffix == ".csv":
            raise BadInput("A route’s handout is a .pdf, .html or .md file.")

    def _check_atlas(self) -> None:
        if self.tiles and not self.atlas:
            raise BadInput("Only an atlas has a folder of tiles.")
        if not self.atlas:
            return
        if self.suffix != ".html":
            raise BadInput("An atlas is a web page: export to .html.")
        not_offered = {
            "a part of the map": self.part is not None,
            "a route": self.route,
            "a size": self.hex_size or self.hex_mm or self.dpi or self.bleed_mm,
            "a tabletop’s grid": self.vtt,
            "a gazetteer’s layout": self.gazetteer,
            "a choice of grid weight, numbers or coordinates": (
                self.grid_weight != 100 or self.numbers or self.coordinates
            ),
            "the party or the fog hidden": {"party", "fog"} & set(self.hidden),
        }
        for what, is_asked in not_offered.items():
            if is_asked:
                raise BadInput(f"An atlas cannot be made with {what}.")

    def _check_print_size(self) -> None:
        paper_millimetres(self.paper)
        if self.vtt and self.coordinates:
            raise BadInput("An image for a virtual tabletop has no margin for coordinates.")
        if not (self.hex_mm or self.dpi or self.bleed_mm):
            return
        if self.suffix == ".csv" or self.gazetteer or self.is_report:
            raise BadInput("Only a map on its own can have a true hex size, a dpi or a bleed.")
        if self.vtt:
            raise BadInput("A virtual tabletop takes a hex size in pixels, not a size for print.")
        if self.hex_size and self.suffix != ".pdf":
            raise BadInput("Give a hex size in pixels or a size for print, not both.")
        if self.is_tiled and self.bleed_mm:
            raise BadInput("Tiled pages have no bleed. For one large sheet, choose its paper size.")
