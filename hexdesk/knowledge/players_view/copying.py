"""Copying chosen fields of a record, and reusing an unchanged part of the last view."""

from typing import Any, TypeVar, cast

from msgspec.structs import asdict

from hexdesk.identity_cache import identity_cache
from hexdesk.model.record import R, Record

T = TypeVar("T")

_previous_parts: dict[str, Any] = {}


def copy_fields(record: R, *fields: str, **changes: Any) -> R:
    """A copy with these fields, and defaults for all the others."""
    return type(record)(**{field: getattr(record, field) for field in fields}, **changes)


@identity_cache(8)
def without_unknown_keys(record: R) -> R:
    """A copy without the keys that Hexdesk does not know, at any depth."""
    return cast(R, _strip_extra(record))


def _strip_extra(value: Any) -> Any:
    if isinstance(value, Record):
        return type(value)(
            **{key: _strip_extra(part) for key, part in asdict(value).items() if key != "extra"}
        )
    return tuple(map(_strip_extra, value)) if type(value) is tuple else value


def reuse_if_equal(part: str, value: T) -> T:
    """The previous value of this part of the view if it equals `value`, and otherwise `value`.

    Caches further on compare by identity, so they then see that nothing changed.
    """
    previous = _previous_parts.get(part)
    if previous == value:
        return cast(T, previous)
    _previous_parts[part] = value
    return value
