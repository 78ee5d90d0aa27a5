"""What a member keeps when their character is imported again."""

import json

import pytest

from hexdesk.files.importers.characters import read_character
from hexdesk.play.imported_members import with_current_condition
from tests.upkeep.character_files import PATHBUILDER
from tests.upkeep.small_campaign import campaign_with


def imported_over(**old):
    """Ana's file gives her 73 HP."""
    party = campaign_with({"members": [{"name": "Ana", **old}]}).parties[0]
    return with_current_condition(party, read_character(json.dumps(PATHBUILDER).encode()).member)


@pytest.mark.parametrize(("hp", "most", "now"), [(50, 60, 63), (60, 60, 73), (0, 60, 0), (5, 90, 1)])
def test_the_damage_taken_stays_the_same(hp, most, now):
    member = imported_over(hp=hp, max_hp=most)
    assert (member.hp, member.max_hp) == (now, 73)


def test_local_lore_is_kept():
    sheet = imported_over(pf2e={"lore": 9, "athletics": 2}).extra["pf2e"]
    assert (sheet.lore, sheet.athletics) == (9, 14)
