"""Reads GURPS Character Sheet's JSON files, versions 2 to 5."""

import re
from fractions import Fraction
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.characters.gcs_file import GcsFile, Item
from hexdesk.files.importers.characters.gcs_skills import travel_skills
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

    def current(name: str) -> int | None:
        now = calcs[name].current if name in calcs else None
        return values.get(name) if now is None else int(now)

    for name in ("hp", "fp"):
        now, full = current(name), values.get(name)
        if now is not None and full and 3 * now < full:
            notes.append(
                f"{name.upper()} are below a third, so GCS shows Move halved. The Move here is the full one."
            )
    encumbrance = _encumbrance(file, values.get("st", 10), notes)
    sheet = {
        "move": max(values["basic_move"], 1),
        "encumbrance": encumbrance,
        "fp": current("fp"),
        "max_fp": values.get("fp"),
        **{name: values.get(name) for name in ("ht", "iq", "will")},
        **travel_skills(file, values, encumbrance, notes),
    }
    return {"name": file.profile.name, "hp": current("hp"), "max_hp": values.get("hp"), RULEBOOK: sheet}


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


def _total_weight(items: list[Item] | None, version: int) -> Fraction:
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
