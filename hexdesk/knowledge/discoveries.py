"""What a party has seen and found."""

import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import SETTLEMENTS, Crossing, CustomFeature, Findable, Path, Site
from hexdesk.model.found_by import is_noticed
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.party import FogState, FogStateName, LostState, Party, Transport
from hexdesk.model.pins import Pin

F = TypeVar("F", Path, Crossing, Site, CustomFeature, MapLink)
_HEX_IN_ID = re.compile(r"(?<= )-?\d{1,4},-?\d{1,4}(?= )")


def is_known(thing: Findable | MapLink, party: Party) -> bool:
    return is_noticed(thing, party.key)


class DiscoveryFilter(NamedTuple):
    """A filter for the discoveries that a party may be shown.

    One made while it is lost is held back, because it would tell the party where it really is.
    """

    key: str
    only: frozenset[str] | None  # while it is lost, the ids of what it knew before

    @staticmethod
    def of(party: Party) -> "DiscoveryFilter":
        return DiscoveryFilter(party.key, frozenset(party.lost.knew) if party.lost else None)

    def notices(self, thing: Findable) -> bool:
        return thing.visibility == "obvious" or (self.key in thing.found_by and self._knew(thing))

    def notices_link(self, link: MapLink, ends_here: Sequence[Hex]) -> bool:
        """`ends_here` are its ends on the party's map. Only a link that has one can be found while lost."""
        held_back = self.only is not None and any(_link_id(link, at) not in self.only for at in ends_here)
        return link.visibility == "obvious" or (self.key in link.found_by and not held_back)

    def notices_pin(self, pin: Pin, site: Site) -> bool:
        """An obvious pin comes with the players' picture. Any other has to be revealed."""
        held_back = self.only is not None and _pin_id(pin, site) not in self.only
        is_revealed = self.key in pin.found_by and not held_back
        return is_revealed or (pin.visibility == "obvious" and bool(site.players_picture))

    def understands(self, feature: CustomFeature, at: Hex) -> bool:
        return not feature.understand_skill or (self.key in feature.found_by and self._knew(feature, at))

    def can_place(self, transport: Transport) -> bool:
        return transport.at is None or self._knew(transport, transport.at)

    def _knew(self, thing: Findable | CustomFeature | Transport, at: Hex | None = None) -> bool:
        return self.only is None or _id_of(thing, at) in self.only


def _id_of(thing: Findable | CustomFeature | Transport, at: Hex | None = None) -> str:
    """A text that identifies a thing in `LostState.knew`. It is saved, so its form cannot change."""
    if isinstance(thing, CustomFeature):
        return f"feature {at} {thing.name}"
    if isinstance(thing, Transport):
        return f"transport {at} {thing.name}"
    return f"{thing.kind} {hexes_of(thing)[0]} {thing.name}"


def with_ids_moved(lost: LostState, move: Callable[[Hex], Hex]) -> LostState:
    """The state with the hex in each of its ids changed, for a map that is renumbered."""

    def moved(match: re.Match[str]) -> str:
        return str(move(Hex.parse(match[0])))

    return replace(lost, knew=tuple(_HEX_IN_ID.sub(moved, id, count=1) for id in lost.knew))


def _link_id(link: MapLink, at: Hex) -> str:
    """Like `_id_of`, for the end of a link that is at this hex."""
    return f"link {at} {link.name}"


def _pin_id(pin: Pin, site: Site) -> str:
    """Like `_id_of`, for a pin of this site."""
    return f"pin {site.at} {pin.name}"


def new_lost_state(campaign: Campaign, party: Party, believed: Hex) -> LostState:
    """The state of a party that has just got lost, which lists what it had found until then."""
    hex_map = campaign.map_by_id(party.map)
    things: list[Findable] = [*hex_map.sites, *hex_map.paths, *hex_map.crossings]
    key = party.key
    ids = [_id_of(thing) for thing in things if key in thing.found_by]
    ids += [
        _id_of(detail.feature, at)
        for at, detail in hex_map.hexes.items()
        if detail.feature and key in detail.feature.found_by
    ]
    ids += [_pin_id(pin, site) for site in hex_map.sites for pin in site.pins if key in pin.found_by]
    ids += [_id_of(transport, transport.at) for transport in party.transports if transport.at]
    ids += [
        _link_id(link, end.at)
        for link in campaign.links
        for end in (link.start, link.end)
        if key in link.found_by and campaign.same_map(end.map, party.map)
    ]
    return LostState(believed=believed, knew=tuple(ids))


def knows_settlement(hex_map: Map, at: Hex, party: Party) -> bool:
    return any(site.kind in SETTLEMENTS and is_known(site, party) for site in hex_map.sites_at(at))


def mark_found(thing: F, party: Party) -> F:
    """The thing, marked as found by the party."""
    return thing if party.key in thing.found_by else replace(thing, found_by=(*thing.found_by, party.key))


def hexes_of(thing: Findable) -> tuple[Hex, ...]:
    if isinstance(thing, Site):
        return (thing.at,)
    return thing.hexes if isinstance(thing, Path) else thing.between


def things_at(hex_map: Map, at: Hex) -> list[Findable]:
    """A hex's sites, and those of its paths and crossings that have to be found."""
    return [
        *hex_map.sites_at(at),
        *(way for way in hidden_ways(hex_map.paths, hex_map.crossings) if at in hexes_of(way)),
    ]


def with_found(hex_map: Map, party: Party, things: Collection[Findable]) -> Map:
    wanted = set(map(id, things))
    changes = {
        key: tuple(
            mark_found(thing, party) if id(thing) in wanted else thing for thing in getattr(hex_map, key)
        )
        for key, kind in (("sites", Site), ("paths", Path), ("crossings", Crossing))
        if any(isinstance(thing, kind) for thing in things)
    }
    return replace(hex_map, **changes) if changes else hex_map


def with_links_found(campaign: Campaign, party: Party, links: Collection[MapLink]) -> Campaign:
    wanted = {id(link) for link in links if not is_known(link, party)}
    if not wanted:
        return campaign
    return replace(
        campaign,
        links=tuple(mark_found(link, party) if id(link) in wanted else link for link in campaign.links),
    )


def with_known_ways(hex_map: Map, party: Party) -> Map:
    """The map without the paths and crossings that the party has not found."""
    if not hidden_ways(hex_map.paths, hex_map.crossings):
        return hex_map
    paths, crossings = _known_ways(hex_map.paths, hex_map.crossings, sys.intern(party.key))
    return _with_ways(hex_map, paths, crossings)


@identity_cache(4)
def hidden_ways(paths: tuple[Path, ...], crossings: tuple[Crossing, ...]) -> list[Path | Crossing]:
    """The paths and crossings that have to be found."""
    ways: list[Path | Crossing] = [*paths, *crossings]
    return [way for way in ways if way.visibility != "obvious"]


@identity_cache(4)
def _known_ways(
    paths: tuple[Path, ...], crossings: tuple[Crossing, ...], key: str
) -> tuple[tuple[Path, ...], tuple[Crossing, ...]]:
    return tuple(p for p in paths if is_noticed(p, key)), tuple(c for c in crossings if is_noticed(c, key))


@identity_cache(4)
def _with_ways(hex_map: Map, paths: tuple[Path, ...], crossings: tuple[Crossing, ...]) -> Map:
    return replace(hex_map, paths=paths, crossings=crossings)


def sight_radius(campaign: Campaign, party: Party) -> int:
    """How many hexes a party that is on the map can see from where it is."""
    assert party.at is not None
    hex_map = campaign.map_by_id(party.map)
    detail, terrain = hex_map.hexes.get(party.at), campaign.terrain_table[hex_map.terrain_at(party.at)]
    return campaign.rules.sight + party.sight + terrain.sight + (detail.sight if detail else 0)


def newly_in_sight(campaign: Campaign, party: Party) -> dict[Hex, FogState]:
    """The fog states that looking round from the party's hex would raise."""
    if party.at is None:
        return {}
    hex_map = campaign.map_by_id(party.map)
    around = hex_map.layout.disc(party.at, sight_radius(campaign, party))
    seen = {
        at: FogState.VISITED if at == party.at else FogState.SEEN for at in around if at in hex_map.hex_rect
    }
    return {at: state for at, state in seen.items() if party.fog_state(at, hex_map.hex_rect.cell(at)) < state}


def with_fog_states(party: Party, hex_map: Map, states: Mapping[Hex, int]) -> Party:
    """The party with these fog states. While it is lost, they are kept apart from the players' fog."""
    if not states:
        return party
    if party.lost:
        names = {
            at: cast(FogStateName, FogState(state).name.lower()) for at, state in states.items() if state
        }
        return replace(party, lost=replace(party.lost, learned=party.lost.learned | names))
    fog = party.fog or ByteGrid.filled(hex_map.terrain.shape)
    return replace(party, fog=fog.with_cells(hex_map.hex_rect.cells(states), list(states.values())))


def with_lost_ended(party: Party, hex_map: Map) -> Party:
    """The party no longer lost, with what it learned meanwhile added to its fog."""
    learned = party.lost.learned if party.lost else {}
    return with_fog_states(
        replace(party, lost=None), hex_map, {at: FogState[name.upper()] for at, name in learned.items()}
    )


def true_fog(campaign: Campaign, party: Party) -> ByteGrid:
    """All that the party knows, as the GM sees it."""
    hex_map = campaign.map_by_id(party.map)
    not_lost = with_lost_ended(party, hex_map)
    return with_fog_states(not_lost, hex_map, newly_in_sight(campaign, not_lost)).fog or ByteGrid.filled(
        hex_map.terrain.shape
    )
