"""Play at 1366×768: what stays in place, what stays readable, and what the fields take."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QScrollBar, QTextBrowser

from hexdesk.grid import Hex
from hexdesk.model.entries import Entry
from hexdesk.model.features import Site
from hexdesk.model.map_links import Place
from hexdesk.model.party import Move
from hexdesk.play import gm_overrides
from hexdesk.ui.features.players.screen_controls import PlayerScreenControls
from hexdesk.ui.modes.play.day_header import DayHeader
from tests.builders import campaign, gurps, member
from tests.players.campaigns import grassland_campaign
from tests.ui.driver import LEFT
from tests.ui.plan_steps import plan, sample
from tests.ui.play_steps import TRAIL, hex_and_day, highway, journal_text, open_in_play
from tests.ui.test_calendar_dialog import open_dialog
from tests.ui.test_plan_odds import on_the_road, pursuer
from tests.ui.test_play_dock import button_corner, move_card
from tests.upkeep.test_night import with_wolves


def with_sites(game, *sites):
    return game.with_map(game.maps[0], replace(game.maps[0], sites=sites))


def test_a_second_click_on_press_on_starts_no_other_action(gm):
    game = campaign("ggg", system="5e", members=[{"name": "Ana", "5e": {"con_save": -10}}])
    open_in_play(gm, gm_overrides.set_day_budget(game, game.parties[0], 0))
    camp = button_corner(gm, "Camp")
    press_on = next(each for each in gm.visible(QPushButton) if each.text() == "Press on an hour")
    point = press_on.mapTo(gm.window, QPoint(press_on.width() - 12, 8))
    gm.button("Press on")
    gm.key("Return")
    assert "Exhaustion" in gm.text() and button_corner(gm, "Camp") == camp
    before = gm.campaign
    QTest.mouseClick(gm.window.windowHandle(), LEFT, pos=point)
    gm.settle()
    assert gm.window.childAt(point).text() == "Press on an hour" and gm.campaign is before


def test_a_member_who_drops_moves_no_button(gm):
    open_in_play(gm, highway(3))
    more = button_corner(gm, "More…")
    gm.fill("Ana’s HP", 0)
    gm.key("Return")
    assert "is down" in gm.text() and button_corner(gm, "More…") == more


def test_an_encounter_at_a_site_is_told_once_and_leaves_room_for_the_site(gm):
    hall = Site(at=Hex(2, 1), name="Hall", notes="A roofless hall.")
    open_in_play(gm, with_sites(with_wolves("gg", by_hex=6), hall))
    gm.double_click("2,1")
    gm.fill("Ana’s roll", 20)
    gm.button("Roll")
    assert gm.text().count("Wolves") == 1 and "is keyed: Hall" in gm.text() and "Where to?" not in gm.text()
    note = gm.find("For the players", QTextBrowser)
    assert note.visibleRegion().boundingRect().height() == note.height()
    gm.fill("How it went", "Fifteen wild cattle, with calves and a bad-tempered bull.")
    assert not [bar for bar in gm.find("How it went").findChildren(QScrollBar) if bar.isVisible()]


def test_a_crowded_dock_clips_neither_its_header_nor_its_card(gm):
    gm.window.resize(1366, 700)
    open_in_play(gm, sample())
    gm.fill("Travel a route", gm.campaign.routes[0].name)
    gm.key("Alt+Shift+N")
    gm.settle()
    for part in (gm.visible(DayHeader)[0], move_card(gm)):
        assert part.height() >= part.minimumSizeHint().height()


def test_an_interrupted_rest_has_one_camp_button(gm):
    game = highway(3)
    open_in_play(gm, game.with_party(replace(game.parties[0], plan=(Move(do="camp"),) * 2)))
    assert [each.text() for each in gm.visible(QPushButton)].count("Camp") == 1
    gm.button("Rest on")
    assert hex_and_day(gm) == ("1,1", 3)


def test_the_cards_title_is_not_cut_short_by_its_totals(gm):
    open_in_play(gm, with_sites(highway(14), Site(at=Hex(14, 1), name="The Nine Ancient Palms")))
    gm.click("14,1")
    title = next(each for each in move_card(gm).findChildren(QLabel) if each.text().startswith("To "))
    assert title.width() >= title.fontMetrics().horizontalAdvance(title.text())


@pytest.mark.parametrize(("method", "typed"), [("1d20+7", "12+7"), ("1d20+7", "12 + 7"), ("1d20", "12+7")])
def test_a_roll_may_be_typed_as_a_sum(gm, method, typed):
    open_in_play(gm, campaign("gm", members=[member()], paths=TRAIL))
    gm.double_click("2,1")
    gm.fill("How Ana rolls", method)
    gm.fill("Ana’s roll", typed)
    gm.key("Return")
    assert "rolled 12" in journal_text(gm)


def test_three_dice_may_be_typed_one_by_one(gm):
    open_in_play(gm, gurps("gg"))
    gm.double_click("2,1")
    for wrong in ("3 4", "3 4 7"):
        gm.fill("Ana’s roll", wrong)
        gm.key("Return")
        assert "3d6 is 3 numbers from 1 to 6" in gm.text()
    gm.fill("Ana’s roll", "3 4 2")
    gm.key("Return")
    assert "rolled 9" in (journal_text(gm) + gm.text()) or gm.session.party.order.answers[0].natural == 9


def test_new_journal_lines_look_as_they_do_when_all_is_written_afresh(gm):
    def shown():
        return gm.find("Journal", QTextBrowser).document().toHtml()

    open_in_play(gm, highway(4))
    gm.key("F8")
    gm.double_click("2,1")
    gm.key("F8")
    added_to = shown()
    gm.open(campaign("g"))
    gm.tab("Journal")
    open_in_play(gm, highway(4))
    gm.key("F8")
    gm.double_click("2,1")
    gm.key("F8", "F8", "Ctrl+Z")
    assert shown() == added_to


def test_the_standing_page_covers_no_bar_and_no_toast_covers_it(gm):
    gm.window.resize(1150, 768)
    open_in_play(gm, sample())
    gm.key("F12", "F9")
    gm.session.show_message("A message that is long enough to reach across the whole of the map’s view.")
    gm.settle()
    page = gm.find("Where things stand").geometry()
    assert not page.intersects(gm.visible(PlayerScreenControls)[0].geometry())
    assert gm.window.toast.isVisible() and not page.intersects(gm.window.toast.geometry())


def test_the_view_follows_a_party_that_nears_its_edge(gm):
    open_in_play(gm, highway(40))
    x, y = gm.hex_map.layout.centre(Hex(2, 1))
    gm.view.look_at(QPointF(x, y), 0.4)
    gm.view.look_at(QPointF(x - (gm.view.width() / 2 - 45) / 0.4, y))
    gm.double_click("2,1")
    assert abs(gm.point("2,1").x() - gm.view.width() / 2) < 5


def test_a_place_is_found_by_its_words_and_a_told_quest_says_so(gm):
    sites = Site(at=Hex(5, 5), name="The Sullen Halls"), Site(at=Hex(6, 6), name="Bright Halls")
    gm.open(replace(grassland_campaign(sites=sites), entries=(Entry(name="Odo", kind="person"),)))
    gm.tab("Key")
    gm.button("Add")
    gm.pick("New quest")
    gm.type("The lost bell")
    gm.fill("Places", "halls")
    assert "could be" in gm.text()
    gm.fill("Places", "sullen halls")
    assert gm.campaign.entries[-1].places == (Place(at=Hex(5, 5)),)
    gm.button(gm.session.party.name)
    assert gm.find("Visibility", QComboBox).currentText().startswith("Told")
    status = gm.find("Status", QComboBox)
    status.setFocus()
    status.clearEditText()
    QTest.keyClicks(status, "Half done")
    assert status.currentText() == "Half done"


def test_a_year_may_have_an_era_and_a_wrong_date_is_told_once(gm):
    open_dialog(gm, "Months")
    gm.fill("Day 1 falls on", "1 Nomonth")
    gm.button("OK")
    assert gm.text().count("is not a date") == 1
    gm.fill("Day 1 falls on", "1 Frostwane 1492 DR")
    gm.button("OK")
    assert gm.campaign.calendar.year == 1492


@pytest.mark.parametrize(("system", "is_said"), [("pf2e", True), ("gurps", False)])
def test_the_odds_say_what_a_lost_party_is_supposed_to_find(gm, system, is_said):
    gm.open(campaign("ggg", system=system))
    plan(gm, "3,1")
    gm.tab("Odds")
    assert ("to find a vantage point in any hex" in gm.text()) == is_said


def test_with_no_route_the_itinerary_says_what_it_is_for(gm):
    gm.open(campaign("gsg"))
    plan(gm, "3,1")
    assert "Once there is a route" in gm.text()


def test_the_likeliest_catch_is_nearest_its_hex_and_the_others_make_way(gm, monkeypatch):
    gm.open(on_the_road("4,1", movers=[pursuer("10,1", "4,1")]))
    plan(gm, "13,1")
    forecast, drawn = gm.window.plan_controller.forecast, {}
    race = forecast.races[0]
    place = race.caught_at[0][0]
    caught_at = [(place, 0.5), (place._replace(at=Hex(8, 1)), 0.3), (place._replace(at=Hex(6, 1)), 0.2)]
    monkeypatch.setattr(type(forecast), "races", [race._replace(caught_at=caught_at)])
    monkeypatch.setattr(
        "hexdesk.ui.modes.plan.overlay.draw_badge", lambda *given, **_: drawn.update({given[3]: given[-1]})
    )
    gm.view.zoom_by(0.2 / gm.view.scale_factor)
    gm.view.grab()
    assert drawn["50% caught here by Bandits"] == (0, -32)
    assert drawn["30% caught at 0801"][1] < -32 and drawn["20% caught at 0601"][1] < -32
