"""Links, which join two places: on two maps, or on one."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field

from hexdesk.grid import Hex
from hexdesk.model.lettering import Lettering
from hexdesk.model.record import GmNotes, Name, Notes, Record, Visibility, fraction_meta

MAX_LINK_COST = 999


class MapHex(NamedTuple):
    """A hex of a particular map, as a value that can be compared and hashed. `Place` is the record."""

    map: str  # the map's own id, which is empty only if the map has none
    at: Hex


class Place(Record, frozen=True, kw_only=True):
    """A hex of a particular map."""

    map: str = ""  # its id; empty for the campaign's first map
    at: Hex


class MapLink(Record, frozen=True, kw_only=True):
    """A passage between two places, such as a cave or a portal."""

    name: Name = ""
    kind: Annotated[Literal["cave", "stair", "portal", "ferry"], Meta(title="Kind")] = "cave"
    start: Place = field(name="from")
    end: Place = field(name="to")
    cost: Annotated[
        Fraction,
        fraction_meta("Cost", 0, MAX_LINK_COST, "All that the passage costs, in the rulebook’s unit."),
    ] = Fraction(0)
    one_way: Annotated[bool, Meta(title="One way")] = False
    visibility: Visibility = "obvious"
    found_by: tuple[str, ...] = ()
    start_lettering: Lettering | None = field(default=None, name="from_lettering")
    end_lettering: Lettering | None = field(default=None, name="to_lettering")
    notes: Notes = ""
    gm_notes: GmNotes = ""

    @property
    def leads_nowhere(self) -> bool:
        """Whether only one end is known. The players' view gives such a link that place for both ends."""
        return self.start == self.end
