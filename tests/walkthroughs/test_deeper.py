"""From one map to three, and under the mountains. It takes the picture of docs/maps.md."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import DiceState
from tests.players.test_player_window import updated_window
from tests.ui.picture_steps import click_picture, drop_on_map, plain_picture, shows_colour
from tests.ui.plan_steps import one_map_sample, sample, wait_for_route
from tests.ui.test_map_list import click_map

GULLHAVEN, MERROW, TOLLBRIDGE, KARSK = "5,9", "22,7", "7,10", "29,13"
WEST_MOUTH, EAST_MOUTH = "12,8", "20,7"
PLAN_COLOUR = "#ff00ff"


def add_cave(gm, name, above, below):
    click_map(gm, "Harrowmark")
    gm.key("L")
    gm.click(above)
    gm.fill("Map of the other end", "Underworld")
    gm.click(below)
    gm.type(name)
    gm.key("Return")


def test_deeper(gm):
    gm.open(replace(one_map_sample(), dice=DiceState(seed=1)))
    gm.key("F9")
    gm.window.activateWindow()
    gm.view.fit()

    gm.key("M")
    gm.drag(GULLHAVEN, TOLLBRIDGE)
    gm.key("Ctrl+Shift+H")
    assert "each 1 mile across" in gm.text()
    gm.key("Return")
    town = gm.hex_map
    assert (town.name, town.hex_miles) == ("Around Gullhaven", 1)
    assert "Gullhaven" in [site.name for site in town.sites]
    assert "The Queen’s Road" in [path.name for path in town.paths]
    assert "River Ald" in [river.name for river in town.rivers]
    assert "sea" in map(town.terrain_at, town.layout.neighbours(town.sites[0].at))

    gm.key("Ctrl+Shift+N")
    gm.type("Underworld")
    gm.fill("columns", 12)
    gm.fill("rows", 8)
    gm.fill("terrain", "Cavern")
    gm.button("Add")
    gm.key("P")
    gm.drag("2,4", "6,4", "10,4")
    gm.key("Esc")
    add_cave(gm, "Goat Hole", WEST_MOUTH, "2,4")
    add_cave(gm, "The Sally Port", EAST_MOUTH, "10,4")
    gm.fill("visibility", "Secret")

    click_map(gm, "Harrowmark")
    gm.key("F2")
    gm.click(GULLHAVEN)
    gm.click(MERROW)
    gm.key("Esc")
    assert wait_for_route(gm).startswith("7 days at best") and "26 MP" in gm.text()
    gm.key("F1", "V")
    gm.click(EAST_MOUTH)
    gm.button("Reveal to The Lantern Company")
    gm.key("F2")
    assert wait_for_route(gm).startswith("5 days at best") and "17 MP" in gm.text()

    gm.button("Travel it")
    click_map(gm, "Around Gullhaven")
    gm.button("Step")
    shown = []
    while gm.session.party.plan:
        gm.button("Roll the rest" if gm.session.party.order else "Day")
        shown.append("Underworld" in updated_window(gm).accessibleDescription())
        assert shown[-1] == (gm.session.party.map == "underworld") and gm.hex_map.id == town.id
    party = gm.session.party
    assert any(shown) and (party.map, party.at, party.day) == ("harrowmark", Hex.parse(MERROW), 5)

    gm.button("Show the party")
    gm.key("F1")
    gm.view.fit()
    drop_on_map(gm, KARSK, plain_picture(gm.folder / "karsk.png", PLAN_COLOUR))
    gm.button("Add pins")
    for name, x in (("Doorstep", 0.2), ("Foundry", 0.5), ("Broom cupboard", 0.8)):
        click_picture(gm, x, 0.5)
        gm.type(name)
        gm.key("Return")
    gm.key("Esc")
    click_picture(gm, 0.2, 0.49)
    gm.button("Reveal to")
    gm.button("Show the players yours")
    screen = updated_window(gm)
    assert shows_colour(screen, PLAN_COLOUR)
    assert screen.slide_view.accessibleDescription() == "Doorstep"


def test_the_samples_secret_door_opens_the_best_way_to_merrow(gm):
    gm.open(replace(sample(), dice=DiceState(seed=1)))
    gm.key("F2")
    gm.click(GULLHAVEN)
    gm.click(MERROW)
    gm.key("Esc")
    assert wait_for_route(gm) == "7 days at best, Typically 10 days" and "26 MP" in gm.text()
    gm.key("F1")
    gm.click("20,11")
    gm.button("Reveal to")
    gm.key("F2")
    assert wait_for_route(gm) == "6 days at best, Typically 6 days" and "24 MP" in gm.text()
    click_map(gm, "Under the Harrows")
    gm.view.fit(margins=True)
    gm.picture("maps")
