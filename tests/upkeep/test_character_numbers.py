"""Worked examples of the totals that a character's file does not hold."""

import json

import pytest

from hexdesk.errors import BadInput
from hexdesk.files.importers.characters import read_character
from tests.upkeep.character_files import GCS, PATHBUILDER


def read(source, rulebook):
    character = read_character(json.dumps(source).encode())
    return character.member, character.member.extra[rulebook], " ".join(character.notes)


def skill(name, level, speciality=""):
    return {"name": name, "specialization": speciality, "calc": {"level": level}}


COMPASS = {"name": "Absolute Direction"}


@pytest.mark.parametrize(
    ("skills", "traits", "navigation", "cartography"),
    [
        ([], [], 7, 7),
        ([skill("Navigation/TL3", 14, "Air")], [], 12, 10),
        ([skill("Navigation", 14, "Space")], [], 7, 10),
        ([skill("Mathematics", 15, "Surveying"), skill("Mathematics", 20, "Pure")], [], 11, 13),
        ([skill("Geography", 13, "Regional")], [], 7, 11),
        ([], [COMPASS], 10, 7),
        ([], [COMPASS | {"disabled": True}], 7, 7),
        # The 17 holds the trait's +3 already, which Cartography does not get.
        ([skill("Navigation", 17, "Sea")], [{"children": [COMPASS]}], 15, 10),
        ([skill("Navigation", 15, "Land")], [COMPASS], 15, 8),
    ],
)
def test_gurps_defaults(skills, traits, navigation, cartography):
    _, sheet, _ = read(GCS | {"skills": skills, "advantages": traits}, "gurps")
    assert (sheet.navigation, sheet.cartography) == (navigation, cartography)


def test_a_load_lowers_the_defaults_and_not_the_skills_that_count_it_already():
    _, sheet, _ = read(GCS | {"skills": [skill("Climbing", 12)]}, "gurps")
    assert (sheet.encumbrance, sheet.climbing, sheet.swimming) == (2, 12, 11 - 4 - 4)
    assert read(GCS, "gurps")[1].climbing == 11 - 5 - 2


def test_a_trait_adds_to_a_default_by_its_level():
    bonus = {"type": "skill_bonus", "name": {"compare": "is", "qualifier": "Leadership"}, "amount": 1}
    charisma = {"name": "Charisma", "levels": 2, "features": [bonus | {"per_level": True}]}
    assert read(GCS | {"traits": [charisma]}, "gurps")[1].leadership == 12 - 5 + 2


def test_a_move_halved_by_wounds_is_noted_and_kept_whole():
    wounded = {"attr_id": "hp", "calc": {"value": 10, "current": 3}}
    _, sheet, notes = read(GCS | {"attributes": [*GCS["attributes"], wounded]}, "gurps")
    assert sheet.move == 5 and "Move halved" in notes and "halved" not in read(GCS, "gurps")[2]


def pathbuilder(**changes):
    return read({"build": PATHBUILDER["build"] | changes}, "pf2e")


@pytest.mark.parametrize(
    ("armour", "strength", "penalty"),
    [
        ({"name": "Full Plate"}, 16, -3),
        ({"name": "Full Plate"}, 18, 0),
        ({"name": "Full Plate", "mat": "Dawnsilver (Standard-Grade)"}, 16, 0),
        ({"name": "Full Plate", "worn": False}, 16, 0),
        ({"name": "Studded Leather Armor"}, 10, -1),
        ({"name": "Chain Mail"}, 10, 0),
    ],
)
def test_armour_hinders_those_too_weak_for_it(armour, strength, penalty):
    scores = {"str": strength, "con": 10, "wis": 10}
    _, sheet, _ = pathbuilder(abilities=scores, armor=[{"prof": "medium", "worn": True} | armour])
    assert sheet.athletics == (strength - 10) // 2 + 9 + 1 + penalty


def test_unknown_armour_and_passing_bonuses_are_named():
    mods = {"Survival": {"Potency Bonus": 2, "Status Bonus": 1}}
    _, sheet, notes = pathbuilder(mods=mods, armor=[{"name": "Bog iron", "prof": "heavy", "worn": True}])
    assert sheet.survival == 6 + 2 and "Bog iron is not known" in notes and "status bonus of 1" in notes


def test_a_key_may_have_a_stray_space():
    attributes = {"ancestryhp": 8, "classhp": 10, "speed": 25, "speedBonus ": -5}
    assert pathbuilder(attributes=attributes)[1].speed == 20


def item(kind, slug="", **system):
    return {"name": slug.capitalize(), "type": kind, "system": {"slug": slug, **system}}


def bonus(selector, value, kind="item", **more):
    return {"key": "FlatModifier", "selector": selector, "value": value, "type": kind, **more}


WORN = {"carryType": "worn", "inSlot": True}
# Level 5: Strength +2, Constitution +2, Wisdom +4 (and a half), Intelligence −1.
RANGER = {
    "name": "Tam",
    "type": "character",
    "_stats": {"systemId": "pf2e"},
    "system": {
        "details": {"level": {"value": 5}},
        "attributes": {"hp": {"value": 40}},
        "abilities": None,
        "skills": {"athletics": {"rank": 2}},
        "build": {"attributes": {"boosts": {"1": ["wis", "str"], "5": ["wis", "con"], "10": ["str"]}}},
    },
    "items": [
        item(
            "ancestry",
            hp=8,
            speed=25,
            boosts={"0": {"value": ["con"]}, "1": {"value": ["str", "wis"], "selected": "wis"}},
            flaws={"0": {"value": ["int"], "selected": None}},
        ),
        item(
            "background",
            boosts={"0": {"value": ["str", "wis"], "selected": "wis"}, "1": {"value": ["str"]}},
            rules=[
                {"key": "ChoiceSet", "flag": "skill", "selection": "nature"},
                {
                    "key": "ActiveEffectLike",
                    "mode": "upgrade",
                    "path": "system.skills.{item|flags.pf2e.rulesSelections.skill}.rank",
                    "value": 1,
                },
            ],
        ),
        item("class", hp=10, keyAbility={"value": ["wis"]}, trainedSkills={"value": ["survival"]}),
    ],
}


def ranger(*items):
    return read(RANGER | {"items": [*RANGER["items"], *items]}, "pf2e")


def test_a_foundry_pathfinder_is_worked_out_from_the_choices():
    member, sheet, notes = ranger()
    assert (member.hp, member.max_hp, sheet.speed, sheet.con, notes) == (40, 8 + 5 * 12, 25, 2, "")
    assert (sheet.athletics, sheet.survival, sheet.nature) == (2 + 9, 4 + 7, 4 + 7)
    assert (sheet.ranks.athletics, sheet.ranks.survival) == ("expert", "trained")


@pytest.mark.parametrize(("needs", "speed", "athletics"), [(4, 15, 8), (2, 20, 11)])
def test_foundry_armour(needs, speed, athletics):
    plate = item("armor", "plate", category="heavy", checkPenalty=-3, speedPenalty=-10, strength=needs)
    packed = plate | {"system": plate["system"] | {"equipped": {"carryType": "stowed"}}}
    _, sheet, _ = ranger(packed, plate | {"system": plate["system"] | {"equipped": WORN}})
    assert (sheet.speed, sheet.athletics, sheet.heavy_armor) == (speed, athletics, True)
    assert ranger(packed)[1].speed == 25


def test_only_the_best_plain_bonus_of_each_type_counts_and_the_rest_are_listed():
    member, sheet, notes = ranger(
        item("feat", "fleet", rules=[bonus("land-speed", 5, "untyped")]),
        item("feat", "toughness", rules=[bonus("hp", "@actor.level", "untyped")]),
        item("equipment", "boots", equipped=WORN, rules=[bonus(["survival", "stealth"], 1)]),
        item("equipment", "cloak", equipped=WORN, rules=[bonus("survival", 2)]),
        item("equipment", "ring", equipped=WORN | {"invested": False}, rules=[bonus("survival", 3)]),
        item("feat", "forager", rules=[bonus("survival", 4, "circumstance", predicate=["forest"])]),
    )
    assert (sheet.speed, sheet.survival, member.max_hp) == (
        30,
        13,
        73,
    ) and "Forager does to Survival" in notes


def test_an_unfinished_pathfinder_is_refused():
    with pytest.raises(BadInput, match="no class yet"):
        read(RANGER | {"items": RANGER["items"][:2]}, "pf2e")
