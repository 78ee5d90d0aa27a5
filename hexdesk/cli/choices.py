"""Reads the NAME=VALUE of `--choose`: one of the rulebook's choices, or a standing order."""

from collections.abc import Iterable
from typing import Any

from msgspec import inspect

from hexdesk.errors import BadInput
from hexdesk.files.campaign.decode import normalise_name
from hexdesk.model.fields import RecordField
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.sheets import leg_fields, option_names


def parse_choices(rulebook: Rulebook, pairs: Iterable[str]) -> dict[str, Any]:
    """The values by field. A NAME is an id or a title."""
    fields, values = leg_fields(rulebook), {}
    by_name = {normalise_name(name): field for field in fields for name in (field.title, field.name)}
    for pair in pairs:
        name, _, text = pair.partition("=")
        if not (field := by_name.get(normalise_name(name))):
            names = ", ".join(each.name for each in fields) or "it has none"
            raise BadInput(f"“{name}” is not a choice of {rulebook.name} ({names}).")
        values[field.name] = _parse_value(field, normalise_name(text))
    return values


def _parse_value(field: RecordField, text: str) -> str | int:
    if isinstance(field.type, inspect.IntType):
        times = {str(count): count for count in range((field.type.le or 0) + 1)}
        if text not in times:
            raise BadInput(f"{field.name} takes the times a day, from 0 to {field.type.le}, not “{text}”.")
        return times[text]
    options = {normalise_name(option): option for option in option_names(field)}
    if text not in options:
        raise BadInput(f"{field.name} takes {', '.join(options.values())}, not “{text}”.")
    return str(options[text])
