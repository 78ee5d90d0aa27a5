"""How the ends of links are drawn."""

import dataclasses
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.link_marks import LinkMark, link_marks
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.dirty_regions import changed_boxes
from hexdesk.render.labels.placed_label import SiteIcon
from hexdesk.render.page.legend import legend_entries
from tests.render.pictures import Picture
from tests.render.test_labels import placed_labels, placed_names

HERE = Hex(3, 3)
TOWN = Site(at=HERE, name="Ashby", kind="town")


def drawn(*marks, sites=(), **look):
    hex_map = Map.new(8, 6, terrain="forest")
    hex_map = replace(hex_map, sites=sites, look=replace(hex_map.look, **look))
    return MapSnapshot(hex_map, STOCK_TERRAINS, Path("nowhere"), 6, marks)


def test_a_map_gets_only_its_own_ends():
    vale, deep = (replace(Map.new(8, 6), id=id) for id in ("vale", "deep"))
    chute = MapLink(
        start=Place(at=HERE), end=Place(map="deep", at=Hex(1, 2)), one_way=True, visibility="secret"
    )
    unexplored = MapLink(kind="stair", start=Place(at=Hex(5, 5)), end=Place(at=Hex(5, 5)))
    campaign = Campaign(maps=(vale, deep), links=(chute, unexplored))
    assert link_marks(campaign, vale) == (
        LinkMark(HERE, "cave", "", "entrance", "secret"),
        LinkMark(Hex(5, 5), "stair"),
    )
    found = replace(campaign, links=(replace(chute, found_by=("party",)),))
    assert link_marks(found, deep) == (LinkMark(Hex(1, 2), "cave", "", "exit"),)


@pytest.mark.parametrize("style", ["atlas", "parchment", "print"])
def test_every_kind_sign_and_badge_looks_different(style):
    marks = [LinkMark(HERE, kind) for kind in ("cave", "stair", "portal", "ferry")]
    marks += [marks[0]._replace(one_way=sign) for sign in ("entrance", "exit")]
    marks += [marks[0]._replace(badge=badge) for badge in ("hidden", "secret")]
    pictures = {Picture(drawn(mark, style=style, legend=False), 40).pixels.tobytes() for mark in marks}
    assert len(pictures) == len(marks)


def test_a_link_keeps_clear_of_a_site_in_its_hex():
    snapshot = drawn(LinkMark(HERE, "stair", "The Well"), sites=(TOWN,))
    town, stair = (label for label in placed_labels(snapshot) if isinstance(label.content, SiteIcon))
    assert not town.overlaps(stair)
    assert snapshot.hex_map.layout.hex_at(stair.x, stair.y) == HERE
    assert [label.content.text for label in placed_names(snapshot)] == ["Ashby", "The Well"]
    assert len(placed_names(drawn(LinkMark(HERE, "stair", "Ashby"), sites=(TOWN,)))) == 1


def test_the_legend_lists_the_links_in_use():
    snapshot = drawn(LinkMark(HERE, "portal", "", "exit", "hidden"))
    names = [entry.name for entry in legend_entries(snapshot, snapshot.hex_map.hex_rect)]
    assert names == ["Forest", "Portal link", "Exit only", "Hidden"]


@pytest.mark.parametrize("at", [HERE, Hex(6, 4)])
def test_adding_a_link_repaints_all_that_changes_and_little_else(at):
    before = drawn(sites=(TOWN,), legend=False)
    after = dataclasses.replace(before, links=(LinkMark(at, "ferry", "Old Tom’s boat"),))
    boxes = changed_boxes(before, after, 1.0)
    points = Picture(after).added_to(Picture(before))[:, None]
    assert len(points) > 500
    assert ((points >= boxes[:, :2] - 2) & (points <= boxes[:, 2:] + 2)).all(2).any(1).all()
    assert np.ptp(boxes[:, ::2]) < 500
