"""Reads Pathbuilder 2e's JSON export."""

from typing import Any

from msgspec import Struct, field

from hexdesk.errors import BadInput

RULEBOOK = "pf2e"
_RANKS = {0: "untrained", 2: "trained", 4: "expert", 6: "master", 8: "legendary"}


class _Abilities(Struct):
    strength: int = field(name="str")
    con: int
    wis: int
    intelligence: int = field(default=10, name="int")


class _Attributes(Struct, rename="camel"):
    speed: int
    ancestryhp: int
    classhp: int
    speed_bonus: int = 0
    bonushp: int = 0
    bonushp_per_level: int = 0


class _Armor(Struct):
    prof: str | None = None
    worn: bool | None = False


class _Build(Struct):
    level: int
    abilities: _Abilities
    attributes: _Attributes
    name: str | None = None
    proficiencies: dict[str, Any] = field(default_factory=dict)
    mods: dict[str, dict[str, Any]] | list[Any] | None = None
    lores: list[tuple[str, int]] | None = None
    armor: list[_Armor] | None = None
    equipment: list[list[Any]] | None = None
    feats: list[list[Any]] | None = None


class PathbuilderFile(Struct):
    """The parts of a Pathbuilder export that Hexdesk uses."""

    build: _Build | None = None


def read_member(file: PathbuilderFile, notes: list[str]) -> dict[str, Any]:
    """The member's fields, with every number that a sheet may want. Appends to `notes` what to check."""
    if not (build := file.build):
        raise BadInput("this Pathbuilder export holds no character. Export it again.")
    scores, attributes = build.abilities, build.attributes
    abilities = {
        "athletics": scores.strength,
        "survival": scores.wis,
        "nature": scores.wis,
        "crafting": scores.intelligence,
        "perception": scores.wis,
    }
    ranks = {skill: build.proficiencies.get(skill) or 0 for skill in abilities}
    for skill, rank in ranks.items():
        if rank not in tuple(_RANKS):
            raise BadInput(f"the proficiency in {skill} is {rank}, and should be 0, 2, 4, 6 or 8.")
    con = _modifier(scores.con)
    each_level = attributes.classhp + attributes.bonushp_per_level + con
    notes.append("Pathbuilder keeps no present HP, so they are at their maximum.")
    if build.lores:
        notes.append(
            f"If the sheet has a Local Lore, one of these may apply: {', '.join(n for n, _ in build.lores)}."
        )
    sheet = {
        "speed": attributes.speed + attributes.speed_bonus,
        "level": build.level,
        "con": con,
        **{
            skill: _modifier(score) + _proficiency(build, ranks[skill]) + _item_bonus(build, skill)
            for skill, score in abilities.items()
        },
        "heavy_armor": any(
            armor.worn and (armor.prof or "").lower() == "heavy" for armor in build.armor or ()
        ),
        "climbing_kit": any(
            name.startswith(("climbing kit", "climber's kit")) for name in _names(build.equipment)
        ),
        "ranks": {skill: _RANKS[ranks[skill]] for skill in ("athletics", "survival", "nature")},
        "untrained_level": _proficiency(build, 0),
    }
    hp = attributes.ancestryhp + attributes.bonushp + build.level * each_level
    return {"name": build.name or "", "hp": hp, "max_hp": hp, RULEBOOK: sheet}


def _modifier(score: int) -> int:
    return (score - 10) // 2


def _proficiency(build: _Build, rank: int) -> int:
    level = build.level
    if rank:
        return rank + level
    if "untrained improvisation" in _names(build.feats):
        if level >= 7:
            return level
        return level - 1 if level >= 5 else max(0, level - 2)
    return 0


def _item_bonus(build: _Build, skill: str) -> int:
    mods = build.mods if isinstance(build.mods, dict) else {}
    return int(str(mods.get(skill.capitalize(), {}).get("Item Bonus") or 0))


def _names(items: list[list[Any]] | None) -> list[str]:
    return [str(item[0]).strip().lower() for item in items or () if item]
