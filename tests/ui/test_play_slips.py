"""At the table, a key that is pressed from habit does what the GM meant, and loses nothing."""

from msgspec.structs import replace

from tests.builders import campaign, east_of_column_one, gurps, member, road
from tests.ui.plan_steps import plan
from tests.ui.play_steps import hex_and_day, highway, journal_text, open_in_play

BY_HAND = {
    "encounter_checks": {"by_hand": True, "by_day": 0, "by_hex": 0, "at_camp": 1},
    "tables": [{"name": "Wilds", "dice": "1d6", "rows": [{"low": 1, "high": 6, "text": "Wolves"}]}],
}


def test_a_check_by_hand_has_a_field_and_leads_to_its_table(gm):
    open_in_play(gm, highway(3, top=BY_HAND))
    gm.key("F8", "1", "Return")
    assert "An encounter at camp (1d6: 1, against 1)" in journal_text(gm)
    gm.key("4", "Return")
    assert "Wolves" in journal_text(gm)
    gm.key("Return")
    assert hex_and_day(gm) == ("1,1", 2)


def test_a_check_by_hand_that_misses_is_noted(gm):
    open_in_play(gm, highway(3, top=BY_HAND))
    gm.key("F8", "5", "Return", "Return")
    assert "No encounter at camp (1d6: 5, against 1)" in journal_text(gm)
    assert hex_and_day(gm) == ("1,1", 2)


def test_esc_at_the_damage_keeps_the_swim_and_the_card_shows_it(gm):
    open_in_play(gm, campaign("gg", "gg", rivers=east_of_column_one(2), paths=road("1,1", "2,1")))
    gm.click("2,1")
    gm.key("Return")
    gm.type("10")
    gm.key("Return", "Esc")
    assert "rolled 3, total 10: failure" in gm.text()
    gm.key("2", "Return", "Esc")
    assert gm.session.party.members[0].hp == 28


def test_a_climbing_kits_flat_check_adds_no_skill(gm):
    climber = member(pf2e={"climbing_kit": True, "survival": 40}, rolls={"survival": "app"})
    open_in_play(gm, campaign("gm", members=[climber]))
    gm.click("2,1")
    gm.key("Return")
    gm.type("8")
    gm.key("Return")
    assert "critical failure" in gm.text() and "sheet’s skill" not in gm.text()
    assert gm.find("How Ana rolls").currentText() == "1d20"


def test_the_gurps_navigation_card_is_marked_secret(gm):
    open_in_play(gm, gurps("gg", members=[member(rolls={"hiking": "app"})]))
    gm.click("2,1")
    gm.key("Return")
    assert "· secret" in gm.text()


def test_declaring_the_party_lost_asks_first(gm):
    open_in_play(gm, highway(3))
    gm.click("2,1")
    gm.menu("Play", "Declare the party lost")
    assert not gm.session.party.lost
    gm.key("Return")
    assert gm.session.party.lost and hex_and_day(gm) == ("1,1", 1)


def test_the_itinerary_tells_the_trips_days_from_the_partys(gm):
    gm.open(highway(3, party={"day": 4}))
    plan(gm, "1,1", "3,1")
    assert gm.find("Itinerary").topLevelItem(0).text(0) == "Trip day 1 · Day 4"


def test_an_event_can_be_some_days_from_now(gm):
    game = highway(2, top={"events": [{"name": "Fair", "day": 40}]})
    gm.open(game.with_party(replace(game.parties[0], day=4)))
    gm.menu("Campaign", "Calendar")
    gm.find("Events").show_rows([["in 3 days", "Fair", "", ""]])
    gm.button("OK")
    assert gm.campaign.events[0].day == 7
