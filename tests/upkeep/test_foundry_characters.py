import json

import pytest

from hexdesk.errors import BadInput
from hexdesk.files.importers.characters import read_character
from hexdesk.play.imported_members import with_current_condition
from tests.builders import campaign
from tests.upkeep.character_files import FOUNDRY, PATHBUILDER, foundry_item


def read(source, game=None):
    return read_character(json.dumps(source).encode(), campaign=game)


def carrying(*items):
    return FOUNDRY | {"items": [*FOUNDRY["items"], *items]}


@pytest.mark.parametrize("source", [FOUNDRY, {"systemId": "dnd5e", "actor": FOUNDRY}])
def test_totals_are_worked_out_from_the_choices(source):
    member = read(source).member
    sheet = member.extra["5e"]
    assert (member.name, member.level, member.hp, member.max_hp) == (
        "Wren",
        5,
        30,
        10 + 6 + 3 + 5 + 5 + 5 * 2,
    )
    assert (sheet.speed, sheet.survival, sheet.con_save, sheet.athletics) == (35, 9, 5, 0)


def test_effects_count_only_from_what_is_worn_and_attuned():
    items = (
        foundry_item("Charm", "bonuses.abilities.check", "+1", equipped=True),
        foundry_item("Aura", "abilities.con.bonuses.save", "@abilities.wis.mod"),
        foundry_item("Belt", "abilities.str.value", 19, mode=4),
        foundry_item("Packed boots", "attributes.movement.walk", 10, equipped=False),
        foundry_item("Strange ring", "skills.sur.bonuses.check", 5, attunement="required", attuned=False),
    )
    sheet = read(carrying(*items)).member.extra["5e"]
    assert (sheet.speed, sheet.survival, sheet.con_save, sheet.athletics) == (35, 10, 8, 6)


def test_what_cannot_be_worked_out_is_listed():
    source = FOUNDRY | {"items": [foundry_item("Guidance", "bonuses.abilities.check", "1d4")]}
    notes = " ".join(read(source).notes)
    assert "“1d4” from Guidance" in notes and "Speed could not" in notes and "Maximum HP could not" in notes


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"type": "npc"}, "not a player’s character"),
        ({"_stats": {"systemId": "swade"}}, "only those for dnd5e and pf2e"),
        ({"type": "familiar"}, "Import the master"),
        ({"system": {}}, "Foundry 10 or later"),
        ({"system": {"skills": {}}}, "no 5e ability scores"),
        ({"items": [{"type": "class", "system": {"levels": [1]}}]}, "damaged"),
    ],
)
def test_refusals_name_the_cause(change, message):
    with pytest.raises(BadInput, match=message):
        read(FOUNDRY | change)


def test_another_games_character_keeps_the_numbers_that_the_rulebook_shares():
    character = read(PATHBUILDER, campaign("g", system="5e"))
    assert character.member.extra["5e"].survival == character.member.extra["pf2e"].survival == 6
    assert "Constitution save" in character.notes[-1]


def test_importing_again_keeps_exhaustion():
    game = campaign("g", system="5e", members=[{"name": "Wren", "5e": {"survival": 1, "exhaustion": 2}}])
    character = read(FOUNDRY, game)
    sheet = with_current_condition(game.parties[0], character.member, character.kept).extra["5e"]
    assert (sheet.survival, sheet.exhaustion) == (9, 2)
