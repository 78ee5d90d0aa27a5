"""Making a map from nothing, by mouse and keyboard. It takes the pictures of docs/design.md."""

from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from tests.ui.design_steps import choose_terrain, hexes_with_terrain


def paint(gm, terrain, size, *strokes, tool="B"):
    gm.view.setFocus()
    gm.key(tool)
    choose_terrain(gm, terrain)
    gm.fill("Size", size)
    for stroke in strokes:
        gm.drag(*stroke.split())


def place_site(gm, kind, where, name, notes):
    choose_terrain(gm, kind, "Sites")
    gm.click(where)
    gm.type(name)
    gm.key("Tab")
    gm.type(notes)
    gm.key("Esc")


def test_design(gm):
    gm.key("Ctrl+N")
    gm.type("The Greywater Vale")
    gm.button("Create")
    empty = dumps(gm.campaign)
    assert (gm.hex_map.hex_rect.columns, gm.hex_map.hex_rect.rows) == (30, 20)

    gm.key("Ctrl+M", "F")
    choose_terrain(gm, "Grassland")
    gm.click("15,10")
    assert len(hexes_with_terrain(gm, "grassland")) == 600
    paint(gm, "Hills", 3, "12,1 18,3 25,5 30,9")
    paint(gm, "Mountains", 2, "15,1 20,1 23,1 21,4 25,3 30,7", "25,1 30,2 29,4")
    paint(gm, "Light forest", 3, "5,2 8,4", "21,14 27,13 28,18 21,18")
    paint(gm, "Forest", 2, "5,2 8,4", "22,15 27,14 28,18 22,18 25,16")
    paint(gm, "Farmland", 2, "9,10 11,11")
    paint(gm, "Sea", 3, "1,7 1,13 4,16 2,19 8,19 12,21")
    gm.move("14,15")
    gm.picture("design-terrain")

    gm.key("R")
    gm.button("Rapids")
    gm.drag("22,3:se", "19,7:sw", "15,9:se", "14,13:sw", "10,14:sw", "8,16:sw")
    gm.fill("name", "Greywater")
    gm.key("Return", "P")
    gm.drag("5,11", "10,10", "13,10", "18,12", "23,10", "30,11")
    (river,), (bridge,) = gm.hex_map.rivers, gm.hex_map.crossings
    assert river.rapid and bridge.kind == "bridge"
    gm.key("C")
    gm.fill("Height", 80)
    gm.drag("8,7:sw", "12,6:se", "16,5:se")
    assert len(gm.hex_map.cliffs) > 12 and {cliff.feet for cliff in gm.hex_map.cliffs} == {80}

    gm.key("S")
    place_site(gm, "Town", "10,10", "Oakhollow", "A market town behind a timber wall.")
    place_site(gm, "Tower", "23,10", "Eastwatch", "A toll is taken here.")
    place_site(gm, "Tomb", "23,15", "The Barrow", "A green mound, where no bird sings.")
    gm.fill("visibility", "Secret")
    gm.fill("gm_notes", "The wight knows who burned [[Oakhollow]].")
    assert [(site.name, site.visibility) for site in gm.hex_map.sites] == [
        ("Oakhollow", "obvious"),
        ("Eastwatch", "obvious"),
        ("The Barrow", "secret"),
    ]
    gm.key("Esc", "V")
    gm.picture("design-sites")

    before = gm.hex_map
    gm.tab("Layers")
    gm.button("Grow or crop")
    gm.fill("Columns on the left", 5)
    gm.button("Resize")
    gm.picture("design-layers")
    assert (gm.hex_map.origin, gm.hex_map.hex_rect.columns) == (Hex(-4, 1), 35)
    assert all(gm.hex_map.terrain_at(at) == before.terrain_at(at) for at in before.hex_rect)
    assert [gm.hex_map.hex_number(site.at) for site in gm.hex_map.sites] == ["1010", "2310", "2315"]

    finished, steps = dumps(gm.campaign), 0
    gm.view.setFocus()
    while gm.session.document.undo_name:
        gm.key("Ctrl+Z")
        steps += 1
    assert dumps(gm.campaign) == empty
    gm.key(*["Ctrl+Y"] * steps)
    file = gm.folder / "vale.hexdesk.json"
    gm.key("Ctrl+S")
    gm.choose_file(file)
    gm.key("Ctrl+N")
    gm.button("Create")
    gm.key("Ctrl+O")
    gm.choose_file(file)
    assert dumps(gm.campaign) == file.read_bytes() == finished
