"""The engine that runs a rulebook written as data. `build_rulebook` checks one, and makes it a `Rulebook`."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from hexdesk.identity_cache import identity_cache
from hexdesk.model.party import Move, Transport
from hexdesk.model.record import Record
from hexdesk.model.rulebook_data import RulebookData
from hexdesk.model.terrain import Terrain
from hexdesk.rules.books.data.book import Book, Numbers
from hexdesk.rules.books.data.cost_table import cost_table
from hexdesk.rules.books.data.dependencies import check_dependencies
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.rolls import amount_kind, skill_name
from hexdesk.rules.books.data.samples import check_samples, stock_transports
from hexdesk.rules.books.data.state import DataState
from hexdesk.rules.books.data.terms import read_term
from hexdesk.rules.books.data.validate import check_rows
from hexdesk.rules.core.rulebook import Rulebook

__all__ = ["build_rulebook"]


@identity_cache(16)
def build_rulebook(data: RulebookData) -> Rulebook:
    """Raises BadInput, naming the row, for a rulebook that cannot work."""
    check_rows(data)
    book = Book(data)
    check_dependencies(book)
    shared = {"book": book, "key": data.id, "unit": data.unit, "default_options": book.sections[Move]()}
    shared["has_dawn_rules"] = "dawn" in book.rules
    shared["prices_explored"] = "explored" in book.reads("step")
    shared["prices_rivers"] = "crossing" in book.names_used
    state_type: type[DataState] = type("DataState", (DataState,), shared)
    check_samples(state_type)
    standing_orders = tuple(action.id for action in data.actions if action.standing)
    reads_speed = any("transport.speed" in book.reads(id) for id in book.ladders)
    return Rulebook(
        id=data.id,
        name=data.name or data.id,
        sections=book.sections,
        state_type=state_type,
        roles=_roles(book),
        roll_kinds=_roll_kinds(book),
        transport_speed="speed" if reads_speed and "speed" not in book.numbers("transport") else "",
        walking_rate=_walking_rate(book),
        terrain_numbers=partial(_terrain_section, book),
        leg_moves=partial(_leg_moves, book, (*book.choices, *standing_orders)),
        reference=partial(cost_table, state_type),
        is_under_way=lambda saved: bool(saved.step and saved.step.paid),
        choices=tuple(book.choices),
        standing_orders=standing_orders,
        tracks=data.tracks,
        actions={id: title_of(id, action.title) for id, action in book.actions.items()},
        stock_transports=stock_transports(book),
        uses_compass="compass" in book.names_used,
        usual_numbers=partial(_usual_numbers, book),
        has_foraging=any(effect.store and not str(effect.add).startswith("-") for effect in book.effects),
        weather_sets_pace=any(name.startswith("weather") for name in book.reads("step")),
        can_get_lost=any(effect.lost for effect in book.effects),
        has_hunger=any(name.startswith(("short.", "share.")) for name in book.names_used),
        shares_evenly=any(name.startswith("share.") for name in book.names_used),
        checks_encounters=any(effect.encounter for effect in book.effects),
    )


def _roles(book: Book) -> dict[str, str]:
    rolls = (each.roll for each in (*book.data.rules, *book.data.actions) if each.roll)
    return {
        roll.role: f"The best at {book.names[skill].title}" if (skill := skill_name(roll)) else "The best"
        for roll in rolls
        if roll.role and roll.who == "best"
    }


def _walking_rate(book: Book) -> tuple[str, int] | None:
    """The sheet's number whose lowest sets the day's length, if there is just one."""
    slowest = [each for each in book.data.sheet if f"least.{each.id}" in book.reads("day")]
    return (slowest[0].id, slowest[0].default) if len(slowest) == 1 and slowest[0].default else None


def _roll_kinds(book: Book) -> tuple[str, ...]:
    kinds = []
    for procedure in (*book.data.rules, *book.data.actions):
        if procedure.roll:
            kinds.append(procedure.id)
        if any(effect.amount and read_term(effect.amount).dice for effect in procedure.effects):
            kinds.append(amount_kind(procedure))
    return (*kinds, "skill")


def _terrain_section(book: Book, terrain: Terrain) -> Record:
    own = terrain.extra.get(book.data.id)
    return book.sections[Terrain](**book.terrain_numbers(terrain), extra=own.extra if own else {})


def _usual_numbers(book: Book, record: Record) -> Numbers:
    """A column that only other kinds of transport have rows for, such as a ship's speed, is left out."""
    if isinstance(record, Terrain):
        return book.terrain_numbers(replace(record, extra={}))
    assert isinstance(record, Transport)
    kinds: dict[str, set[str | None]] = {}
    for row in book.data.transport.rows:
        of_row = [id for id in row.ids if id in ("mount", "vehicle", "ship")]
        for column in row.numbers:
            kinds.setdefault(column, set()).update(of_row or [row.kind])
    numbers = book.transport_numbers(replace(record, extra={}))
    return {id: value for id, value in numbers.items() if kinds.get(id, {None}) & {None, record.kind}}


def _leg_moves(book: Book, fields: tuple[str, ...], leg: Any) -> tuple[Record | None, list[Move]]:
    given = {name: value for name in fields if (value := getattr(leg, name))}
    return book.sections[Move](**given) if given else None, [Move(do="explore")] if leg.explore else []
