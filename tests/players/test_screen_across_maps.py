"""The players' screen and the GM's fog, in a campaign with several maps."""

import pytest
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.party import FogState
from tests.players.campaigns import new_party_at
from tests.players.many_maps import vale_and_deep
from tests.players.test_player_window import choose, pixels, start, step, updated_window

MAP_LIST = "Map on the players’ screen"


def caption(gm):
    return updated_window(gm).accessibleDescription().splitlines()[0]


def middle(gm):
    return gm.hex_map.layout.hex_at(*updated_window(gm).map_view.visible_rect().center().toTuple())


def knowing_the_forge():
    campaign = vale_and_deep()
    return set_fog(campaign, campaign.parties[0], [Hex(14, 3)], FogState.SEEN, "deep")


def test_the_screen_stays_with_the_party_while_the_gm_looks_at_and_pings_another_map(gm):
    start(gm, vale_and_deep())
    before = pixels(gm)
    gm.session.view_map("deep")
    gm.key("I")
    gm.click("3,3")
    assert "shows another map" in gm.text()
    assert pixels(gm) == before and caption(gm) == "The party"
    choose(gm, "Follow my view")
    gm.view.centre_on(Hex(14, 3))
    assert middle(gm) == Hex(3, 3)


def test_the_gm_hands_over_a_map_and_shows_it_until_the_party_moves(gm):
    start(gm, vale_and_deep())
    own_fog = gm.session.party.fog
    gm.session.view_map("deep")
    gm.key("R")
    gm.click("14,3")
    assert gm.session.party.fog == own_fog and caption(gm) == "The party  ·  The Vale"
    height = updated_window(gm).map_view.visible_rect().height()
    gm.fill(MAP_LIST, "The Underroad")
    gm.button("Zoom the players’ map out")
    assert caption(gm) == "Map: The Underroad" and middle(gm) == Hex(14, 3)
    step(gm, Hex(3, 2))
    assert caption(gm) == "The party  ·  The Vale" and middle(gm) == Hex(3, 2)
    assert gm.find(MAP_LIST).currentText() == "Where they are"
    assert updated_window(gm).map_view.visible_rect().height() == pytest.approx(height, rel=0.02)


def test_a_map_chosen_after_a_move_behind_a_frozen_screen_is_shown(gm):
    start(gm, knowing_the_forge())
    gm.button("Freeze")
    step(gm, Hex(3, 2))
    gm.fill(MAP_LIST, "The Underroad")
    assert caption(gm) == "Map: The Underroad"


def test_the_bar_fits_over_the_map_with_lists_of_parties_and_maps(gm):
    campaign = knowing_the_forge().with_party(new_party_at(Hex(9, 7), "Cy", id="scouts", name="Scouts"))
    start(gm, replace(campaign, party_on_screen="us", party_in_play="scouts"))
    updated_window(gm)
    bar = gm.find(MAP_LIST).parentWidget()
    assert gm.view.rect().contains(bar.geometry())


def test_a_map_that_is_hidden_again_leaves_the_screen(gm):
    start(gm, vale_and_deep())
    before = pixels(gm)
    gm.open(knowing_the_forge())
    gm.fill(MAP_LIST, "The Underroad")
    gm.session.view_map("deep")
    gm.key("H")
    gm.button("Hide the whole map")
    assert pixels(gm) == before
    gm.key("Ctrl+Z")
    assert caption(gm) == "The party  ·  The Vale"


def test_the_gms_fog_on_another_map_is_that_maps(gm):
    gm.open(knowing_the_forge())
    gm.key("F3")
    gm.session.view_map("deep")

    def lightness(at):
        gm.wait_for(lambda: gm.view.sharp)
        return gm.view.viewport().grab().toImage().pixelColor(gm.point(at).toPoint()).lightness()

    fogged = lightness("8,3")
    assert abs(lightness("3,3") - fogged) < 10  # the party's hex on its own map
    gm.key("R")
    gm.click("8,3")
    gm.move("1,1")
    assert abs(lightness("8,3") - fogged) > 10
