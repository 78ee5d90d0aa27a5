"""The difference between two JSON objects, as a JSON merge patch (RFC 7386)."""

from typing import Any

JsonObject = dict[str, Any]


def merge_patch(old: JsonObject, new: JsonObject) -> JsonObject:
    """What turns `old` into `new`; empty if they are equal. Null removes a key, so neither may hold one."""
    patch: JsonObject = dict.fromkeys(key for key in old if key not in new)
    for key, value in new.items():
        before = old.get(key)
        if before != value:
            both_objects = isinstance(before, dict) and isinstance(value, dict)
            patch[key] = merge_patch(old[key], value) if both_objects else value
    return patch
