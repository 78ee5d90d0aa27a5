"""The pools of movement points: one on foot, and one for each transport."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.model.party import Party, Transport
from hexdesk.model.record import with_section
from hexdesk.rules.march import March
from hexdesk.rules.passage import speed_of
from hexdesk.rules.pf2e.records import KEY, TransportPool
from hexdesk.rules.pf2e.settings import PoolRules, Settings
from hexdesk.rules.trials import SLACK, Each, Mask, least, most, pick

FOOT = None


def recovery(speed: int, rules: PoolRules) -> int:
    return (2 * speed + rules.speed_per_mp) // (2 * rules.speed_per_mp) + rules.base_recovery


def name_of(transport: Transport | None) -> str | None:
    return transport.name if transport else FOOT


class Pools:
    def __init__(self, march: March, settings: Settings, slowest: int, on_foot: Fraction | None) -> None:
        self._march = march
        self._spare = settings.pool.spare
        self._proportional = settings.mounting == "proportional"
        self.recovery: dict[str | None, int] = {FOOT: recovery(slowest, settings.pool)}
        saved: dict[str | None, Fraction | None] = {FOOT: on_foot}
        for transport in march.party.transports:
            own: TransportPool = transport.extra.get(KEY, TransportPool())
            if own.recovery or own.adds is not None:
                rate = own.recovery or max(1, self.recovery[FOOT] + (own.adds or 0))
            else:
                rate = recovery(speed_of(transport, march.party, march.campaign.rules), settings.pool)
            self.recovery[transport.name] = rate * march.day_factor(transport)
            saved[transport.name] = own.mp
        self.mp: dict[str | None, Each] = {
            name: march.number(self.recovery[name] if mp is None else min(mp, self.maximum(name)))
            for name, mp in saved.items()
        }

    def maximum(self, name: str | None) -> int:
        return self.recovery[name] + self._spare

    def cannot_pay(self, name: str | None, cost: Each) -> Mask:
        """The pool is rounded, halves up."""
        return self.mp[name] < cost - (0.5 + SLACK)

    def spend(self, name: str | None, cost: Each) -> None:
        march, rate = self._march, self.recovery[name]
        for other, other_rate in self.recovery.items():
            if other == name or other not in march.left:
                low, high = (
                    (other_rate, rate) if self._proportional or other_rate < rate else (rate, other_rate)
                )
                self.mp[other] = most(self.mp[other] - cost * (march.number(low) / high), march.number(0))

    def rest(self, go: Mask) -> None:
        for name, rate in self.recovery.items():
            self.mp[name] = least(self.mp[name] + pick(go, rate, 0), self.maximum(name))

    def saved_in(self, party: Party) -> Party:
        """Stores the transports' pools."""
        transports = (
            with_section(
                each, KEY, replace(each.extra.get(KEY, TransportPool()), mp=Fraction(self.mp[each.name]))
            )
            for each in party.transports
        )
        return replace(party, transports=tuple(transports))
