"""What a leg's standing orders come to before any route is known: which can apply, and how far they get."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.model.party import Move, Transport
from hexdesk.model.sides import OPEN_SIDE
from hexdesk.rules.books.data.entering import EnterHexTask
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.pace import sample_step
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.scale import Scale
from hexdesk.rules.core.steps import Price, Step, is_passable, is_ship
from hexdesk.rules.core.task import MAX_ROUNDS
from hexdesk.rules.core.trial_arithmetic import any_, single

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState


def may_be_ordered(state: DataState, action_id: str, using: Transport | None) -> bool:
    """False if the action's condition fails on something that no journey on this transport changes."""
    book, facts = state.book, Facts(state, None, action_id)
    facts.using = using

    def is_fixed(name: str) -> bool:
        is_of_party = book.names[name].scope in ("party", "value") and name not in book.choices
        return is_of_party or name.startswith("counted.")

    fixed = {
        name: text
        for name, text in book.actions[action_id].condition.items()
        if all(is_fixed(read) for used in book.names_in(condition={name: text}) for read in book.reads(used))
    }
    return any(any_(facts.of(member).holds(fixed)) for member in state.present)


def budgets_under_orders(
    state: DataState, days: int, using: Transport | None, orders: Mapping[str, int]
) -> list[float] | None:
    """By the end of each day, the ordinary price of the way made on paper, over ground like the party's.

    It walks the rulebook's own hexes, so that a day has few steps. None if that ground is barred.
    """
    walker = type(state)(state.campaign, state.party, state.travel_map, BestCaseDice())
    walker.at, walker.using = state.at, using
    walker.scale = Scale.of(replace(state.travel_map.hex_map, hex_miles=None), state.usual_hex_miles())
    step = replace(_step_like_here(walker, using), options=replace(state.book.sections[Move](), **orders))
    if not isinstance(price := walker.price(step), Price):
        return None
    walker.forget_progress()
    budgets, steps, task = [], 0, EnterHexTask(walker, step)
    for _ in range(days):
        for _ in range(MAX_ROUNDS):
            if not task.pending():
                steps, task = steps + 1, EnterHexTask(walker, step)
            if task.must_rest():
                break
            task.advance(True)
        budgets.append((steps + float(single(task.paid))) * float(price.cost))
        walker.camp(True)
    return budgets


def _step_like_here(state: DataState, using: Transport | None) -> Step:
    here, terrains = state.travel_map.kind_at(state.at), state.campaign.terrain_table
    if is_ship(using):
        return sample_step(state, terrains["sea"], OPEN_SIDE, using)
    step = sample_step(state, here.terrain, OPEN_SIDE, using)
    if is_passable(here) and isinstance(state.price(step), Price):
        return step
    return sample_step(state, terrains["plains"], OPEN_SIDE, using)
