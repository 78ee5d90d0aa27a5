"""Choosing a ship in Play costs nothing, and a click takes the cheapest way by water or by land."""

from tests.builders import COG, campaign, member
from tests.ui.play_steps import hex_and_day, open_in_play

PILOT = [member(pf2e={"survival": 40}, rolls={"survival": "app"})]


def test_choosing_a_ship_costs_nothing_until_the_party_sails(gm):
    open_in_play(
        gm, campaign("ggggsss", members=PILOT, party={"at": "4,1"}, transports=[COG | {"at": "5,1"}])
    )
    gm.fill("Transport", "Cog")
    assert not gm.session.document.modified and gm.find("Transport").currentText().startswith("Cog")
    gm.click("2,1")
    assert "2 MP" in gm.text()
    gm.click("7,1")
    assert "3 MP" in gm.text()
    gm.click("7,1")
    assert (hex_and_day(gm), gm.session.party.using) == (("7,1", 1), "Cog")


def test_a_click_lands_the_party_where_sailing_round_costs_more(gm):
    party = {"at": "1,1", "using": "Cog", "members": PILOT}
    open_in_play(gm, campaign("sggggs", "sggggs", "sggggs", "ssssss", party=party, transports=[COG]))
    gm.click("5,1")
    gm.click("5,1")
    party = gm.session.party
    assert (hex_and_day(gm), party.using, str(party.transports[0].at)) == (("5,1", 1), None, "1,1")
