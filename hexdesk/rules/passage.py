"""Whether a step can be taken at all, and on what. The same under every rulebook."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec import Struct

from hexdesk.grid import Hex
from hexdesk.model.campaign import Rules
from hexdesk.model.party import Party, Transport
from hexdesk.model.sides import Side
from hexdesk.model.terrain import BLANK
from hexdesk.rules.land import Ground

ANY_BARRIER = ("swim", "climb")
_WALKING_SPEED = 30


class Barrier(NamedTuple):
    what: str
    remedy: str
    allowance: str = ""  # the one that would let the party through


class Price(NamedTuple):
    cost: float
    why: str
    checks: int = 0  # how many it brings on, to choose between routes that cost the same


class Step(Struct, frozen=True):
    """A move, with all that the rules need to know of the map."""

    do: str
    origin: Hex
    target: Hex
    here: Ground
    there: Ground
    side: Side
    leaving: Transport | None  # carries the party up to the side
    using: Transport | None  # carries it on from there
    choices: Any  # the rulebook's section of the move


def is_ship(transport: Transport | None) -> bool:
    return transport is not None and transport.kind == "ship"


def afloat(ship: Transport, ground: Ground) -> bool:
    return not ground.waters.isdisjoint(ship.waters)


def as_met(side: Side, transport: Transport | None) -> Side:
    """Without what makes no difference on this transport, so that fewer steps need pricing."""
    if is_ship(transport):
        return side
    river = side.river if side.cliff else ""  # it softens a fall
    return side._replace(river=river, channel="", upstream=False, mouth=False)


def passable(ground: Ground) -> bool:
    """On foot."""
    barred = ground.feature and ground.feature.barrier
    return not (barred or ground.terrain.water or ground.terrain.id == BLANK)


def carriage(
    here: Ground,
    there: Ground,
    side: Side,
    transport: Transport | None,
    allow: Collection[str],
    boarding: bool,
) -> Barrier | tuple[Transport | None, Transport | None]:
    """What carries the party up to the side and on from it. `boarding` lets it go from land to a ship."""
    if there.terrain.id == BLANK:
        return Barrier("unpainted ground", "paint a terrain there")
    if there.feature and there.feature.barrier:
        return Barrier(there.feature.name or "a barrier", "change that hex’s feature")
    ship = transport if is_ship(transport) else None
    carried = transport, None if side.rapids or side.cliff else transport
    if ship:
        if isinstance(by_ship := _by_ship(here, there, side, ship, boarding), Barrier):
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
    here: Ground, there: Ground, side: Side, ship: Transport, boarding: bool
) -> Barrier | tuple[Transport | None, Transport | None]:
    if there.terrain.water and not afloat(ship, there):
        return Barrier(f"{there.terrain.name.lower()}, which {ship.name} cannot enter", "take another ship")
    sails = afloat(ship, here) and afloat(ship, there) and _waterway(here, there, side, ship.waters)
    if side.rapids or (sails and side.cliff):
        what = "rapids" if side.rapids else "a waterfall"
        return Barrier(f"{what}, which {ship.name} cannot pass", "go that part on foot")
    if sails:
        return ship, ship
    if boarding and afloat(ship, there) and not here.terrain.water:
        return None, ship
    if afloat(ship, here) and not afloat(ship, there):
        return ship, None
    return Barrier(f"land, which {ship.name} cannot cross", "go that part on foot")


def _waterway(here: Ground, there: Ground, side: Side, waters: Collection[str]) -> bool:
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
    return int(named[0]) if named else stock.horse if transport.kind == "mount" else stock.sailing_ship
