"""Routes. Only waypoints are stored, so the hexes between them follow edits to the map."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.model.map_links import Place
from hexdesk.model.record import Colour, Name, Record

Goal = Literal["cost", "expected", "safety", "paths"]
Allowance = Literal["swim", "climb"]


class Waypoint(Record, frozen=True, kw_only=True):
    """The end of a leg. What else the rulebook lets a leg include is in its section."""

    at: Hex
    map: str = ""  # its id; empty for the route's map
    using: Annotated[str | None, Meta(title="Get here by", extra={"choices": "transports"})] = None
    direct: Annotated[
        bool,
        Meta(title="Go straight", description="Follow the line drawn, even where a way round is cheaper."),
    ] = False
    rest: Annotated[int, Meta(title="Nights’ rest here", ge=0, le=365)] = 0


class Route(Record, frozen=True, kw_only=True):
    """The GM's waypoints, and the options for finding the way between them."""

    name: Name = ""
    colour: Colour = "#c2372f"
    map: str = ""
    by: Goal = "cost"
    allow: tuple[Allowance, ...] = ()
    known_only: bool = False
    secrets: bool = False  # it may use ways that the party has not found; `known_only` overrules this
    avoid: tuple[Hex, ...] = ()  # of the route's own map
    avoid_elsewhere: tuple[Place, ...] = ()
    waypoints: tuple[Waypoint, ...] = ()

    def map_of(self, waypoint: Waypoint) -> str:
        """The id of a waypoint's map."""
        return waypoint.map or self.map
