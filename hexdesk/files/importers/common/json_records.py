"""Converts the JSON that browser tools write to typed records."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from hexdesk.files.importers.common.limits import check_json_parts, reporting_damage
from hexdesk.files.importers.common.text_decoding import without_surrogates

Pixels = Annotated[float, Meta(ge=-1e7, le=1e7)]
_LONGEST_LIST = 150_000


def parse_json(text: str, what: str) -> Any:
    """Parses JSON that is one part of a file."""
    check_json_parts(text)
    with reporting_damage(what, ValueError):
        return json.loads(text)


def to_record(value: Any, record_type: Any, what: str) -> Any:
    """Converts parsed JSON to a type. A number may be given as text, and a null field takes its default."""
    with reporting_damage(what, msgspec.ValidationError, ValueError):
        return msgspec.convert(_cleaned(value), record_type, strict=False)


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        if len(value) > _LONGEST_LIST:
            raise ValueError(f"it has a list of more than {_LONGEST_LIST:,} items")
        return list(map(_cleaned, value))
    if isinstance(value, str):
        return without_surrogates(value)
    return value
