"""A rulebook written as data. `rules.books.data` checks and runs it; docs/rulebook-format.md describes it."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, field

from hexdesk.model.record import Name, Record, fraction_meta
from hexdesk.model.weather import Weather
from hexdesk.numbers import read_fraction, write_fraction

MAX_ROWS = 100  # of any one list
LARGEST_NUMBER = 9999  # on a sheet, in a track or in a table


class Term(str):
    """A number, a name or dice, as the GM wrote it. In a condition, also a range or a list of these."""

    __slots__ = ()

    @classmethod
    def parse(cls, value: object) -> Self:
        if isinstance(value, bool) or not isinstance(value, str | int | float | Fraction):
            raise ValueError('expected a number, or text such as "2/3", "terrain.effort" or "road, trail"')
        return cls(str(value).strip())

    @property
    def json_value(self) -> int | float | str:
        """A plain number is written without quotes."""
        try:
            return str(self) if "/" in self else write_fraction(read_fraction(self))
        except ValueError:
            return str(self)


Condition = dict[str, Term]  # each name, and what it must be
RuleMoment = Literal["dawn", "move", "enter", "every", "cliff", "rapids", "dusk", "camp"]
Supply = Literal["rations", "water", "feed"]

_Id = Annotated[str, Meta(title="Id", description="What other rows call it.", max_length=40)]
_Title = Annotated[str, Meta(title="Title", max_length=80)]
_Text = Annotated[str, Meta(max_length=500)]
_Whole = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
_Size = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
_FEW = Meta(max_length=MAX_ROWS)


class SheetNumber(Record, frozen=True, kw_only=True):
    """A number on each member's sheet."""

    id: _Id
    title: _Title = ""
    default: Annotated[
        _Whole | None, Meta(title="Default", description="Left empty, the GM is asked how its rolls go.")
    ] = None
    yes_no: Annotated[bool, Meta(title="Yes or no", description="A tick box, which counts as 1.")] = False


class Track(Record, frozen=True, kw_only=True):
    """A counter that rules change, such as exhaustion. It never goes below 0."""

    id: _Id
    title: Annotated[_Title, Meta(description="Left empty, it is on no sheet and in no journal.")] = ""
    of: Annotated[Literal["member", "party"], Meta(title="Kept for")] = "member"
    start: Annotated[int, Meta(title="Starts at", ge=0, le=LARGEST_NUMBER)] = 0
    max: Annotated[_Size, Meta(title="At most")] = 99
    down_at: Annotated[_Size | None, Meta(title="A member is down at")] = None


class Choice(Record, frozen=True, kw_only=True):
    """Something that a party or a leg picks, such as a pace."""

    id: _Id
    title: _Title = ""
    options: dict[str, Fraction]  # each one's name, and the number that it stands for
    default: Annotated[str, Meta(title="Default", description="Left empty: the first option.")] = ""


class Column(Record, frozen=True, kw_only=True):
    """One number that each row of a table gives."""

    id: _Id
    title: _Title = ""
    default: Annotated[
        Fraction | None,
        fraction_meta("Default", -LARGEST_NUMBER, LARGEST_NUMBER, "For whatever no row gives it for."),
    ] = None


class NumbersRow(Record, frozen=True, kw_only=True):
    """The numbers of some terrains, kinds of weather, transports or regions."""

    ids: Annotated[tuple[str, ...], _FEW]
    numbers: dict[str, Fraction] = field(default_factory=dict, name="with")  # by column
    # For transports only: with a kind, the party sheet offers the row's ids as stock transports.
    kind: Literal["mount", "vehicle", "ship"] | None = None
    waters: tuple[Literal["stream", "river", "lake", "sea"], ...] = ()


class NumbersTable(Record, frozen=True, kw_only=True):
    """Numbers by terrain, weather, transport or region. A later row overrides an earlier one."""

    columns: Annotated[tuple[Column, ...], _FEW] = ()
    rows: Annotated[tuple[NumbersRow, ...], _FEW] = ()


class LadderRow(Record, frozen=True, kw_only=True):
    """One operation on a value, made if its condition holds."""

    condition: Condition = field(default_factory=dict, name="if")
    set: Term | None = None
    add: Term | None = None
    minus: Term | None = None
    times: Term | None = None
    per: Term | None = None
    at_least: Term | None = None
    at_most: Term | None = None
    round: Literal["down", "up", "nearest"] | None = None
    bar: _Text | None = None  # why the step cannot be taken
    why: _Title = ""  # for the itinerary


OPERATIONS = ("set", "add", "minus", "times", "per", "at_least", "at_most", "round", "bar")


class Value(Record, frozen=True, kw_only=True):
    """A named number, worked out by a ladder: rows that are applied in order, starting from 0."""

    id: _Id
    title: _Title = ""
    rows: Annotated[tuple[LadderRow, ...], _FEW] = ()


class Effect(Record, frozen=True, kw_only=True):
    """One thing that a rule or an action does, if its condition holds."""

    condition: Condition = field(default_factory=dict, name="if")
    spend: Term | None = None
    gain: Term | None = None
    end_day: bool = False
    track: str | None = None
    store: Supply | None = None
    add: Term | None = None  # to the track or the store
    set: Term | None = None
    each: bool = False  # a store changes once for each member, rather than once
    hp: Term | None = None
    lost: bool = False
    found: bool = False
    encounter: Term | None = None  # how many
    table: _Title | None = None
    weather: Weather | None = None
    reveal: bool = False
    mark: str | None = None
    note: _Text | None = None
    stop: _Text | None = None

    @property
    def amount(self) -> Term | None:
        return self.spend or self.gain or self.add or self.set or self.hp or self.encounter


EFFECTS = (
    *("spend", "gain", "end_day", "track", "store", "hp", "lost", "found"),
    *("encounter", "table", "weather", "reveal", "mark", "note", "stop"),
)
Effects = Annotated[tuple[Effect, ...], _FEW]


class RuleRoll(Record, frozen=True, kw_only=True):
    """The roll of a rule or an action. With neither `over` nor `under`, its total picks one of the rows."""

    who: Annotated[Literal["gm", "best", "each"], Meta(title="Rolled by")] = "gm"
    role: Annotated[
        _Id, Meta(title="Role", description="Such as navigator: the GM may give it to another than the best.")
    ] = ""
    dice: Annotated[str, Meta(title="Dice", description="Such as 1d20 or 2d6.", max_length=20)] = "1d6"
    add: Annotated[tuple[Term, ...], _FEW] = ()  # the skill, and then its modifiers
    edge: Term | None = None  # above 0 keeps the better of two rolls, and below 0 the worse
    over: Term | None = None  # it passes on this or more
    under: Term | None = None  # it passes on this or less
    degrees: Annotated[int, Meta(title="Critical by", description="0 for none.", ge=0, le=99)] = 0
    secret: Annotated[bool, Meta(title="Secret")] = False
    on_paper: Term | None = None  # "pass", "fail" or a total, for the itinerary


class ResultRow(Record, frozen=True, kw_only=True):
    """What follows from some totals of a roll."""

    on: Term  # a total, a range or a list
    do: Effects = ()


class Procedure(Record, frozen=True, kw_only=True):
    """What rules and actions share: a condition, effects, and perhaps a roll with effects of its own."""

    id: _Id
    title: _Title = ""
    condition: Condition = field(default_factory=dict, name="if")
    each: Annotated[bool, Meta(title="Member by member")] = False
    do: Effects = ()
    roll: RuleRoll | None = None
    on_pass: Effects = field(default=(), name="pass")
    on_fail: Effects = field(default=(), name="fail")
    critical_pass: Effects = ()
    critical_fail: Effects = ()
    rows: Annotated[tuple[ResultRow, ...], _FEW] = ()

    @property
    def effects(self) -> tuple[Effect, ...]:
        """All that it might do."""
        by_result = self.on_pass + self.on_fail + self.critical_pass + self.critical_fail
        return self.do + by_result + tuple(effect for row in self.rows for effect in row.do)

    @property
    def finds_the_way(self) -> bool:
        return any(effect.found for effect in self.effects)


class Rule(Procedure, frozen=True, kw_only=True):
    """A procedure that fires by itself, at set moments."""

    when: Annotated[tuple[RuleMoment, ...], Meta(title="When")]
    every: Term | None = None  # units spent between two firings
    once: Annotated[bool, Meta(title="Once a day at most")] = False


class Action(Procedure, frozen=True, kw_only=True):
    """A procedure that the party chooses, with a button in Play."""

    cost: Term | None = None
    per_hex: Annotated[bool, Meta(title="Costs more in a larger hex")] = False
    standing: Annotated[
        int,
        Meta(
            title="Times a day that a leg may order it", description="0 for no standing order.", ge=0, le=24
        ),
    ] = 0


class RulebookData(Record, frozen=True, kw_only=True):
    """A game system's travel rules, as data."""

    id: Annotated[str, Meta(title="Id", pattern="^[a-z0-9][a-z0-9-]{0,39}$")]
    name: Name = ""
    source: Annotated[_Text, Meta(title="Source")] = ""
    author: Annotated[_Text, Meta(title="Author")] = ""
    licence: Annotated[_Text, Meta(title="Licence")] = ""
    about: Annotated[str, Meta(title="About", max_length=4000)] = ""
    unit: Annotated[
        str,
        Meta(title="A day is counted in", description="Such as hour or watch.", min_length=1, max_length=20),
    ] = "hour"
    hex_miles: Annotated[Fraction, fraction_meta("Miles across a hex", 0.1, 1000)] = Fraction(6)
    whole_steps: Annotated[bool, Meta(title="A step waits for a day that can pay for all of it")] = False
    skill_dice: Annotated[str, Meta(title="Dice for a custom feature’s check", max_length=20)] = "1d20"
    skill_under: Annotated[bool, Meta(title="That check rolls under the skill")] = False
    skill_add: Annotated[tuple[Term, ...], _FEW] = ()  # the modifiers of that check, such as exhaustion
    skill_edge: Term | None = None
    sheet: Annotated[tuple[SheetNumber, ...], _FEW] = ()
    tracks: Annotated[tuple[Track, ...], _FEW] = ()
    choices: Annotated[tuple[Choice, ...], _FEW] = ()
    terrain: NumbersTable = NumbersTable()
    weather: NumbersTable = NumbersTable()
    transport: NumbersTable = NumbersTable()
    region: NumbersTable = NumbersTable()
    values: Annotated[tuple[Value, ...], _FEW] = ()
    rules: Annotated[tuple[Rule, ...], _FEW] = ()
    actions: Annotated[tuple[Action, ...], _FEW] = ()


TABLES = ("terrain", "weather", "transport", "region")


def read_rulebook(text: bytes) -> RulebookData:
    """Decodes a file that is known to be well formed, such as one that ships."""
    parsers: dict[type, Callable[[object], object]] = {Term: Term.parse, Fraction: read_fraction}
    return msgspec.json.decode(text, type=RulebookData, dec_hook=lambda kind, value: parsers[kind](value))
