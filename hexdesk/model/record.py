"""The base class of records, and the types of common fields.

A field with a `Meta(title=...)` appears on the record's form, so one annotation gives the file's
validation and the window's control.
"""

from fractions import Fraction
from itertools import repeat
from operator import indexOf, is_
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

T = TypeVar("T")


class Record(Struct, frozen=True, kw_only=True):
    """An immutable object of the campaign file."""

    # Keys that the model does not look into: each rulebook's section, and any that Hexdesk does not know.
    extra: dict[str, Any] = {}


R = TypeVar("R", bound=Record)

SET_ASIDE = "set-aside"  # in a section: the numbers that an edited rulebook no longer has a field for

Name = Annotated[str, Meta(title="Name")]
Colour = Annotated[str, Meta(title="Colour", pattern="^#[0-9a-fA-F]{6}$", extra={"form": "colour"})]
# A file's name in the campaign's assets folder.
AssetName = Annotated[str, Meta(title="Own symbol", extra={"form": "image"})]
Visibility = Annotated[
    Literal["obvious", "hidden", "secret"],
    Meta(
        title="Visibility",
        description="Obvious: seen from afar. Hidden: found by exploring. Secret: only you reveal it.",
    ),
]
Notes = Annotated[str, Meta(title="Players’ notes", extra={"form": "text"})]
GmNotes = Annotated[str, Meta(title="GM’s notes", extra={"form": "text"})]

Dc = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=0, le=9999)]


def fraction_meta(title: str, low: float, high: float, description: str | None = None) -> Meta:
    """The title and range of a `Fraction` field, which msgspec does not bound by itself."""
    return Meta(title=title, description=description, extra={"ge": low, "le": high})


# How much further a check already made is good for, on a map whose scale is not the rulebook's.
Cover = Annotated[Fraction, fraction_meta("", 0, 2)]


def with_section(record: R, key: str, section: Record) -> R:
    """Sets a rulebook's section of a record, or removes it if it holds only defaults."""
    if section == type(section)():
        return replace(record, extra={other: value for other, value in record.extra.items() if other != key})
    return replace(record, extra={**record.extra, key: section})


def with_item_replaced(items: tuple[T, ...], old: T, new: T | None) -> tuple[T, ...]:
    """`items` with `old`, found by identity, replaced; or removed, where `new` is None."""
    index = indexOf(map(is_, items, repeat(old)), True)
    replacement = () if new is None else (new,)
    return items[:index] + replacement + items[index + 1 :]
