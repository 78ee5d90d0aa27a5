"""Pasting and moving hexes lose nothing in silence."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.features import HexDetail


def test_a_hex_moved_onto_another_keeps_the_notes_of_both(gm):
    details = {Hex(3, 3): HexDetail(gm_notes="Bones"), Hex(7, 3): HexDetail(gm_notes="Well", sight=2)}
    gm.open(replace(gm.campaign, maps=(replace(gm.hex_map, hexes=details),)))
    gm.key("M")
    gm.drag("3,3", "4,4")
    gm.drag("3,3", "7,3")
    assert gm.hex_map.hexes == {Hex(7, 3): HexDetail(gm_notes="Well\n\nBones", sight=2)}


def test_a_paste_says_what_fell_off_the_map(gm):
    gm.key("M")
    gm.drag("3,3", "3,5")
    gm.key("Ctrl+X", "Ctrl+V")
    gm.click("9,1")
    assert "Left out: 1 hex beyond" in gm.window.toast.text()
