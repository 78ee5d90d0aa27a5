"""Changes that the GM makes to a party directly, outside the rules. Each is written in the journal."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexdesk.errors import BadInput, Refused
from hexdesk.grid import Hex
from hexdesk.knowledge import discoveries
from hexdesk.knowledge.other_maps import all_transports, party_moved_to_map, with_transport_left
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Findable
from hexdesk.model.journal import with_lines
from hexdesk.model.map_links import MapHex, MapLink
from hexdesk.model.party import FogState, JournalLine, LineKind, Party, Transport
from hexdesk.model.passages import map_hex
from hexdesk.model.weather import Weather
from hexdesk.planning.itinerary_text import weather_change_text
from hexdesk.planning.own_way import HiddenWay, with_ways_found
from hexdesk.play.changing_map import from_and_to_text, round_on_arrival
from hexdesk.play.round import Round, title_of
from hexdesk.rules.core.changing_transport import change_transport, leave_transports
from hexdesk.rules.core.passage_task import can_stand
from hexdesk.rules.core.steps import is_afloat, is_ship
from hexdesk.rules.core.travel_state import TravelState


def add_journal_line(
    campaign: Campaign,
    party: Party,
    text: str = "",
    gm: str = "",
    *,
    kind: LineKind = "note",
    about: str = "",
) -> Campaign:
    line = JournalLine(day=party.day, text=text, gm=gm, kind=kind, about=about)
    return campaign.with_party(with_lines(campaign, party, [line]))


def note_discovery(campaign: Campaign, party: Party, title: str) -> Campaign:
    """A lost party's find is secret for now, since it would tell the players where they are."""
    text, gm = ("", f"Found {title}.") if party.lost else (f"Found {title}.", "")
    return add_journal_line(campaign, party, text, gm, kind="discovery", about=title)


def _apply(
    campaign: Campaign, party: Party, act: Callable[[TravelState], None], **changes: object
) -> Campaign:
    """Runs `act` in a round of its own, and drops any rolls that the party was waiting for."""
    play_round = Round(campaign, party)
    act(play_round.state)
    return play_round.close(order=None, **changes)[0]


def teleport(state: TravelState, at: Hex) -> None:
    """Moves the party to a hex at no cost. A ship that would be stranded there stays where it is."""
    hex_kind, ship = state.travel_map.kind_at(at), state.using
    if ship and is_ship(ship) and not hex_kind.terrain.water and not is_afloat(ship, hex_kind):
        change_transport(state, None)
    state.at = at
    state.forget_progress()


def place_party(campaign: Campaign, party: Party, at: Hex, map_id: str | None = None) -> Campaign:
    """Puts the party in a hex, of its own map unless `map_id` says otherwise.

    Before its first day of play, this leaves no trace of where it stood.
    """
    if map_id is not None and not campaign.same_map(map_id, party.map):
        return _place_on_other_map(campaign, party, map_hex(campaign, map_id, at))
    if not party.journal or party.at is None:
        if not party.fog:
            return campaign.with_party(replace(party, at=at, plan=(), order=None))
        party = replace(party, at=party.at or at)

    def move(state: TravelState) -> None:
        teleport(state, at)
        state.dice.note(
            f"The GM moved the party to {state.travel_map.hex_map.hex_number(at)}.", kind="placing"
        )

    return _apply(campaign, party, move, plan=())


def _place_on_other_map(campaign: Campaign, party: Party, place: MapHex) -> Campaign:
    hex_map, party = campaign.map_by_id(place.map), replace(party, plan=(), order=None)
    if not party.journal or party.at is None:
        unplaced = replace(discoveries.with_lost_ended(party, campaign.map_by_id(party.map)), at=None)
        return place_party(campaign, party_moved_to_map(campaign, unplaced, place.map, None), place.at)
    ship, on_water = party.transport(party.using), campaign.terrain_table[hex_map.terrain_at(place.at)].water
    if is_ship(ship) and not on_water and not can_stand(campaign, ship, hex_map, place.at):
        campaign = _apply(campaign, party, lambda state: change_transport(state, None))
        party = campaign.party_by_key(party.key)
    play_round = round_on_arrival(campaign, party, place)
    play_round.dice.note(
        f"The GM moved the party {from_and_to_text(campaign, party.map, place)}.", kind="placing"
    )
    return play_round.close()[0]


def place_transport(
    campaign: Campaign, party: Party, transport: Transport, at: Hex, map_id: str | None = None
) -> Campaign:
    """Leaves a transport in a hex, of the party's own map unless `map_id` says otherwise."""
    party = with_transport_left(
        campaign, party, replace(transport, at=at), party.map if map_id is None else map_id
    )
    using = None if party.using == transport.name else party.using
    return campaign.with_party(replace(party, using=using, order=None))


def set_day_budget(campaign: Campaign, party: Party, left: Fraction) -> Campaign:
    def act(state: TravelState) -> None:
        if not 0 <= left <= state.day_budget().full:
            raise Refused(f"The party can have from 0 to {state.cost_text(state.day_budget().full)} left.")
        state.set_day_budget(left)
        text = f"The GM set what is left of the day to {state.cost_text(left)}."
        if state.day_budget_is_secret:
            state.dice.note(gm=text)
        else:
            state.dice.note(text)

    return _apply(campaign, party, act)


def spend(campaign: Campaign, party: Party, amount: Fraction, reason: str) -> Campaign:
    def act(state: TravelState) -> None:
        state.spend(amount)
        spent = f"Spent {state.cost_text(amount)}"
        state.dice.note(
            f"{spent}: {reason}." if reason else f"{spent}.", kind="action" if reason else "upkeep"
        )

    return _apply(campaign, party, act)


def set_lost(campaign: Campaign, party: Party, lost: bool) -> Campaign:
    def act(state: TravelState) -> None:
        if lost:
            state.dice.note(gm="The GM declared the party lost.")
            state.get_lost(state.at)
        else:
            state.get_found("The GM’s word")

    return _apply(campaign, party, act)


def set_weather(campaign: Campaign, party: Party, weather: Weather) -> Campaign:
    if weather == campaign.weather_on(party.day):
        return campaign
    days = dict(sorted((campaign.weather_from_day | {party.day: weather}).items()))
    return add_journal_line(
        replace(campaign, weather_from_day=days),
        replace(party, order=None),
        weather_change_text(weather),
        kind="weather",
    )


def mark_explored(campaign: Campaign, party: Party, at: Hex) -> Campaign:
    def act(state: TravelState) -> None:
        state.surveyed[at] = FogState.EXPLORED
        state.dice.note(
            f"The GM marked {state.travel_map.hex_map.hex_number(at)} as explored.", kind="exploring", at=at
        )

    return _apply(campaign, party, act)


def reveal(campaign: Campaign, party: Party, thing: Findable | MapLink) -> Campaign:
    """Marks a hidden site, path, crossing or link as found by the party."""
    hex_map = campaign.map_by_id(party.map)
    if isinstance(thing, MapLink):
        revealed = discoveries.with_links_found(campaign, party, [thing])
    else:
        revealed = campaign.with_map(hex_map, discoveries.with_found(hex_map, party, [thing]))
    return note_discovery(revealed, party, title_of(thing))


def reveal_ways(campaign: Campaign, party: Party, ways: Sequence[HiddenWay]) -> Campaign:
    """Marks paths, crossings and links of any map as found by the party."""
    campaign = with_ways_found(campaign, party, ways)
    for way in ways:
        campaign = note_discovery(campaign, campaign.party_by_key(party.key), title_of(way.thing))
    return campaign


def transport_named(party: Party, name: str, on_any_map: bool = False) -> Transport:
    wanted = name.strip().casefold()
    found = party.transport(name) or next(
        (t for t in all_transports(party) if t.name.casefold() == wanted), None
    )
    if found and found not in party.transports and not on_any_map:
        raise Refused(f"The party left {found.name} on another map.")
    if not found:
        names = ", ".join(transport.name for transport in all_transports(party)) or "it has none"
        raise BadInput(f"{party.name} has no transport called “{name}” ({names}).")
    return found


def mount(campaign: Campaign, party: Party, transport: Transport | None) -> Campaign:
    """Puts the party on a transport; None dismounts. A ship in the next hex is boarded by a step instead."""

    def act(state: TravelState) -> None:
        here, number = state.travel_map.kind_at(state.at), state.travel_map.hex_map.hex_number
        if transport and transport.at not in (None, state.at):
            raise Refused(f"The party left {transport.name} at {number(transport.at or state.at)}.")
        if here.terrain.water and not (transport and is_ship(transport) and is_afloat(transport, here)):
            raise Refused(f"The party is on open water. Land by stepping ashore from {number(state.at)}.")
        change_transport(state, transport)

    return _apply(campaign, party, act, plan=())


def leave_transport(campaign: Campaign, party: Party, transport: Transport) -> Campaign:
    if party.using == transport.name:
        campaign = mount(campaign, party, None)
        party = campaign.party_by_key(party.key)

    def act(state: TravelState) -> None:
        leave_transports(state, [transport])

    return _apply(campaign, party, act, plan=())


def fetch_transport(campaign: Campaign, party: Party, transport: Transport) -> Campaign:
    """Takes along a transport that was left in this hex, without mounting it."""

    def act(state: TravelState) -> None:
        if state.left_transports.pop(transport.name, None) != state.at:
            raise Refused(f"{transport.name} is not waiting in this hex.")
        state.dice.note(f"Took {transport.name} along.", kind="transport")

    return _apply(campaign, party, act)
