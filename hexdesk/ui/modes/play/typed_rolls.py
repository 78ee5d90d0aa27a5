"""Reads a roll as a player calls it out: "21", "12+9", or each die as in "3 4 2"."""

import re

from hexdesk.errors import Refused
from hexdesk.numbers import count_text, read_sum
from hexdesk.rules.core.checks import Check
from hexdesk.rules.dice.notation import check_total

_SUM = re.compile(r"[-+−]? *[0-9]+( *[-+−] *[0-9]+)*")
_FACES = re.compile(r"[0-9]+([ ,]+[0-9]+)+")


def read_total(formula: str, text: str) -> int:
    """The total of a formula's dice. Refused if they cannot give it."""
    total = sum(faces) if (faces := _faces(text)) else _sum(text)
    check_total(formula, total)
    return total


def read_natural(check: Check, text: str, with_skill: bool) -> int:
    """What a check's dice showed. `with_skill` says whether a lone number includes the sheet's skill."""
    count, sides = check.test.dice
    if faces := _faces(text):
        if len(faces) != count or not all(1 <= face <= sides for face in faces):
            raise Refused(f"{count}d{sides} is {count_text(count, 'number')} from 1 to {sides}.")
        return check.natural_from(sum(faces), with_skill=False)
    total, terms = _sum(text), len(re.findall("[0-9]+", text))
    if terms > 1 and check.test.adds_score:  # a term beyond the dice is the skill
        with_skill = with_skill or terms > count
    return check.natural_from(total, with_skill)


def _faces(text: str) -> list[int]:
    return [int(face) for face in re.findall("[0-9]+", text)] if _FACES.fullmatch(text) else []


def _sum(text: str) -> int:
    if not _SUM.fullmatch(text):
        raise Refused("Type a whole number, or a sum such as 12+9.")
    return int(read_sum(text, None))
