"""Copying only what is listed, and keeping what did not change as the same object."""

from typing import Any, TypeVar, cast

from msgspec.structs import asdict

from hexdesk.memo import by_identity
from hexdesk.model.record import R, Record

T = TypeVar("T")

_last: dict[str, Any] = {}


def only(record: R, *fields: str, **changes: Any) -> R:
    """A copy with these fields, and defaults for all the others."""
    return type(record)(**{field: getattr(record, field) for field in fields}, **changes)


@by_identity(8)
def declared(record: R) -> R:
    """Without the keys that Hexdesk does not know, at any depth."""
    return cast(R, _declared(record))


def _declared(value: Any) -> Any:
    if isinstance(value, Record):
        return type(value)(**{key: _declared(part) for key, part in asdict(value).items() if key != "extra"})
    return tuple(map(_declared, value)) if type(value) is tuple else value


def steady(part: str, value: T) -> T:
    """The object that this part of the view was last time, if it is equal."""
    last = _last.get(part)
    kept = _last[part] = last if last == value else value
    return cast(T, kept)
