import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextEdit

from hexdesk.bundled import CAMPAIGNS
from hexdesk.files.campaign.load import load
from hexdesk.grid import Hex
from hexdesk.model.features import Site
from hexdesk.model.party import FogState, JournalLine, Move
from hexdesk.play import gm_overrides
from tests.players.campaigns import after_moves, grassland_campaign, half_explored, with_other_secrets


def controller_of(gm):
    return gm.window.player_screen


def start(gm, campaign=None):
    gm.open(campaign or grassland_campaign(sites=(Site(at=Hex(6, 4), name="Keep"),)))
    gm.key("F3")
    gm.button("Players")
    return controller_of(gm).window


def choose(gm, option):
    gm.button("What the players’ map shows")
    gm.pick(option)


def updated_window(gm):
    gm.wait_for(lambda: controller_of(gm).is_up_to_date)
    return controller_of(gm).window


def pixels(gm):
    window = updated_window(gm)
    window.map_view._layer.reset()  # tiles made at different times differ by a shade at their joins
    return window.grab().toImage()


def step(gm, to, **dice):
    gm.session.edit("Step", after_moves(gm.campaign, Move(to=to), **{"survival": [20]} | dice))
    updated_window(gm)


def known(gm, at):
    fog = gm.session.party.fog
    return fog[gm.hex_map.hex_rect.cell(at)] if fog else FogState.UNKNOWN


def hex_in_middle(gm):
    return gm.hex_map.layout.hex_at(*updated_window(gm).map_view.visible_rect().center().toTuple())


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
@pytest.mark.parametrize("lost", [False, True])
def test_nothing_unknown_changes_a_pixel(gm, system, lost):
    start(gm)
    choose(gm, "When lost, show")
    if lost:
        choose(gm, "Follow my view")
    pictures = []
    for seed in range(3):
        campaign = half_explored(seed, system, lost)
        gm.open(campaign)
        pictures.append(pixels(gm))
        gm.session.edit("Secrets", with_other_secrets(campaign, seed))
        gm.view.centre_on(gm.session.party.at)
        assert pixels(gm) == pictures[-1]
    assert pictures[0] != pictures[1]


def test_the_window_follows_the_party_and_tells_the_day(gm):
    window = start(gm)
    step(gm, Hex(3, 4))
    pixels(gm)
    assert hex_in_middle(gm) == Hex(3, 4)
    assert window.accessibleDescription() == "The party\nDay 1  ·  Clear\n3 MP left"
    choose(gm, "Follow my view")
    gm.view.centre_on(Hex(8, 6))
    assert hex_in_middle(gm) == Hex(8, 6)
    gm.key("F11")
    assert window.isFullScreen()
    QTest.keyClick(window.map_view.viewport(), Qt.Key.Key_Escape)
    gm.window.close()
    gm.button("Don’t save")
    assert not window.isVisible()


def test_closing_and_reopening_the_window_or_the_campaign_gives_the_same_fog(gm):
    window = start(gm)
    step(gm, Hex(3, 4))
    gm.key("U")
    gm.click("6,4")
    before = pixels(gm)
    window.close()
    gm.button("Players")
    assert pixels(gm) == before
    gm.session.save(file := gm.folder / "night.hexdesk.json")
    gm.open(grassland_campaign())
    assert pixels(gm) != before
    gm.window.files.open(file)
    assert pixels(gm) == before


def test_undo_covers_what_a_mistaken_move_uncovered(gm):
    start(gm)
    before = pixels(gm)
    step(gm, Hex(3, 4))
    assert pixels(gm) != before
    gm.key("Ctrl+Z")
    assert pixels(gm) == before and known(gm, Hex(3, 5)) == FogState.UNKNOWN


def test_a_lost_party_sees_no_map_unless_the_gm_shows_its_guess(gm):
    window = start(gm)
    step(gm, Hex(3, 4), survival=[1])
    assert window.map_view.isHidden() and "You are lost" in window.accessibleDescription()
    choose(gm, "When lost, show")
    assert window.map_view.isVisible() and hex_in_middle(gm) == Hex(3, 3)
    choose(gm, "When lost, hide")
    gm.session.edit("Found", gm_overrides.set_lost(gm.campaign, gm.session.party, False))
    updated_window(gm)
    assert window.map_view.isVisible() and hex_in_middle(gm) == Hex(3, 3)


def test_blank_freeze_ping_and_preview(gm):
    window = start(gm)
    before = pixels(gm)
    gm.button("Freeze")
    step(gm, Hex(3, 4))
    assert pixels(gm) == before
    gm.key("Ctrl+B")
    blank = pixels(gm)
    assert {blank.pixel(x, y) for x in range(0, blank.width(), 7) for y in range(0, blank.height(), 7)} == {
        0xFF000000
    }
    gm.button("Blank")
    assert pixels(gm) == before
    gm.button("Freeze")
    assert (moved := pixels(gm)) != before
    gm.button("Preview")
    preview = controller_of(gm).preview
    assert (
        preview.isVisible()
        and preview.map_view.snapshot.hex_map.terrain == window.map_view.snapshot.hex_map.terrain
    )
    gm.key("I")
    gm.click("4,3")
    assert pixels(gm) != moved
    gm.click("11,1")
    assert window.map_view.visible_rect().contains(QPointF(*gm.hex_map.layout.centre(Hex(11, 1))))


def test_each_stroke_of_a_fog_brush_is_one_undo_step(gm):
    gm.open(grassland_campaign())
    gm.key("F3", "R")
    gm.drag("6,2", "6,5", "6,8")
    assert [known(gm, Hex(6, row)) for row in (1, 2, 4, 8)] == [0, 2, 2, 2]
    gm.key("U")
    gm.drag("6,1", "6,3")
    assert [known(gm, Hex(6, row)) for row in (1, 2)] == [FogState.RUMOURED, FogState.SEEN]
    gm.key("H", "]")
    gm.click("6,5")
    assert [known(gm, Hex(6, row)) for row in (3, 4, 6, 7)] == [2, 0, 0, 2]
    gm.key("R")
    gm.button("Reveal the whole map")
    assert gm.session.party.fog.array.min() == FogState.SEEN
    gm.key(*["Ctrl+Z"] * 4)
    assert gm.campaign == grassland_campaign()


def test_the_players_see_a_stroke_only_once_it_is_finished(gm):
    start(gm)
    before = pixels(gm)
    gm.key("R")
    gm.press("6,4")
    assert known(gm, Hex(6, 4)) == FogState.SEEN and pixels(gm) == before
    gm.release("6,4")
    assert pixels(gm) != before


def test_a_fog_brush_with_no_party_says_so(gm):
    gm.key("F3", "R")
    gm.click("3,3")
    assert "there is none" in gm.text() and not gm.session.document.modified


def test_a_party_that_is_not_yet_on_the_map_veils_nothing(gm):
    game = grassland_campaign()
    gm.open(replace(game, parties=(replace(game.parties[0], at=None, fog=None),)))

    def shade():
        return gm.view.viewport().grab().toImage().pixelColor(gm.point("8,6").toPoint()).lightness()

    clear = shade()
    gm.key("F3")
    assert abs(shade() - clear) < 10


def test_the_veil_and_the_states_show_only_in_play(gm):
    gm.open(grassland_campaign())

    def shade(place):
        return gm.view.viewport().grab().toImage().pixelColor(gm.point(place).toPoint()).lightness()

    clear, home = shade("8,6"), shade("3,4")
    gm.key("F3")
    assert shade("8,6") < clear - 20 and shade("3,4") == home
    gm.key("K")
    assert shade("3,4") != home and "Mischarted" in gm.text()
    gm.key("F1")
    assert (shade("8,6"), shade("3,4")) == (clear, home)


def test_the_trail_is_drawn_until_it_is_switched_off(gm):
    gm.open(after_moves(grassland_campaign(), Move(to=Hex(3, 4)), Move(to=Hex(3, 5)), survival=[20]))
    gm.key("F3")
    x, y = gm.hex_map.layout.centre(Hex(3, 3))

    def red():
        colour = gm.view.viewport().grab().toImage().pixelColor(gm.point((x, y + 37.5)).toPoint())
        return colour.red() > 2 * colour.green()

    assert red()
    gm.menu("View", "The party’s trail")
    assert not red()


def test_the_preview_needs_no_window(gm):
    way = (Move(to=Hex(*at)) for at in ((6, 9), (7, 9), (7, 8), (7, 7)))
    gm.open(after_moves(load(CAMPAIGNS / "harrowmark.hexdesk.json").campaign, *way, survival=[20]))
    gm.key("F12", "F3", "Shift+F9", "R", "]")  # the first closes Where things stand
    gm.drag("9,8", "12,9")
    updated_window(gm)
    preview = controller_of(gm).preview
    assert not controller_of(gm).is_open and "24 Lastlight" in preview.accessibleDescription()
    assert preview.map_view.snapshot.hex_map.terrain_at(Hex(12, 9)) == gm.hex_map.terrain_at(Hex(12, 9))
    gm.picture("players-preview")


def test_the_preview_keeps_to_its_corner_while_the_party_is_lost(gm):
    campaign = grassland_campaign()
    gm.open(gm_overrides.set_lost(campaign, campaign.parties[0], True))
    gm.key("F3", "Shift+F9")
    assert controller_of(gm).preview.width() < gm.view.width() / 2


def test_the_pages_margin_is_dark_on_the_players_screen(gm):
    start(gm)
    picture, map_view = pixels(gm), controller_of(gm).window.map_view
    margin = map_view.mapFromScene(gm.hex_map.hex_rect.bounds()[0] - 10, map_view.visible_rect().center().y())
    assert picture.pixelColor(margin).lightness() < 40


def test_splitting_and_merging_by_the_menu(gm):
    window = start(gm)
    gm.menu("Campaign", "Split the party")
    gm.button("Split")
    assert "at least one member" in gm.text()
    gm.button("Bo")
    gm.fill("Where", "0305")
    gm.button("Split")
    assert [(party.name, party.at) for party in gm.campaign.parties][1] == ("Bo’s party", Hex(3, 5))
    gm.fill("Party", "Bo’s party")
    updated_window(gm)
    assert "The party" in window.accessibleDescription()
    gm.menu("Campaign", "Merge parties")
    assert "2 hexes away" in gm.text()
    gm.button("Merge")
    assert [len(party.members) for party in gm.campaign.parties] == [2]
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert not gm.session.document.modified


def test_the_recap_is_copied_and_saved(gm):
    campaign = replace(grassland_campaign(), name="<img src=x> & co")
    gm.open(gm_overrides.add_journal_line(campaign, campaign.parties[0], "Met a pedlar.", "He is a spy."))
    gm.menu("Play", "Recap")
    assert "<img src=x> & co" in gm.find("Recap", QTextEdit).toPlainText()
    gm.button("Copy text")
    assert "pedlar" in (copied := QApplication.clipboard().text()) and "spy" not in copied
    gm.fill("Edition", "GM")
    gm.button("Save…")
    gm.choose_file(gm.folder / "night.md")
    assert "He is a spy" in (gm.folder / "night.md").read_text("utf-8")
    gm.button("Close")


def test_a_long_recap_opens_at_the_top_of_its_last_week_and_is_copied_whole(gm):
    campaign = grassland_campaign()
    journal = tuple(
        JournalLine(day=day, text=f"Saw crow {day}.{n}") for day in range(1, 31) for n in range(60)
    )
    gm.open(campaign.with_party(replace(campaign.parties[0], day=30, journal=journal)))
    gm.menu("Play", "Recap")
    gm.button("Day by day")
    page = gm.find("Recap", QTextEdit)
    assert "Day 24 to Day 30" in page.toPlainText() and "crow 30.59" not in page.toPlainText()
    assert page.verticalScrollBar().value() == 0
    gm.button("Copy text")
    assert "crow 30.59" in QApplication.clipboard().text()
    gm.button("Close")
