"""Adding, copying, arranging and removing maps."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.maps import arranging
from hexdesk.editing.maps.adding import with_map_copied, with_maps_of
from hexdesk.editing.maps.removing import MapRemoval
from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.errors import Refused
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.save import save
from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.knowledge.other_maps import party_moved_to_map
from hexdesk.knowledge.players_view import players_view
from hexdesk.model import map_tree
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.cartography import MapLook
from hexdesk.model.features import Site
from hexdesk.model.map import Map, MapParent
from hexdesk.model.map_ids import with_map_added
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import FogState, Member, Move, Party, Transport
from hexdesk.model.record import with_section
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.registry import HOUSE_RULEBOOKS


def grass(name="", **fields):
    return replace(Map.new(5, 4, terrain="grassland"), name=name, **fields)


def lone_map():
    tomb = Site(at=Hex(2, 2), name="Tomb", visibility="secret", found_by=("Us",))
    party = Party(name="Us", at=Hex(1, 1), members=(Member(name="Ana"),))
    campaign = Campaign(name="Vale", maps=(grass(sites=(tomb,)),), parties=(party,))
    return set_fog(campaign, party, None, FogState.SEEN)


def three_maps():
    """The vale, a child of its hex 2,2 that the party stands on, and caves under that child."""
    campaign = lone_map()
    campaign = with_child_map(campaign, campaign.maps[0], [Hex(2, 2)], "Town")
    campaign = with_map_added(campaign, grass("Caves", parent=MapParent(map="town")))
    middle = campaign.maps[1].parent.centre
    party = party_moved_to_map(campaign, campaign.parties[0], "town", middle)
    party = replace(
        party,
        transports=(Transport(name="Mule", at=middle),),
        plan=(Move(do="link", map="caves", to=Hex(1, 1)),),
    )
    well = MapLink(name="Well", start=Place(map="town", at=middle), end=Place(map="caves", at=Hex(1, 1)))
    down = Route(name="Down", waypoints=(Waypoint(at=Hex(1, 1)), Waypoint(at=middle, map="town")))
    about = Route(name="About", map="town", waypoints=(Waypoint(at=middle),))
    campaign = set_fog(campaign.with_party(party), party, None, FogState.SEEN)
    return replace(campaign, links=(well,), routes=(down, about))


def names(campaign):
    return [("  " * depth) + hex_map.display_name for depth, hex_map in map_tree.in_tree_order(campaign)]


def test_a_lone_map_takes_the_campaigns_name_when_another_is_added():
    campaign = with_maps_of(lone_map(), Campaign(name="Vale", maps=(grass(),)))
    assert [(each.id, each.name) for each in campaign.maps] == [("vale", "Vale"), ("vale-2", "Vale 2")]


def test_no_party_knows_of_a_new_map_or_of_what_was_found_on_its_original():
    campaign = lone_map()
    campaign = with_map_copied(campaign, campaign.maps[0])
    campaign = with_maps_of(campaign, Campaign(name="Underdark", maps=(grass(),)))
    assert names(campaign) == ["Vale", "Vale copy", "Underdark"]
    assert [each.sites[0].found_by for each in campaign.maps[:2]] == [("Us",), ()]
    view = players_view(campaign, campaign.parties[0])
    assert len(view.maps) == 1 and "Underdark" not in repr(view)


def test_a_copy_keeps_its_inner_links_and_its_parent_but_shows_no_hex():
    campaign = three_maps()
    stair = MapLink(start=Place(map="town", at=Hex(1, 1)), end=Place(map="town", at=Hex(2, 2)))
    campaign = with_map_copied(replace(campaign, links=(*campaign.links, stair)), campaign.maps[1])
    copy = campaign.maps[-1]
    assert (copy.parent, copy.hex_miles) == (MapParent(map="vale"), 1)
    assert [(link.start.map, link.end.map) for link in campaign.links[2:]] == [(copy.id, copy.id)]


def test_another_campaigns_maps_keep_their_tree_and_their_own_terrains():
    def with_moss(campaign, colour):
        moss = Terrain(id="moss", name="Moss", like="swamp", colour=colour)
        mossy = campaign.maps[0].with_terrain([Hex(1, 1)], "moss")
        return replace(campaign.with_map(campaign.maps[0], mossy), terrains=(moss,))

    other = with_moss(three_maps(), "#00ff00")
    campaign = with_maps_of(with_moss(three_maps(), "#ff0000"), other)
    assert names(campaign) == ["Vale", "  Town", "    Caves", "Vale 2", "  Town 2", "    Caves 2"]
    assert (campaign.links[1].start.map, campaign.links[1].end.map) == ("town-2", "caves-2")
    colours = [campaign.terrain_table[campaign.maps[n].terrain_at(Hex(1, 1))].colour for n in (0, 3)]
    assert colours == ["#ff0000", "#00ff00"]
    assert len(with_maps_of(campaign, other).terrains) == 2


def test_a_map_from_a_campaign_of_another_scale_keeps_that_scale():
    settings = replace(HOUSE_RULEBOOKS["pf2e"].section(Rules()), hex_miles=24)
    other = replace(lone_map(), rules=with_section(Rules(), "pf2e", settings))
    assert [with_maps_of(lone_map(), each).maps[1].hex_miles for each in (other, lone_map())] == [24, None]


def test_a_title_follows_the_name_only_if_it_gave_the_name():
    assert arranging.renamed(grass("Old", look=MapLook(title="Old")), "New").look.title == "New"
    assert arranging.renamed(grass("Old", look=MapLook(title="A chart")), "New").look.title == "A chart"


def test_a_child_keeps_in_step_with_its_parents_scale():
    campaign = three_maps()
    campaign = arranging.with_scale(campaign, campaign.maps[0], Fraction(12))
    assert [each.hex_miles for each in campaign.maps] == [12, 2, None]


def test_a_map_cannot_go_under_its_own_child():
    campaign = three_maps()
    with pytest.raises(Refused, match="Vale cannot be under"):
        arranging.with_parent(campaign, campaign.maps[0], campaign.maps[2])


def test_moving_the_first_map_down_leaves_the_party_on_it():
    campaign = lone_map()
    campaign = replace(campaign, maps=(*campaign.maps, grass("Deep", id="deep")))
    moved = arranging.with_map_moved(campaign, campaign.maps[0], 1)
    assert moved.maps[0].id == "deep" and moved.map_by_id(moved.parties[0].map) is moved.maps[1]
    assert arranging.with_map_moved(campaign, campaign.maps[0], -1) is campaign


def test_removing_a_map_says_what_goes_and_then_does_that():
    campaign = three_maps()
    removal = MapRemoval(campaign, campaign.maps[1])
    assert removal.losses() == [
        "1 site: Tomb",
        "1 link: Well",
        "the way into it from Vale",
        "1 route: About",
        "part of 1 route: Down",
        "what Us knows of it",
        "the journey that Us has planned",
        "1 transport: Mule",
    ]
    assert removal.consequences() == [
        "Us is on it, and moves to 0202 of Vale.",
        "What is under it stays, under Vale (1 map: Caves).",
    ]
    after = removal.result()
    [party], [route] = after.parties, after.routes
    assert names(after) == ["Vale", "  Caves"] and not after.links and len(route.waypoints) == 1
    assert (party.map, party.at, party.plan, party.transports) == ("vale", Hex(2, 2), (), ())
    assert party.fog == campaign.parties[0].other_maps[0].fog and not party.other_maps


def test_the_last_map_stays():
    campaign = lone_map()
    with pytest.raises(Refused, match="at least one map"):
        MapRemoval(campaign, campaign.maps[0])


_EDITS = (
    lambda campaign, hex_map, other: MapRemoval(campaign, hex_map).result(),
    lambda campaign, hex_map, other: with_map_copied(campaign, hex_map),
    lambda campaign, hex_map, other: with_maps_of(campaign, three_maps()),
    lambda campaign, hex_map, other: arranging.with_map_moved(campaign, hex_map, 1),
    lambda campaign, hex_map, other: arranging.with_parent(campaign, hex_map, None),
    arranging.with_parent,
)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(_EDITS), st.integers(0, 9), st.integers(0, 9)), max_size=6))
def test_any_run_of_edits_leaves_a_campaign_that_saves_and_opens(tmp_path_factory, edits):
    campaign = three_maps()
    for edit, *numbers in edits:
        try:
            campaign = edit(campaign, *(campaign.maps[number % len(campaign.maps)] for number in numbers))
        except Refused:
            continue
    file = tmp_path_factory.mktemp("maps") / "maps.hexdesk.json"
    save(campaign, file)
    opened, warnings = load(file)
    assert not warnings and names(opened) == names(campaign) and len(names(opened)) == len(opened.maps)
    assert opened.links == campaign.links and players_view(opened, opened.parties[0]).maps
