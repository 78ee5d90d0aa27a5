"""The campaign file's JSON Schema, from the records.

msgspec's own generator knows nothing of the rulebooks' sections, nor of hexes and fractions.
"""

from fractions import Fraction
from typing import Any

from msgspec import NODEFAULT, inspect

from hexdesk.files.format import FOG_CODES, FORMAT, VERSION
from hexdesk.files.text import plain
from hexdesk.grid import Hex, Spot
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import Field, fields
from hexdesk.model.layer import Layer
from hexdesk.model.map import LONGEST_SIDE
from hexdesk.model.record import Record
from hexdesk.rules.registry import RULEBOOKS

Schema = dict[str, Any]

_HEX = r"^\s*-?\d+\s*,\s*-?\d+\s*"
_CUSTOM: dict[type, Schema] = {
    Hex: {"type": "string", "pattern": f"{_HEX}$"},
    Spot: {"type": "string", "pattern": f"{_HEX}(:([ns][ew]?|[ew]))?$"},
    Fraction: {"type": ["number", "string"], "pattern": r"^[-+]?(\d+/\d+|\d*\.?\d+)$"},
    Layer: {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": LONGEST_SIDE},
}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def campaign_schema() -> Schema:
    known: dict[str, Schema] = {}
    root = _record(Campaign, known)
    root["properties"] = {"format": {"const": FORMAT}, "version": {"const": VERSION}, **root["properties"]}
    root["required"] = ["format", "version", *root["required"]]
    known["Party"]["properties"]["fog"]["anyOf"][0] = {
        **_reference(Layer, known),
        "items": {"pattern": f"^[{FOG_CODES} ]+$"},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Hexdesk campaign, format {VERSION}",
        **root,
        "$defs": dict(sorted(known.items())),
    }


def _record(record: type[Record], known: dict[str, Schema]) -> Schema:
    properties = {field.key: _field(field, known) for field in fields(record)}
    for key, book in RULEBOOKS.items():
        if record in book.sections:
            properties[key] = {"title": book.name, **_reference(book.sections[record], known)}
    required = [field.key for field in fields(record) if field.default is NODEFAULT]
    return {"type": "object", "properties": properties} | _given(required=required or None)


def _field(field: Field, known: dict[str, Schema]) -> Schema:
    schema = _type(field.type, known) | {
        _BOUNDS[key]: field.hints[key] for key in _BOUNDS if key in field.hints
    }
    if field.hints.get("choices") == "rulebooks":
        schema = {"enum": list(RULEBOOKS)}
    if field.optional:
        schema = {"anyOf": [schema, {"type": "null"}]}
    default = None if field.default is NODEFAULT else plain(field.default)
    return _given(title=field.title or None, description=field.description or None, **schema, default=default)


def _type(kind: inspect.Type, known: dict[str, Schema]) -> Schema:
    match kind:
        case inspect.Metadata():
            return _type(kind.type, known)
        case inspect.StructType() | inspect.CustomType():
            return _reference(kind.cls, known)
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.IntType() | inspect.FloatType():
            bounds = {name: getattr(kind, key) for key, name in _BOUNDS.items()}
            return _given(type="integer" if isinstance(kind, inspect.IntType) else "number", **bounds)
        case inspect.StrType():
            return _given(
                type="string", pattern=kind.pattern, minLength=kind.min_length, maxLength=kind.max_length
            )
        case inspect.LiteralType():
            return {"enum": list(kind.values)}
        case inspect.VarTupleType():
            items = _type(kind.item_type, known)
            return _given(type="array", items=items, minItems=kind.min_length, maxItems=kind.max_length)
        case inspect.TupleType():
            parts = [_type(part, known) for part in kind.item_types]
            return {"type": "array", "prefixItems": parts, "minItems": len(parts), "maxItems": len(parts)}
        case inspect.DictType():
            numbered = isinstance(kind.key_type, inspect.IntType)
            keys = {"pattern": r"^-?\d+$"} if numbered else _type(kind.key_type, known)
            return {
                "type": "object",
                "propertyNames": keys,
                "additionalProperties": _type(kind.value_type, known),
            }
    raise TypeError(f"{kind} has no JSON Schema")


def _reference(kind: type, known: dict[str, Schema]) -> Schema:
    package = kind.__module__.rpartition(".")[0].rpartition(".")[2]
    name = f"{package}.{kind.__name__}" if package in RULEBOOKS else kind.__name__
    if name not in known:
        known[name] = _record(kind, known) if issubclass(kind, Record) else _CUSTOM[kind]
    return {"$ref": f"#/$defs/{name}"}


def _given(**keywords: Any) -> Schema:
    return {name: value for name, value in keywords.items() if value is not None}
