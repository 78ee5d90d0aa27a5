"""The campaign, which is the root record, and its rules."""

from bisect import bisect
from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from hexdesk.identity_cache import identity_cache
from hexdesk.model.calendar import Calendar, Event
from hexdesk.model.clocks import Clock
from hexdesk.model.encounters import EncounterChecks, RandomTable
from hexdesk.model.entries import Entry
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.movers import Mover
from hexdesk.model.party import Party, Speed
from hexdesk.model.record import Name, Record, with_item_replaced
from hexdesk.model.route import Route
from hexdesk.model.rulebook_data import RulebookData
from hexdesk.model.supplies import Provisioning
from hexdesk.model.terrain import STOCK_TERRAINS, Sight, Terrain
from hexdesk.model.weather import Weather, WeatherTable


class StockSpeeds(Record, frozen=True, kw_only=True):
    """The Speed of each common transport, for those that state none."""

    horse: Annotated[Speed, Meta(title="Horse")] = 40
    pony: Annotated[Speed, Meta(title="Pony")] = 35
    camel: Annotated[Speed, Meta(title="Camel")] = 35
    rowboat: Annotated[Speed, Meta(title="Rowboat")] = 20
    galley: Annotated[Speed, Meta(title="Galley")] = 30
    sailing_ship: Annotated[Speed, Meta(title="Sailing ship")] = 40


# The rulebook of a campaign that is yet to be made.
GameChoice = Annotated[
    str,
    Meta(
        title="Game",
        description="Whose travel rules you play by. You can change or edit them later.",
        extra={"choices": "shipped rulebooks"},
    ),
]


class Rules(Record, frozen=True, kw_only=True):
    """The rulebook in use, and the settings that all rulebooks share."""

    system: Annotated[str, Meta(title="Rulebook", extra={"choices": "rulebooks"})] = "pf2e"
    sight: Annotated[Sight, Meta(title="Sight, in hexes")] = 1
    stop_at_keyed: Annotated[bool, Meta(title="Stop at a keyed hex")] = True
    stop_at_sighted: Annotated[bool, Meta(title="Stop on sighting a site or a mover")] = True
    stop_at_encounter: Annotated[bool, Meta(title="Stop at an encounter")] = True
    stop_at_meeting: Annotated[bool, Meta(title="Stop on meeting a mover")] = True
    stop_at_event: Annotated[bool, Meta(title="Stop at a dated event or a full clock")] = True
    stop_at_shortage: Annotated[bool, Meta(title="Stop when supplies run out")] = True
    idle_days: Annotated[int, Meta(title="Stop after days without a step", ge=1, le=365)] = 30
    night_sailing: Annotated[int, Meta(title="Sailing by night multiplies the day by", ge=1, le=2)] = 2
    stock_speeds: Annotated[StockSpeeds, Meta(title="Stock speeds")] = StockSpeeds()


class DiceState(Record, frozen=True, kw_only=True):
    """The state of the app's dice. It is saved, so that undo and reloading do not reroll them."""

    seed: int
    rolled: Annotated[int, Meta(ge=0)] = 0


class Campaign(Record, frozen=True, kw_only=True, dict=True):
    """Everything in a campaign file, as one immutable value."""

    name: Name = ""
    rules: Rules = Rules()
    weather: Weather = "clear"
    weather_from_day: dict[int, Weather] = {}
    weather_rolled_to: Annotated[int, Meta(ge=0)] = 0  # the last day of the latest spell
    dice: DiceState | None = None
    terrains: tuple[Terrain, ...] = ()  # the GM's own, and stock ones that they changed
    maps: Annotated[tuple[Map, ...], Meta(min_length=1)]
    links: tuple[MapLink, ...] = ()
    parties: tuple[Party, ...] = ()
    # Parties' keys, which `party_choices` reads and sets.
    party_in_play: str = ""
    party_on_screen: str = ""
    routes: tuple[Route, ...] = ()
    calendar: Calendar | None = None
    events: tuple[Event, ...] = ()
    weather_tables: tuple[WeatherTable, ...] = ()
    encounter_checks: EncounterChecks = EncounterChecks()
    tables: tuple[RandomTable, ...] = ()
    provisioning: Provisioning = Provisioning()
    rulebooks: tuple[RulebookData, ...] = ()  # its own copies of those that are data
    entries: tuple[Entry, ...] = ()
    clocks: tuple[Clock, ...] = ()
    movers: tuple[Mover, ...] = ()
    sessions: tuple[GameSession, ...] = ()

    @cached_property
    def terrain_table(self) -> dict[str, Terrain]:
        """Every terrain by id. The same object for as long as `terrains` is."""
        return _terrain_table(self.terrains)

    def map_by_id(self, id: str) -> Map:
        """The map with this id; an empty id means the first."""
        return _maps_by_id(self.maps)[id] if id else self.maps[0]

    def index_of_map(self, hex_map: Map) -> int:
        """Unlike its id or the record itself, a map's index stays the same when the maps are given ids."""
        return next(index for index, each in enumerate(self.maps) if each is hex_map)

    def has_map(self, id: str) -> bool:
        return not id or id in _maps_by_id(self.maps)

    def same_map(self, id: str, other: str) -> bool:
        """Whether two ids mean one map. The first map is meant by its own id and by an empty one."""
        return self.map_by_id(id) is self.map_by_id(other)

    def party_by_key(self, key: str) -> Party:
        return next(party for party in self.parties if party.key == key)

    def weather_on(self, day: int) -> Weather:
        starts = _sorted_days(self.weather_from_day)
        begun = bisect(starts, day)
        return self.weather_from_day[starts[begun - 1]] if begun else self.weather

    def with_map(self, old: Map, new: Map) -> Self:
        return self if new is old else replace(self, maps=with_item_replaced(self.maps, old, new))

    def with_rules_of(self, other: "Campaign") -> Self:
        return replace(self, rules=other.rules, rulebooks=other.rulebooks)

    def with_party(self, party: Party) -> Self:
        """Replaces the party that has the same key, or adds it."""
        old = next((other for other in self.parties if other.key == party.key), None)
        return replace(
            self, parties=with_item_replaced(self.parties, old, party) if old else (*self.parties, party)
        )


@identity_cache(4)
def _maps_by_id(maps: tuple[Map, ...]) -> dict[str, Map]:
    return {hex_map.id: hex_map for hex_map in maps}


@identity_cache(4)
def _terrain_table(terrains: tuple[Terrain, ...]) -> dict[str, Terrain]:
    return STOCK_TERRAINS | {terrain.id: terrain for terrain in terrains}


@identity_cache(4)
def _sorted_days(weather_from_day: dict[int, Weather]) -> list[int]:
    return sorted(weather_from_day)
