"""Play mode in a campaign with several maps."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QTextBrowser

from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.grid import Hex
from hexdesk.model.features import Site
from hexdesk.model.party import Transport
from hexdesk.play.journal_span import JournalSpan
from tests.players.campaigns import new_party_at
from tests.players.many_maps import CAVE, vale_and_deep
from tests.players.test_player_window import start, updated_window
from tests.recaps import log
from tests.upkeep.test_supplies_in_links import in_town_at_the_cave

THROUGH = "Through The cave to The Underroad"


def at_the_cave(system="pf2e", link=CAVE, **party):
    return vale_and_deep(system, links=(link,), party=new_party_at(CAVE.start.at, **party))


def play(gm, campaign):
    gm.open(campaign)
    gm.key("F3")


def place(gm):
    return gm.session.party.map, str(gm.session.party.at)


def buttons(gm):
    return [each.text() for each in gm.visible(QPushButton)]


def roll_until_done(gm):
    while gm.session.party.plan:
        gm.button("Roll" if gm.session.party.order else "All the way")


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_one_button_passes_a_link_and_both_views_follow_and_one_undo_returns(gm, system):
    start(gm, at_the_cave(system))
    gm.button(THROUGH)
    assert place(gm) == ("deep", "2,2") and gm.hex_map.id == "deep"
    assert updated_window(gm).accessibleDescription().startswith("The party  ·  The Underroad")
    assert "Through The cave to The Vale" in buttons(gm)
    gm.key("Ctrl+Z")
    assert place(gm) == ("vale", "3,4") and gm.hex_map.id == "vale"
    assert "Underroad" not in updated_window(gm).accessibleDescription()


def test_the_dock_runs_the_party_while_the_gm_looks_elsewhere(gm):
    campaign = at_the_cave()
    play(gm, replace(campaign, maps=(*campaign.maps, replace(campaign.maps[1], id="isles", name="Isles"))))
    assert "Show the party" not in buttons(gm)
    gm.session.view_map("isles")
    gm.settle()
    assert "In 0304 of The Vale" in gm.text()
    gm.button(THROUGH)
    assert place(gm) == ("deep", "2,2") and gm.hex_map.id == "isles"
    gm.button("Show the party")
    assert gm.hex_map.id == "deep"
    gm.session.view_map("isles")
    gm.key("Alt+Home")
    assert gm.hex_map.id == "deep"


def test_a_click_on_another_map_proposes_the_journey_there_and_a_second_makes_it(gm):
    play(gm, vale_and_deep())
    gm.session.view_map("deep")
    gm.click("3,2")
    assert "To 0302 (The Underroad)" in gm.text() and place(gm) == ("vale", "3,3")
    gm.session.view_map("vale")
    gm.click("3,2")  # the same hex of another map is another goal
    assert place(gm) == ("vale", "3,3") and "The Underroad)" not in gm.text()
    gm.session.view_map("deep")
    gm.click("3,2")
    gm.click("3,2")
    roll_until_done(gm)
    assert place(gm) == ("deep", "3,2")


def test_a_secret_link_is_in_the_key_and_has_a_button_only_once_revealed(gm):
    play(gm, at_the_cave(link=replace(CAVE, visibility="secret", gm_notes="Behind the ivy.")))
    assert "Cave to The Underroad 0202" in gm.text() and THROUGH not in buttons(gm)
    gm.button("Reveal it")
    assert THROUGH in buttons(gm) and "Reveal it" not in buttons(gm)


@pytest.mark.parametrize(
    ("campaign", "warning"),
    [
        (at_the_cave(link=replace(CAVE, cost=9)), "3 days"),
        (at_the_cave(transports=(Transport(name="Cart", kind="vehicle"),)), "leaving Cart"),
    ],
)
def test_a_passage_that_takes_days_or_leaves_a_transport_is_proposed_first(gm, campaign, warning):
    play(gm, campaign)
    gm.button(THROUGH)
    assert warning in gm.text() and place(gm) == ("vale", "3,4")
    gm.button("All the way")
    assert place(gm) == ("deep", "2,2")


def test_the_party_and_a_transport_are_placed_on_the_map_in_view(gm):
    play(gm, at_the_cave(transports=(Transport(name="Horses", at=Hex(1, 1)),)))
    gm.session.view_map("deep")
    gm.key("P")
    gm.click("14,3")
    assert place(gm) == ("deep", "14,3") and not gm.session.party.transports
    gm.fill("What to place", "Horses")
    gm.click("13,3")
    party = gm.session.party
    assert [(each.name, each.at) for each in party.transports] == [("Horses", Hex(13, 3))]
    assert not any(other.transports for other in party.other_maps)


def test_the_party_sheet_lists_a_transport_on_another_map_and_does_not_reuse_its_name(gm):
    play(gm, at_the_cave(transports=(Transport(name="Horses", at=Hex(1, 1)),)))
    gm.button(THROUGH)
    gm.button("Party sheet")
    gm.tab("Transports")
    assert "Left on other maps: Horses, in 0101 of The Vale." in gm.text()
    gm.button("Add a mount")
    gm.dialog.accept()
    assert gm.session.party.transport("Horses 2")


def test_the_links_in_the_key_are_of_the_partys_map_whichever_is_in_view(gm):
    inn = Site(at=Hex(3, 3), name="Inn", notes="They speak of the [[Mill]].")
    play(gm, vale_and_deep(sites=(inn, Site(at=Hex(9, 9), name="Mill"))))
    gm.session.view_map("deep")
    gm.key("Alt+K")
    gm.session.edit(
        "Rename", gm.campaign.with_map(gm.session.party_map, replace(gm.session.party_map, name="V"))
    )
    gm.settle()
    note = gm.find("For the players", QTextBrowser).toPlainText()
    assert note == "They speak of the Mill."


def test_the_party_steps_into_a_child_map_and_out_again(gm):
    campaign = vale_and_deep()
    play(gm, with_child_map(campaign, campaign.maps[0], [Hex(3, 3)], name="Meadow"))
    gm.button("Into Meadow")
    assert gm.hex_map.name == "Meadow" and gm.session.party_here
    gm.button("Out to The Vale")
    assert place(gm) == ("vale", "3,3") and gm.hex_map.id == "vale"


def test_the_recap_says_which_map_its_days_start_on_and_where_the_party_is(gm):
    def recap(first_day, last_day):
        return log(gm.campaign, JournalSpan(first_day, last_day))

    play(gm, at_the_cave())
    gm.key("F8")
    assert "Vale" not in recap(1, 2)
    gm.button(THROUGH)
    gm.key("F8")
    assert "Starting on The Vale." in recap(1, 1)
    assert "Went through The cave from The Vale to 0202 on The Underroad." in recap(2, 2)
    assert "Starting on The Underroad." in recap(3, 3) and "(grassland) on The Underroad." in recap(3, 3)


def test_camping_in_a_passage_uses_supplies_though_its_entrance_is_in_a_town(gm):
    play(gm, in_town_at_the_cave("gurps", 30))
    gm.button(THROUGH)
    gm.button("Step")
    gm.button("Camp")
    assert (gm.session.party.day, gm.session.party.supplies.rations) == (2, 4)
