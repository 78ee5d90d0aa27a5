"""Converts JSON values to records, ignoring letter case in fixed names and keeping unknown keys."""

import difflib
import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from hexdesk.errors import BadInput
from hexdesk.files.campaign.hex_lists import read_hexes
from hexdesk.grid import GridPoint, Hex
from hexdesk.model.fields import RecordField, record_fields
from hexdesk.model.record import SET_ASIDE, R, Record
from hexdesk.model.rulebook_data import RulebookData, Term
from hexdesk.numbers import read_fraction
from hexdesk.rules.registry import HOUSE_RULEBOOKS, built, shipped_ids, shipped_rulebook

_PARSERS: dict[type, Any] = {
    Hex: Hex.parse,
    GridPoint: GridPoint.parse,
    Fraction: read_fraction,
    Term: Term.parse,
}
_FIXED_NAMES = ("site kinds", "rulebooks", "stock terrains")
_DEEPEST_UNKNOWN = 50
_MAX_GUESSES = 100  # guessing is slow
# msgspec gives the place of an error only at the end of its message.
_ERROR_PLACE = re.compile(r" - at (?:`key` in )?`\$(.*)`$")


def normalise_name(name: Any) -> Any:
    """A name in its standard spelling: "Light Forest " becomes "light-forest"."""
    return re.sub(r"[\s_]+", "-", name.strip().lower()) if isinstance(name, str) else name


class Decoder:
    """A converter from JSON values to records, which collects warnings about unknown keys."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        # Those that have been read, and then the shipped ones whose sections have been met.
        self.rulebooks: dict[str, RulebookData] = {}

    def rulebook(self, raw: Any, where: str) -> RulebookData:
        """Converts and checks a rulebook. The sections under its id are read by it from then on."""
        data = self.record(raw, RulebookData, where, "the rulebook")
        try:
            if data.id in self.rulebooks:
                raise BadInput(f'two rulebooks have the id "{data.id}".')
            built(data)
        except BadInput as error:
            raise BadInput(f"{where}: {error}".removeprefix(": ")) from None
        self.rulebooks[data.id] = data
        return data

    def record(self, raw: Any, kind: type[R], where: str, whole: str = "the campaign") -> R:
        """Converts `raw` to a record of type `kind`. `where` is its place in the file, for messages."""
        try:
            return msgspec.convert(
                self._tidy_object(raw, kind, where), kind, dec_hook=_decode_custom, str_keys=True
            )
        except msgspec.ValidationError as error:
            cause, path = str(error), where
            if match := _ERROR_PLACE.search(cause):
                cause, path = cause[: match.start()], where + match[1]
            raise BadInput(f"{path.lstrip('.') or whole}: {cause}.") from None

    def _tidy_object(self, raw: Any, kind: type[Record], where: str) -> Any:
        if not isinstance(raw, dict):
            return raw
        known, literal = _fields_by_key(kind), _literal_keys(kind)
        tidy: dict[str, Any] = {"extra": {}}
        for key, value in raw.items():
            if key in literal:
                tidy[key] = value
            elif field := known.get(key):
                tidy[key] = self._tidy_field(value, field, f"{where}.{key}")
            elif section := self._section_type(key, kind):
                if value is not None:
                    tidy["extra"][key] = self.record(value, section, f"{where}.{key}")
            else:
                _check_depth(value, _DEEPEST_UNKNOWN)
                tidy["extra"][key] = value
                if key != SET_ASIDE:
                    self._warn_of_unknown_key(key, known, where)
        return tidy

    def _section_type(self, key: str, kind: type[Record]) -> type[Record] | None:
        """The type of what this key holds in such a record, if the key is a rulebook's id."""
        if key in HOUSE_RULEBOOKS:
            return HOUSE_RULEBOOKS[key].sections.get(kind)
        data = self.rulebooks.get(key) or (shipped_rulebook(key) if key in shipped_ids() else None)
        if data is None or kind not in built(data).sections:
            return None
        self.rulebooks[key] = data
        return built(data).sections[kind]

    def _warn_of_unknown_key(self, key: str, known: Iterable[str], where: str) -> None:
        place = f"{where}.{key}".lstrip(".")
        warning = f"{place}: Hexdesk does not know this key, and keeps it as it is."
        if len(self.warnings) < _MAX_GUESSES:
            nearest = difflib.get_close_matches(normalise_name(key[:60]), known, 1)
            if nearest:
                warning += f' Did you mean "{nearest[0]}"?'
        self.warnings.append(warning)

    def _tidy_field(self, value: Any, field: RecordField, where: str) -> Any:
        if value is None:
            return None
        if _is_folded(field):
            return normalise_name(value)
        if "ge" in field.hints:
            low, high = Fraction(str(field.hints["ge"])), field.hints["le"]
            try:
                if not low <= read_fraction(value) <= high:
                    raise ValueError(f"expected a number from {field.hints['ge']} to {high}")
            except ValueError as error:
                raise BadInput(f"{where.lstrip('.')}: {error}.") from None
        return self._tidy_value(value, field.type, where)

    def _tidy_value(self, value: Any, kind: inspect.Type, where: str) -> Any:
        match kind, value:
            case inspect.LiteralType(values=names), _ if value not in names:
                for name in names:
                    if normalise_name(name) == normalise_name(value):
                        return name
                raise BadInput(f"{where.lstrip('.')}: {value!r} is not one of {', '.join(map(str, names))}.")
            case inspect.IntType(), float() if value.is_integer():  # as scripts and spreadsheets write them
                return int(value)
            case inspect.StructType(cls=cls), dict() if issubclass(cls, Record):
                return self._tidy_object(value, cls, where)
            case inspect.VarTupleType(item_type=inspect.CustomType(cls=cls)), list():
                return read_hexes(value) if cls is Hex else value
            case inspect.VarTupleType(item_type=item), list():
                return [self._tidy_value(each, item, f"{where}[{index}]") for index, each in enumerate(value)]
            case inspect.DictType(key_type=keys, value_type=item), dict():
                if isinstance(keys, inspect.CustomType):
                    _check_distinct_keys(value, keys.cls, where.lstrip("."))
                return {key: self._tidy_value(each, item, f'{where}["{key}"]') for key, each in value.items()}
        return value


@cache
def _fields_by_key(kind: type[Record]) -> dict[str, RecordField]:
    return {field.key: field for field in record_fields(kind)}


@cache
def _literal_keys(kind: type[Record]) -> set[str]:
    """The keys whose values need no tidying, which are most."""
    plain = inspect.StrType | inspect.BoolType | inspect.CustomType
    return {
        field.key
        for field in record_fields(kind)
        if isinstance(field.type, plain) and not _is_folded(field) and "ge" not in field.hints
    }


def _is_folded(field: RecordField) -> bool:
    return field.hints.get("choices") in _FIXED_NAMES or bool(field.hints.get("folded"))


def _decode_custom(kind: type, value: Any) -> Any:
    return value if type(value) is kind or kind not in _PARSERS else _PARSERS[kind](value)


def _check_distinct_keys(keys: Iterable[str], kind: type, where: str) -> None:
    """Refuses keys such as "1,2" and "1, 2", which are one hex: only one of their values would be kept."""
    found = set()
    for key in keys:
        try:
            parsed = _decode_custom(kind, key)
        except ValueError as error:
            raise BadInput(f"{where}: {error}.") from None
        if parsed in found:
            raise BadInput(f"{where}: {parsed} is given twice, and one of the two would be lost.")
        found.add(parsed)


def _check_depth(value: Any, levels: int) -> None:
    """Refuses a value that is nested too deeply to be saved again."""
    if not levels:
        raise RecursionError
    if isinstance(value, dict | list):
        children = value.values() if isinstance(value, dict) else value
        for child in children:
            _check_depth(child, levels - 1)
