"""How far a party gets in a day of good going."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from hexdesk.model.features import HexDetail
from hexdesk.model.party import Transport
from hexdesk.model.sides import OPEN_SIDE, Side
from hexdesk.model.terrain import Terrain
from hexdesk.numbers import count_text
from hexdesk.rules.core.steps import Price, Step, is_ship
from hexdesk.rules.core.travel_map import HexKind

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState


def sample_step(state: DataState, terrain: Terrain, side: Side, using: Transport | None = None) -> Step:
    """A step within one terrain, at no place in particular."""
    kind = HexKind(terrain, HexDetail(), frozenset(), 0)
    return Step("step", state.at, state.at, kind, kind, side, using, using, state.default_options)


def miles_a_day(state: DataState, transport: Transport | None) -> Fraction | None:
    """Over plains, or by ship over the sea. None if that is barred."""
    terrain = state.campaign.terrain_table["sea" if is_ship(transport) else "plains"]
    price = state.price(sample_step(state, terrain, OPEN_SIDE, transport))
    if not isinstance(price, Price):
        return None
    hexes = Fraction(state.usual_day(transport) / price.cost).limit_denominator(1000)
    return hexes * state.scale.ratio * state.usual_hex_miles()


def pace_summary(state: DataState) -> str:
    paces = [
        f"{each.name if each else 'On foot'}: {count_text(miles, 'mile')} a day"
        for each in (None, *state.party.transports)
        if (miles := miles_a_day(state, each))
    ]
    return f"{'. '.join(paces)}, in the open." if paces else ""
