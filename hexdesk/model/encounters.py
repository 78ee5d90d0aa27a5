"""Random tables, and when to roll on them."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.model.record import Bonus, Count, Name, Record

HIGHEST_ROLL = 999_999
Roll = Annotated[int, Meta(ge=-HIGHEST_ROLL, le=HIGHEST_ROLL)]
Time = Literal["any", "day", "night"]


class TableRow(Record, frozen=True, kw_only=True):
    """The result of a random table for a range of rolls."""

    low: Roll
    high: Roll
    text: str  # its dice are rolled, and [[Name]] rolls on that table


class RandomTable(Record, frozen=True, kw_only=True):
    """A table to roll on, and where and when it gives encounters."""

    name: Name
    dice: Annotated[str, Meta(title="Dice", description="Such as 1d8, 2d6, d100 or 1d8+1d12.")] = "1d6"
    wandering: Annotated[
        bool,
        Meta(title="Use for encounters", description="Otherwise only you and other tables roll on it."),
    ] = True
    terrains: tuple[str, ...] = ()  # none means any
    regions: tuple[str, ...] = ()  # by name; none means anywhere
    time: Annotated[Time, Meta(title="Time")] = "any"
    danger: Annotated[
        Bonus, Meta(title="Danger", description="Added to each check’s number where this table applies.")
    ] = 0
    rows: tuple[TableRow, ...] = ()


class EncounterChecks(Record, frozen=True, kw_only=True):
    """When to check for encounters. Each number is the highest roll that brings one; 0 makes no check."""

    dice: Annotated[str, Meta(title="Check with")] = "1d6"
    by_day: Annotated[Count, Meta(title="Once a day, on up to", description="0 for no check.")] = 0
    by_hex: Annotated[Count, Meta(title="In each hex, on up to", description="0 for no check.")] = 0
    at_camp: Annotated[Count, Meta(title="At camp, on up to", description="0 for no check.")] = 0
    by_hand: Annotated[
        bool,
        Meta(
            title="I roll the checks myself", description="Travel stops at each check, and says what to roll."
        ),
    ] = False


class HandCheck(Record, frozen=True, kw_only=True):
    """An encounter check that the GM is asked to roll."""

    occasion: Annotated[
        str, Meta(description="When the check that the GM is to roll falls, such as “at camp”.")
    ]
    dice: Annotated[str, Meta(description="Its dice.")]
    chance: Annotated[int, Meta(description="This roll, or a lower one, is an encounter.")]
    table: Annotated[str, Meta(description="The table to roll on then.")]
