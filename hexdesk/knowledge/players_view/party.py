"""The party's own record in the players' view."""

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.discoveries import DiscoveryFilter
from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.knowledge.players_view.entries import known_player_pins
from hexdesk.knowledge.players_view.journal import known_journal
from hexdesk.knowledge.players_view.maps import CACHED_MAPS, KnownMap
from hexdesk.knowledge.players_view.terrain import are_seen
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import LostState, OtherMap, Party, Transport
from hexdesk.rules.core.live_dice import LiveDice, RollPolicy
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.registry import rulebook_of

_EXTRA_KEY = "standing"


class PublicState(NamedTuple):
    """What players may know of a party's day and of its position within its hex.

    It replaces the rulebook's saved state, which holds the results of secret rolls.
    """

    left: str = ""  # of the day, in the rulebook's unit
    share: float = 0  # of a full day
    start: int | None = None  # the directions of the sides that it is between; None is the centre
    end: int | None = None
    along: float = 0


def public_state(party: Party) -> PublicState:
    """The public state of the party in a players' view."""
    return PublicState(**party.extra.get(_EXTRA_KEY, {}))


def known_party(campaign: Campaign, party: Party, maps: Mapping[str, KnownMap], believed: bool) -> Party:
    own = campaign.map_by_id(party.map)
    fog = maps[own.id].fog
    at, lost = party.at, None
    if party.lost:
        at = party.lost.believed if believed else None
        lost = LostState(believed=at or own.origin)
    locatable = filter(DiscoveryFilter.of(party).can_place, party.transports)
    transports = tuple(_known_transport(each) for each in locatable if at or not each.at)
    return copy_fields(
        party,
        "id",
        "name",
        "day",
        map=own.id,
        at=at,
        lost=lost,
        fog=fog,
        using=party.using if any(transport.name == party.using for transport in transports) else None,
        members=tuple(copy_fields(member, "name", "status", "hp", "max_hp") for member in party.members),
        transports=transports,
        supplies=party.supplies and copy_fields(party.supplies, "rations", "water", "feed"),
        trail=reuse_if_equal("trail", _seen_trail(party.trail, own.hex_rect, fog)),
        other_maps=_known_other_maps(campaign, party, maps),
        pins=known_player_pins(campaign, party, maps),
        journal=known_journal(campaign, party, maps),
        extra={_EXTRA_KEY: _compute_public_state(campaign, party)._asdict()},
    )


def _known_other_maps(campaign: Campaign, party: Party, maps: Mapping[str, KnownMap]) -> tuple[OtherMap, ...]:
    stored = {campaign.map_by_id(other.map).id: other for other in party.other_maps}
    return tuple(
        _known_other_map(stored[map_id], *known) for map_id, known in maps.items() if map_id in stored
    )


@identity_cache(CACHED_MAPS)
def _known_other_map(other: OtherMap, hex_map: Map, fog: ByteGrid) -> OtherMap:
    return OtherMap(
        map=hex_map.id,
        transports=tuple(map(_known_transport, other.transports)),
        trail=_seen_trail(other.trail, hex_map.hex_rect, fog),
        fog=fog,
    )


def _known_transport(transport: Transport) -> Transport:
    return copy_fields(transport, "name", "kind", "at")


@identity_cache(2)
def _seen_trail(trail: tuple[Hex, ...], hex_rect: HexRect, fog: ByteGrid) -> tuple[Hex, ...]:
    """The trail without the hexes that the GM has covered with fog again."""
    return tuple(compress(trail, are_seen(trail, hex_rect, fog).tolist()))


def _compute_public_state(campaign: Campaign, party: Party) -> PublicState:
    at = party.at
    if at is None:
        return PublicState()
    travel_map = TravelMap(campaign.map_by_id(party.map), campaign.terrain_table, party)
    try:
        state = rulebook_of(campaign).state_type(
            campaign, party, travel_map, LiveDice(party, None, RollPolicy())
        )
    except Refused:  # nobody is active
        return PublicState()
    left, full = state.day_budget()
    start, end, along = (None, None, 0.0) if party.lost else state.position_in_hex()

    def direction(side: Hex | None) -> int | None:
        return travel_map.layout.direction(at, side) if side else None

    # How far along a leg the party is would tell its length, and so a secret roll's margin.
    position = direction(start), direction(end), 0.5 if along else 0.0
    if state.day_budget_is_secret:
        return PublicState("", 0.0, *position)
    return PublicState(state.cost_text(left), float(left / full) if full else 0.0, *position)
