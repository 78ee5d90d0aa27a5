"""Reading and replacing one part of a rulebook, however deep it lies."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from hexdesk.model.fields import RecordField, record_fields
from hexdesk.model.record import Record

T = TypeVar("T")
Path = tuple[str | int, ...]  # field names, indexes and keys, such as ("rules", 2, "roll", "dice")


def value_at(whole: Any, path: Path) -> Any:
    """A key that a dictionary lacks gives None."""
    for key in path:
        if isinstance(whole, Record):
            whole = getattr(whole, str(key))
        else:
            whole = whole.get(key) if isinstance(whole, dict) else whole[key]
    return whole


def with_value_at(whole: T, path: Path, value: Any) -> T:
    """None removes a dictionary's key."""
    changed: T = _with_value_at(whole, path, value)
    return changed


def _with_value_at(whole: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    key = path[0]
    inner = _with_value_at(value_at(whole, (key,)), path[1:], value)
    if isinstance(whole, Record):
        return replace(whole, **{str(key): inner})
    if isinstance(whole, dict):
        return {other: item for other, item in (whole | {key: inner}).items() if item is not None}
    return tuple(inner if index == key else item for index, item in enumerate(whole))


def field_at(whole: Record, path: Path) -> RecordField:
    record: Record = value_at(whole, path[:-1])
    return next(field for field in record_fields(type(record)) if field.name == path[-1])


def is_within(path: Path, outer: Path) -> bool:
    return path[: len(outer)] == outer


def parts_of(whole: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every record, field and item, with its path. A dictionary counts as one part."""
    yield path, whole
    if isinstance(whole, Record):
        for field in record_fields(type(whole)):
            yield from parts_of(getattr(whole, field.name), (*path, field.name))
    elif isinstance(whole, tuple):
        for index, item in enumerate(whole):
            yield from parts_of(item, (*path, index))
