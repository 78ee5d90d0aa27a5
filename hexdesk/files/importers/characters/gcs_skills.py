"""A GCS character's travel skills, and the defaults of those that are not on the sheet."""

from typing import NamedTuple

from hexdesk.files.importers.characters.gcs_file import GcsFile, Item, enabled_items

_HIGHEST_ATTRIBUTE = 20  # that counts towards a default
_SENSE_OF_DIRECTION = ("absolute direction", "3d spatial sense")


class _Skill(NamedTuple):
    name: str
    speciality: str = ""  # empty for any


class _Default(NamedTuple):
    attribute: str
    penalty: int
    from_skills: tuple[tuple[_Skill, int], ...] = ()  # each with its penalty
    per_encumbrance: int = 0


_SURVEYING = _Skill("mathematics", "surveying")
_DEFAULTS = {
    _Skill("hiking"): _Default("ht", 5),
    _Skill("navigation", "land"): _Default(
        "iq",
        5,
        (
            (_Skill("navigation", "sea"), 2),
            (_Skill("navigation", "air"), 2),
            (_Skill("cartography"), 4),
            (_SURVEYING, 4),
        ),
    ),
    _Skill("cartography"): _Default(
        "iq", 5, ((_Skill("navigation"), 4), (_Skill("geography"), 2), (_SURVEYING, 2))
    ),
    _Skill("leadership"): _Default("iq", 5),
    _Skill("swimming"): _Default("ht", 4, per_encumbrance=2),
    _Skill("climbing"): _Default("dx", 5, per_encumbrance=1),
}


def travel_skills(
    file: GcsFile, attributes: dict[str, int], encumbrance: int, notes: list[str]
) -> dict[str, int | None]:
    """GCS has counted traits and encumbrance in the skills on the sheet. A default needs them added."""
    traits = list(enabled_items(file.traits or file.advantages))
    known = [
        (_skill_of(item), int(item.calc.level))
        for item in enabled_items(file.skills)
        if item.calc.level is not None and item.calc.level > -99
    ]
    levels: dict[str, int | None] = {}
    unlearned = []
    for skill, default in _DEFAULTS.items():
        if own := [level for each, level in known if _counts_as(each, skill)]:
            levels[skill.name] = max(own)
            continue
        bases = [
            level - _bonus(traits, each) - penalty
            for source, penalty in default.from_skills
            for each, level in known
            if _counts_as(each, source)
        ]
        if default.attribute in attributes:
            bases.append(min(attributes[default.attribute], _HIGHEST_ATTRIBUTE) - default.penalty)
        modifier = _bonus(traits, skill) - default.per_encumbrance * encumbrance
        levels[skill.name] = max(bases) + modifier if bases else None
        unlearned.append(skill.name.capitalize())
    if unlearned:
        notes.append(f"Not on the sheet, and so at their defaults: {', '.join(unlearned)}.")
    return levels


def _skill_of(item: Item) -> _Skill:
    """Without its tech level. Navigation with no speciality is taken to be on land."""
    name, speciality = item.name.lower().partition("/")[0].strip(), item.specialization.strip().lower()
    return _Skill(name, speciality or ("land" if name == "navigation" else ""))


def _counts_as(skill: _Skill, wanted: _Skill) -> bool:
    return skill.name == wanted.name and wanted.speciality in ("", skill.speciality)


def _bonus(traits: list[Item], skill: _Skill) -> int:
    return sum(_bonus_from(trait, skill) for trait in traits)


def _bonus_from(trait: Item, skill: _Skill) -> int:
    if trait.name.strip().lower() in _SENSE_OF_DIRECTION:  # by name, as one typed in has no features
        return 3 if skill.name == "navigation" and skill.speciality in ("land", "sea", "air") else 0
    return sum(
        int(feature.amount * ((trait.levels or 0) if feature.per_level or feature.leveled else 1))
        for feature in trait.features or ()
        if (feature.type, feature.selection_type) == ("skill_bonus", "skills_with_name")
        and feature.name
        and feature.name.matches(skill.name)
        and feature.specialization.matches(skill.speciality)
    )
