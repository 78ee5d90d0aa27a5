"""Starting, ending and correcting game sessions in the window, and forgetting to."""

import pytest
from PySide6.QtWidgets import QApplication

from hexdesk.play import game_sessions
from tests.builders import Game, campaign


@pytest.fixture
def set_date(monkeypatch):
    def set_to(date):
        monkeypatch.setattr(game_sessions, "real_today", lambda: date)

    set_to("2027-01-04")
    return set_to


@pytest.fixture
def playing(set_date, gm):
    sites = [{"at": "1,1", "name": "Oakhollow", "kind": "village"}]
    party = {"day": 2, "journal": [{"day": 1, "text": "Long ago."}]}
    gm.open(campaign("ggg", "ggg", sites=sites, party=party))
    gm.button("Play")
    return gm


def camps_by_session(gm):
    return [line.session for line in gm.session.party.journal if line.kind == "camp"]


def test_playing_starts_no_session_in_a_campaign_that_has_none(playing):
    playing.key("F8")
    assert (playing.campaign.sessions, camps_by_session(playing)) == ((), [0])


def test_a_late_start_takes_in_the_evening_and_the_end_offers_the_recap(playing):
    gm = playing
    gm.key("F8")
    gm.button("Start session")
    gm.key("F8")
    gm.button("End session 1")
    assert [line.session for line in gm.session.party.journal] == [0, 1, 1]
    gm.fill("Title", "Rest at last")
    gm.fill("GM’s notes", "The miller lies.")
    gm.button("Copy text")
    copied = QApplication.clipboard().text()
    assert copied.startswith("# Session 1: Rest at last") and "Two days in Oakhollow." in copied
    assert "Long ago" not in copied and "miller" not in copied
    gm.fill("Session", "Before session 1")
    assert "Long ago." in gm.find("Recap").toPlainText()
    gm.button("Close")


def test_the_first_move_after_a_forgotten_end_starts_the_next_session_in_one_undo_step(playing, set_date):
    gm = playing
    gm.button("Start session")
    gm.key("F8")
    set_date("2027-01-11")
    gm.key("F8")
    dates = [(each.date, each.running) for each in gm.campaign.sessions]
    assert (dates, camps_by_session(gm)) == ([("2027-01-04", False), ("2027-01-11", True)], [1, 2])
    gm.key("Ctrl+Z")
    assert (len(gm.campaign.sessions), camps_by_session(gm)) == (1, [1])


def test_a_session_can_go_on_over_two_days(playing, set_date):
    gm = playing
    gm.button("Start session")
    gm.key("F8")
    set_date("2027-01-05")
    gm.key("F8")
    gm.menu("Play", "This is still")
    gm.key("F8")
    [session] = gm.campaign.sessions
    assert (session.date, session.running, camps_by_session(gm)) == ("2027-01-04", True, [1, 1, 1])


def test_a_session_keeps_its_lines_when_renumbered_and_hands_them_on_when_deleted(playing):
    gm = playing
    for number in (1, 2):
        gm.button("Start session")
        gm.key("F8")
        gm.button(f"End session {number}")
        gm.button("Close")
    gm.menu("Play", "Recap")
    gm.fill("Number", 1)
    gm.key("Tab")
    assert "There is already a session 1." in gm.text()
    gm.fill("Number", 14)
    gm.key("Tab")
    assert camps_by_session(gm) == [1, 14] and gm.find("Recap").toPlainText().startswith("Session 14")
    gm.button("Delete session")
    assert ([each.number for each in gm.campaign.sessions], camps_by_session(gm)) == ([1], [1, 1])
    gm.button("Close")


def test_the_recap_copies_its_map_and_takes_in_an_encounter_that_is_marked_meanwhile(gm):
    wolves = {"day": 1, "gm": "Encounter: Wolves.", "kind": "encounter", "about": "Wolves"}
    gm.open(Game(campaign("ggg", party={"journal": [wolves]})).do("travel 3,1").campaign)
    gm.key("F3")
    gm.menu("Play", "Recap")
    gm.button("Copy map")
    assert not QApplication.clipboard().image().isNull()
    assert "1 encounter is not marked as met" in gm.text()
    gm.button("Mark")
    gm.type("Wolves fled from the fire.")
    gm.key("Return")
    gm.wait_for(lambda: "Wolves fled from the fire." in gm.find("Recap").toPlainText(), seconds=5)
    assert "not marked" not in gm.text()
    gm.button("Close")


def test_what_is_typed_after_the_end_names_the_session(playing):
    gm = playing
    gm.button("Start session")
    gm.button("End session 1")
    gm.dialog.activateWindow()
    gm.settle()
    gm.type("Rest at last")
    gm.button("Close")
    assert gm.campaign.sessions[0].title == "Rest at last"
