"""What the docks show when travel stops, and when a route or a party is new."""

from msgspec.structs import replace

from tests.builders import campaign
from tests.planning.test_transport_choice import port
from tests.ui.driver import Driver
from tests.ui.plan_steps import journey_hexes, plan, wait_for_route
from tests.ui.play_steps import (
    hex_and_day,
    journal_text,
    open_in_play,
)
from tests.upkeep.small_campaign import table
from tests.upkeep.test_night import with_wolves


def test_a_night_is_interrupted_and_slept_out_across_undo(gm):
    tables = [table("Day", "Pedlars", time="day"), table("Night", "Wolves", time="night")]
    open_in_play(gm, with_wolves("gg", at_camp=6, top={"tables": tables}))
    gm.key("F8")
    assert "Encounter in the night: Wolves." in gm.text() and "In camp" in gm.text()
    assert (hex_and_day(gm), gm.session.party.members[0].hp) == (("1,1", 1), 10)
    gm.button("Sleep on")
    assert (hex_and_day(gm), gm.session.party.members[0].hp) == (("1,1", 2), 13)
    gm.key("Ctrl+Z", "F8")
    assert (
        hex_and_day(gm) == ("1,1", 2) and journal_text(gm).count("Wolves") == 1 and "Where to?" in gm.text()
    )
    gm.key("Ctrl+Z")
    gm.button("Encounter")
    assert "Encounter: Wolves." in gm.text()


def test_after_an_encounter_on_arrival_is_settled_the_card_asks_where_to(gm):
    open_in_play(gm, with_wolves("gg", by_hex=6))
    gm.double_click("2,1")
    gm.fill("Ana’s roll", 20)
    gm.button("Roll")
    assert "Encounter: Wolves." in gm.text() and "Where to?" not in gm.text()
    gm.button("Dismiss")
    assert "Where to?" in gm.text()


def test_new_route_keeps_the_saved_one(gm):
    gm.open(campaign("ggggg", "ggggg"))
    plan(gm, "1,1", "5,1")
    gm.button("Save…")
    gm.button("Save")
    saved = gm.campaign.routes
    gm.key("A")
    gm.button("New route")
    assert wait_for_route(gm) == "Plan a route" and gm.campaign.routes == saved
    plan(gm, "1,2", "2,2")
    assert journey_hexes(gm) == "1,2 2,2"
    gm.menu("Route", "New route")
    assert wait_for_route(gm) == "Plan a route" and gm.campaign.routes == saved


def test_plan_says_when_the_chosen_ship_is_not_used(gm):
    gm.open(port())
    plan(gm, "2,1", "4,1")
    gm.fill("Transport", "Cog")
    assert journey_hexes(gm) == "2,1 3,1 4,1" and "2 MP on paper · Cog is not used" in gm.text()


def test_a_new_party_starts_today(gm):
    game = campaign("gg")
    open_in_play(gm, game.with_party(replace(game.parties[0], day=9)))
    gm.menu("Campaign", "New party")
    gm.key("Return")
    assert [party.day for party in gm.campaign.parties] == [9, 9]


def test_the_window_starts_at_plays_journal_with_no_party(qapp, tmp_path):
    (tmp_path / "settings.ini").write_text("[General]\nmode=Play\n[tabs]\nPlay=1\n")
    gm = Driver(tmp_path)
    try:
        gm.open(campaign("gg"))
        assert gm.find("This hex, or the journal").currentIndex() == 1
    finally:
        gm.finish()
