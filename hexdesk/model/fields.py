"""Records' annotations, flattened for the file reader and the forms."""

from functools import cache
from typing import Any, NamedTuple

from msgspec import NODEFAULT, inspect

from hexdesk.model.record import Record


class RecordField(NamedTuple):
    """One field of a record: its type, its default and how a form shows it."""

    name: str
    key: str  # its name in the file
    type: inspect.Type  # with neither metadata nor None
    optional: bool
    default: Any
    title: str
    description: str
    hints: dict[str, Any]


# Inspecting a record also inspects all those in it, so they are kept for when they are asked for.
_inspected: dict[type, inspect.StructType] = {}


@cache
def record_fields(record: type[Record]) -> tuple[RecordField, ...]:
    struct = _inspected.get(record) or inspect.type_info(record)
    assert isinstance(struct, inspect.StructType)
    fields = tuple(_flatten(field) for field in struct.fields if field.name != "extra")
    for field in fields:
        kind = field.type.item_type if isinstance(field.type, inspect.VarTupleType) else field.type
        if isinstance(kind, inspect.StructType):
            _inspected[kind.cls] = kind
    return fields


def _flatten(field: inspect.Field) -> RecordField:
    kind, optional = field.type, False
    texts: dict[str, Any] = {}
    hints: dict[str, Any] = {}
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.Metadata):
            texts, hints, kind = (kind.extra_json_schema or {}) | texts, (kind.extra or {}) | hints, kind.type
        else:
            optional, kind = True, next(t for t in kind.types if not isinstance(t, inspect.NoneType))
    default = field.default if field.default_factory is NODEFAULT else field.default_factory()
    title, description = texts.get("title", ""), texts.get("description", "")
    return RecordField(field.name, field.encode_name, kind, optional, default, title, description, hints)
