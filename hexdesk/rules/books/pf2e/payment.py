"""Paying MP for a hex: all at once, or on a coarse map in parts, over as many days as it takes."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.model.party import Transport
from hexdesk.rules.books.pf2e.movement_points import pool_name
from hexdesk.rules.books.pf2e.records import EntryProgress
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    Number,
    PerTrial,
    TrialMask,
    maximum,
    minimum,
    not_,
    single,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState


class PaymentStage:
    """The stage that pays a hex's cost in MP."""

    def __init__(
        self,
        state: Pf2eState,
        doing: str,
        using: Transport | None,
        cost: Number,
        part_paid: Fraction,
        paid: bool = False,
        uses_cover: bool = False,
    ) -> None:
        """`doing` names the move in the journal. With `uses_cover` it goes only as far as Survival covers."""
        self._state, self._using, self._pool = state, using, pool_name(using)
        self._in_parts = state.scale.is_coarse
        self._doing, self._uses_cover = doing, uses_cover
        self.cost = cost if type(cost) is int else state.number(cost)
        self._paid: PerTrial = state.number(min(part_paid, cost)) if self._in_parts else 0
        self._due: TrialMask = not paid
        self.was_begun = self._in_parts and part_paid > 0  # in an earlier round, perhaps on another day

    def pending(self) -> TrialMask:
        return self._due

    def under_way(self) -> TrialMask:
        return not_(self._due) | (self._paid > 0)

    def cannot_pay(self) -> TrialMask:
        """The trials that have too few MP for this stage's next round."""
        pools = self._state.pools
        return pools.mp[self._pool] <= SLACK if self._in_parts else pools.cannot_pay(self._pool, self.cost)

    def advance(self, mask: TrialMask) -> None:
        state = self._state
        amount: PerTrial = self.cost
        if self._in_parts:
            amount = self._pay_part(mask)
        else:
            state.pay(self._using, amount, mask)
            self._due = self._due & not_(mask)
        if self._uses_cover:
            distance = where(mask & not_(state.lost), amount / self._cost_per_usual_hex(), 0)
            state.survival_cover = maximum(state.survival_cover - distance, 0)

    def _pay_part(self, mask: TrialMask) -> PerTrial:
        state = self._state
        amount = minimum(self.cost - self._paid, state.pools.mp[self._pool])
        if self._uses_cover:
            covered = state.survival_cover * self._cost_per_usual_hex()
            amount = where(state.lost, amount, minimum(amount, covered))
        state.pay(self._using, amount, mask)
        self._paid = self._paid + where(mask, amount, 0)
        self._due = self._due & not_(mask & (self._paid >= self.cost - SLACK))
        if state.live and self._due and self.cannot_pay():
            state.dice.note(f"{self._doing}: {state.cost_text(single(self._paid))} spent so far.")
        return amount

    def _cost_per_usual_hex(self) -> Number:
        return self.cost / self._state.number(self._state.scale.ratio)

    def reason(self, why: str) -> str:
        """The reason for the cost, with its total where one day may pay only a part."""
        return f"{why}: {self._state.cost_text(self.cost)} in all" if self._in_parts else why

    @property
    def part_paid(self) -> Fraction:
        return Fraction(single(self._paid))

    def with_progress(self, attempt: EntryProgress) -> EntryProgress:
        if self._in_parts:
            attempt = replace(attempt, part_paid=self.part_paid)
        return replace(attempt, paid=not self._due)
