"""Reading and setting the values in a rulebook's sections by name, whichever rulebook it is."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from hexdesk.model.fields import RecordField, record_fields
from hexdesk.model.party import Party
from hexdesk.model.record import R, Record, with_section
from hexdesk.model.route import Waypoint
from hexdesk.numbers import read_fraction
from hexdesk.rules.core.rulebook import Rulebook


def values_of(section: Record, with_defaults: bool = True) -> dict[str, Any]:
    """The section's values by their keys in the file, leaving out those that are not set."""
    return {
        field.key: value
        for field in record_fields(type(section))
        if (value := getattr(section, field.name)) is not None and (with_defaults or value != field.default)
    }


def section_from(values: Mapping[str, Any], kind: type[R]) -> R:
    """A section with each value that it has a field for. A number stops at the field's bounds."""
    taken = {}
    for field in record_fields(kind):
        if values.get(field.key) is not None:
            with suppress(ValueError):  # such as an option that is no longer offered
                taken[field.name] = _fitted(values[field.key], field, kind)
    return replace(kind(), **taken)


def _fitted(value: Any, field: RecordField, kind: type[Record]) -> Any:
    match field.type:
        case inspect.IntType(ge=low, le=high):
            return round(_clamped(value, low, high))
        case inspect.CustomType(cls=cls) if cls is Fraction:
            return _clamped(value, field.hints.get("ge"), field.hints.get("le"))
        case inspect.BoolType():
            return bool(value)
    return getattr(msgspec.convert({field.key: value}, kind, dec_hook=lambda _, same: same), field.name)


def _clamped(value: Any, low: float | None, high: float | None) -> Fraction:
    number = Fraction(value) if isinstance(value, int | Fraction) else read_fraction(value)
    if low is not None:
        number = max(number, Fraction(str(low)))
    return number if high is None else min(number, Fraction(str(high)))


def with_values(rulebook: Rulebook, record: R, values: Mapping[str, Any]) -> R:
    """Sets fields of the rulebook's section of a record."""
    return with_section(record, rulebook.id, replace(rulebook.section(record), **values))


def with_choices(rulebook: Rulebook, party: Party, values: Mapping[str, Any]) -> Party:
    """The party with those of a leg's values that are choices; the same object if it has them already."""
    chosen = with_values(rulebook, party, {name: values[name] for name in rulebook.choices if name in values})
    return party if chosen.extra == party.extra else chosen


def leg_fields(rulebook: Rulebook) -> list[RecordField]:
    """The fields of a waypoint's section that are choices or standing orders."""
    names = (*rulebook.choices, *rulebook.standing_orders)
    return [field for field in record_fields(rulebook.sections[Waypoint]) if field.name in names]


def leg_values(rulebook: Rulebook, waypoint: Waypoint) -> dict[str, Any]:
    """The choices and standing orders that are set for the leg that ends at this waypoint."""
    section = rulebook.section(waypoint)
    return {field.name: value for field in leg_fields(rulebook) if (value := getattr(section, field.name))}


def option_names(field: RecordField) -> tuple[str, ...]:
    """A choice's options, in the rulebook's order."""
    assert isinstance(field.type, inspect.LiteralType)
    return tuple(field.hints.get("options", field.type.values))
