"""Choosing a part and a scale for a world from Azgaar's generator."""

from tests.importers.azgaar_files import World
from tests.ui.test_importing import drop, wait_until_read, write


def test_the_gm_picks_a_realm_a_scale_and_where_mountains_start(gm):
    drop(gm, write(gm, "world.map", World().save()))
    wait_until_read(gm)
    assert gm.find("Scale").currentText() == "6 miles a hex (20×11 hexes)"
    for name, choice in (
        ("Part of the file", "Eastmark"),
        ("Scale", "2 miles"),
        ("Mountains", "From height 30"),
    ):
        before = gm.find("Preview").grab().toImage()
        gm.fill(name, choice)
        wait_until_read(gm)
        gm.wait_for(lambda before=before: gm.find("Preview").grab().toImage() != before)
    offered = gm.find("Scale").currentText()
    gm.button("Import")
    rows, columns = gm.hex_map.terrain.shape
    assert offered == f"2 miles a hex ({columns}×{rows} hexes)"
    assert (gm.campaign.name, gm.hex_map.hex_miles) == ("Eastmark", 2)
    assert "forest" not in map(gm.hex_map.terrain_at, gm.hex_map.hex_rect)


def test_a_scale_too_fine_for_the_whole_world_says_so_and_can_be_changed(gm):
    world = World()
    world.scale = 14  # 2,240 miles across
    drop(gm, write(gm, "world.map", world.save()))
    wait_until_read(gm)
    gm.fill("Part of the file", "Eastmark")
    wait_until_read(gm)
    gm.fill("Scale", "1 mile")
    gm.fill("Part of the file", "The whole world")
    wait_until_read(gm)
    assert "such as 2 miles" in gm.text()
    gm.fill("Scale", "60 miles")
    wait_until_read(gm)
    gm.button("Import")
    assert (gm.campaign.name, gm.hex_map.hex_miles) == ("Testland", 60)
