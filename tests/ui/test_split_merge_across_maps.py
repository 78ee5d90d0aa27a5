"""Splitting and merging go by the party's own map, whichever is in view."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Member, Party

SURFACE = replace(Map.new(9, 9, terrain="grassland"), id="surface")
CAVES = replace(Map.new(2, 2, terrain="hills"), id="caves")
WALKERS = Party(name="Walkers", at=Hex(6, 6), members=(Member(name="Ana"), Member(name="Bo")))


def look_at_the_caves(gm, *parties):
    gm.open(Campaign(maps=(SURFACE, CAVES), parties=parties))
    gm.key("Ctrl+J", "Down")
    assert gm.hex_map.id == "caves"


def test_a_split_offers_the_hexes_around_the_party(gm):
    look_at_the_caves(gm, WALKERS)
    gm.menu("Campaign", "Split the party")
    assert gm.find("Where").currentText() == "0606 · Grassland · here"
    gm.button("Bo")
    gm.fill("Where", "0607")
    gm.button("Split")
    assert gm.campaign.parties[1].at == Hex(6, 7)


def test_a_merge_offers_the_parties_on_the_same_map(gm):
    riders = Party(name="Riders", at=Hex(6, 8), members=(Member(name="Cy"),))
    cavers = Party(name="Cavers", map="caves", at=Hex(1, 1), members=(Member(name="Di"),))
    look_at_the_caves(gm, WALKERS, riders, cavers)
    gm.menu("Campaign", "Merge parties")
    assert gm.find("Merge with").count() == 1 and "Riders is 2 hexes away" in gm.text()
    gm.button("Merge")
    assert [party.name for party in gm.campaign.parties] == ["Walkers", "Cavers"]
