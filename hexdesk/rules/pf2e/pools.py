"""The pools of movement points: one on foot, and one for each transport."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.model.party import Party, Transport
from hexdesk.model.record import with_section
from hexdesk.rules.march import March
from hexdesk.rules.passage import speed_of
from hexdesk.rules.pf2e.records import KEY, TransportPool
from hexdesk.rules.pf2e.settings import PoolRules, Settings
from hexdesk.rules.trials import SLACK, Each, Mask, least, most, pick, single

FOOT = None


def recovery(speed: int, rules: PoolRules) -> int:
    """The MP that a night restores at this Speed. Halves round up."""
    return (2 * speed + rules.speed_per_mp) // (2 * rules.speed_per_mp) + rules.base_recovery


def pool_name(transport: Transport | None) -> str | None:
    """The name of the pool that pays for travel on this transport."""
    return transport.name if transport else FOOT


class Pools:
    """A party's movement points, by pool name. Spending from one pool also drains the others."""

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
        self.mp: dict[str | None, Each] = {}
        for name, mp in saved.items():
            start = self.recovery[name] if mp is None else min(mp, Fraction(self.maximum(name)))
            self.mp[name] = march.number(start)

    def maximum(self, name: str | None) -> int:
        return self.recovery[name] + self._spare

    def cannot_pay(self, name: str | None, cost: Each) -> Mask:
        """The trials whose pool is less than the cost, once rounded with halves up."""
        return self.mp[name] < cost - (0.5 + SLACK)

    def spend(self, name: str | None, cost: Each) -> None:
        """Takes `cost` from one pool, and a share of it from each other pool that is with the party."""
        march, rate = self._march, self.recovery[name]
        for other, other_rate in self.recovery.items():
            if other == name or other not in march.left:
                if self._proportional or other_rate < rate:
                    share = march.number(other_rate) / rate
                else:
                    share = march.number(rate) / other_rate
                self.mp[other] = most(self.mp[other] - cost * share, march.number(0))

    def rest(self, mask: Mask) -> None:
        for name, rate in self.recovery.items():
            self.mp[name] = least(self.mp[name] + pick(mask, rate, 0), self.maximum(name))

    def with_transport_pools(self, party: Party) -> Party:
        """`party` with the transports' pools stored in it."""
        transports = (
            with_section(
                each,
                KEY,
                replace(each.extra.get(KEY, TransportPool()), mp=Fraction(single(self.mp[each.name]))),
            )
            for each in party.transports
        )
        return replace(party, transports=tuple(transports))
