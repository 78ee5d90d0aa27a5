"""From a campaign to bytes: keys in a fixed order, defaults left out, one row or one feature a line."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from hexdesk.files.format import FOG_CODES, FORMAT, VERSION
from hexdesk.files.hex_lists import LONG, written_hexes
from hexdesk.grid import Hex, Spot
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import fields
from hexdesk.model.layer import Layer
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.model.record import Record
from hexdesk.numbers import write_fraction

Pause = Callable[[], object]
_json = json.JSONEncoder(ensure_ascii=False).encode


class _Grid(NamedTuple):
    layer: Layer
    codes: tuple[str, ...]
    gap: str


class _Written(NamedTuple):
    """A value's text and that of its parts, for the next version to reuse where it has the same objects."""

    value: Any
    pieces: Sequence[bytes]  # its parts' own, not joined, or each level would hold the whole file again
    parts: Mapping[Hashable, "_Written"] = {}


_NOTHING = _Written(object(), ())
_last = _NOTHING  # replaced whole and never changed, so any thread may use it


def dumps(campaign: Campaign, pause: Pause = lambda: None) -> bytes:
    """`pause` is called between records, for a background thread to give way."""
    global _last
    _last = written = _write(campaign, b"", _last, pause)
    return b"".join([*written.pieces, b"\n"])


def plain(value: Any) -> Any:
    """The JSON value that the file holds for a record or a field."""
    kind = type(value)
    if kind is Hex or kind is Spot:
        return repr(value)
    if kind is str or kind is int:
        return value
    if kind is tuple:
        return (
            written_hexes(value) if len(value) >= LONG and type(value[0]) is Hex else list(map(plain, value))
        )
    if kind is dict:
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Record):
        return plain(_entries(value))
    return write_fraction(value) if kind is Fraction else value


def _entries(record: Record) -> dict[str, Any]:
    found: dict[str, Any] = {"format": FORMAT, "version": VERSION} if type(record) is Campaign else {}
    for field in fields(type(record)):
        if (value := getattr(record, field.name)) != field.default:
            found[field.key] = value
    if type(record) is Map:
        found["terrain"] = _Grid(record.terrain, tuple(record.legend), " ")
    elif type(record) is Party and record.fog:
        found["fog"] = _Grid(record.fog, tuple(FOG_CODES), "")
    for key in sorted(record.extra):
        found[key] = record.extra[key]
    return found


def _is_tall(value: Any) -> bool:
    """Whether it takes a line for each of its parts."""
    kind = type(value)
    if kind is str or kind is int or kind is Hex:
        return False
    if kind is tuple:
        return bool(value) and isinstance(value[0], Record)
    if kind is dict:
        return any(isinstance(item, Record) for item in value.values())
    return _has_tall(value, _entries(value)) if isinstance(value, Record) else kind is _Grid


def _has_tall(record: Record, entries: dict[str, Any]) -> bool:
    return bool(entries) if type(record) is Party else any(map(_is_tall, entries.values()))


def _write(value: Any, indent: bytes, old: _Written, pause: Pause) -> _Written:
    if old.value is value:
        return old
    pause()
    if isinstance(value, Record):
        entries = _entries(value)
        if _has_tall(value, entries):
            return _table(value, entries, indent, old, pause)
        return _Written(value, (_line(plain(entries)),))
    if not _is_tall(value):
        return _Written(value, (_line(plain(value)),))
    if type(value) is dict:
        return _table(value, value, indent, old, pause)
    return _grid(value, indent, old) if type(value) is _Grid else _list(value, indent, old, pause)


def _table(value: Any, entries: dict[Any, Any], indent: bytes, old: _Written, pause: Pause) -> _Written:
    parts = {
        key: _write(item, indent + b"  ", old.parts.get(key, _NOTHING), pause)
        for key, item in entries.items()
    }
    lines = ((_line(str(key)) + b": ", *part.pieces) for key, part in parts.items())
    return _Written(value, _block(b"{", lines, b"}", indent), parts)


def _list(items: Any, indent: bytes, old: _Written, pause: Pause) -> _Written:
    # A record that has changed, such as a painted map, still shares most with the one that was in its place.
    was = old.value if old.parts and type(old.value) is tuple else ()
    parts: dict[Hashable, _Written] = {}
    for index, item in enumerate(items):
        like = old.parts.get(id(item)) or (old.parts[id(was[index])] if index < len(was) else _NOTHING)
        parts[id(item)] = _write(item, indent + b"  ", like, pause)
    return _Written(items, _block(b"[", (parts[id(item)].pieces for item in items), b"]", indent), parts)


def _grid(grid: Any, indent: bytes, old: _Written) -> _Written:
    known = old.parts if type(old.value) is _Grid and old.value.codes == grid.codes else {}
    cells = np.array([_line(code + grid.gap)[1:-1] for code in grid.codes])  # padded with NULs to one width

    def spelled(row: bytes) -> _Written:
        text = cells.take(np.frombuffer(row, np.uint8)).tobytes().replace(b"\0", b"")
        return _Written(row, (b'"%s"' % text.rstrip(b" "),))

    parts = {row: known.get(row) or spelled(row) for row in set(grid.layer.rows)}
    return _Written(grid, _block(b"[", (parts[row].pieces for row in grid.layer.rows), b"]", indent), parts)


def _block(opening: bytes, lines: Iterable[Sequence[bytes]], closing: bytes, indent: bytes) -> list[bytes]:
    pieces, between = [opening + b"\n  " + indent], b",\n  " + indent
    for line in lines:
        pieces += line
        pieces.append(between)
    pieces[-1] = b"\n" + indent + closing
    return pieces


def _line(value: Any) -> bytes:
    return _json(value).encode(errors="replace")  # half of a pasted emoji must not stop a save
