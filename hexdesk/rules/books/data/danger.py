"""Makes a rulebook's own encounter checks follow the Danger of the campaign's tables."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.encounters import Time
from hexdesk.model.rulebook_data import Effect, Procedure, ResultRow, Term
from hexdesk.numbers import signed_text
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.terms import LARGEST, bounds_of, read_dice, read_match, read_term
from hexdesk.rules.dice.encounter_tables import tables_at

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_Range = tuple[int, int]  # of totals, with both ends


def danger_at(state: DataState, at: Hex, time: Time) -> int:
    """The greatest Danger among the encounter tables that fit."""
    campaign = state.campaign
    if not any(table.danger for table in campaign.tables):
        return 0
    return max((table.danger for table in tables_at(campaign, state.travel_map.hex_map, at, time)), default=0)


def danger_name(time: Time) -> str:
    """What the Danger is called among a step's numbers. No row can use this name."""
    return f"danger by {time}"


def is_encounter_check(procedure: Procedure) -> bool:
    """Whether it is a roll of plain dice that can bring an encounter."""
    return bool(procedure.roll and procedure.roll.who == "gm") and _meets(procedure.effects)


def with_danger(check: Procedure, danger: int) -> Procedure:
    """The check with that many more totals that bring an encounter."""
    roll = check.roll
    assert roll is not None
    if check.rows:
        changed = replace(check, rows=_shifted_rows(check.rows, read_dice(roll.dice), danger))
    else:
        meets_on_low_rolls = bool(roll.under) == _meets(check.on_pass + check.critical_pass)
        modifier = Term(-danger if meets_on_low_rolls else danger)
        changed = replace(check, roll=replace(roll, add=(*roll.add, modifier)))
    return replace(changed, title=f"{title_of(check.id, check.title)} (danger {signed_text(danger)})")


def _meets(effects: Iterable[Effect]) -> bool:
    return any(effect.encounter for effect in effects)


def _shifted_rows(rows: tuple[ResultRow, ...], dice: tuple[int, int], danger: int) -> tuple[ResultRow, ...]:
    """The encounter's totals grow towards the far end of the dice, and the rows on that side move along."""
    ranges = [_ranges_of(row.on) for row in rows]
    meeting = [each for row, own in zip(rows, ranges, strict=True) if _meets(row.do) for each in own]
    if not (meeting and all(ranges)):
        return rows
    least, most = dice[0], dice[0] * dice[1]
    low, high = max(min(each[0] for each in meeting), least), min(max(each[1] for each in meeting), most)
    shift = max(danger, low - high - 1)

    def moved(first: int, last: int) -> _Range:
        if low - least <= most - high:
            return first + shift * (first > high), last + shift * (last >= high)
        return first - shift * (first <= low), last - shift * (last < low)

    return tuple(
        replace(row, on=Term(", ".join("{}..{}".format(*moved(*each)) for each in own)))
        for row, own in zip(rows, ranges, strict=True)
    )


def _ranges_of(match: str) -> list[_Range]:
    """The totals of a row. None at all if it uses "not" or a name, as those cannot be moved."""
    items, negated = read_match(match)
    far = LARGEST // 2
    ends = [(read_term(low or str(-far)), read_term(high or str(far))) for low, high in map(bounds_of, items)]
    if negated or any(low.name or high.name for low, high in ends):
        return []
    return [(int(low.number), int(high.number)) for low, high in ends]
