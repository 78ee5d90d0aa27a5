"""Travelling in Play mode, in the real window: moves, rolls, overrides and undo."""

import pytest

from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.model.party import FogState
from tests.builders import COG, HORSE, at, campaign, east_of_column_one, gurps, member, road
from tests.ui.plan_steps import plan, sample
from tests.ui.play_steps import (
    SEEDED_DICE,
    TRAIL,
    TWO_MEMBERS,
    hex_and_day,
    highway,
    journal_text,
    open_in_play,
)


def time_left_text(gm):
    gm.settle()
    return gm.find("Left today").text()


def type_roll(gm, who, value):
    gm.fill(f"{who}’s roll", value)


def test_one_click_shows_the_cost_and_a_second_pays_it(gm):
    open_in_play(gm, campaign("gh", paths=TRAIL))
    gm.click("2,1")
    assert "Hills 2, trail\n2 MP, leaving 2" in gm.text() and not gm.session.document.modified
    gm.click("2,1")
    assert (hex_and_day(gm), time_left_text(gm)) == (("2,1", 1), "2 of 6 MP left")
    assert gm.window.menus.actions["Undo"].text() == "&Undo: Step to 0201"


def test_a_whole_journey_by_keyboard(gm):
    open_in_play(gm, highway(3))
    gm.view.setFocus()
    gm.key("3", "Return", "2", "Return", "F8")
    assert hex_and_day(gm) == ("3,1", 2)


def test_a_route_by_step_day_and_all_the_way_and_undone_a_hex_at_a_time(gm):
    gm.open(highway(12))
    plan(gm, "1,1", "12,1")
    gm.key("F3")
    gm.fill("Travel a route", "Working route")
    gm.button("Step")
    assert hex_and_day(gm) == ("2,1", 1)
    gm.button("Day")
    assert hex_and_day(gm) == ("5,1", 1) and "has to camp" in gm.text()
    gm.button("Day")
    assert hex_and_day(gm) == ("9,1", 2)
    gm.button("All the way")
    assert hex_and_day(gm) == ("12,1", 3)
    gm.key("Ctrl+Z")
    assert hex_and_day(gm) == ("11,1", 3) and gm.session.party.fog[0, 11] == FogState.SEEN
    gm.key("Ctrl+Z")
    assert gm.session.party.fog[0, 11] == FogState.UNKNOWN


def test_travel_stops_at_a_sighting_and_at_a_keyed_hex_whose_key_is_shown(gm):
    sites = [{"at": "3,1", "name": "Mill"}, {"at": "3,1", "name": "Cellar", "visibility": "secret"}]
    open_in_play(gm, highway(4, sites=sites))
    gm.double_click("4,1")
    assert hex_and_day(gm) == ("2,1", 1) and "In sight: Mill" in gm.text()
    gm.button("All the way")
    assert hex_and_day(gm) == ("3,1", 1) and "Cellar (landmark, secret)" in gm.text()
    gm.button("Reveal it")
    assert gm.hex_map.sites[1].found_by == ("Party",)


def test_a_typed_total_loses_the_party_and_the_gm_says_where_it_goes(gm):
    open_in_play(gm, campaign(*("ggggg",) * 4, party={"at": "3,1"}))
    gm.double_click("3,2")
    assert "Survival DC 10 · secret\nto 0302\nAna: +5 · 80%" in gm.text()
    gm.type("7")
    gm.key("Return")
    assert "The party is lost" in gm.text() and gm.session.party.members[0].rolls == {"survival": "total"}
    gm.fill("Hex really reached", "0401")
    gm.button("Step")
    assert (hex_and_day(gm), gm.session.party.lost.believed) == (("4,1", 1), at("3,2"))
    gm.button("Sense Direction")
    gm.fill("How Ana rolls", "Pass")
    gm.button("Roll")
    assert gm.session.party.lost is None


def test_a_mountain_is_one_grid_for_a_round_and_one_click_for_the_rest(gm):
    strong = [member(pf2e={"athletics": 25}), member("Bo", pf2e={"athletics": 25})]
    open_in_play(gm, campaign("gm", members=strong, paths=TRAIL, top=SEEDED_DICE))
    gm.click("2,1")
    gm.wait_for(lambda: "Likely 1 day." in gm.text())
    gm.key("Return")
    gm.fill("How Bo rolls", "1d20")
    type_roll(gm, "Bo", 21)
    gm.button("Roll")
    assert "1d20 cannot roll 21" in gm.text()
    type_roll(gm, "Bo", 19)
    gm.button("Roll the rest")
    assert hex_and_day(gm) == ("2,1", 1) and journal_text(gm).count("(Climb)") == 12
    gm.key("Ctrl+Z")
    assert (hex_and_day(gm), gm.session.document.undo_name) == (("1,1", 1), None)


def test_the_app_remembers_which_rolls_are_left_to_it_and_the_gm_can_overrule_one(gm):
    open_in_play(gm, campaign("gff", members=[member(pf2e={"survival": 12})], top=SEEDED_DICE))
    gm.double_click("2,1")
    gm.button("Leave this kind of roll")
    gm.button("Roll")
    gm.double_click("3,1")
    assert hex_and_day(gm) == ("3,1", 1)
    gm.menu("Play", "Redo the last move")
    gm.fill("How Ana rolls", "Fail")
    gm.button("Roll")
    assert hex_and_day(gm) == ("2,1", 1) and "by the GM’s word: failure" in journal_text(gm)


def test_a_campaign_saved_in_mid_climb_resumes_at_the_same_roll(gm):
    open_in_play(gm, campaign("gm", members=TWO_MEMBERS, paths=TRAIL))
    gm.double_click("2,1")
    type_roll(gm, "Ana", 25)
    type_roll(gm, "Bo", 15)
    gm.button("Roll")
    gm.open(loads(dumps(gm.campaign)).campaign)
    gm.settle()
    assert "So far: Ana 1, Bo 1" in gm.text() and "an ally’s critical success +2" in gm.text()


def test_travel_stops_before_a_hazard_where_the_gm_can_ease_it(gm):
    expert = member(pf2e={"ranks": {"athletics": "master"}})
    open_in_play(
        gm, campaign("ggm", members=[expert, member("Bo")], paths=road("1,1", "2,1", "3,1", kind="trail"))
    )
    gm.double_click("3,1")
    assert hex_and_day(gm) == ("2,1", 1) and "Following Ana would give the others +3" in gm.text()
    gm.fill("Expert to follow", "Ana")
    gm.button("Waive the checks")
    gm.button("Step")
    assert (hex_and_day(gm), gm.session.party.follow) == (("3,1", 1), "Ana")


def test_a_swimmer_who_drops_can_be_carried(gm):
    members = [member(hp=2, pf2e={"heavy_armor": True}), member("Bo")]
    open_in_play(gm, campaign("gg", "gg", members=members, rivers=east_of_column_one(2), paths=TRAIL))
    gm.click("2,1")
    assert "In heavy armour, at −10: Ana" in gm.text()
    gm.button("Step")
    for value in (9, 3):
        type_roll(gm, "Ana", value)
        gm.button("Roll")
    assert "Ana is down" in gm.text()
    gm.button("Carry")
    gm.button("Step")
    type_roll(gm, "Bo", 15)
    gm.button("Roll")
    assert hex_and_day(gm) == ("2,2", 1)


def test_a_check_with_no_skill_asks_for_pass_or_fail(gm):
    open_in_play(gm, campaign("gg", members=[{"name": "Ana"}]))
    gm.double_click("2,1")
    assert "not on the sheet" in gm.text()
    gm.button("Roll")
    assert hex_and_day(gm) == ("2,1", 1)


def test_a_refused_move_says_why_and_changes_nothing(gm):
    open_in_play(gm, campaign("gs"))
    gm.double_click("2,1")
    assert "No way through" in gm.text() and "barred by sea" in gm.text() and not gm.session.document.modified


def test_leaving_the_horses_and_boarding_a_ship(gm):
    open_in_play(gm, campaign("gss", "ggg", transports=[HORSE, COG | {"at": "2,1"}]))
    gm.fill("Transport", "Horse")
    assert time_left_text(gm) == "5 of 7 MP left"
    gm.button("More")
    gm.menu("More", "Leave Horse here")
    gm.key("Return")
    gm.fill("Transport", "Cog")
    gm.button("Step")
    party = gm.session.party
    assert (str(party.at), party.using, str(party.transports[0].at)) == ("2,1", "Cog", "1,1")


def test_a_party_that_is_put_ashore_leaves_its_ship_behind(gm):
    open_in_play(gm, campaign("gsgg", transports=[COG | {"at": "2,1"}]))
    gm.fill("Transport", "Cog")
    gm.button("Step")
    gm.view.setFocus()
    gm.key("P")
    gm.click("4,1")
    assert (gm.session.party.using, gm.session.party.transports[0].at) == (None, at("2,1"))


def test_a_weeks_rest_is_one_undo(gm):
    open_in_play(gm, campaign("g", members=[member(hp=1, max_hp=30)]))
    gm.menu("Play", "Rest for days")
    assert not gm.dialog
    gm.key("Return")
    assert (hex_and_day(gm), gm.session.party.members[0].hp) == (("1,1", 8), 22)
    gm.key("Ctrl+Z")
    assert hex_and_day(gm) == ("1,1", 1)


def test_overrides_and_notes_go_in_the_journal(gm):
    open_in_play(gm, campaign("ggg"))
    gm.menu("Play", "Set what is left")
    gm.type("2.5")
    gm.button("Set")
    gm.fill("Ana’s HP", 12)
    gm.key("Return")
    gm.view.setFocus()
    gm.key("P")
    gm.click("3,1")
    gm.tab("Journal")
    gm.fill("Journal note", "A <b>crow</b> follows")
    gm.key("Return")
    gm.settle()
    assert gm.find("Journal").toPlainText().splitlines() == [
        "Day 1",
        "The GM set what is left of the day to 2.5 MP.",
        "Ana took 18 damage (12 HP left).",
        "The GM moved the party to 0301.",
        "Secret: A <b>crow</b> follows",
    ]


def test_a_gurps_leg_outlasts_the_day_and_the_token_stands_where_it_ended(gm):
    from hexdesk.ui.features.campaign.party_tokens import party_point

    open_in_play(gm, gurps("mm", members=[member(gurps={"move": 2})]))
    gm.double_click("2,1")
    for roll in (14, 10):
        type_roll(gm, "Ana", roll)
        gm.button("Roll")
    assert (hex_and_day(gm), time_left_text(gm)) == (("1,1", 1), "0 of 12 hours left · base 20 mi/day")
    start, end = (complex(*gm.hex_map.layout.centre(at(place))) for place in ("1,1", "2,1"))
    assert (complex(*party_point(gm.campaign, gm.session.party)) - start) / (end - start) == pytest.approx(
        0.46 * 0.8
    )


def test_a_gurps_survey_to_a_side_after_a_forced_march(gm):
    rolls = dict.fromkeys(("hiking", "navigation", "effort"), "app")
    expert = member(gurps={"hiking": 30, "navigation": 30}, rolls=rolls)
    open_in_play(gm, gurps("gg", members=[expert], top=SEEDED_DICE))
    gm.button("Forced march")
    gm.fill("percent", 20)
    gm.button("Go")
    gm.button("Survey")
    gm.fill("end", "The side toward 0201")
    gm.button("Go")
    type_roll(gm, "Ana", 9)
    gm.button("Roll")
    assert time_left_text(gm) == "10 of 14 hours left · base 50 mi/day" and "0101 is mapped" in journal_text(
        gm
    )
    gm.button("Go to the centre")
    assert time_left_text(gm) == "9 of 14 hours left · base 50 mi/day"


def test_a_gurps_party_halts_at_any_mile_and_takes_another_exit(gm):
    rolls = dict.fromkeys(("hiking", "navigation"), "app")
    open_in_play(
        gm,
        gurps(
            "gg", "gg", members=[member(gurps={"hiking": 30, "navigation": 30}, rolls=rolls)], top=SEEDED_DICE
        ),
    )
    gm.click("2,1")
    gm.button("Choices for this move")
    gm.fill("halt", 2)
    gm.button("Step")
    assert "halts at mile 2" in gm.text() and time_left_text(gm) == "11.6 of 12 hours left · base 50 mi/day"
    gm.double_click("1,2")
    assert (hex_and_day(gm), time_left_text(gm)) == (("1,2", 1), "10 of 12 hours left · base 50 mi/day")


def test_the_first_click_in_play_places_a_party(gm):
    gm.key("F3")
    assert "Who is travelling?" in gm.text()
    gm.click("4,4")
    assert str(gm.session.party.at) == "4,4"


def test_a_number_picks_a_neighbour_after_a_click_on_camp(gm):
    gm.open(sample())
    gm.key("F3")
    gm.button("Camp")
    gm.key("2", "Return")
    assert str(gm.session.party.at) == "6,8"


def test_typing_hp_down_to_nothing_and_clicking_roll_at_once_calls_the_rolls_off(gm):
    gm.open(sample(1))
    gm.key("F3", "1", "Return")
    gm.fill("Noor’s HP", 0)
    gm.button("Roll the rest")
    assert gm.session.party.members[1].hp == 0 and "those rolls are off" in gm.text()
