"""Generates the campaign file's JSON Schema from the record classes.

msgspec's own generator cannot describe the rulebooks' sections, hexes or fractions.
"""

from fractions import Fraction
from typing import Any

from msgspec import NODEFAULT, inspect

from hexdesk.files.campaign.encode import to_json_value
from hexdesk.files.campaign.format import FOG_CODES, FORMAT, VERSION
from hexdesk.grid import GridPoint, Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import RecordField, record_fields
from hexdesk.model.map import MAX_MAP_SIDE
from hexdesk.model.record import Record
from hexdesk.model.rulebook_data import Term
from hexdesk.rules.registry import HOUSE_RULEBOOKS, rulebook_ids, shipped_ids

Schema = dict[str, Any]

_HEX = r"^\s*-?\d+\s*,\s*-?\d+\s*"
_CUSTOM: dict[type, Schema] = {
    Hex: {"type": "string", "pattern": f"{_HEX}$"},
    GridPoint: {"type": "string", "pattern": f"{_HEX}(:([ns][ew]?|[ew]))?$"},
    Fraction: {"type": ["number", "string"], "pattern": r"^[-+]?(\d+/\d+|\d*\.?\d+)$"},
    Term: {"type": ["number", "string"]},
    ByteGrid: {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": MAX_MAP_SIDE},
}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def campaign_schema() -> Schema:
    definitions: dict[str, Schema] = {}
    root = _record_schema(Campaign, definitions)
    root["properties"] = {"format": {"const": FORMAT}, "version": {"const": VERSION}, **root["properties"]}
    root["required"] = ["format", "version", *root["required"]]
    known_system = {"properties": {"rules": {"properties": {"system": {"enum": rulebook_ids()}}}}}
    root["anyOf"] = [known_system, {"required": ["rulebooks"]}]
    definitions["OtherMap"]["properties"]["fog"] = definitions["Party"]["properties"]["fog"]
    definitions["Party"]["properties"]["fog"]["anyOf"][0] = {
        **_reference(ByteGrid, definitions),
        "items": {"pattern": f"^[{FOG_CODES} ]+$"},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Hexdesk campaign, format {VERSION}",
        **root,
        "$defs": dict(sorted(definitions.items())),
    }


def _record_schema(record: type[Record], definitions: dict[str, Schema]) -> Schema:
    properties = {field.key: _field_schema(field, definitions) for field in record_fields(record)}
    for key, rulebook in HOUSE_RULEBOOKS.items():
        if record in rulebook.sections:
            properties[key] = {"title": rulebook.name, **_reference(rulebook.sections[record], definitions)}
    required = [field.key for field in record_fields(record) if field.default is NODEFAULT]
    # The keys of a data rulebook's sections are whatever the campaign's copy of it says.
    has_sections = any(record in rulebook.sections for rulebook in HOUSE_RULEBOOKS.values())
    shipped = {f"^({'|'.join(shipped_ids())})$": {"type": "object"}} if has_sections else None
    return _without_none(
        type="object", properties=properties, patternProperties=shipped, required=required or None
    )


def _field_schema(field: RecordField, definitions: dict[str, Schema]) -> Schema:
    schema = _type_schema(field.type, definitions) | {
        _BOUNDS[key]: field.hints[key] for key in _BOUNDS if key in field.hints
    }
    if field.optional:
        schema = {"anyOf": [schema, {"type": "null"}]}
    default = None if field.default is NODEFAULT else to_json_value(field.default)
    return _without_none(
        title=field.title or None, description=field.description or None, **schema, default=default
    )


def _type_schema(kind: inspect.Type, definitions: dict[str, Schema]) -> Schema:
    match kind:
        case inspect.Metadata():
            return _type_schema(kind.type, definitions)
        case inspect.StructType() | inspect.CustomType():
            return _reference(kind.cls, definitions)
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.IntType() | inspect.FloatType():
            bounds = {name: getattr(kind, key) for key, name in _BOUNDS.items()}
            return _without_none(type="integer" if isinstance(kind, inspect.IntType) else "number", **bounds)
        case inspect.StrType():
            return _without_none(
                type="string", pattern=kind.pattern, minLength=kind.min_length, maxLength=kind.max_length
            )
        case inspect.LiteralType():
            return {"enum": list(kind.values)}
        case inspect.VarTupleType():
            items = _type_schema(kind.item_type, definitions)
            return _without_none(
                type="array", items=items, minItems=kind.min_length, maxItems=kind.max_length
            )
        case inspect.TupleType():
            parts = [_type_schema(part, definitions) for part in kind.item_types]
            return {"type": "array", "prefixItems": parts, "minItems": len(parts), "maxItems": len(parts)}
        case inspect.DictType():
            numbered = isinstance(kind.key_type, inspect.IntType)
            keys = {"pattern": r"^-?\d+$"} if numbered else _type_schema(kind.key_type, definitions)
            return {
                "type": "object",
                "propertyNames": keys,
                "additionalProperties": _type_schema(kind.value_type, definitions),
            }
    raise TypeError(f"{kind} has no JSON Schema")


def _reference(kind: type, definitions: dict[str, Schema]) -> Schema:
    """A $ref to a type, whose schema is added to `definitions` if it is new."""
    package = kind.__module__.rpartition(".")[0].rpartition(".")[2]
    name = f"{package}.{kind.__name__}" if package in HOUSE_RULEBOOKS else kind.__name__
    if name not in definitions:
        definitions[name] = _record_schema(kind, definitions) if issubclass(kind, Record) else _CUSTOM[kind]
    return {"$ref": f"#/$defs/{name}"}


def _without_none(**keywords: Any) -> Schema:
    return {name: value for name, value in keywords.items() if value is not None}
