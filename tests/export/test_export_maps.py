"""Gazetteers, handouts and images of a campaign with several maps."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import source_for
from hexdesk.export.run import make
from hexdesk.grid import Hex
from hexdesk.model.party import OtherMap
from hexdesk.model.route import Route, Waypoint
from tests.linked_maps import linked_maps


def text_of(reader, suffix=".md", map_id=None, **options):
    campaign = linked_maps()
    hex_map = map_id and campaign.map_by_id(map_id)
    source = source_for(reader, campaign, hex_map, campaign.parties[0], Path("nowhere"))
    options = ExportOptions(suffix, one_map=bool(map_id), **options)
    return make(source, options).data.decode()


def chapters(text):
    return re.findall(r"^## (.*)", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("reader", "names"),
    [("gm", ["The Vale", "The Underroad", "Lich Halls"]), ("anyone", ["The Vale", "The Underroad"])],
)
def test_each_map_that_the_reader_may_know_has_a_chapter_and_a_picture(reader, names):
    text = text_of(reader)
    assert chapters(text) == names and text.count("![Map]") == len(names)


def test_anyone_reads_nothing_of_a_secret_link_or_of_the_map_behind_it():
    text = text_of("anyone")
    assert not re.search("Lich|tomb|Bone stair|Cellar", text)
    assert "Cave to [0101 (The Underroad)](#0101-the-cave)" in text and "Taproom" in text


def test_the_players_get_only_the_words_of_a_link_to_a_map_that_they_do_not_know():
    text = text_of("players")
    assert "Ask at Deepwell, by 0202, or in 0303." in text
    assert not re.search("Underroad|deep/|tomb|Lich", text)


def test_a_map_that_the_party_does_not_know_is_refused_for_its_players():
    with pytest.raises(BadInput, match="knows nothing of The Underroad"):
        text_of("players", ".csv", "deep")


def test_cross_references_lead_to_the_right_one_of_two_equal_headings():
    page = text_of("gm", ".html")
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#([^"]*)"', page)) <= set(ids)
    assert '<a href="#0303-1">0303 (Lich Halls)</a>' in page
    assert page.index('id="lich-halls"') < page.index('id="0303-1"')


def test_one_map_can_be_exported_alone():
    key = text_of("gm", ".csv", "deep")
    assert ",Deepwell," in key and ",Oak Inn," not in key
    assert text_of("gm", ".md", "deep").startswith("# The Underroad\n")


def test_a_handout_has_a_picture_of_each_map_that_its_route_touches():
    route = Route(map="vale", waypoints=(Waypoint(at=Hex(2, 2)), Waypoint(at=Hex(2, 2), map="deep")))
    text = text_of("anyone", ".md", "vale", route=route)
    assert re.findall(r"### (.*)\n\n!\[Map", text) == ["The Vale", "The Underroad"]
    assert "to 0202 Deepwell (The Underroad)" in text and "| 0202 Deepwell |" in text


def test_the_players_get_a_chapter_for_a_map_that_they_have_left(run):
    campaign = linked_maps()
    party = campaign.parties[0]
    campaign = campaign.with_party(replace(party, other_maps=(OtherMap(map="deep", fog=party.fog),)))
    text = run(campaign, "all.md", "--player")[0].read_text("utf-8")
    assert chapters(text) == ["The Underroad", "The Vale"] and "Bone stair" not in text
    assert ",Deepwell," in run(campaign, "deep.csv", "--player", "--map", "deep")[0].read_text("utf-8")


def test_a_handout_is_of_its_routes_map_wherever_the_party_is(run):
    route = Route(name="Down", map="deep", waypoints=(Waypoint(at=Hex(1, 1)), Waypoint(at=Hex(2, 2))))
    campaign = replace(linked_maps(), routes=(route,))
    text = run(campaign, "down.md", "--route", "Down", "--no-secrets")[0].read_text("utf-8")
    assert "The Underroad" in text and "Vale" not in text
