"""Renumbering, growing and cropping a map that other maps, links, routes and parties refer to."""

import numpy as np
import pytest
from msgspec.structs import replace

from hexdesk.editing.renumbering import renumber_map
from hexdesk.editing.resizing import describe_losses, grow_rect, resize_map
from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.files.campaign.validate import validate
from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import DiscoveryFilter, new_lost_state, true_fog
from hexdesk.knowledge.other_maps import party_moved_to_map
from hexdesk.model.cartography import Underlay
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.map_nesting import nesting_of
from hexdesk.model.party import Move
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.sides import map_sides
from tests.builders import HORSE, LAYOUTS, at, campaign, road


def vale(layout=LAYOUTS[0]):
    """A map with a child, a link down to it, a route across both, and a party on each."""
    game = campaign(
        *["gfgg"] * 4,
        id="vale",
        name="The Vale",
        orientation=layout.orientation,
        shifted=layout.shifted,
        paths=road("1,2", "2,2", "3,2"),
        rivers=[{"points": ["2,3:ne", "2,3:e" if layout.flat else "2,3:se"]}],
        sites=[{"at": "3,2", "name": "Den", "visibility": "hidden", "found_by": ["Party"]}],
        transports=[HORSE | {"at": "1,2"}],
        party={"at": "2,2", "trail": ["1,2", "2,2"]},
    )
    game = with_child_map(game, game.maps[0], [at("1,2"), at("2,2")], "Near", id="near")
    (party,) = game.parties
    below = party_moved_to_map(game, replace(party, name="Scouts"), "near", at("5,5"))
    down = Move(do="link", map="near", to=at("3,3"))
    return replace(
        game,
        links=(MapLink(name="Cave", start=Place(at=at("1,2")), end=Place(map="near", at=at("3,3"))),),
        routes=(
            Route(
                name="Up", map="near", waypoints=(Waypoint(at=at("3,3")), Waypoint(map="vale", at=at("1,1")))
            ),
        ),
        parties=(
            replace(party, plan=(Move(to=at("1,2")), down, Move(to=at("3,4"))), fog=true_fog(game, party)),
            replace(below, plan=(Move(do="link", map="vale", to=at("1,2")),)),
        ),
    )


def resized(game, index, **sides):
    after = resize_map(game, game.maps[index], grow_rect(game.maps[index].hex_rect, **sides))
    validate(after)
    return after


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("left", "top"), [(3, 0), (2, 1), (1, 3), (0, 2)])
def test_a_renumbered_map_keeps_its_shape_and_everything_follows(layout, left, top):
    before = resized(vale(layout), 0, left=left, top=top)
    before = before.with_map(before.maps[0], replace(before.maps[0], underlay=Underlay(image="scan.png")))
    after = renumber_map(before, before.maps[0])
    validate(after)
    old, new = before.maps[0], after.maps[0]

    def moved(text):
        return Hex(at(text).column + left, at(text).row + top)

    def shift(old_hex, new_hex):
        return np.subtract(new.layout.hex_node(new_hex), old.layout.hex_node(old_hex))

    assert (new.origin, new.terrain, new.sites[0].at) == (at("1,1"), old.terrain, moved("3,2"))
    (everything_by,) = {tuple(shift(*pair)) for pair in zip(old.hex_rect, new.hex_rect, strict=True)}
    scan_by = np.add(new.layout.position(shift(Hex(0, 0), Hex(0, 0))), (new.underlay.x, new.underlay.y))
    assert scan_by == pytest.approx(new.layout.position(everything_by))
    old_sides = {(moved(str(a)), moved(str(b))): side for (a, b), side in map_sides(old).steps.items()}
    assert dict(map_sides(new).steps) == old_sides

    party, scouts = after.parties
    assert (party.at, party.trail[0], party.transports[0].at) == (moved("2,2"), moved("1,2"), moved("1,2"))
    assert party.fog == before.parties[0].fog
    assert [move.to for move in party.plan] == [moved("1,2"), at("3,3"), at("3,4")]
    assert (scouts.at, scouts.plan[0].to) == (at("5,5"), moved("1,2"))
    assert scouts.other_maps[0].trail == party.trail
    assert (after.links[0].start.at, after.links[0].end.at) == (moved("1,2"), at("3,3"))
    assert [waypoint.at for waypoint in after.routes[0].waypoints] == [at("3,3"), moved("1,1")]
    centre = nesting_of(before, before.maps[1]).centre_of(at("2,2"))
    assert nesting_of(after, after.maps[1]).centre_of(moved("2,2")) == centre


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_child_that_is_grown_and_renumbered_lies_where_it_did(layout):
    before = vale(layout)
    after = resized(before, 1, left=3, top=1)
    after = renumber_map(after, after.maps[1])
    validate(after)
    old, new = (nesting_of(game, game.maps[1]) for game in (before, after))
    for each in old.child_rect:
        assert new.parent_hex(Hex(each.column + 3, each.row + 1)) == old.parent_hex(each)
    assert after.maps[1].look.coarse_grid.centre == new.centre
    assert (after.links[0].end.at, after.parties[0].plan[2].to) == (at("6,4"), at("6,5"))


def test_links_in_notes_lead_to_the_same_hexes_from_the_map_and_from_its_child():
    notes = "[[0201]], [[1,2|the ford]], [[Den]], [[0909]] and 0201"
    game = campaign("gg", "gg", id="vale", sites=[{"at": "1,1", "name": "Den", "notes": notes}])
    game = resized(with_child_map(game, game.maps[0], [at("1,1")]), 0, left=2)
    assert [each.sites[0].notes for each in renumber_map(game, game.maps[0]).maps] == [
        "[[0401]], [[0302|the ford]], [[Den]], [[0909]] and 0201",
        "[[vale/0401|0401]], [[vale/0302|the ford]], [[Den]], [[0909]] and 0201",
    ]


def test_a_lost_party_still_knows_what_it_had_found():
    game = resized(vale(), 0, left=2)
    party = game.parties[0]
    game = game.with_party(replace(party, lost=new_lost_state(game, party, at("1,1"))))
    after = renumber_map(game, game.maps[0])
    assert after.parties[0].lost.believed == at("3,1")
    assert DiscoveryFilter.of(after.parties[0]).notices(after.maps[0].sites[0])
    assert DiscoveryFilter.of(after.parties[0]).can_place(after.parties[0].transports[0])


def test_cropping_a_parent_says_what_goes_and_leaves_the_child_in_place():
    before = vale()
    assert describe_losses(before, before.maps[0], grow_rect(before.maps[0].hex_rect, left=-1))[2:] == [
        "1 link: Cave",
        "the way between Near and 1 hex of The Vale; both maps stay",
        "the journey that Party has planned",
        "1 transport: Horse",
        "the journey that Scouts has planned",
        "1 transport: Horse",
        "part of 1 saved route: Up",
    ]
    after = resized(before, 0, left=-1)
    assert (after.links, after.parties[1].other_maps[0].trail) == ((), (at("2,2"),))
    assert [waypoint.at for waypoint in after.routes[0].waypoints] == [at("3,3")]
    old, new = (nesting_of(game, game.maps[1]) for game in (before, after))
    assert (new.hexes, new.centre) == ((at("2,2"),), old.centre_of(at("2,2")))


def test_cropping_a_child_drops_the_hexes_that_it_no_longer_shows():
    after = resized(vale(), 1, right=-13)
    assert after.maps[1].parent.hexes == (at("1,2"),)
    assert after.routes == vale().routes
