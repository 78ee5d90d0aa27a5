"""Handouts of routes that go through links."""

import pytest

from hexdesk.export.options import ExportOptions
from hexdesk.export.run import make
from hexdesk.export.source import ExportSource
from hexdesk.routing.planner import NoRoute
from tests.builders import Game
from tests.many_maps import link, linked, route_of


def game():
    return Game(linked({"vale": "ggg", "deep": "g" * 9}, link("vale/3,1", "deep/1,1", name="Maw")))


def handout(source, campaign, *places):
    return make(source, ExportOptions(".html", route=route_of(campaign, *places))).data.decode()


def test_the_gm_s_handout_goes_through_a_link(tmp_path):
    campaign = game().campaign
    source = ExportSource(campaign, campaign.maps[0], campaign.parties[0], tmp_path)
    text = handout(source, campaign, "1,1", "deep/9,1")
    assert "0101 (Vale) to 0901 (Deep)" in text and "Through Maw to Deep" in text


def test_the_players_handout_keeps_to_the_maps_that_they_know(tmp_path):
    played = game().do("travel 3,1")
    source = ExportSource.for_players(played.campaign, played.party, tmp_path)
    assert "Deep" not in handout(source, played.campaign, "3,1", "1,1")
    with pytest.raises(NoRoute, match="know of no such way"):
        handout(source, played.campaign, "1,1", "deep/9,1")
    played.do("travel deep/1,1", "travel vale/3,1")
    source = ExportSource.for_players(played.campaign, played.party, tmp_path)
    text = handout(source, played.campaign, "1,1", "deep/9,1")
    assert "Through Maw to Deep" in text and "7 hexes of the way" in text
