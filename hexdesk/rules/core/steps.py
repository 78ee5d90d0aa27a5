"""Steps, and whether one can be taken at all and on which transport. Shared by all rulebooks."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from msgspec import Struct

from hexdesk.grid import Hex
from hexdesk.model.campaign import Rules
from hexdesk.model.party import Party, Transport
from hexdesk.model.sides import Side
from hexdesk.model.terrain import BLANK
from hexdesk.rules.core.travel_map import HexKind
from hexdesk.rules.core.trial_arithmetic import Number

ANY_BARRIER = ("swim", "climb")
_WALKING_SPEED = 30


class Barrier(NamedTuple):
    """What stops a step, and what the GM can do about it."""

    what: str
    remedy: str
    allowance: str = ""  # "swim" or "climb", if allowing that would let the party through


class Price(NamedTuple):
    """What a step costs if no check fails, with the reason."""

    cost: Number
    why: str
    checks: int = 0  # how many it calls for, to choose between routes that cost the same


class SharedOptions(Protocol):
    """The move options that every rulebook has."""

    @property
    def waive(self) -> bool:
        """Nobody rolls for the move's hazards."""

    @property
    def excused(self) -> tuple[str, ...]:
        """The names of the members who do not roll."""

    @property
    def take_across(self) -> bool:
        """Mounts and wheels come along over a cliff or rapids."""


class Step(Struct, frozen=True):
    """A move looked up on the map, with all that the rules need to know about it."""

    do: str
    origin: Hex
    target: Hex
    here: HexKind
    there: HexKind
    side: Side
    leaving: Transport | None  # carries the party up to the side
    using: Transport | None  # carries it on from there
    options: SharedOptions  # the rulebook's section of the move


def is_ship(transport: Transport | None) -> bool:
    return transport is not None and transport.kind == "ship"


def is_afloat(ship: Transport, kind: HexKind) -> bool:
    return not kind.waters.isdisjoint(ship.waters)


def relevant_side(side: Side, transport: Transport | None, prices_rivers: bool) -> Side:
    """The side without what makes no difference to this transport, so that fewer steps need pricing."""
    if is_ship(transport):
        return side
    river = side.river if side.cliff or prices_rivers else ""  # it softens a fall
    return side._replace(river=river, channel="", upstream=False, mouth=False)


def is_passable(kind: HexKind) -> bool:
    """Whether the hex can be entered on foot."""
    barred = kind.terrain.barrier or (kind.feature and kind.feature.barrier)
    return not (barred or kind.terrain.water or kind.terrain.id == BLANK)


def transports_for_step(
    here: HexKind,
    there: HexKind,
    side: Side,
    transport: Transport | None,
    allow: Collection[str],
    boarding: bool,
) -> Barrier | tuple[Transport | None, Transport | None]:
    """The transports up to the side and on from it, or the barrier. `boarding` allows land to ship."""
    if there.terrain.id == BLANK:
        return Barrier("unpainted ground", "paint a terrain there")
    if there.terrain.barrier:
        return Barrier(there.terrain.name.lower(), "paint another terrain there")
    if there.feature and there.feature.barrier:
        return Barrier(there.feature.name or "a barrier", "change that hex’s feature")
    ship = transport if is_ship(transport) else None
    onward = None if side.rapids or side.cliff else transport
    carried = transport, onward
    if ship:
        by_ship = _by_ship(here, there, side, ship, boarding)
        if isinstance(by_ship, Barrier):
            return by_ship
        carried = by_ship
    elif there.terrain.water:
        return Barrier(there.terrain.name.lower(), f"use a ship that can enter “{there.terrain.water}”")
    if side.rapids and "swim" not in allow:
        return Barrier("rapids", "allow swimming, or add a bridge, ford or ferry", "swim")
    if side.cliff and "climb" not in allow:
        return Barrier(f"a {side.cliff.feet} ft cliff", "allow climbing, or add stairs", "climb")
    return carried


def _by_ship(
    here: HexKind, there: HexKind, side: Side, ship: Transport, boarding: bool
) -> Barrier | tuple[Transport | None, Transport | None]:
    if there.terrain.water and not is_afloat(ship, there):
        return Barrier(f"{there.terrain.name.lower()}, which {ship.name} cannot enter", "take another ship")
    sails = is_afloat(ship, here) and is_afloat(ship, there) and _waterway(here, there, side, ship.waters)
    if side.rapids or (sails and side.cliff):
        what = "rapids" if side.rapids else "a waterfall"
        return Barrier(f"{what}, which {ship.name} cannot pass", "go that part on foot")
    if sails:
        return ship, ship
    if boarding and is_afloat(ship, there) and not here.terrain.water:
        return None, ship
    if is_afloat(ship, here) and not is_afloat(ship, there):
        return ship, None
    return Barrier(f"land, which {ship.name} cannot cross", "go that part on foot")


def _waterway(here: HexKind, there: HexKind, side: Side, waters: Collection[str]) -> bool:
    """Whether water that the ship can use joins the two hexes."""
    shores = (not here.terrain.water) + (not there.terrain.water)
    return side.channel in waters or shores == 0 or (shores == 1 and side.mouth)


def speed_of(transport: Transport, party: Party, rules: Rules) -> int:
    """Its own Speed; or the stock one for its name; or, for a cart, that of the slowest animal."""
    if transport.speed:
        return transport.speed
    stock = rules.stock_speeds
    if transport.kind == "vehicle":
        animals = [each for each in party.transports if each.kind == "mount" and each.at == transport.at]
        return min((speed_of(animal, party, rules) for animal in animals), default=_WALKING_SPEED)
    named = [
        getattr(stock, kind)
        for kind in stock.__struct_fields__[1:]
        if kind.replace("_", " ") in transport.name.lower().replace("ponies", "pony")
    ]
    if named:
        return int(named[0])
    return stock.horse if transport.kind == "mount" else stock.sailing_ship
