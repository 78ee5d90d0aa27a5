"""From JSON values to records, forgiving letter case and keeping the keys that Hexdesk does not know."""

import difflib
import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from hexdesk.errors import BadInput
from hexdesk.files.hex_lists import read_hexes
from hexdesk.grid import Hex, Spot
from hexdesk.model.fields import Field, fields
from hexdesk.model.record import R, Record
from hexdesk.numbers import read_fraction
from hexdesk.rules.registry import RULEBOOKS

_PARSERS: dict[type, Any] = {Hex: Hex.parse, Spot: Spot.parse, Fraction: read_fraction}
_FIXED_NAMES = ("site kinds", "rulebooks", "stock terrains")
_DEEPEST_UNKNOWN = 50
_MOST_GUESSES = 100  # guessing is slow
# msgspec gives the place of an error only at the end of its message.
_ERROR_PLACE = re.compile(r" - at (?:`key` in )?`\$(.*)`$")


def folded(name: Any) -> Any:
    """ "Light Forest " is "light-forest"."""
    return re.sub(r"[\s_]+", "-", name.strip().lower()) if isinstance(name, str) else name


class Decoder:
    def __init__(self) -> None:
        self.warnings: list[str] = []

    def record(self, raw: Any, kind: type[R], where: str) -> R:
        try:
            return msgspec.convert(self._object(raw, kind, where), kind, dec_hook=_custom, str_keys=True)
        except msgspec.ValidationError as error:
            cause, path = str(error), where
            if match := _ERROR_PLACE.search(cause):
                cause, path = cause[: match.start()], where + match[1]
            raise BadInput(f"{path.lstrip('.') or 'the campaign'}: {cause}.") from None

    def _object(self, raw: Any, kind: type[Record], where: str) -> Any:
        if not isinstance(raw, dict):
            return raw
        known, literal = _fields_by_key(kind), _taken_literally(kind)
        tidy: dict[str, Any] = {"extra": {}}
        for key, value in raw.items():
            if key in literal:
                tidy[key] = value
            elif field := known.get(key):
                tidy[key] = self._field(value, field, f"{where}.{key}")
            elif key in RULEBOOKS and kind in RULEBOOKS[key].sections:
                if value is not None:
                    tidy["extra"][key] = self.record(value, RULEBOOKS[key].sections[kind], f"{where}.{key}")
            else:
                _refuse_deep(value, _DEEPEST_UNKNOWN)
                tidy["extra"][key] = value
                guessing = len(self.warnings) < _MOST_GUESSES
                nearest = difflib.get_close_matches(folded(key[:60]), known, 1) if guessing else []
                guess = "".join(f' Did you mean "{near}"?' for near in nearest)
                place = f"{where}.{key}".lstrip(".")
                self.warnings.append(
                    f"{place}: Hexdesk does not know this key, and keeps it as it is.{guess}"
                )
        return tidy

    def _field(self, value: Any, field: Field, where: str) -> Any:
        if value is None:
            return None
        if _is_folded(field):
            return folded(value)
        if "ge" in field.hints:
            low, high = Fraction(str(field.hints["ge"])), field.hints["le"]
            try:
                if not low <= read_fraction(value) <= high:
                    raise ValueError(f"expected a number from {field.hints['ge']} to {high}")
            except ValueError as error:
                raise BadInput(f"{where.lstrip('.')}: {error}.") from None
        return self._value(value, field.type, where)

    def _value(self, value: Any, kind: inspect.Type, where: str) -> Any:
        match kind, value:
            case inspect.LiteralType(values=names), _ if value not in names:
                for name in names:
                    if folded(name) == folded(value):
                        return name
                raise BadInput(f"{where.lstrip('.')}: {value!r} is not one of {', '.join(map(str, names))}.")
            case inspect.IntType(), float() if value.is_integer():  # as scripts and spreadsheets write them
                return int(value)
            case inspect.StructType(cls=cls), dict() if issubclass(cls, Record):
                return self._object(value, cls, where)
            case inspect.VarTupleType(item_type=inspect.CustomType(cls=cls)), list():
                return read_hexes(value) if cls is Hex else value
            case inspect.VarTupleType(item_type=item), list():
                return [self._value(each, item, f"{where}[{index}]") for index, each in enumerate(value)]
            case inspect.DictType(key_type=keys, value_type=item), dict():
                if isinstance(keys, inspect.CustomType):
                    _refuse_namesakes(value, keys.cls, where.lstrip("."))
                return {key: self._value(each, item, f'{where}["{key}"]') for key, each in value.items()}
        return value


@cache
def _fields_by_key(kind: type[Record]) -> dict[str, Field]:
    return {field.key: field for field in fields(kind)}


@cache
def _taken_literally(kind: type[Record]) -> set[str]:
    """The keys whose values need no tidying, which are most."""
    plain = inspect.StrType | inspect.BoolType | inspect.CustomType
    return {
        field.key
        for field in fields(kind)
        if isinstance(field.type, plain) and not _is_folded(field) and "ge" not in field.hints
    }


def _is_folded(field: Field) -> bool:
    return field.hints.get("choices") in _FIXED_NAMES or bool(field.hints.get("folded"))


def _custom(kind: type, value: Any) -> Any:
    return value if type(value) is kind or kind not in _PARSERS else _PARSERS[kind](value)


def _refuse_namesakes(keys: Iterable[str], kind: type, where: str) -> None:
    """ "1,2" and "1, 2" are one hex, and only one of their values would be kept."""
    found = set()
    for key in keys:
        try:
            parsed = _custom(kind, key)
        except ValueError as error:
            raise BadInput(f"{where}: {error}.") from None
        if parsed in found:
            raise BadInput(f"{where}: {parsed} is given twice, and one of the two would be lost.")
        found.add(parsed)


def _refuse_deep(value: Any, levels: int) -> None:
    """What cannot be written again is not let in."""
    if not levels:
        raise RecursionError
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _refuse_deep(child, levels - 1)
