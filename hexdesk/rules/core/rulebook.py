"""The interface between Hexdesk and a game system. A new rulebook is a package that defines one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Move, Transport
from hexdesk.model.record import Record
from hexdesk.model.rulebook_data import Track
from hexdesk.model.terrain import Terrain
from hexdesk.rules.core.scale import Scale
from hexdesk.rules.core.travel_state import TravelState


class ReferenceTable(NamedTuple):
    """A table for the GM to look things up in."""

    title: str
    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """A game system's travel rules: its record types, its state class, and what the UI needs to know."""

    id: str
    name: str
    # For each of the model's records, the type of this rulebook's section in it.
    sections: Mapping[type[Record], type[Record]]
    state_type: type[TravelState]
    roles: Mapping[str, str] = field(
        default_factory=dict
    )  # each role, and who holds it when the GM names nobody
    roll_kinds: tuple[str, ...]
    vitals: tuple[str, ...] = ()  # the sheet's fields that change in play, besides HP
    follows_experts: bool = False
    transport_speed: str = ""  # the field that says how fast a transport is, if the rules use one
    from_speed: Callable[[int], int] = int  # that field, where only a Speed is known
    to_speed: Callable[[int], int] = int  # the other way
    speed_title: str = "Speed"  # what the rules call that field
    speed_unit: str = " ft"
    # A member's field that sets the pace though it is no Speed, and its value for an ordinary walker.
    walking_rate: tuple[str, int] | None = None
    move_options: tuple[str, ...] = ()  # the fields of a move's section that apply with no hazard
    terrain_numbers: Callable[[Terrain], Record]
    # From a waypoint's section: the options for each move of its leg, and the moves at its end.
    leg_moves: Callable[[Any], tuple[Record | None, list[Move]]]
    explores_on_entry: bool = False  # exploring a neighbour starts at its side, not at its centre
    reference: Callable[[Any, Scale], ReferenceTable]  # from the settings, for a map's scale
    is_under_way: Callable[[Any], bool]  # from a party's section: whether it has left its hex's centre
    # The rest are for rulebooks that are data.
    choices: tuple[str, ...] = ()  # fields of the party's, a waypoint's and a move's section
    standing_orders: tuple[str, ...] = ()  # fields of a waypoint's and a move's section: times a day
    tracks: tuple[Track, ...] = ()  # fields of a member's or the party's section
    actions: Mapping[str, str] = field(default_factory=dict)  # each one's title, by id
    stock_transports: tuple[Transport, ...] = ()
    has_foraging: bool = False  # of its own, in place of the campaign's
    checks_encounters: bool = False  # likewise
    weather_sets_pace: bool = False  # so that the best route depends on it
    can_get_lost: bool = True
    has_hunger: bool = False  # its rules do something about going short of supplies
    shares_evenly: bool = False  # when supplies are short; otherwise the last on the sheet go without
    uses_compass: bool = False
    # The fields of a terrain's or a transport's section that apply to it, each with its value if left empty.
    usual_numbers: Callable[[Record], Mapping[str, Fraction]] | None = None

    def section(self, record: Record) -> Any:
        """This rulebook's section of a record, or its defaults."""
        return record.extra.get(self.id) or self.sections[type(record)]()

    def map_miles(self, campaign: Campaign, hex_map: Map) -> Fraction:
        """The miles across a hex of this map."""
        return hex_map.hex_miles or Fraction(self.section(campaign.rules).hex_miles)

    def scale(self, campaign: Campaign, hex_map: Map) -> Scale:
        return Scale.of(hex_map, self.section(campaign.rules).hex_miles)
