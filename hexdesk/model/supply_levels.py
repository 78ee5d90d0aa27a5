"""How much a party has of each supply, and how fast it uses them."""

from typing import NamedTuple

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party, Transport
from hexdesk.model.supplies import Supplies

SUPPLIES = ("rations", "water", "feed")


class SupplyLevel(NamedTuple):
    """How much a party has of one supply, and how much it uses a day."""

    kind: str
    stock: int
    daily: int

    @property
    def days(self) -> int | None:
        """How many nights the stock covers in full; None while nobody needs any."""
        return self.stock // self.daily if self.daily else None


def supply_levels(campaign: Campaign, party: Party) -> list[SupplyLevel]:
    """The level of each supply that the party keeps count of."""
    rates, stocks = campaign.provisioning, stocks_of(party.supplies)
    mouths = sum(member.status != "absent" for member in party.current_members) if party.members else 1
    animals = sum(mount.animals for mount in mounts_of(party))
    needs = (mouths * rates.daily_rations, mouths * rates.daily_water, animals * rates.daily_feed)
    return [
        SupplyLevel(kind, stocks[kind], need)
        for kind, need in zip(SUPPLIES, needs, strict=True)
        if kind in stocks
    ]


def stocks_of(supplies: Supplies | None) -> dict[str, int]:
    return {kind: stock for kind in SUPPLIES if (stock := getattr(supplies, kind, None)) is not None}


def mounts_of(party: Party) -> list[Transport]:
    return [each for each in party.transports if each.kind == "mount" and each.at is None]
