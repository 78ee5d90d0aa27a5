"""Kinds of terrain. The rulebooks hold what each costs to cross."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.model.record import AssetName, Colour, Name, Record

BLANK = "blank"
Sight = Annotated[int, Meta(ge=0, le=20)]


class Terrain(Record, frozen=True, kw_only=True):
    """A kind of terrain, stock or the GM's own."""

    id: Annotated[str, Meta(min_length=1, extra={"folded": True})]
    name: Name = ""
    like: Annotated[
        str,
        Meta(
            title="Based on",
            description="The stock terrain whose symbols and travel numbers this one starts from.",
            extra={"choices": "stock terrains"},
        ),
    ] = ""
    colour: Colour = "#cfcab8"
    image: AssetName = ""
    tiles: Annotated[
        tuple[str, ...],
        Meta(
            title="Own tiles",
            description="Images that fill the hex, in place of a symbol. Each hex has one of them.",
            extra={"form": "tiles"},
        ),
    ] = ()
    water: Annotated[Literal["lake", "sea"] | None, Meta(title="Water")] = None
    barrier: Annotated[bool, Meta(title="Cannot be entered", description="Such as solid rock.")] = False
    sight: Annotated[Sight, Meta(title="Extra sight", description="Hexes seen further from here.")] = 0

    @property
    def base(self) -> str:
        """The id that gives its default numbers. For a volcano, or a terrain like one, it is mountains."""
        model = STOCK_TERRAINS.get(self.like)
        return (model.like if model else "") or self.like or self.id

    @property
    def is_stock(self) -> bool:
        """Whether it is a stock terrain, edited or not. An older file's own may have a stock terrain's id."""
        return self.id in STOCK_TERRAINS and self.like == STOCK_TERRAINS[self.id].like

    @property
    def drawn_as(self) -> str:
        """The id that gives its symbols and its paint."""
        return self.id if self.is_stock else self.like or self.id

    @property
    def has_own_art(self) -> bool:
        return bool(self.image or self.tiles)

    @property
    def lineage(self) -> tuple[str, ...]:
        """The ids that a rule or a table can name it by, from the most general to its own."""
        return tuple(dict.fromkeys((self.base, self.drawn_as, self.id)))


def _stock(id: str, colour: str, water: Literal["lake", "sea"] | None = None, like: str = "") -> Terrain:
    return Terrain(id=id, name=id.replace("-", " ").capitalize(), like=like, colour=colour, water=water)


# Keyed by the code that a new map's legend gives each.
STOCK_BY_CODE = {
    ".": _stock(BLANK, "#f3eee0"),
    "p": _stock("plains", "#dcd9a4"),
    "g": _stock("grassland", "#c3d197"),
    "a": _stock("farmland", "#d6cf8e"),
    "w": _stock("light-forest", "#adc48b"),
    "f": _stock("forest", "#8fb07c"),
    "F": _stock("dense-forest", "#6f9770"),
    "j": _stock("jungle", "#6fa67f"),
    "h": _stock("hills", "#cdc08e"),
    "H": _stock("forested-hills", "#a0ad7a"),
    "m": _stock("mountains", "#b8ad9c"),
    "b": _stock("badlands", "#d2a984"),
    "d": _stock("desert", "#ead7a1"),
    "x": _stock("swamp", "#9cb09a"),
    "t": _stock("tundra", "#c5ccbb"),
    "n": _stock("snow", "#eef1f0"),
    "l": _stock("lake", "#a3c8d3", "lake"),
    "s": _stock("sea", "#86b3c9", "sea"),
    # These have the numbers of their kin, in every rulebook that gives them none.
    "v": _stock("volcano", "#a3948a", like="mountains"),
    "M": _stock("snowy-peaks", "#d5d8da", like="mountains"),
    "W": _stock("snowy-forest", "#c2d3c9", like="forest"),
    "u": _stock("scrub", "#c9c692", like="plains"),
    "D": _stock("dead-forest", "#b0a890", like="forest"),
    "r": _stock("reef", "#9ccbc9", "sea", like="sea"),
    "S": _stock("deep-sea", "#6c9bb8", "sea", like="sea"),
}
STOCK_TERRAINS = {terrain.id: terrain for terrain in STOCK_BY_CODE.values()}
