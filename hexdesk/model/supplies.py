"""What a party eats and drinks, and how it finds more."""

from typing import Annotated

from msgspec import Meta

from hexdesk.model.record import Record

MAX_SUPPLY = 999_999
SupplyAmount = Annotated[int, Meta(ge=0, le=MAX_SUPPLY, extra={"running": True})]
DailyAmount = Annotated[int, Meta(ge=0, le=99)]
_UNCOUNTED = "Left empty, it is not counted."


class Supplies(Record, frozen=True, kw_only=True):
    """What a party carries."""

    rations: Annotated[SupplyAmount | None, Meta(title="Rations", description=_UNCOUNTED)] = None
    water: Annotated[SupplyAmount | None, Meta(title="Water", description=_UNCOUNTED)] = None
    feed: Annotated[SupplyAmount | None, Meta(title="Feed", description=_UNCOUNTED)] = None
    max_water: Annotated[
        SupplyAmount | None,
        Meta(
            title="Water when full",
            description="What a camp by a river or lake refills it to. It rises to the most that is carried.",
        ),
    ] = None

    @property
    def full_water(self) -> int:
        return max(self.water or 0, self.max_water or 0)


class Provisioning(Record, frozen=True, kw_only=True):
    """How fast supplies are used, and what foraging finds."""

    daily_rations: Annotated[DailyAmount, Meta(title="Rations a day, for each member")] = 1
    daily_water: Annotated[DailyAmount, Meta(title="Water a day, for each member")] = 1
    daily_feed: Annotated[DailyAmount, Meta(title="Feed a day, for each mount")] = 1
    forage_percent: Annotated[int, Meta(title="Foraging takes, % of a day", ge=0, le=100)] = 50
    forage_rations: Annotated[str, Meta(title="Rations found", description="A dice formula.")] = "1d6"
    forage_water: Annotated[str, Meta(title="Water found", description="A dice formula.")] = "2d6"
    forage_feed: Annotated[str, Meta(title="Feed found", description="A dice formula.")] = "1d6"
    barren: Annotated[tuple[str, ...], Meta(title="Half as much in", extra={"choices": "stock terrains"})] = (
        "mountains",
        "badlands",
        "desert",
        "tundra",
        "snow",
        "sea",
    )
