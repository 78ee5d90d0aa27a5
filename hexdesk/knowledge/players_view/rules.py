"""What players may know of the rules: the scale of the map, and the unit of a link's cost."""

from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.record import with_section
from hexdesk.model.rulebook_data import LadderRow, RulebookData, Term, Value
from hexdesk.rules.registry import HOUSE_RULEBOOKS, rulebook_of

_STAND_IN = "players"


def known_rules(campaign: Campaign) -> tuple[Rules, tuple[RulebookData, ...]]:
    """The view's `rules` and `rulebooks`. They hold no DC, cost or chance of an encounter."""
    rulebook = rulebook_of(campaign)
    hex_miles = rulebook.section(campaign.rules).hex_miles
    if rulebook.id in HOUSE_RULEBOOKS:
        return _house_rules(rulebook.id, hex_miles), ()
    return _data_rules(rulebook.state_type.unit, hex_miles)


@cache
def _house_rules(id: str, hex_miles: Fraction) -> Rules:
    return with_section(
        Rules(system=id), id, replace(HOUSE_RULEBOOKS[id].sections[Rules](), hex_miles=hex_miles)
    )


@cache
def _data_rules(unit: str, hex_miles: Fraction) -> tuple[Rules, tuple[RulebookData, ...]]:
    """The least rulebook that is valid."""
    values = tuple(Value(id=id, rows=(LadderRow(set=Term("1")),)) for id in ("day", "step"))
    return Rules(system=_STAND_IN), (
        RulebookData(id=_STAND_IN, unit=unit, hex_miles=hex_miles, values=values),
    )
