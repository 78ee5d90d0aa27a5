"""Encodes a campaign as JSON: keys in a fixed order, defaults left out, one row or one feature a line."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from hexdesk.files.campaign.format import FOG_CODES, FORMAT, VERSION
from hexdesk.files.campaign.hex_lists import LONG_LIST, write_hexes
from hexdesk.grid import GridPoint, Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import record_fields
from hexdesk.model.map import Map
from hexdesk.model.party import OtherMap, Party
from hexdesk.model.record import Record
from hexdesk.model.rulebook_data import Term
from hexdesk.numbers import write_fraction

Pause = Callable[[], object]
_json = json.JSONEncoder(ensure_ascii=False).encode


class _CodeGrid(NamedTuple):
    """A terrain or fog grid to be written as rows of codes, with `gap` between the codes."""

    layer: ByteGrid
    codes: tuple[str, ...]
    gap: str


class _EncodedValue(NamedTuple):
    """The encoded text of a value and of its parts. The next save reuses it for unchanged objects."""

    value: Any
    pieces: Sequence[bytes]  # shared with its parts; joined, each level would copy the whole file
    parts: Mapping[Hashable, "_EncodedValue"] = {}


_NOTHING = _EncodedValue(object(), ())
_last_save = _NOTHING  # replaced whole and never changed, so any thread may use it


def dumps(campaign: Campaign, pause: Pause = lambda: None) -> bytes:
    """The campaign file's bytes. `pause` is called between records, so a background thread can yield."""
    global _last_save
    _last_save = encoded = _encode(campaign, b"", _last_save, pause)
    return b"".join([*encoded.pieces, b"\n"])


def dumps_record(record: Record) -> bytes:
    """The bytes of a file that holds one record, laid out as it would be in a campaign."""
    return b"".join([*_encode(record, b"", _NOTHING, lambda: None).pieces, b"\n"])


def to_json_value(value: Any) -> Any:
    """The JSON value that the file holds for a record or a field."""
    kind = type(value)
    if kind is Hex or kind is GridPoint:
        return repr(value)
    if kind is str or kind is int:
        return value
    if kind is Term:
        return value.json_value
    if kind is tuple:
        if len(value) >= LONG_LIST and type(value[0]) is Hex:
            return write_hexes(value)
        return list(map(to_json_value, value))
    if kind is dict:
        return {str(key): to_json_value(item) for key, item in value.items()}
    if isinstance(value, Record):
        return to_json_value(_entries(value))
    return write_fraction(value) if kind is Fraction else value


def _entries(record: Record) -> dict[str, Any]:
    """The keys and values to write for a record."""
    entries: dict[str, Any] = {"format": FORMAT, "version": VERSION} if type(record) is Campaign else {}
    for field in record_fields(type(record)):
        if (value := getattr(record, field.name)) != field.default:
            entries[field.key] = value
    if type(record) is Map:
        entries["terrain"] = _CodeGrid(record.terrain, tuple(record.legend), " ")
    elif isinstance(record, Party | OtherMap) and record.fog:
        entries["fog"] = _CodeGrid(record.fog, tuple(FOG_CODES), "")
    for key in sorted(record.extra):
        entries[key] = record.extra[key]
    return entries


def _is_multiline(value: Any) -> bool:
    """Whether it takes a line for each of its parts."""
    kind = type(value)
    if kind is str or kind is int or kind is Hex:
        return False
    if kind is tuple:
        return bool(value) and isinstance(value[0], Record)
    if kind is dict:
        return any(isinstance(item, Record) for item in value.values())
    return _has_multiline_entry(value, _entries(value)) if isinstance(value, Record) else kind is _CodeGrid


def _has_multiline_entry(record: Record, entries: dict[str, Any]) -> bool:
    return bool(entries) if type(record) is Party else any(map(_is_multiline, entries.values()))


def _encode(value: Any, indent: bytes, old: _EncodedValue, pause: Pause) -> _EncodedValue:
    """Encodes a value. `old` is what stood in its place in the last save, for reuse."""
    if old.value is value:
        return old
    pause()
    if isinstance(value, Record):
        entries = _entries(value)
        if _has_multiline_entry(value, entries):
            return _encode_object(value, entries, indent, old, pause)
        return _EncodedValue(value, (_encode_inline(to_json_value(entries)),))
    if not _is_multiline(value):
        return _EncodedValue(value, (_encode_inline(to_json_value(value)),))
    if type(value) is dict:
        return _encode_object(value, value, indent, old, pause)
    return (
        _encode_grid(value, indent, old)
        if type(value) is _CodeGrid
        else _encode_list(value, indent, old, pause)
    )


def _encode_object(
    value: Any, entries: dict[Any, Any], indent: bytes, old: _EncodedValue, pause: Pause
) -> _EncodedValue:
    parts = {
        key: _encode(item, indent + b"  ", old.parts.get(key, _NOTHING), pause)
        for key, item in entries.items()
    }
    lines = ((_encode_inline(str(key)) + b": ", *part.pieces) for key, part in parts.items())
    return _EncodedValue(value, _block(b"{", lines, b"}", indent), parts)


def _encode_list(items: Any, indent: bytes, old: _EncodedValue, pause: Pause) -> _EncodedValue:
    # A changed record, such as a painted map, still shares most parts with the one that had its index.
    old_items = old.value if old.parts and type(old.value) is tuple else ()
    parts: dict[Hashable, _EncodedValue] = {}
    for index, item in enumerate(items):
        previous = old.parts.get(id(item))
        if previous is None:
            previous = old.parts[id(old_items[index])] if index < len(old_items) else _NOTHING
        parts[id(item)] = _encode(item, indent + b"  ", previous, pause)
    return _EncodedValue(items, _block(b"[", (parts[id(item)].pieces for item in items), b"]", indent), parts)


def _encode_grid(grid: Any, indent: bytes, old: _EncodedValue) -> _EncodedValue:
    known = old.parts if type(old.value) is _CodeGrid and old.value.codes == grid.codes else {}
    cells = np.array(
        [_encode_inline(code + grid.gap)[1:-1] for code in grid.codes]
    )  # padded with NULs to one width

    def encode_row(row: bytes) -> _EncodedValue:
        text = cells.take(np.frombuffer(row, np.uint8)).tobytes().replace(b"\0", b"")
        return _EncodedValue(row, (b'"%s"' % text.rstrip(b" "),))

    parts = {row: known.get(row) or encode_row(row) for row in set(grid.layer.rows)}
    return _EncodedValue(
        grid, _block(b"[", (parts[row].pieces for row in grid.layer.rows), b"]", indent), parts
    )


def _block(opening: bytes, lines: Iterable[Sequence[bytes]], closing: bytes, indent: bytes) -> list[bytes]:
    pieces, between = [opening + b"\n  " + indent], b",\n  " + indent
    for line in lines:
        pieces += line
        pieces.append(between)
    pieces[-1] = b"\n" + indent + closing
    return pieces


def _encode_inline(value: Any) -> bytes:
    return _json(value).encode(errors="replace")  # half of a pasted emoji must not stop a save
