"""The window under a rulebook that is data."""

import json
import re

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QCheckBox, QTableWidget

from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.rules.registry import rulebook_names, shipped_ids, shipped_rulebook
from tests.builders import at, campaign
from tests.rules.data_rulebooks import rulebook, under
from tests.ui.plan_steps import itinerary_rows, plan, wait_for_route
from tests.ui.play_steps import hex_and_day, journal_text, open_in_play
from tests.upkeep.character_files import FOUNDRY

MEMBERS = [{"name": name, "hp": 20, "5e": {"survival": 30, "con_save": 2}} for name in ("Ana", "Bo")]


def fifth(*rows, **options):
    return campaign(*rows, system="5e", members=MEMBERS, **options)


def section(gm, record):
    return gm.session.rulebook.section(record)


def go(gm, key):
    """Gives an order, and lets the app make the rolls that it waits for."""
    gm.key(key)
    while gm.session.party.order:
        gm.button("Roll the rest")


def test_a_new_campaign_asks_for_the_game_and_takes_a_foundry_character(gm, tmp_path):
    (file := tmp_path / "wren.json").write_text(json.dumps(FOUNDRY))
    gm.key("Ctrl+N")
    gm.fill("Game", rulebook_names()["5e"])
    gm.button("Create")
    assert gm.campaign.rulebooks == (shipped_rulebook("5e"),)
    gm.menu("Campaign", "Import a character")
    gm.choose_file(file)
    gm.button("Join the party")
    assert section(gm, gm.session.party.members[0]).survival == 9


def test_the_pace_holds_for_new_legs_and_may_differ_by_leg(gm):
    gm.open(fifth("gggggf"))
    gm.key("F2")
    gm.fill("Pace", "Pace: fast")
    assert plan(gm, "1,1", "3,1", "6,1").startswith("2 days")
    assert [row.text(1) for row in itinerary_rows(gm) if " · " in row.text(0)][:4] == ["1.6"] * 4
    gm.fill("Press on an hour", "Press on an hour: 1")
    assert wait_for_route(gm).startswith("1 day")
    gm.tab("Legs")
    gm.fill("pace", "Slow")
    assert gm.find("Pace").currentText() == "Differs by leg"
    gm.key("Ctrl+Z")
    assert gm.find("Pace").currentText() == "Pace: fast"


def test_travel_times_and_reach_follow_the_pace(gm):
    sites = [{"at": "1,1", "name": "Ash", "kind": "town"}, {"at": "6,1", "name": "Elm", "kind": "town"}]
    gm.open(fifth("g" * 7, sites=sites))
    gm.key("F2")
    gm.fill("Pace", "Pace: fast")
    gm.fill("Reach", "In 1 day")
    wait_for_route(gm)
    assert gm.window.plan_controller.reach.bands[0].outline.contains(
        QPointF(*gm.hex_map.layout.centre(at("6,1")))
    )
    gm.menu("Route", "Travel times")
    gm.wait_for(lambda: gm.visible(QTableWidget))
    assert "pace: fast" in gm.text() and "8 hours" in gm.visible(QTableWidget)[0].item(0, 1).text()
    gm.button("Close")


def test_the_reach_follows_standing_orders(gm):
    gm.open(fifth("g" * 7))
    gm.key("F2")
    gm.fill("Reach", "In 1 day")
    for hours, reaches in (("no", False), ("2", True)):
        gm.fill("Press on an hour", f"Press on an hour: {hours}")
        wait_for_route(gm)
        outline = gm.window.plan_controller.reach.bands[0].outline
        assert outline.contains(QPointF(*gm.hex_map.layout.centre(at("6,1")))) == reaches


def test_only_orders_that_can_be_carried_out_are_offered(gm):
    def offered():
        wait_for_route(gm)
        return {each.accessibleName() for each in gm.visible()} & {"Gallop", "Forage", "Press on an hour"}

    gm.open(fifth("gggg", transports=[{"name": "Horse"}]))
    plan(gm, "1,1", "4,1")
    gm.tab("Legs")
    assert offered() == {"Press on an hour"}
    gm.fill("Transport", "Horse")
    assert offered() == {"Press on an hour", "Gallop"}
    gm.fill("Gallop", "Gallop: daily")
    gm.fill("Transport", "On foot")
    assert "Gallop" in offered()  # while it is given, it can be taken back


def test_a_rulebook_of_the_gms_own_is_deleted_once_it_is_not_in_use(gm):
    gm.open(under(rulebook(name="Mine", sheet=[{"id": "grit"}]), "gg", sheets=[{"grit": 3}]))
    gm.menu("Campaign", "House rules")
    gm.tab("Your rulebooks")
    assert not gm.visible(QCheckBox)[0].isEnabled()
    gm.tab("Travel")
    gm.fill("system", rulebook_names()["bx"])
    gm.tab("Your rulebooks")
    gm.button("Delete “Mine”")
    gm.button("OK")
    assert [data.id for data in gm.campaign.rulebooks] == ["bx"]
    assert "own" not in gm.session.party.members[0].extra and not loads(dumps(gm.campaign)).warnings
    gm.key("Ctrl+Z")
    assert section(gm, gm.session.party.members[0]).grit == 3


def test_a_change_of_pace_holds_for_the_journey_under_way(gm):
    gm.open(fifth("gggg"))
    plan(gm, "1,1", "4,1")
    gm.fill("Pace", "Pace: fast")
    wait_for_route(gm)
    gm.button("Travel it")
    gm.key("F5")
    assert any("lower of two" in line.text for line in gm.session.party.journal)
    gm.fill("Pace", "Pace: normal")
    go(gm, "F7")
    assert re.findall(r"for ([\d.]+) hours", journal_text(gm)) == ["1.6", "2", "2"]


def test_pressing_on_asks_for_each_save_and_shows_the_exhaustion(gm):
    open_in_play(gm, fifth("gffffff"))
    gm.click("6,1")
    go(gm, "F6")
    gm.button("Press on an hour")
    gm.fill("Ana’s roll", 5)
    gm.fill("Bo’s roll", 19)
    gm.button("Roll")
    assert gm.find("Ana’s exhaustion").value() == 1 and hex_and_day(gm) == ("5,1", 1)
    gm.find("Ana’s exhaustion").setFocus()
    gm.find("Ana’s exhaustion").selectAll()
    gm.type("+5")
    gm.key("Return")
    assert "Ana is down" in gm.text() and "The GM set Ana’s exhaustion to 6" in journal_text(gm)
    gm.button("Heal")
    assert section(gm, gm.session.party.members[0]).exhaustion == 5


def test_a_track_is_begun_from_the_members_menu(gm):
    open_in_play(gm, fifth("gg"))
    assert "Exhaustion" not in gm.text()
    gm.button("Bo")
    gm.pick("Exhaustion +1")
    assert gm.find("Bo’s exhaustion").value() == 1


def test_a_terrain_that_is_recoloured_still_follows_the_rulebook(gm):
    gm.open(fifth("gg"))
    gm.menu("Campaign", "Terrains")
    assert gm.find(shipped_rulebook("5e").terrain.columns[0].id).placeholderText().isdecimal()
    gm.fill("name", "Prairie")
    gm.button("OK")
    assert [(terrain.name, terrain.extra) for terrain in gm.campaign.terrains] == [("Prairie", {})]


def test_the_sheet_offers_the_rulebooks_ships_which_keep_their_speed_when_named(gm):
    gm.open(fifth("gs"))
    gm.menu("Campaign", "Party sheet")
    gm.tab("Transports")
    gm.button("Add a ship")
    gm.pick("Galley")
    gm.fill("name", "The Heron")
    gm.button("OK")
    assert [(each.name, section(gm, each).mph) for each in gm.session.party.transports] == [("The Heron", 4)]


@pytest.mark.parametrize("id", shipped_ids())
def test_after_changing_rulebook_nothing_speaks_of_the_house_rules(gm, id):
    gm.open(campaign("gggg", transports=[{"name": "Horse"}]))
    plan(gm, "1,1", "4,1")
    gm.menu("Campaign", "House rules")
    gm.fill("system", rulebook_names()[id])
    gm.button("OK")
    wait_for_route(gm)
    seen, header = [gm.text()], gm.find("Itinerary").header()
    assert header.sectionSize(1) >= header.fontMetrics().horizontalAdvance(
        header.model().headerData(1, header.orientation())
    )
    gm.button("Travel it")
    seen.append(gm.text())
    for dialog, way_out in (("Party sheet", "Cancel"), ("Terrains", "Cancel"), ("Pace table", "Close")):
        gm.menu("Campaign", dialog)
        seen.append(gm.text())
        gm.button(way_out)
    assert gm.campaign.rules.system == id and not re.search(r"\b(MP|FP|Local Lore)\b", " ".join(seen))


def test_about_credits_each_rulebook(gm):
    gm.menu("Help", "About")
    gm.tab("Rulebooks")
    text = gm.text()
    assert "unofficial" in text and all(shipped_rulebook(id).licence in text for id in shipped_ids())
    gm.button("Close")
