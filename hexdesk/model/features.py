"""The things that lie on a map: paths, rivers, cliffs, crossings, sites and hex details."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import GridPoint, Hex
from hexdesk.model.lettering import Lettering
from hexdesk.model.pins import Pin
from hexdesk.model.record import AssetName, Count, Dc, GmNotes, Name, Notes, Record, Visibility
from hexdesk.model.terrain import Sight

SETTLEMENTS = ("capital", "city", "town", "village", "hamlet")
SITE_KINDS = (
    *SETTLEMENTS,
    *("castle", "fort", "tower", "temple", "shrine", "monastery", "inn", "farm", "mill", "port"),
    *("lighthouse", "mine", "cave", "dungeon", "ruin", "tomb", "stones", "camp", "lair", "battlefield"),
    *("wreck", "oasis", "tree", "portal", "landmark"),
)


class Path(Record, frozen=True, kw_only=True):
    """A road or a trail through neighbouring hexes."""

    kind: Annotated[Literal["road", "trail"], Meta(title="Kind")] = "road"
    name: Name = ""
    visibility: Visibility = "obvious"
    found_by: tuple[str, ...] = ()
    lettering: Lettering | None = None
    hexes: tuple[Hex, ...]


class River(Record, frozen=True, kw_only=True):
    """A river from source to mouth, through hex centres or along hex sides."""

    name: Name = ""
    size: Annotated[Literal["stream", "river"], Meta(title="Size")] = "river"
    width: Annotated[
        int,
        Meta(
            title="Width",
            description="As drawn. It does not affect travel.",
            ge=25,
            le=300,
            extra={"unit": "% of the usual"},
        ),
    ] = 100
    rapid: Annotated[bool, Meta(title="Rapids", description="A barrier, except at a crossing.")] = False
    bank: Annotated[
        Literal["left", "right"],
        Meta(title="Its hexes lie on the", description="For a river through centres, looking downstream."),
    ] = "left"
    secret: Annotated[bool, Meta(title="Secret", description="Left off the players’ map.")] = False
    lettering: Lettering | None = None
    points: tuple[GridPoint, ...]

    @property
    def through_centres(self) -> bool:
        return not self.points[0].corner


class Cliff(Record, frozen=True, kw_only=True):
    """A cliff on the side between two hexes."""

    high: Hex
    low: Hex
    feet: Annotated[Count, Meta(title="Height in feet")] = 30
    dc: Annotated[Dc | None, Meta(title="Climb DC")] = None


class Crossing(Record, frozen=True, kw_only=True):
    """A way over the river or cliff on the side between two hexes."""

    kind: Annotated[Literal["bridge", "ford", "ferry", "stairs"], Meta(title="Kind")]
    between: tuple[Hex, Hex]
    name: Name = ""
    visibility: Visibility = "obvious"
    found_by: tuple[str, ...] = ()
    lettering: Lettering | None = None


class Site(Record, frozen=True, kw_only=True):
    """A place in a hex, such as a town or a ruin."""

    at: Hex
    name: Name = ""
    kind: Annotated[str, Meta(title="Kind", extra={"choices": "site kinds"})] = "landmark"
    image: AssetName = ""
    tags: Annotated[tuple[str, ...], Meta(title="Tags")] = ()
    visibility: Visibility = "obvious"
    found_by: tuple[str, ...] = ()
    lettering: Lettering | None = None
    notes: Notes = ""
    gm_notes: GmNotes = ""
    # Assets' names. The GM's picture is the players' too only if both fields name it.
    picture: str = ""
    players_picture: str = ""
    pins: tuple[Pin, ...] = ()

    @property
    def main_picture(self) -> str:
        """The picture that the site opens, or "" if it has none."""
        return self.picture or self.players_picture


class CustomFeature(Record, frozen=True, kw_only=True):
    """A GM's own obstacle in one hex. The players learn its effect only once they understand it."""

    name: Name = ""
    cost: Annotated[Count, Meta(title="Extra cost", description="In the day’s unit, or GURPS’s miles.")] = 0
    barrier: Annotated[bool, Meta(title="Cannot be entered")] = False
    skill: Annotated[str, Meta(title="Check to enter", description="A skill; empty for no check.")] = ""
    dc: Annotated[Dc, Meta(title="Its DC")] = 15
    understand_skill: Annotated[str, Meta(title="Check to understand", description="A skill.")] = ""
    understand_dc: Annotated[Dc, Meta(title="Its DC")] = 15
    found_by: tuple[str, ...] = ()


class HexDetail(Record, frozen=True, kw_only=True):
    """One hex's notes, and how it differs from its terrain. Costs and DCs are in the rulebooks' sections."""

    notes: Notes = ""
    gm_notes: GmNotes = ""
    sight: Annotated[Sight, Meta(title="Extra sight", description="Above 0, it is a vantage point.")] = 0
    feature: Annotated[CustomFeature | None, Meta(title="Custom feature")] = None


Findable = Path | Crossing | Site
