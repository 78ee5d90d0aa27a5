"""Correcting and searching the journal, and marking encounters."""

from msgspec.structs import replace

from hexdesk.knowledge.players_view import players_view
from hexdesk.model.encounters import EncounterChecks, RandomTable, TableRow
from hexdesk.model.party import JournalLine
from hexdesk.play.game_sessions import journal_lengths, lengths_carried_over
from hexdesk.play.journal_edits import open_encounters, with_line
from tests.ui.play_steps import click_text, hex_and_day, highway, open_in_play

LINES = (
    JournalLine(day=1, text="Paid the ferryman."),
    JournalLine(day=1, gm="Zoë is a spy."),
    JournalLine(day=2, text="Paid the toll.", gm="It was forged."),
)


def with_journal(gm, lines=LINES):
    game = highway(4)
    open_in_play(gm, game.with_party(replace(game.parties[0], journal=lines)))
    gm.tab("Journal")


def with_wolves(gm):
    table = RandomTable(
        name="Wilds", dice="1d2", rows=(TableRow(low=1, high=2, text="1d1+2 wolves. One is a druid"),)
    )
    open_in_play(
        gm, replace(highway(4), tables=(table,), encounter_checks=EncounterChecks(by_hex=20, by_day=0))
    )


def step(gm, place):
    gm.click(place)
    gm.click(place)


def players_read(gm):
    view = players_view(gm.campaign, gm.session.party)
    return " ".join(line.text for line in view.parties[0].journal)


def test_a_line_is_edited_made_secret_made_public_and_deleted(gm):
    with_journal(gm)
    click_text(gm, "Journal", "ferryman")
    gm.type(" Twice.")
    click_text(gm, "Journal", "toll")
    gm.button("Make secret")
    click_text(gm, "Journal", "spy")
    gm.button("Make public")
    assert players_read(gm) == "Paid the ferryman. Twice. Zoë is a spy."
    assert gm.session.party.journal[2].gm == "Paid the toll. It was forged."
    click_text(gm, "Journal", "spy")
    gm.button("Delete the line")
    assert "spy" not in gm.find("Journal").toPlainText()
    gm.key(*["Ctrl+Z"] * 4)
    assert gm.session.party.journal == LINES


def test_a_line_is_found_and_edited_by_keyboard(gm):
    with_journal(gm, LINES + (JournalLine(day=3, text="Rain."),) * 200)
    gm.key("Alt+Shift+J")
    gm.type("spy zoe")
    assert gm.find("Journal").toPlainText() == "Day 1\nSecret: Zoë is a spy."
    gm.key("Up", "Return")
    gm.type(" Or not.")
    gm.key("Return")
    assert gm.session.party.journal[1].gm == "Zoë is a spy. Or not."
    gm.fill("Search the journal", "day 2")
    assert "1 line" in gm.text() and "toll" in gm.find("Journal").toPlainText()
    gm.key("Esc")
    assert "Rain." in gm.find("Journal").toPlainText()


def test_a_half_edited_line_is_kept_by_its_own_party(gm):
    with_journal(gm)
    party = gm.session.party
    gm.session.edit("Add", gm.campaign.with_party(replace(party, name="Others", id="others")))
    click_text(gm, "Journal", "ferryman")
    gm.type(" Twice.")
    gm.session.view_party("others")
    gm.settle()
    assert [each.journal[0].text for each in gm.campaign.parties] == [
        "Paid the ferryman. Twice.",
        "Paid the ferryman.",
    ]


def test_deleting_an_earlier_line_leaves_tonights_lines_to_the_next_session():
    game = highway(2)
    opened, played = (
        game.with_party(replace(game.parties[0], journal=lines)) for lines in (LINES[:2], LINES)
    )
    deleted = with_line(played, played.parties[0], 0, None)
    assert lengths_carried_over(journal_lengths(opened), played, deleted) == {"Party": 1}
    assert lengths_carried_over({"Party": 1}, deleted, played) == {"Party": 2}


def test_an_encounter_is_met_where_travel_stops(gm):
    with_wolves(gm)
    step(gm, "2,1")
    assert "Encounter: 3 (1d1+2) wolves. One is a druid." in gm.text() and "wolves" not in players_read(gm)
    gm.button("Met")
    assert "3 wolves" in players_read(gm) and "druid" not in players_read(gm)
    step(gm, "3,1")
    gm.key("Alt+N")
    gm.type("Drove off a pack.")
    gm.key("Return")
    assert "Drove off a pack." in players_read(gm) and not open_encounters(gm.session.party)
    assert hex_and_day(gm) == ("3,1", 1)


def test_unmarked_encounters_are_counted_until_they_are_settled(gm):
    with_wolves(gm)
    for place in ("2,1", "3,1", "4,1"):
        step(gm, place)
    gm.button("Later")
    gm.button("3 encounters to mark")
    gm.button("Keep secret")
    gm.button("Met")
    gm.button("Dismiss all 2")
    kinds = [line.kind for line in gm.session.party.journal if "wolves" in line.gm]
    assert kinds == ["dismissed", "dismissed", "met"] and "wolves" not in players_read(gm)
    gm.tab("Journal")
    click_text(gm, "Journal", "Dismissed")
    gm.type("They came after all.")
    gm.key("Return")
    assert [line.kind for line in gm.session.party.journal if "after all" in line.text] == ["met"]


def test_rolled_and_invented_encounters_count_too(gm):
    with_wolves(gm)
    gm.button("Encounter")
    gm.button("Dismiss")
    gm.key("Alt+N")
    gm.type("A pedlar sold us a map.")
    gm.key("Return")
    assert [line.kind for line in gm.session.party.journal] == ["dismissed", "met"]
    assert players_read(gm) == "A pedlar sold us a map."
