"""Changes that the GM makes to a party directly, outside the rules. Each is written in the journal."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from hexdesk.errors import BadInput, Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign, Weather
from hexdesk.model.features import Findable
from hexdesk.model.party import Entry, Known, Party, Transport
from hexdesk.model.record import swapped
from hexdesk.rules.march import March
from hexdesk.rules.passage import afloat, is_ship
from hexdesk.travel import knowledge
from hexdesk.travel.round import Round, title_of
from hexdesk.travel.wording import weather_turns


def noted(campaign: Campaign, party: Party, text: str = "", gm: str = "") -> Campaign:
    return campaign.with_party(
        replace(party, journal=(*party.journal, Entry(day=party.day, text=text, gm=gm)))
    )


def _apply(campaign: Campaign, party: Party, act: Callable[[March], None], **changes: object) -> Campaign:
    """Runs `act` in a round of its own, and drops any rolls that the party was waiting for."""
    play_round = Round(campaign, party)
    act(play_round.march)
    return play_round.close(order=None, **changes)[0]


def carry_to(march: March, at: Hex) -> None:
    """Moves the party to a hex at no cost. A ship that would be stranded there stays where it is."""
    hex_kind, ship = march.land.ground(at), march.using
    if ship and is_ship(ship) and not hex_kind.terrain.water and not afloat(ship, hex_kind):
        march.ride(None)
    march.at = at
    march.forget_progress()


def place(campaign: Campaign, party: Party, at: Hex) -> Campaign:
    """Puts the party in a hex. Before its first day of play, this leaves no trace of where it stood."""
    if not party.journal or party.at is None:
        if not party.fog:
            return campaign.with_party(replace(party, at=at, plan=(), order=None))
        party = replace(party, at=party.at or at)

    def move(march: March) -> None:
        carry_to(march, at)
        march.table.note(f"The GM moved the party to {march.land.world.number(at)}.")

    return _apply(campaign, party, move, plan=())


def place_transport(campaign: Campaign, party: Party, transport: Transport, at: Hex) -> Campaign:
    transports = swapped(party.transports, transport, replace(transport, at=at))
    using = None if party.using == transport.name else party.using
    return campaign.with_party(replace(party, transports=transports, using=using, order=None))


def set_gauge(campaign: Campaign, party: Party, left: Fraction) -> Campaign:
    def act(march: March) -> None:
        if not 0 <= left <= march.gauge().full:
            raise Refused(f"The party can have from 0 to {march.amount(march.gauge().full)} left.")
        march.set_gauge(left)
        text = f"The GM set what is left of the day to {march.amount(left)}."
        if march.gauge_is_secret:
            march.table.note(gm=text)
        else:
            march.table.note(text)

    return _apply(campaign, party, act)


def spend(campaign: Campaign, party: Party, amount: Fraction, reason: str) -> Campaign:
    def act(march: March) -> None:
        march.spend(amount)
        spent = f"Spent {march.amount(amount)}"
        march.table.note(f"{spent}: {reason}." if reason else f"{spent}.")

    return _apply(campaign, party, act)


def set_lost(campaign: Campaign, party: Party, lost: bool) -> Campaign:
    def act(march: March) -> None:
        if lost:
            march.table.note(gm="The GM declared the party lost.")
            march.get_lost(march.at)
        else:
            march.get_found("The GM’s word")

    return _apply(campaign, party, act)


def set_weather(campaign: Campaign, party: Party, weather: Weather) -> Campaign:
    if weather == campaign.weather_on(party.day):
        return campaign
    days = dict(sorted((campaign.weather_from_day | {party.day: weather}).items()))
    return noted(replace(campaign, weather_from_day=days), replace(party, order=None), weather_turns(weather))


def chart(campaign: Campaign, party: Party, at: Hex) -> Campaign:
    def act(march: March) -> None:
        march.charts[at] = Known.EXPLORED
        march.table.note(f"The GM marked {march.land.world.number(at)} as explored.")

    return _apply(campaign, party, act)


def reveal(campaign: Campaign, party: Party, thing: Findable) -> Campaign:
    """Marks a hidden site, path or crossing as found by the party."""
    world = campaign.map_called(party.map)
    revealed = campaign.with_map(world, knowledge.with_found(world, party, [thing]))
    text = f"Found {title_of(thing)}."
    return noted(revealed, party, gm=text) if party.lost else noted(revealed, party, text)


def transport_called(party: Party, name: str) -> Transport:
    wanted = name.strip().casefold()
    found = party.transport(name) or next((t for t in party.transports if t.name.casefold() == wanted), None)
    if not found:
        names = ", ".join(transport.name for transport in party.transports) or "it has none"
        raise BadInput(f"{party.name} has no transport called “{name}” ({names}).")
    return found


def mount(campaign: Campaign, party: Party, transport: Transport | None) -> Campaign:
    """Puts the party on a transport; None dismounts. A ship in the next hex is boarded by a step instead."""

    def act(march: March) -> None:
        here, number = march.land.ground(march.at), march.land.world.number
        if transport and transport.at not in (None, march.at):
            raise Refused(f"The party left {transport.name} at {number(transport.at or march.at)}.")
        if here.terrain.water and not (transport and is_ship(transport) and afloat(transport, here)):
            raise Refused(f"The party is on open water. Land by stepping ashore from {number(march.at)}.")
        march.ride(transport)

    return _apply(campaign, party, act, plan=())


def leave(campaign: Campaign, party: Party, transport: Transport) -> Campaign:
    if party.using == transport.name:
        campaign = mount(campaign, party, None)
        party = campaign.party(party.key)

    def act(march: March) -> None:
        march.left[transport.name] = march.at
        march.table.note(f"Left {transport.name} at {march.land.world.number(march.at)}.")

    return _apply(campaign, party, act, plan=())


def fetch(campaign: Campaign, party: Party, transport: Transport) -> Campaign:
    """Takes along a transport that was left in this hex, without mounting it."""

    def act(march: March) -> None:
        if march.left.pop(transport.name, None) != march.at:
            raise Refused(f"{transport.name} is not waiting in this hex.")
        march.table.note(f"Took {transport.name} along.")

    return _apply(campaign, party, act)
