"""What a party eats and drinks, and how it finds more."""

from typing import Annotated

from msgspec import Meta

from hexdesk.model.record import Record

MOST_STOCK = 999_999
Stock = Annotated[int, Meta(ge=0, le=MOST_STOCK, extra={"running": True})]
Helping = Annotated[int, Meta(ge=0, le=99)]
_UNCOUNTED = "Left empty, it is not counted."


class Supplies(Record, frozen=True, kw_only=True):
    rations: Annotated[Stock | None, Meta(title="Rations", description=_UNCOUNTED)] = None
    water: Annotated[Stock | None, Meta(title="Water", description=_UNCOUNTED)] = None
    feed: Annotated[Stock | None, Meta(title="Feed", description=_UNCOUNTED)] = None
    max_water: Annotated[
        Stock | None,
        Meta(
            title="Water when full",
            description="What a camp by a river or lake refills it to. It rises to the most that is carried.",
        ),
    ] = None

    @property
    def full_water(self) -> int:
        return max(self.water or 0, self.max_water or 0)


class Provisioning(Record, frozen=True, kw_only=True):
    daily_rations: Annotated[Helping, Meta(title="Rations a day, for each member")] = 1
    daily_water: Annotated[Helping, Meta(title="Water a day, for each member")] = 1
    daily_feed: Annotated[Helping, Meta(title="Feed a day, for each mount")] = 1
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
