"""Text typed while no field has the focus goes to a suitable field, and never triggers tool shortcuts."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

from hexdesk.grid import Hex
from hexdesk.model.cartography import Underlay
from hexdesk.model.features import Site
from hexdesk.ui.shell.keystrokes import BACKSPACE, Keystrokes
from tests.builders import campaign
from tests.ui.plan_steps import plan

PLAY_KEYS = "GPRHUI"
# Between them they begin with a capital, tools' letters, words of one letter and a digit.
PROSE = ["Dragon gold here?", "ruins up high", "a dragon", "i hear it", "3 orcs"]


def type_keys(gm, text):
    """Types with real key codes, which `Driver.type` leaves out, so that shortcuts could take them."""
    for character in text:
        held = Qt.KeyboardModifier.ShiftModifier if character.isupper() else Qt.KeyboardModifier.NoModifier
        QTest.keyClick(QApplication.focusWidget(), character, held)
    gm.settle()


def press(gm, key):
    """Presses a key straight after the last, with none of the pause that `Driver.key` stands for."""
    QTest.keyClick(QApplication.focusWidget(), key)
    gm.settle()


def tool_name(gm):
    return gm.window.tool_host.tool.name


def open_with_site(gm, **fields):
    gm.open(replace(gm.campaign, maps=(replace(gm.hex_map, sites=(Site(at=Hex(4, 4), **fields),)),)))


def is_text(keys, gap, clicks=""):
    keystrokes = Keystrokes()
    return any(keystrokes.add(key, gap * number, PLAY_KEYS, key in clicks) for number, key in enumerate(keys))


@pytest.mark.parametrize(
    ("keys", "gap", "expected"),
    [
        ("r", 0, False),
        ("hr", 150, True),
        ("hr", 500, False),  # a change of mind
        ("tr", 500, False),  # a slip, put right
        ("ro", 1200, True),
        ("rug", 1200, True),  # a slow typist, on nothing but tools' letters
        ("rug", 1600, False),
        ("r]]", 50, False),
        ("g3", 50, False),
        ("r ", 50, False),  # about to pan
        (f"o{BACKSPACE}", 600, True),
        (BACKSPACE * 2, 50, False),
    ],
)
def test_what_counts_as_text(keys, gap, expected):
    assert is_text(keys, gap) == expected


@pytest.mark.parametrize(
    ("keys", "gap", "expected"), [("r ", 500, False), ("i ", 150, True), ("a ", 900, True)]
)
def test_a_space_that_would_click_is_text_inside_a_sentence(keys, gap, expected):
    assert is_text(keys, gap, clicks=" ") == expected


def test_words_after_a_rumour_go_to_the_journal_and_reveal_nothing(gm):
    gm.open(campaign("g" * 12))
    gm.key("F3", "U")
    gm.click("10,1")
    fog = gm.session.party.fog
    type_keys(gm, "Dragon gold here?")
    gm.key("Return")
    entry = gm.session.party.journal[-1]
    assert (entry.text, entry.gm) == ("", "Rumour about 1001: Dragon gold here?")
    assert tool_name(gm) == "Rumour" and gm.session.party.fog == fog


@pytest.mark.parametrize("cursor", [False, True])
@pytest.mark.parametrize("mode", ["F1", "F2", "F3"])
def test_no_prose_changes_the_tool_or_the_campaign(gm, mode, cursor):
    gm.open(campaign("gggg", "gggg", "gggg"))
    plan(gm, "1,1", "3,1")
    gm.key(mode)
    if cursor:
        gm.key("F4")
    before = gm.campaign
    for tool in gm.window.modes.mode.tools:
        for text in PROSE:
            gm.view.setFocus()
            gm.key(tool.shortcut)
            gm.window.typing.forget()
            type_keys(gm, text)
            field = QApplication.focusWidget()
            assert isinstance(field, QLineEdit) and field.text().endswith(text)
            press(gm, Qt.Key.Key_Backspace)
            assert tool_name(gm) == tool.name and gm.campaign is before, text


def test_enter_after_prose_does_not_make_the_proposed_move(gm):
    gm.open(campaign("ggg"))
    gm.key("F3", "Alt+J")
    gm.button("Secret")
    gm.click("2,1")
    type_keys(gm, "3 orcs hide here")
    press(gm, Qt.Key.Key_Return)
    party = gm.session.party
    assert party.at == Hex(1, 1) and (party.journal[-1].text, party.journal[-1].gm) == (
        "",
        "3 orcs hide here",
    )


def test_a_space_in_prose_does_not_press_the_focused_button(gm):
    game = campaign("gg")
    lair = Site(at=Hex(1, 1), name="Lair", visibility="secret")
    gm.open(replace(game, maps=(replace(game.maps[0], sites=(lair,)),)))
    gm.key("F3", "Alt+K")
    assert QApplication.focusWidget().text() == "Reveal it"
    type_keys(gm, "a lair")
    assert gm.find("Journal note").text() == "a lair" and not gm.session.document.modified


@pytest.mark.parametrize("name", ["Raven River", "broad water"])
def test_typing_names_the_river_just_drawn(gm, name):
    gm.key("R")
    gm.drag("2,2:ne", "6,2:ne")
    (river,) = gm.hex_map.rivers
    type_keys(gm, name)
    gm.key("Return")
    assert gm.hex_map.rivers == (replace(river, name=name),) and tool_name(gm) == "River"


def test_a_number_after_a_cliff_is_its_height(gm):
    gm.key("C")
    gm.drag("2,2:ne", "6,2:ne")
    type_keys(gm, "120")
    gm.key("Return")
    assert {cliff.feet for cliff in gm.hex_map.cliffs} == {120}


def test_numbers_typed_at_a_scan_are_the_hexes_to_align_on(gm):
    gm.open(replace(gm.campaign, maps=(replace(gm.hex_map, underlay=Underlay(image="scan.png")),)))
    gm.key("U")
    type_keys(gm, "0304")
    gm.click("3,3")
    type_keys(gm, "2010")
    assert (gm.find("Align on hex").text(), gm.find("and hex").text()) == ("0304", "2010")


def test_typing_at_a_named_site_adds_to_the_gms_notes(gm):
    open_with_site(gm, name="Fort", gm_notes="Old.")
    gm.click("4,4")
    type_keys(gm, "bandits inside")
    (site,) = gm.hex_map.sites
    assert (site.name, site.notes, site.gm_notes) == ("Fort", "", "Old.\n\nbandits inside")
    assert tool_name(gm) == "Select"


def test_typing_at_a_hex_starts_its_gms_notes(gm):
    gm.click("4,4")
    type_keys(gm, "Quicksand")
    assert gm.hex_map.hexes[Hex(4, 4)].gm_notes == "Quicksand"


def test_typing_in_the_keys_list_filters_it(gm):
    open_with_site(gm, name="Fort")
    gm.tab("Key")
    gm.visible(QTableView)[0].setFocus()
    type_keys(gm, "fort")
    assert gm.find("Filter the key").text() == "fort" and not gm.session.document.modified


def test_a_name_typed_after_a_refusal_goes_to_nothing_else(gm):
    open_with_site(gm)
    gm.open(
        replace(gm.campaign, maps=(replace(gm.hex_map, look=replace(gm.hex_map.look, locked=("regions",))),))
    )
    gm.click("4,4")
    gm.key("N")
    gm.drag("8,8", "9,8")
    type_keys(gm, "Barrow Fens")
    assert gm.find("Stray text").text() == "Barrow Fens"
    gm.key("Return")
    assert gm.view.hasFocus() and tool_name(gm) == "Region" and not gm.session.document.modified


@pytest.mark.parametrize("start_new", [lambda gm: gm.button("New region"), lambda gm: gm.key("Esc")])
def test_a_new_region_may_begin_inside_another(gm, start_new):
    gm.key("N")
    gm.drag("4,4", "8,4")
    type_keys(gm, "Realm")
    gm.key("Return")
    start_new(gm)
    gm.click("6,4")
    type_keys(gm, "Shire")
    assert [region.name for region in gm.hex_map.regions] == ["Realm", "Shire"]


def test_shortcuts_with_the_mouse_between_them_work_at_any_speed(gm):
    for letter, name, place in (("b", "Brush", "2,2"), ("e", "Eraser", "3,3"), ("r", "River", "4,4")):
        type_keys(gm, letter)
        assert tool_name(gm) == name and gm.view.hasFocus()
        gm.move(place)
