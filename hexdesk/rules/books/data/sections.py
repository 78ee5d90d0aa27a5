"""Makes the record types of a rulebook's sections from its data, so that forms and files follow them."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, cast

from msgspec import Meta, defstruct

from hexdesk.grid import Hex
from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.map_links import Place
from hexdesk.model.party import Member, Move, Party, Transport
from hexdesk.model.record import Count, Cover, Record, fraction_meta
from hexdesk.model.route import Waypoint
from hexdesk.model.rulebook_data import LARGEST_NUMBER, NumbersTable, RulebookData
from hexdesk.model.terrain import Terrain
from hexdesk.rules.books.data.names import title_of

_Amount = Annotated[Fraction, fraction_meta("", 0, 10**12)]
_Share = Annotated[Fraction, fraction_meta("", 0, 1)]


class SavedDay(Record, frozen=True, kw_only=True):
    """What has been spent and done today."""

    used: _Share = Fraction(0)  # of the ordinary day, whose length depends on the transport
    spent: _Amount = Fraction(0)
    gained: _Amount = Fraction(0)
    gained_left: _Amount = Fraction(0)
    past: tuple[Literal["dawn", "dusk"], ...] = ()  # the moments whose rules have fired
    done: dict[str, Count] = {}  # how often each rule and action has been done
    ticks: dict[str, Count] = {}  # how often each `every` rule has fallen due


class StepProgress(Record, frozen=True, kw_only=True):
    """How far the party has got with entering one hex."""

    to: Hex
    paid: _Share = Fraction(0)
    spent: _Amount = Fraction(0)  # today
    moved_on: Annotated[int, Meta(ge=0)] = 0  # the last day on which the `move` rules fired for it
    past: tuple[Literal["cliff", "rapids"], ...] = ()


class ActionProgress(Record, frozen=True, kw_only=True):
    """How much of an action's cost is paid."""

    id: str
    paid: _Share = Fraction(0)


class Mark(Record, frozen=True, kw_only=True):
    """A hex that a rule has flagged."""

    name: str
    place: Place


class SavedState(Record, frozen=True, kw_only=True):
    """What is saved of a party's travel state, besides its choices and tracks."""

    today: SavedDay = SavedDay()
    step: StepProgress | None = None
    action: ActionProgress | None = None
    enter_cover: Cover = Fraction(0)  # the rulebook's hexes that the `enter` rules have already fired for
    marks: tuple[Mark, ...] = ()


class MoveOptions(Record, frozen=True, kw_only=True):
    """What the GM can decide about one move, besides its choices and standing orders."""

    waive: Annotated[bool, Meta(title="Waive the checks")] = False
    excused: Annotated[tuple[str, ...], Meta(title="Hauled or rescued", extra={"choices": "members"})] = ()
    take_across: Annotated[bool, Meta(title="Take mounts and wheels across")] = False


class _Field(NamedTuple):
    """A field to be made. It is hashable, so that an edit which leaves a section alone keeps its type."""

    name: str
    title: str
    kind: type | tuple[str, ...]  # int, bool, Fraction, or the names of the options
    default: object = None  # None makes it optional
    low: float = -LARGEST_NUMBER
    high: float = LARGEST_NUMBER
    description: str | None = None

    def annotation(self) -> Any:
        kind: Any = self.kind
        meta = Meta(title=self.title, description=self.description)
        if isinstance(kind, tuple):
            # A Literal forgets the order of its options.
            meta = Meta(title=self.title, extra={"options": kind, "blank": "As before"})
            kind = cast(Any, Literal)[kind]
        elif kind is int:
            kind = Annotated[int, Meta(ge=self.low, le=self.high)]
        elif kind is Fraction:
            meta = fraction_meta(self.title, self.low, self.high, self.description)
        return Annotated[kind | None if self.default is None else kind, meta]


def section_types(data: RulebookData) -> dict[type[Record], type[Record]]:
    """For each of the model's records, the type of this rulebook's section in it."""
    sheet = [
        _Field(each.id, title_of(each.id, each.title), bool, bool(each.default))
        if each.yes_no
        else _Field(each.id, title_of(each.id, each.title), int, each.default)
        for each in data.sheet
    ]
    choices = [
        _Field(
            each.id, title_of(each.id, each.title), (*each.options,), each.default or next(iter(each.options))
        )
        for each in data.choices
    ]
    of_leg = [choice._replace(default=None) for choice in choices]
    of_leg += [
        _Field(each.id, title_of(each.id, each.title), int, 0, 0, each.standing, "Times a day, when allowed.")
        for each in data.actions
        if each.standing
    ]
    hex_miles = _Field("hex_miles", "", Fraction, data.hex_miles, 0.1, 1000)
    return {
        Rules: _section("Settings", Record, hex_miles),
        Terrain: _section("TerrainNumbers", Record, *_columns(data.terrain)),
        HexDetail: _section("HexNumbers", Record, *_columns(data.terrain)),
        Transport: _section("TransportNumbers", Record, *_columns(data.transport)),
        Member: _section("CharacterStats", Record, *sheet, *_tracks(data, "member")),
        Party: _section("SavedState", SavedState, *choices, *_tracks(data, "party")),
        Move: _section("MoveOptions", MoveOptions, *of_leg),
        Waypoint: _section(
            "WaypointOptions", Record, *of_leg, _Field("explore", "Explore this hex", bool, False)
        ),
    }


def _columns(table: NumbersTable) -> list[_Field]:
    usual = "Left empty: the rulebook’s."
    return [
        _Field(each.id, title_of(each.id, each.title), Fraction, description=usual) for each in table.columns
    ]


def _tracks(data: RulebookData, of: str) -> list[_Field]:
    return [
        _Field(each.id, each.title, int, each.start, 0, each.max) for each in data.tracks if each.of == of
    ]


@lru_cache(maxsize=256)
def _section(name: str, base: type[Record], *fields: _Field) -> type[Record]:
    made = defstruct(
        name,
        [(field.name, field.annotation(), field.default) for field in fields],
        bases=(base,),
        module=__name__,
        frozen=True,
        kw_only=True,
    )
    return cast(type[Record], made)
