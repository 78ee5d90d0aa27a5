"""Reads Pathbuilder 2e's JSON export."""

from typing import Any

from msgspec import Struct, field

from hexdesk.errors import BadInput
from hexdesk.files.importers.characters import pf2e_rules
from hexdesk.files.importers.characters.pf2e_rules import ABILITY_OF, RULEBOOK, Armour

# The file names the armour and gives none of its numbers.
_ARMOURS = {
    "explorer's clothing": Armour(0, 0),
    "padded": Armour(0, 0),
    "leather": Armour(-1, 0),
    "studded leather": Armour(-1, 1),
    "chain shirt": Armour(-1, 1, is_flexible=True),
    "hide": Armour(-2, 2),
    "scale mail": Armour(-2, 2),
    "chain mail": Armour(-2, 3, is_flexible=True),
    "breastplate": Armour(-2, 3),
    "splint mail": Armour(-3, 3),
    "half plate": Armour(-3, 3),
    "full plate": Armour(-3, 4),
}
_LIGHT_METALS = ("mithral", "dawnsilver")  # armour of these needs 1 less Strength
_PASSING_BONUSES = ("Status Bonus", "Circumstance Bonus")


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
    name: str = ""
    mat: str | None = None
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
    modifiers = {
        "str": _modifier(scores.strength),
        "con": _modifier(scores.con),
        "int": _modifier(scores.intelligence),
        "wis": _modifier(scores.wis),
    }
    notes.append("Pathbuilder keeps no present HP, so they are at their maximum.")
    if build.lores:
        notes.append(pf2e_rules.lores_note([name for name, _ in build.lores]))
    improvises = "untrained improvisation" in _names(build.feats)
    ranks = {skill: _rank(build, skill) for skill in ABILITY_OF}
    skills = {
        skill: modifiers[ABILITY_OF[skill]]
        + pf2e_rules.proficiency(rank, build.level, improvises)
        + _bonus(build, skill, notes)
        for skill, rank in ranks.items()
    }
    worn = [armor for armor in build.armor or () if armor.worn and (armor.prof or "").lower() != "shield"]
    if worn:
        skills["athletics"] += _check_penalty(worn[0], modifiers["str"], notes)
    sheet = {
        "speed": attributes.speed + attributes.speed_bonus,
        "level": build.level,
        "con": modifiers["con"],
        **skills,
        "heavy_armor": any((armor.prof or "").lower() == "heavy" for armor in worn),
        "climbing_kit": any(
            name.startswith(("climbing kit", "climber's kit")) for name in _names(build.equipment)
        ),
        "ranks": pf2e_rules.rank_names(ranks),
        "untrained_level": pf2e_rules.proficiency(0, build.level, improvises),
    }
    each_level = attributes.classhp + attributes.bonushp_per_level + modifiers["con"]
    hp = attributes.ancestryhp + attributes.bonushp + build.level * each_level
    return {"name": build.name or "", "hp": hp, "max_hp": hp, RULEBOOK: sheet}


def _modifier(score: int) -> int:
    return (score - 10) // 2


def _rank(build: _Build, skill: str) -> int:
    bonus = build.proficiencies.get(skill) or 0
    if bonus not in (0, 2, 4, 6, 8):
        raise BadInput(f"the proficiency in {skill} is {bonus}, and should be 0, 2, 4, 6 or 8.")
    return int(bonus) // 2


def _bonus(build: _Build, skill: str, notes: list[str]) -> int:
    """The sum of its item, potency and other lasting bonuses."""
    title, total = skill.capitalize(), 0
    for kind, written in (build.mods.get(title, {}) if isinstance(build.mods, dict) else {}).items():
        amount = int(str(written or 0))
        if kind not in _PASSING_BONUSES:
            total += amount
        elif amount:
            notes.append(f"Left out, as it may not last: a {kind.lower()} of {amount} to {title}.")
    return total


def _check_penalty(worn: _Armor, strength: int, notes: list[str]) -> int:
    armour = _ARMOURS.get(worn.name.strip().lower().removesuffix(" armor"))
    if armour is None:
        if (worn.prof or "").lower() != "unarmored":
            name = worn.name or "the armour"
            notes.append(f"The check penalty of {name} is not known. If it applies, take it off Athletics.")
        return 0
    is_light_metal = (worn.mat or "").lower().startswith(_LIGHT_METALS)
    if penalty := armour.athletics_penalty(strength + is_light_metal):
        notes.append(pf2e_rules.penalty_note(worn.name, penalty))
    return penalty


def _names(items: list[list[Any]] | None) -> list[str]:
    return [str(item[0]).strip().lower() for item in items or () if item]
