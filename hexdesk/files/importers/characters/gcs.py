"""Reads GURPS Character Sheet's JSON files, versions 2 to 5."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct, field

from hexdesk.errors import BadInput
from hexdesk.numbers import read_fraction, rounded

RULEBOOK = "gurps"
_NEWEST_VERSION = 5
_LOADS = (1, 2, 3, 6, 10)  # times Basic Lift, for each level of encumbrance
# GURPS counts two pounds to the kilogram.
_POUNDS: dict[str, int | Fraction] = {
    "": 1,
    "lb": 1,
    "lbs": 1,
    "#": 1,
    "oz": Fraction(1, 16),
    "tn": 2000,
    "kg": 2,
    "g": Fraction(1, 500),
    "t": 2000,
}


class _Calc(Struct):
    """The values that GCS has calculated for an item or a character."""

    value: float | None = None
    current: float | None = None
    level: float | None = None
    basic_lift: str | float | None = None
    extended_weight: str | float | None = None


class _Item(Struct):
    """An attribute, a skill or a piece of equipment."""

    attr_id: str = ""
    name: str = ""
    specialization: str = ""
    quantity: float | None = None
    weight: str | float = 0
    calc: _Calc = field(default_factory=_Calc)
    children: "list[_Item] | None" = None


class _Profile(Struct):
    name: str = ""


class GcsFile(Struct):
    """The parts of a GCS file that Hexdesk uses."""

    profile: _Profile
    version: int = 0
    type: str = "character"
    attributes: list[_Item] | None = None
    skills: list[_Item] | None = None
    equipment: list[_Item] | None = None
    calc: _Calc = field(default_factory=_Calc)


def read_member(file: GcsFile, notes: list[str]) -> dict[str, Any]:
    """The member's fields as a campaign file holds them. Appends to `notes` what the GM should check."""
    calcs = {each.attr_id: each.calc for each in file.attributes or ()}
    values = {name: int(calc.value) for name, calc in calcs.items() if calc.value is not None}
    if file.type != "character":
        raise BadInput(f"it is a GCS {file.type}, not a character.")
    if "basic_move" not in values:
        raise BadInput("it gives no Basic Move. Open it in a current GCS and save it again.")
    if file.version > _NEWEST_VERSION:
        notes.append(f"The file is of version {file.version}, newer than Hexdesk knows: check every number.")
    if values["basic_move"] < 1:
        notes.append("Basic Move is below 1, and is taken as 1. This member may have to be carried.")

    def pool(name: str) -> dict[str, int | None]:
        full = values.get(name)
        now = calcs[name].current if name in calcs else None
        return {name: full if now is None else int(now), f"max_{name}": full}

    sheet = {
        "move": max(values["basic_move"], 1),
        "encumbrance": _encumbrance(file, values.get("st", 10), notes),
        **pool("fp"),
        **{name: values.get(name) for name in ("ht", "iq", "will")},
        **_skills(file, values, notes),
    }
    return {"name": file.profile.name, **pool("hp"), RULEBOOK: sheet}


def _skills(file: GcsFile, values: dict[str, int], notes: list[str]) -> dict[str, int | None]:
    """The level of each travel skill, or its best default if the character lacks it."""
    known: dict[str, int] = {}
    for skill in _flatten(file.skills):
        name = skill.name.strip().lower().partition("/")[0]
        on_land = name != "navigation" or skill.specialization.strip().lower() in ("land", "")
        if skill.calc.level is not None and skill.calc.level > -99 and on_land:
            known[name] = max(int(skill.calc.level), known.get(name, -99))
    defaults = {
        "hiking": (("ht", 5),),
        "navigation": (("iq", 5), ("cartography", 4)),
        "cartography": (("iq", 5), ("navigation", 4)),
        "leadership": (("iq", 5),),
        "swimming": (("ht", 4),),
        "climbing": (("dx", 5),),
    }
    if unlearned := [name.capitalize() for name in defaults if name not in known]:
        notes.append(f"Not on the sheet, and so at their defaults: {', '.join(unlearned)}.")
    bases = values | known
    return {
        name: known.get(
            name, max((bases[base] - penalty for base, penalty in options if base in bases), default=None)
        )
        for name, options in defaults.items()
    }


def _flatten(items: list[_Item] | None) -> Iterator[_Item]:
    for item in items or ():
        yield item
        yield from _flatten(item.children)


def _encumbrance(file: GcsFile, strength: int, notes: list[str]) -> int:
    lift = Fraction(strength**2, 5)
    if file.calc.basic_lift:
        lift = _pounds(file.calc.basic_lift)
    elif lift >= 10:
        lift = Fraction(round(lift))
    load = _total_weight(file.equipment, file.version)
    over = " That is more than they can carry." if load > lift * _LOADS[-1] else ""
    notes.append(
        f"Encumbrance is for a load of {rounded(load)} lb and a Basic Lift of {rounded(lift)} lb.{over}"
    )
    return next((level for level, times in enumerate(_LOADS) if load <= lift * times), len(_LOADS) - 1)


def _total_weight(items: list[_Item] | None, version: int) -> Fraction:
    """The weight of the equipment in pounds."""
    total = Fraction(0)
    for item in items or ():
        if item.calc.extended_weight is not None:
            total += _pounds(item.calc.extended_weight)
        else:
            default_quantity = 1 if version <= 2 else 0  # later versions leave out a zero
            quantity = default_quantity if item.quantity is None else item.quantity
            total += (_pounds(item.weight) + _total_weight(item.children, version)) * read_fraction(quantity)
    return total


def _pounds(weight: str | float) -> Fraction:
    found = re.fullmatch(r"([-+\d.,]+)\s*([a-z#]*)", str(weight).strip().lower() or "0")
    if not found or found[2] not in _POUNDS:
        raise BadInput(f"“{weight}” is not a weight in pounds or kilograms.")
    return read_fraction(found[1].replace(",", "")) * _POUNDS[found[2]]
