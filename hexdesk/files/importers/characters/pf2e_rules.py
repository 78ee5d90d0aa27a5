"""Pathfinder 2e's arithmetic for a skill, which both its importers need."""

from typing import NamedTuple

RULEBOOK = "pf2e"
RANKS = ("untrained", "trained", "expert", "master", "legendary")
ABILITY_OF = {"athletics": "str", "survival": "wis", "nature": "wis", "crafting": "int", "perception": "wis"}


class Armour(NamedTuple):
    """What wearing it does to Athletics."""

    check_penalty: int
    strength: int  # the modifier at which the penalty ends
    is_flexible: bool = False

    def athletics_penalty(self, strength: int) -> int:
        return 0 if self.is_flexible or strength >= self.strength else self.check_penalty


def proficiency(rank: int, level: int, improvises: bool) -> int:
    """`rank` is a place in `RANKS`. `improvises` is whether the character has Untrained Improvisation."""
    if rank:
        return 2 * rank + level
    if not improvises:
        return 0
    if level >= 7:
        return level
    return level - 1 if level >= 5 else max(0, level - 2)


def rank_names(ranks: dict[str, int]) -> dict[str, str]:
    """For the skills whose rank the sheet keeps."""
    return {skill: RANKS[ranks[skill]] for skill in ("athletics", "survival", "nature")}


def lores_note(names: list[str]) -> str:
    return f"If the sheet has a Local Lore, one of these may apply: {', '.join(names)}."


def penalty_note(armour_name: str, penalty: int) -> str:
    return f"Athletics is {-penalty} lower for {armour_name}, which needs more Strength."
