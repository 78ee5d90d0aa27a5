"""Converting rulebooks' sections from one record type to another, as when a rulebook is edited."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import record_fields
from hexdesk.model.party import Member, Transport
from hexdesk.model.record import SET_ASIDE, R, Record, with_section
from hexdesk.numbers import write_fraction
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import built
from hexdesk.rules.sheets import section_from, values_of

Renamed = Mapping[tuple[str, str], str]  # an option's new name, by its choice's id and its old name


def with_sections_fitted(campaign: Campaign) -> Campaign:
    """Gives each section the record type of the campaign's own copy of its rulebook."""
    for data in campaign.rulebooks:
        campaign = with_sections_from(campaign, data.id, built(data))
    return campaign


def with_sections_from(
    campaign: Campaign, key: str, rulebook: Rulebook, renamed: Renamed | None = None
) -> Campaign:
    """Makes each section that is kept under `key` into one of this rulebook."""

    def change(record: Record) -> Record:
        old, kind = record.extra.get(key), rulebook.sections[type(record)]
        if not isinstance(old, Record | dict) or (type(old) is kind and key == rulebook.id):
            return record
        is_sheet = isinstance(record, Member | Transport)
        return with_section(record, rulebook.id, _converted(old, kind, is_sheet, renamed or {}))

    changed: Campaign = _with_records_changed(campaign, frozenset(rulebook.sections), change)
    return changed


def without_sections(campaign: Campaign, rulebook: Rulebook) -> Campaign:
    """Removes all that the campaign's records keep for this rulebook."""

    def change(record: Record) -> Record:
        if rulebook.id not in record.extra:
            return record
        return with_section(record, rulebook.id, rulebook.sections[type(record)]())

    changed: Campaign = _with_records_changed(campaign, frozenset(rulebook.sections), change)
    return changed


def _converted(old: Record | Mapping[str, Any], kind: type[R], keeps_defaults: bool, renamed: Renamed) -> R:
    """A value that the new type has no field for is set aside, and returns if its field does."""
    values = dict(old.extra | values_of(old, keeps_defaults) if isinstance(old, Record) else old)
    set_aside = values.pop(SET_ASIDE, None)
    values = (set_aside if isinstance(set_aside, dict) else {}) | values
    values |= {key: new for (key, option), new in renamed.items() if values.get(key) == option}
    keys = {field.key for field in record_fields(kind)}
    unused = {
        key: write_fraction(value) if isinstance(value, Fraction) else value
        for key, value in values.items()
        if key not in keys and isinstance(value, int | float | str | Fraction)
    }
    return replace(section_from(values, kind), extra={SET_ASIDE: unused} if unused else {})


def _with_records_changed(value: Any, kinds: frozenset[type], change: Callable[[Any], Any]) -> Any:
    """Applies `change` to every record of these kinds within `value`. What it leaves keeps its identity."""
    if isinstance(value, Record):
        old = {name: getattr(value, name) for name in _fields_holding(type(value), kinds)}
        new = _with_records_changed(old, kinds, change)
        value = value if new is old else replace(value, **new)
        return change(value) if type(value) in kinds else value
    if type(value) not in (tuple, dict):
        return value
    items = value.values() if isinstance(value, dict) else value
    changed = [_with_records_changed(item, kinds, change) for item in items]
    if all(a is b for a, b in zip(items, changed, strict=True)):
        return value
    return dict(zip(value, changed, strict=True)) if isinstance(value, dict) else tuple(changed)


@cache
def _fields_holding(record: type[Record], kinds: frozenset[type]) -> list[str]:
    """The fields in which such records can lie, so that a map's many sites are not looked through."""
    return [field.name for field in record_fields(record) if _holds(field.type, kinds)]


def _holds(kind: inspect.Type, kinds: frozenset[type]) -> bool:
    match kind:
        case inspect.StructType(cls=cls) if issubclass(cls, Record):
            return cls in kinds or bool(_fields_holding(cls, kinds))
        case inspect.VarTupleType(item_type=inner) | inspect.DictType(value_type=inner):
            return _holds(inner, kinds)
    return False
