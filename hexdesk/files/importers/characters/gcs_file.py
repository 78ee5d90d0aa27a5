"""The parts of a GURPS Character Sheet file that Hexdesk uses, in versions 2 to 5."""

from collections.abc import Iterator

from msgspec import Struct, field


class Calc(Struct):
    """The values that GCS has calculated for an item or a character."""

    value: float | None = None
    current: float | None = None
    level: float | None = None
    basic_lift: str | float | None = None
    extended_weight: str | float | None = None


class Criterion(Struct):
    """A test of a skill's name or speciality."""

    compare: str = "any"
    qualifier: str = ""

    def matches(self, text: str) -> bool:
        wanted = self.qualifier.strip().lower()
        return {
            "any": True,
            "is": text == wanted,
            "is_not": text != wanted,
            "starts_with": text.startswith(wanted),
            "ends_with": text.endswith(wanted),
            "contains": wanted in text,
        }.get(self.compare, False)


class Feature(Struct):
    """A bonus that a trait gives."""

    type: str = ""
    selection_type: str = "skills_with_name"
    name: Criterion | None = None
    specialization: Criterion = field(default_factory=Criterion)
    amount: float = 0
    per_level: bool = False
    leveled: bool = False  # the later name of `per_level`


class Item(Struct):
    """An attribute, a trait, a skill or a piece of equipment."""

    attr_id: str = ""
    name: str = ""
    specialization: str = ""
    quantity: float | None = None
    weight: str | float = 0
    levels: float | None = None
    disabled: bool = False
    features: list[Feature] | None = None
    calc: Calc = field(default_factory=Calc)
    children: "list[Item] | None" = None


class _Profile(Struct):
    name: str = ""


class GcsFile(Struct):
    profile: _Profile
    version: int = 0
    type: str = "character"
    attributes: list[Item] | None = None
    traits: list[Item] | None = None
    advantages: list[Item] | None = None  # the traits, in version 2
    skills: list[Item] | None = None
    equipment: list[Item] | None = None
    calc: Calc = field(default_factory=Calc)


def enabled_items(items: list[Item] | None) -> Iterator[Item]:
    """Those in containers too."""
    for item in items or ():
        if not item.disabled:
            yield item
            yield from enabled_items(item.children)
