"""Parses a campaign file's JSON strictly, and checks its format and version."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.campaign.decode import normalise_name
from hexdesk.files.campaign.format import FORMAT, VERSION

_LONGEST_NUMBER = 400
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TRAILING_COMMA = re.compile(r",\s*(?=[]}])")
_ESCAPES = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<half>ud[89a-f]..))", re.IGNORECASE)


@dataclass(eq=False)
class _Fault:
    """A placeholder for a value that cannot be kept, so that its place can be found after parsing."""

    cause: str


def campaign_json(data: bytes) -> dict[str, Any]:
    """The file's top-level object, without its "format" and "version"."""
    raw = parse_strictly(data, "campaign")
    if not isinstance(raw, dict) or normalise_name(raw.pop("format", None)) != FORMAT:
        raise BadInput('the file is not a Hexdesk campaign: it lacks "format": "hexdesk".')
    version = raw.pop("version", None)
    if type(version) not in (int, float) or version < 1 or version % 1:
        raise BadInput(f'"version" must be a whole number, such as {VERSION}.')
    if version > VERSION:
        raise BadInput(f"the file is from a newer version of Hexdesk (format {version}). Upgrade to open it.")
    return raw


def parse_strictly(data: bytes, what: str) -> Any:
    """Any JSON value. `what` is the kind of file, for messages."""
    faults: list[_Fault] = []

    def fault(cause: str) -> _Fault:
        faults.append(_Fault(cause))
        return faults[-1]

    def parse_object(pairs: list[tuple[str, Any]]) -> Any:
        found = dict(pairs)
        if len(found) == len(pairs):
            return found
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        return fault(f'the key "{key}" is given twice, and one of the two would be lost')

    def parse_float(text: str) -> Any:
        value = float(text)
        return value if math.isfinite(value) else fault(f"{text} is not a number that a {what} can hold")

    def parse_int(text: str) -> Any:
        return int(text) if len(text) <= _LONGEST_NUMBER else fault("the number is far too long")

    try:
        text = data.decode(json.detect_encoding(data))
        raw = json.loads(
            text,
            object_pairs_hook=parse_object,
            parse_constant=parse_float,
            parse_float=parse_float,
            parse_int=parse_int,
        )
    except json.JSONDecodeError as error:
        raise BadInput(_syntax_message(error, what)) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"the file is not a Hexdesk {what}: line {line} is not UTF-8 text.") from None
    if _SURROGATE.search(text):
        _check_surrogates(text)
    if faults:  # only the last is sure not to lie inside another
        place = (_path_to(raw, faults[-1]) or "").lstrip(".") or f"the {what}"
        raise BadInput(f"{place}: {faults[-1].cause}.")
    return raw


def _check_surrogates(text: str) -> None:
    for escape in _ESCAPES.finditer(text):
        if escape["half"]:
            line = text.count("\n", 0, escape.start()) + 1
            raise BadInput(f"line {line}: {escape[0]} is only half of a character.")


def _syntax_message(error: json.JSONDecodeError, what: str) -> str:
    """The message for a syntax error, with a hint for the usual mistakes of editing by hand."""
    text, at = error.doc, error.pos
    if not text or text.isspace():
        return "the file is empty."
    if not text[:1000].lstrip().startswith("{"):
        if f'"{FORMAT}"' not in text[:1000]:
            return f"the file is not a Hexdesk {what}."
        return f"line {error.lineno}: nothing may stand before the {what}’s opening {{."
    if at >= len(text) or (at == text.rfind('"') and "}" not in text[at:]):
        cause = f"the file ends in the middle of the {what}"
    elif text.startswith(("<<<<<<<", "=======", ">>>>>>>"), at):
        cause = "a merge conflict has not been resolved"
    elif bracket := _bracket_after_comma(text, at):
        error = json.JSONDecodeError(error.msg, text, bracket)
        cause = f"the comma before this {text[bracket]} must go"
    elif text.startswith(("//", "/*", "#"), at):
        cause = "JSON has no comments"
    elif text[at] in "\t\r\n":  # white space is an error only inside a string
        cause = "a text lacks its closing quote, or holds a tab or a line break (write \\t or \\n)"
    else:
        return f"the file is not valid JSON: {error}."
    return f"line {error.lineno}, column {error.colno}: {cause}."


def _bracket_after_comma(text: str, at: int) -> int | None:
    """Where the bracket is, if the error at `at` is a comma too many. Python 3.13 on points at the comma."""
    match = _TRAILING_COMMA.match(text, text.rfind(",", 0, at + 1))
    return match.end() if match and match.end() >= at else None


def _path_to(value: Any, wanted: _Fault) -> str | None:
    """The path to `wanted` within `value`, such as ".maps[0].name"; None if it is not there."""
    if value is wanted:
        return ""
    if not isinstance(value, dict | list):
        return None
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in parts:
        if (rest := _path_to(part, wanted)) is not None:
            return f"[{key}]{rest}" if isinstance(key, int) else f".{key}{rest}"
    return None
