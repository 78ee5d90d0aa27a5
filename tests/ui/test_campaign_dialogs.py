"""The party sheet, and the House rules and Terrains dialogs."""

import pytest
from PySide6.QtWidgets import QListWidget

from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from tests.builders import HORSE, campaign, member
from tests.ui.design_steps import choose_terrain
from tests.ui.plan_steps import plan, sample, wait_for_route


@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("entry", ["Party sheet", "House rules", "Terrains"])
def test_accepting_a_form_unchanged_changes_nothing(gm, entry, index):
    gm.open(sample(index))
    gm.menu("Campaign", entry)
    gm.button("OK")
    assert (gm.session.document.modified, gm.session.document.undo_name) == (False, None)


def test_the_party_sheet_sets_the_pace(gm):
    gm.open(campaign("g" * 9))
    assert plan(gm, "1,1", "9,1").startswith("2 days")
    gm.button("Party sheet")
    gm.button("Add a member")
    gm.type("Ana")
    gm.fill("speed", 20)
    gm.button("OK")
    assert "Two members are called Ana" in gm.text()
    gm.fill("name", "Bo")
    gm.tab("Transports")
    gm.button("Add a mount")
    gm.button("OK")
    assert wait_for_route(gm).startswith("3 days")
    gm.fill("Transport", "Horses")
    assert wait_for_route(gm).startswith("2 days")


def test_renaming_keeps_roles_routes_and_what_the_party_has_found(gm):
    party = {"roles": {"guide": "Ana"}, "follow": "Ana", "using": "Horse"}
    gm.open(campaign("ggg", members=[member(), member("Bo")], transports=[HORSE], party=party))
    gm.key("F2")
    gm.fill("Transport", "Horse")
    plan(gm, "1,1", "3,1")
    gm.button("Party sheet")
    gm.fill("name", "Anna")
    gm.tab("Transports")
    gm.fill("name", "Mule")
    gm.tab("Roles")
    gm.fill("Party’s name", "The Company")
    gm.fill("Helper", "Bo")
    gm.button("OK")
    party = loads(dumps(gm.campaign)).campaign.parties[0]
    assert (party.roles, party.follow, party.using) == ({"guide": "Anna", "helper": "Bo"}, "Anna", "Mule")
    assert (party.name, party.key, gm.campaign.routes[0].waypoints[1].using) == (
        "The Company",
        "Party",
        "Mule",
    )


def test_a_new_party_is_named_first_and_gets_a_horse_each(gm):
    gm.key("F3")
    gm.button("Make a party")
    gm.dialog.activateWindow()
    gm.settle()
    gm.type("The Crows")
    gm.button("Add a member")
    gm.tab("Transports")
    gm.button("Add a mount")
    gm.button("OK")
    assert (gm.session.party.name, gm.session.party.transports[0].animals) == ("The Crows", 2)
    assert "Where do they start?" in gm.text()


def test_a_removed_party_takes_its_finds_with_it(gm):
    gm.open(campaign("g", sites=[{"at": "1,1", "visibility": "secret", "found_by": ["Party"]}]))
    gm.menu("Campaign", "Remove the party")
    assert not gm.campaign.parties and not gm.hex_map.sites[0].found_by


def test_a_house_rule_and_a_change_of_rulebook(gm):
    gm.open(campaign("g" * 9))
    plan(gm, "1,1", "9,1")
    gm.menu("Campaign", "House rules")
    gm.tab("Rulebook")
    gm.fill("base_recovery", 5)
    gm.button("OK")
    assert wait_for_route(gm).startswith("1 day")
    gm.menu("Campaign", "House rules")
    gm.fill("system", "Miles")
    gm.tab("Rulebook")
    gm.fill("miles_per_move", 8)
    gm.button("OK")
    wait_for_route(gm)
    assert "80 miles, 24 hours" in gm.text()
    gm.menu("Campaign", "Pace table")
    assert gm.dialog.windowTitle() == "The 12-hour day"
    gm.button("Close")


def test_a_terrain_can_be_added_painted_and_removed_once_unused(gm):
    def remove_it():
        gm.menu("Campaign", "Terrains")
        terrains = gm.find("Terrains", QListWidget)
        terrains.setFocus()
        gm.key("End")
        gm.button("Remove")
        gm.button("OK")

    gm.open(campaign("ggg"))
    gm.menu("Campaign", "Terrains")
    gm.button("Add a terrain")
    gm.type("Ash waste")
    gm.fill("mp", 3)
    gm.button("OK")
    gm.key("B")
    choose_terrain(gm, "Ash waste")
    gm.click("2,1")
    assert "Ash waste · 3 MP" in gm.find("place").text()
    remove_it()
    assert "still covers 1" in gm.text()
    gm.button("Cancel")
    choose_terrain(gm, "Hills")
    gm.click("2,1")
    remove_it()
    reloaded = loads(dumps(gm.campaign)).campaign
    assert (reloaded.terrains, [reloaded.maps[0].terrain_at(at) for at in gm.hex_map.hex_rect]) == (
        (),
        ["grassland", "hills", "grassland"],
    )


def test_enter_accepts_a_dialog(gm):
    gm.menu("Campaign", "House rules")
    gm.fill("name", "The Vale")
    gm.key("Return")
    assert (gm.dialog, gm.campaign.name) == (None, "The Vale")
