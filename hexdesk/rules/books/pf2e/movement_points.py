"""The pools of movement points: one on foot, and one for each transport."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.model.party import Party, Transport
from hexdesk.model.record import with_section
from hexdesk.rules.books.pf2e.records import KEY, TransportPool
from hexdesk.rules.books.pf2e.settings import PoolRules, Settings
from hexdesk.rules.core.steps import speed_of
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    Number,
    PerTrial,
    TrialMask,
    maximum,
    minimum,
    single,
    where,
)

FOOT = None


def recovery(speed: int, rules: PoolRules) -> int:
    """The MP that a night restores at this Speed. Halves round up."""
    return (2 * speed + rules.speed_per_mp) // (2 * rules.speed_per_mp) + rules.base_recovery


def pool_name(transport: Transport | None) -> str | None:
    """The name of the pool that pays for travel on this transport."""
    return transport.name if transport else FOOT


class MovementPools:
    """A party's movement points, by pool name. Spending from one pool also drains the others."""

    def __init__(
        self, state: TravelState, settings: Settings, slowest: int, on_foot: Fraction | None
    ) -> None:
        self._state = state
        self._spare = settings.pool.spare
        self._proportional = settings.mounting == "proportional"
        self.recovery: dict[str | None, int] = {FOOT: recovery(slowest, settings.pool)}
        saved: dict[str | None, Fraction | None] = {FOOT: on_foot}
        elsewhere = state.party.transports_elsewhere
        self._on_other_maps = {each.name for each in elsewhere}  # they rest, and nothing drains them
        for transport in (*state.party.transports, *elsewhere):
            own: TransportPool = transport.extra.get(KEY, TransportPool())
            if own.recovery or own.adds is not None:
                rate = own.recovery or max(1, self.recovery[FOOT] + (own.adds or 0))
            else:
                rate = recovery(speed_of(transport, state.party, state.campaign.rules), settings.pool)
            self.recovery[transport.name] = rate * state.day_factor(transport)
            saved[transport.name] = own.mp
        self.mp: dict[str | None, PerTrial] = {}
        for name, mp in saved.items():
            start = self.recovery[name] if mp is None else min(mp, Fraction(self.maximum(name)))
            self.mp[name] = state.number(start)

    def maximum(self, name: str | None) -> int:
        return self.recovery[name] + self._spare

    def cannot_pay(self, name: str | None, cost: PerTrial) -> TrialMask:
        """The trials whose pool is less than the cost."""
        return self.mp[name] < cost - (self._rounding + SLACK)

    def payable(self, name: str | None) -> Number:
        """The most that the pool can pay for, on a single journey."""
        mp = single(self.mp[name])
        return int(mp + self._rounding) if self._rounding else mp

    @property
    def _rounding(self) -> float:
        """A pool is rounded, halves up, only at the rulebook's scale: half an MP could be several steps."""
        return 0.5 if self._state.scale.is_usual else 0

    def spend(self, name: str | None, cost: PerTrial) -> None:
        """Takes `cost` from one pool, and a share of it from each other pool that is with the party."""
        state, rate = self._state, self.recovery[name]
        for other, other_rate in self.recovery.items():
            if other == name or not (other in state.left_transports or other in self._on_other_maps):
                if self._proportional or other_rate < rate:
                    share = state.number(other_rate) / rate
                else:
                    share = state.number(rate) / other_rate
                self.mp[other] = maximum(self.mp[other] - cost * share, state.number(0))

    def rest(self, mask: TrialMask) -> None:
        for name, rate in self.recovery.items():
            self.mp[name] = minimum(self.mp[name] + where(mask, rate, 0), self.maximum(name))

    def with_transport_pools(self, party: Party) -> Party:
        """`party` with the transports' pools stored in it."""
        party = replace(party, transports=self._with_pools(party.transports))
        if not self._on_other_maps:
            return party
        others = (replace(other, transports=self._with_pools(other.transports)) for other in party.other_maps)
        return replace(party, other_maps=tuple(others))

    def _with_pools(self, transports: tuple[Transport, ...]) -> tuple[Transport, ...]:
        return tuple(
            with_section(
                each,
                KEY,
                replace(each.extra.get(KEY, TransportPool()), mp=Fraction(single(self.mp[each.name]))),
            )
            for each in transports
        )
