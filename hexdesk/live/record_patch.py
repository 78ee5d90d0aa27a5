"""The difference between two versions of an immutable value, for another process that has the first.

A step of the party is then small, whatever the campaign's size. The unchanged parts stay the same objects in
that process too, as its caches need.
"""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexdesk.identity_cache import common_ends
from hexdesk.model.byte_grid import ByteGrid


@dataclass(frozen=True)
class _Fields:
    """Of a record: a patch for each field that differs."""

    patches: dict[str, Any]


@dataclass(frozen=True)
class _Items:
    """Of a tuple that keeps its length: a patch for each item that differs."""

    patches: dict[int, Any]


@dataclass(frozen=True)
class _Splice:
    """Of a tuple: how many items stay at each end, and the new ones between."""

    head: int
    tail: int
    middle: tuple[Any, ...]


@dataclass(frozen=True)
class _Rows:
    """Of a grid: the patch for its rows."""

    patch: Any


def record_patch(old: Any, new: Any) -> Any:
    """What `patched` needs to make `new` from `old`. At worst, that is `new` itself."""
    if type(old) is not type(new):
        return new
    if isinstance(new, Struct):
        fields = ((name, getattr(old, name), getattr(new, name)) for name in new.__struct_fields__)
        return _Fields({name: record_patch(a, b) for name, a, b in fields if a is not b and a != b})
    if isinstance(new, ByteGrid):
        return _Rows(record_patch(old.rows, new.rows))
    if isinstance(new, tuple) and len(old) == len(new):
        items = enumerate(zip(old, new, strict=True))
        return _Items({index: record_patch(a, b) for index, (a, b) in items if a is not b and a != b})
    if isinstance(new, tuple):
        head, tail = common_ends(old, new)
        return _Splice(head, tail, new[head : len(new) - tail])
    return new


def patched(old: Any, patch: Any) -> Any:
    match patch:
        case _Fields(patches):
            return replace(old, **{name: patched(getattr(old, name), each) for name, each in patches.items()})
        case _Rows(rows):
            return ByteGrid(patched(old.rows, rows))
        case _Items(patches):
            items = list(old)
            for index, each in patches.items():
                items[index] = patched(items[index], each)
            return tuple(items) if type(old) is tuple else type(old)(*items)  # a NamedTuple
        case _Splice(head, tail, middle):
            return old[:head] + middle + old[len(old) - tail :]
    return patch
