"""Sizes of paper, by name or as typed. Nothing here imports Qt."""

import re
from collections.abc import Mapping
from typing import Any

from hexdesk.errors import BadInput

INCH = 25.4  # millimetres
# In millimetres, upright.
PAPER_SIZES = {
    "a5": (148.0, 210.0),
    "a4": (210.0, 297.0),
    "a3": (297.0, 420.0),
    "a2": (420.0, 594.0),
    "a1": (594.0, 841.0),
    "a0": (841.0, 1189.0),
    "letter": (8.5 * INCH, 11 * INCH),
    "tabloid": (11 * INCH, 17 * INCH),
}
_UNITS = {"mm": 1.0, "cm": 10.0, "in": INCH}
_SIDES = (50, 5000)
_NUMBER = r"(\d+(?:[.,]\d+)?)"
_UNIT = r"(?:(mm|cm|in)(?:ch|ches)?)"
_TYPED = re.compile(rf"{_NUMBER}{_UNIT}?[x×*]{_NUMBER}{_UNIT}")


def paper_millimetres(paper: str) -> tuple[float, float]:
    """The shorter and the longer side of "a2", "60x40cm", "24 × 36 in" and the like."""
    text = "".join(paper.lower().replace('"', "in").split())
    if text in PAPER_SIZES:
        return PAPER_SIZES[text]
    if not (match := _TYPED.fullmatch(text)):
        names = ", ".join(PAPER_SIZES)
        raise BadInput(f"“{paper}” is not a paper size. Give one like 60x40cm or 24x36in, or one of {names}.")
    sides = (match[1], match[2] or match[4]), (match[3], match[4])
    short, long = sorted(float(length.replace(",", ".")) * _UNITS[unit] for length, unit in sides)
    if short < _SIDES[0] or long > _SIDES[1]:
        raise BadInput(f"A side of the paper can be from {_SIDES[0] // 10} to {_SIDES[1] // 10} cm long.")
    return short, long


def print_size_text(facts: Mapping[str, Any]) -> str:
    """The size of an export for print, from its facts."""
    text = "{width_mm:g} × {height_mm:g} mm".format_map(facts)
    if facts["bleed_mm"]:
        text += " with {bleed_mm:g} mm of bleed".format_map(facts)
    text += ", hexes {hex_mm:.1f} mm across".format_map(facts)
    return text + (", {width:,} × {height:,} pixels at {dpi} dpi".format_map(facts) if "dpi" in facts else "")
