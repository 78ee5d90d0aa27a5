"""Carrying numbers into a rulebook's section from elsewhere: another rulebook, or an imported character."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from hexdesk.model.fields import RecordField, record_fields
from hexdesk.model.record import R, Record
from hexdesk.numbers import read_fraction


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
