"""From a campaign to bytes: keys in a fixed order, defaults left out, one row or one feature a line."""

import json
from fractions import Fraction
from pathlib import Path
from typing import Any

from hexdesk.files.atomic import write_atomically
from hexdesk.files.format import FOG_CODES, FORMAT, VERSION
from hexdesk.grid import Hex, Spot
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import fields
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.model.record import Record
from hexdesk.numbers import write_fraction

_one_line = json.JSONEncoder(ensure_ascii=False).encode
_FOG = bytes.maketrans(bytes(range(len(FOG_CODES))), FOG_CODES.encode())


class _Rows(list[Any]):
    """Written one item a line."""


class _Table(dict[str, Any]):
    """Written one key a line."""


def save(campaign: Campaign, file: Path) -> None:
    write_atomically(file, dumps(campaign))


def dumps(campaign: Campaign) -> bytes:
    root = _Table({"format": FORMAT, "version": VERSION, **plain(campaign)})
    # Half of a surrogate pair, which JSON lets in, goes out again as the escape that it came as.
    return (_laid_out(root, "") + "\n").encode("utf-8", "backslashreplace")


def plain(value: Any) -> Any:
    """The JSON value that the file holds for a record or a field."""
    kind = type(value)
    if kind is Hex or kind is Spot:
        return repr(value)
    if kind is tuple:
        items = [plain(item) for item in value]
        return _Rows(items) if value and isinstance(value[0], Record) else items
    if isinstance(value, Record):
        return _record(value)
    if kind is dict:
        pairs = {str(key): plain(item) for key, item in value.items()}
        return _Table(pairs) if any(isinstance(item, Record) for item in value.values()) else pairs
    return write_fraction(value) if kind is Fraction else value


def _record(record: Record) -> dict[str, Any]:
    found = {
        field.key: plain(value)
        for field in fields(type(record))
        if (value := getattr(record, field.name)) != field.default
    }
    if isinstance(record, Map):
        codes = list(record.legend)
        found["terrain"] = _Rows(" ".join(map(codes.__getitem__, row)) for row in record.terrain.rows)
    elif isinstance(record, Party) and record.fog:
        found["fog"] = _Rows(row.translate(_FOG).decode() for row in record.fog.rows)
    for key in sorted(record.extra):
        value = record.extra[key]
        found[key] = plain(value) if isinstance(value, Record) else value
    tall = isinstance(record, Party) or any(isinstance(value, _Rows | _Table) for value in found.values())
    return _Table(found) if tall and found else found


def _laid_out(value: Any, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, _Table):
        lines = (f"{inner}{_one_line(key)}: {_laid_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, _Rows):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    return _one_line(value)
