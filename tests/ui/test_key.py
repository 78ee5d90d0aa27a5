"""The Key tab, notes and the search box."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView, QTextBrowser, QTreeWidget

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.ui.features.key.notes_view import NotesView
from tests.ui.driver import LEFT
from tests.ui.plan_steps import one_map_sample


@pytest.fixture
def key_tab(gm):
    gm.open(one_map_sample())
    gm.tab("Key")
    return gm


def listed(gm, column=1):
    model = gm.find("Key", QTableView).model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def choose(gm, name):
    table = gm.find("Key", QTableView)
    index = table.model().index(listed(gm).index(name), 1)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    gm.settle()


def click_link(gm, page, text):
    cursor = page.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 1)
    QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect(cursor).center())
    gm.settle()


def results(gm):
    tree = gm.find("Results", QTreeWidget)
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [(item.text(0), item.text(1)) for item in items]


def search(gm, text):
    gm.key("Ctrl+K")
    gm.fill("Search for", text)


def test_the_key_filters_by_text_hex_kind_tag_and_visibility(key_tab):
    assert {"Gullhaven", "Sull Fen", "Whispering mist"} <= set(listed(key_tab))
    for text, names in (("HALFLINGS two", ["Redcap Camp"]), ("1108", ["Oakhollow"])):
        key_tab.fill("Filter the key", text)
        assert listed(key_tab) == names
    key_tab.fill("Filter the key", "")
    key_tab.fill("Filter by tag", "Ancient")
    assert listed(key_tab) == ["The Nine Sisters", "The Ember Door", "Karsk"]
    key_tab.fill("Filter by visibility", "Obvious")
    assert listed(key_tab) == ["The Nine Sisters", "Karsk"]
    key_tab.fill("Filter by kind", "Ruin")
    assert listed(key_tab) == ["Karsk"]


def test_a_heading_sorts_and_then_reverses(key_tab):
    assert listed(key_tab, 0) == sorted(listed(key_tab, 0))
    header = key_tab.find("Key", QTableView).horizontalHeader()
    spot = QPoint(header.sectionPosition(1) + 20, 5)
    QTest.mouseClick(header.viewport(), LEFT, pos=spot)
    assert listed(key_tab)[-1] == "Widow’s Gate"
    QTest.mouseClick(header.viewport(), LEFT, pos=spot)
    assert listed(key_tab)[0] == "Widow’s Gate"


def test_reading_following_a_link_and_editing(key_tab):
    choose(key_tab, "Gullhaven")
    key_tab.picture("key")
    players, secret = (key_tab.find(name, QTextBrowser) for name in ("For the players", "GM only"))
    assert "400 gold" in players.toPlainText() and "**" not in players.toPlainText()
    assert "asleep" in secret.toPlainText() and "asleep" not in players.toPlainText()
    click_link(key_tab, players, "Merrow")
    assert "stilts" in players.toPlainText()
    assert key_tab.find("Key", QTableView).currentIndex().data() == "Merrow"
    key_tab.button("Edit")
    key_tab.type("Marrow")
    key_tab.tab("Key")
    assert "Marrow" in listed(key_tab)
    choose(key_tab, "Gullhaven")
    assert "from Marrow before" in players.toPlainText()
    key_tab.key("Ctrl+Z")
    assert "from Merrow before" in players.toPlainText()
    choose(key_tab, "Merrow")
    key_tab.menu("Edit", "Delete")
    choose(key_tab, "Gullhaven")
    assert "Merrow (broken link)" in players.toPlainText()


def test_a_click_on_the_map_turns_to_its_entry(key_tab):
    key_tab.click("11,8")
    assert "hollow oak" in key_tab.find("For the players").toPlainText()


def test_notes_stay_text_load_no_file_and_fit_their_height(gm, qtbot, tmp_path):
    red = QImage(50, 50, QImage.Format.Format_RGB32)
    red.fill(QColor("red"))
    red.save(str(tmp_path / "red.png"))
    view, followed = NotesView(gm.session), []
    qtbot.addWidget(view)
    view.hex_link_clicked.connect(followed.append)
    view.setFixedWidth(300)
    view.show()
    view.show_notes(f"🐉🐉 Ask <name> about [[0304|the ford]]. ![x]({tmp_path / 'red.png'})", "")
    gm.settle()
    (page,) = view.findChildren(QTextBrowser)
    assert page.toPlainText().startswith("🐉🐉 Ask <name> about the ford.")
    assert page.document().resource(QTextDocument.ResourceType.ImageResource, "red.png").width() == 1
    short = page.height()
    assert short < 50
    click_link(gm, page, "the ford")
    assert followed == [Hex(3, 4)]
    view.show_notes("word " * 200, "")
    gm.settle()
    assert page.height() > 5 * short and page.verticalScrollBar().maximum() == 0


def test_search_finds_names_before_notes_and_goes_there(key_tab):
    search(key_tab, "skarn's")
    found = results(key_tab)
    assert found[0] == ("Skarn’s Eyrie", "Lair · 1704 · hidden")
    assert found[1][0] == "Oakhollow" and "GM: …" in found[1][1]
    key_tab.key("Down", "Return")
    assert key_tab.dialog is None
    assert "hollow oak" in key_tab.find("For the players").toPlainText()


@pytest.mark.parametrize(("text", "first"), [("3,4", "Hex 0304"), ("long sull", "The Long Sull")])
def test_search_finds_hexes_and_rivers(key_tab, text, first):
    search(key_tab, text)
    assert results(key_tab)[0][0] == first
    key_tab.key("Esc")


def test_search_runs_commands_and_picks_tools(gm):
    search(gm, "eraser")
    gm.key("Return")
    assert gm.window.tool_host.tool.name == "Eraser"
    search(gm, "grow crop")
    gm.key("Return")
    assert "crop" in gm.dialog.windowTitle()
    gm.dialog.reject()
    gm.settle()
    search(gm, "zzz")
    QTest.keyClick(gm.find("Search for"), Qt.Key.Key_Return)
    assert "Nothing has" in gm.text()
    gm.key("Esc")


def test_search_offers_a_place_before_a_command_that_fits_as_well(gm):
    gm.open(Campaign(maps=(replace(Map.new(5, 5), sites=(Site(at=Hex(2, 2), name="Revel Hall"),)),)))
    gm.key("F3")
    search(gm, "reve")
    gm.key("Return")
    assert gm.window.tool_host.tool.name == "Travel"


def test_search_reaches_another_map_without_leaving_the_mode(gm):
    far = replace(Map.new(200, 200), id="north", sites=(Site(at=Hex(150, 40), name="Éowick"),))
    gm.open(Campaign(maps=(Map.new(5, 5), far)))
    gm.key(f"F{len(gm.window.modes.modes)}")
    mode = gm.window.modes.mode
    search(gm, "eow")
    gm.key("Return")
    middle = gm.view.visible_rect().center()
    assert gm.hex_map is far and far.layout.hex_at(middle.x(), middle.y()) == Hex(150, 40)
    assert gm.window.modes.mode is mode
