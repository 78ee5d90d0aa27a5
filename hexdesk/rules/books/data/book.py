"""A rulebook's data, indexed for running it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from hexdesk.model.party import Transport
from hexdesk.model.rulebook_data import (
    OPERATIONS,
    Action,
    Condition,
    LadderRow,
    NumbersTable,
    Procedure,
    Rule,
    RulebookData,
    RuleMoment,
)
from hexdesk.model.terrain import STOCK_TERRAINS, Terrain
from hexdesk.rules.books.data.built_in import with_built_in
from hexdesk.rules.books.data.danger import is_encounter_check, with_danger
from hexdesk.rules.books.data.names import AGGREGATES, SHORTAGES, known_names
from hexdesk.rules.books.data.sections import section_types
from hexdesk.rules.books.data.terms import bounds_of, read_match, read_term

Numbers = dict[str, Fraction]  # by column
_USUAL_TERRAIN = "plains"  # whose numbers a terrain of the GM's has, if it is based on no other


class Rung(NamedTuple):
    """A row of a ladder, with its operation picked out."""

    row: LadderRow
    operation: str
    term: str


def rung_of(row: LadderRow) -> Rung:
    operation = next(name for name in OPERATIONS if getattr(row, name) is not None)
    return Rung(row, operation, getattr(row, operation))


class Book:
    """The look-ups for one rulebook, whose rows have already been checked."""

    def __init__(self, data: RulebookData) -> None:
        self.data = data = with_built_in(data)
        self.names = known_names(data)
        self.ladders = {value.id: tuple(map(rung_of, value.rows)) for value in data.values}
        self.sheet = {number.id: number for number in data.sheet}
        self.tracks = {track.id: track for track in data.tracks}
        self.choices = {choice.id: choice for choice in data.choices}
        self.actions: dict[str, Action] = {action.id: action for action in data.actions}
        self.rules: dict[RuleMoment, list[Rule]] = {}
        for rule in data.rules:
            for moment in dict.fromkeys(rule.when):
                self.rules.setdefault(moment, []).append(rule)
        self.effects = [effect for each in (*data.rules, *data.actions) for effect in each.effects]
        self.encounter_checks = {each.id for each in (*data.rules, *data.actions) if is_encounter_check(each)}
        self._with_danger: dict[tuple[str, int], Procedure] = {}
        self.sections = section_types(data)
        self._reads: dict[str, frozenset[str]] = {}
        self._personal: dict[object, bool] = {}
        self._numbers: dict[tuple[str, tuple[str, ...]], Numbers] = {}

    def under_danger(self, procedure: Procedure, level: int) -> Procedure:
        """An encounter check as it is where the tables have this Danger."""
        if not level:
            return procedure
        if (procedure.id, level) not in self._with_danger:
            self._with_danger[procedure.id, level] = with_danger(procedure, level)
        return self._with_danger[procedure.id, level]

    # What rows read

    def value_named(self, name: str) -> str | None:
        """The id of the value that a name such as "pace" or "most.lamed" stands for, if it is one."""
        return name.rpartition(".")[2] if self.names[name].scope == "value" else None

    def names_in(self, terms: Iterable[str] = (), condition: Condition | None = None) -> Iterator[str]:
        """The names that these terms and this condition use themselves."""
        terms = list(terms)
        for name, text in (condition or {}).items():
            yield name
            if not self.matches_words(name, text):
                terms += [end for item in read_match(text).items for end in bounds_of(item) if end]
        yield from (name for term in terms if (name := read_term(term).name) in self.names)

    def names_in_rung(self, rung: Rung) -> Iterator[str]:
        return self.names_in(() if rung.operation in ("round", "bar") else [rung.term], rung.row.condition)

    def names_in_procedure(self, procedure: Procedure) -> Iterator[str]:
        terms = [getattr(procedure, "cost", None), getattr(procedure, "every", None)]
        if roll := procedure.roll:
            terms += [*roll.add, roll.edge, roll.over, roll.under]
        yield from self.names_in(filter(None, terms), procedure.condition)
        for row in procedure.rows:
            yield from self.names_in(condition={"spent": row.on})
        for effect in procedure.effects:
            yield from self.names_in([effect.amount] if effect.amount else (), effect.condition)

    @cached_property
    def names_used(self) -> frozenset[str]:
        """Every name that some row uses."""
        data = self.data
        names = set(self.names_in(filter(None, (*data.skill_add, data.skill_edge))))
        for rungs in self.ladders.values():
            names.update(*map(self.names_in_rung, rungs))
        names.update(*map(self.names_in_procedure, (*data.rules, *data.actions)))
        return frozenset(names)

    def matches_words(self, name: str, text: str) -> bool:
        """Whether a condition compares words. A choice may be compared by its options or by their numbers."""
        known = self.names[name]
        return not known.is_number or bool(known.words and set(read_match(text).items) <= set(known.words))

    def reads(self, name: str) -> frozenset[str]:
        """A name, and all that it is worked out from."""
        if name not in self._reads:
            value = self.value_named(name)
            used = (
                {each for rung in self.ladders[value] for each in self.names_in_rung(rung)} if value else ()
            )
            self._reads[name] = frozenset({name}).union(*map(self.reads, used))
        return self._reads[name]

    def is_personal(self, name: str) -> bool:
        """Whether it can differ between members."""
        if name not in self._personal:
            prefix, value = name.partition(".")[0], self.value_named(name)
            if value and prefix not in AGGREGATES:
                used = (each for rung in self.ladders[value] for each in self.names_in_rung(rung))
                self._personal[name] = any(map(self.is_personal, used))
            else:
                self._personal[name] = prefix == "me" or name in SHORTAGES
        return self._personal[name]

    def is_personal_condition(self, condition: Condition) -> bool:
        key = tuple(condition.items())
        if key not in self._personal:
            self._personal[key] = any(map(self.is_personal, self.names_in(condition=condition)))
        return self._personal[key]

    @cached_property
    def day_changes_unseen(self) -> bool:
        """Whether the day's length reads something that changes without the rules' doing."""
        return any(
            name.startswith("weather") or name.endswith(("season", ".hp")) for name in self.reads("day")
        )

    # Tables

    def terrain_numbers(self, terrain: Terrain) -> Numbers:
        """From its rows, under any numbers that the GM has given this terrain."""
        base = terrain.base if terrain.base in STOCK_TERRAINS else _USUAL_TERRAIN
        numbers = self.numbers("terrain", base, *terrain.lineage)
        return self.overridden(numbers, terrain.extra.get(self.data.id))

    def transport_numbers(self, transport: Transport | None) -> Numbers:
        """From the rows for its kind, then the row with the longest id in its name, then its own numbers."""
        if transport is None:
            return self.numbers("transport")
        name = transport.name.casefold()
        rows = (row for row in self.data.transport.rows if row.kind in (None, transport.kind))
        named = max((id for row in rows for id in row.ids if id.casefold() in name), key=len, default="")
        numbers = self.numbers("transport", transport.kind, named.casefold())
        return self.overridden(numbers, transport.extra.get(self.data.id))

    def numbers(self, table: Literal["terrain", "weather", "transport", "region"], *ids: str) -> Numbers:
        """A table's defaults, overridden by the rows for each of these ids in turn."""
        if (table, ids) not in self._numbers:
            self._numbers[table, ids] = _numbers_for(getattr(self.data, table), ids)
        return self._numbers[table, ids]

    @staticmethod
    def overridden(numbers: Numbers, section: object) -> Numbers:
        own = {column: value for column in numbers if (value := getattr(section, column, None)) is not None}
        return numbers | own


def _numbers_for(table: NumbersTable, ids: tuple[str, ...]) -> Numbers:
    numbers = {column.id: column.default or Fraction(0) for column in table.columns}
    for id in ids:
        for row in table.rows:
            if id.casefold() in map(str.casefold, row.ids):
                numbers |= row.numbers
    return numbers
