"""What a party does not know of maps and links changes nothing that its players get."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import source_for
from hexdesk.export.run import make
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.knowledge.players_view import known_version
from hexdesk.knowledge.players_view.pictures import note_slide
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import MapParent
from hexdesk.model.map_links import MapLink
from hexdesk.model.party import FogState, Move
from hexdesk.model.pins import Pin
from hexdesk.play import gm_overrides
from tests.players.campaigns import SECRET, after_moves
from tests.players.many_maps import CAVE, three_half_explored, vale_and_deep, with_other_secret_maps
from tests.players.test_player_window import choose, pixels, start
from tests.players.test_players_view import SEEDS, SYSTEMS, view_of
from tests.recaps import all_that_players_read


def with_fog(campaign, map_id, hexes, state=FogState.SEEN):
    return set_fog(campaign, campaign.parties[0], hexes, state, map_id)


@settings(max_examples=20)
@given(SEEDS, SYSTEMS, st.booleans(), st.booleans())
def test_nothing_unknown_changes_the_view(seed, system, lost, believed):
    campaign = three_half_explored(seed, system, lost)
    other = loads(dumps(with_other_secret_maps(campaign, seed))).campaign
    view = view_of(other, believed)
    assert dumps(view) == dumps(view_of(campaign, believed))
    assert SECRET.encode() not in dumps(view)
    assert [hex_map.name for hex_map in view.maps] == ["Deep", "Home", "Isles"] and view.links


@pytest.mark.parametrize("lost", [False, True])
def test_nothing_unknown_changes_a_pixel_of_any_map(gm, lost):
    start(gm)
    choose(gm, "When lost, show")
    campaign, pictures = three_half_explored(5, lost=lost), []
    for shown in ("Where they are", "Deep", "Isles"):
        gm.open(campaign)
        gm.fill("Map on the players’ screen", shown)
        pictures.append(pixels(gm))
        gm.session.edit("Secrets", with_other_secret_maps(campaign, len(pictures)))
        gm.session.view_map(f"{SECRET}-0")
        assert pixels(gm) == pictures[-1]
    assert pictures[0] != pictures[1] != pictures[2]


@pytest.mark.usefixtures("qapp")
@settings(max_examples=2)
@given(SEEDS, st.booleans())
def test_nothing_unknown_changes_a_players_export_of_any_map(seed, lost):
    campaign = three_half_explored(seed, lost=lost)
    versions = campaign, with_other_secret_maps(campaign, seed)
    kinds = [ExportOptions(suffix, hex_size=20) for suffix in (".png", ".svg", ".md", ".html")]
    for map_id in ("home", "deep"):
        plain, secretive = (
            source_for("players", each, each.map_by_id(map_id), each.parties[0], Path("nowhere"))
            for each in versions
        )
        assert secretive.hex_map.id == map_id
        for options in (*kinds, ExportOptions(".csv"), ExportOptions(".pdf", gazetteer=True)):
            same = make(plain, options) == make(secretive, options)
            assert same, (map_id, options)
    assert len(set(map(all_that_players_read, versions))) == 1


def test_a_map_is_known_while_a_hex_of_it_is():
    campaign = vale_and_deep()
    assert known_version(view_of(campaign), "deep") is None
    assert b"deep" not in dumps(view_of(campaign)) and b"Underroad" not in dumps(view_of(campaign))
    campaign = with_fog(campaign, "deep", [Hex(14, 3)], FogState.RUMOURED)
    assert [site.name for site in known_version(view_of(campaign), "deep").sites] == ["Forge"]
    assert known_version(view_of(with_fog(campaign, "deep", None, FogState.UNKNOWN)), "deep") is None


def test_a_link_shows_its_far_end_and_its_cost_only_once_that_end_is_seen():
    chute = replace(CAVE, cost=3, one_way=True, notes="Steep.")
    campaign = vale_and_deep(links=(chute,))
    near_end = MapLink(name="The cave", start=CAVE.start, end=CAVE.start, notes="Steep.")
    assert view_of(campaign).links == view_of(with_fog(campaign, "deep", [Hex(9, 2)])).links == (near_end,)
    assert view_of(with_fog(campaign, "deep", [CAVE.end.at])).links == (chute,)


def test_a_map_of_a_place_does_not_tell_where_that_is_until_it_is_seen():
    campaign, parent = vale_and_deep(), MapParent(map="vale", hexes=(Hex(9, 9),))
    campaign = campaign.with_map(campaign.maps[1], replace(campaign.maps[1], parent=parent))
    campaign = with_fog(campaign, "deep", None)
    assert view_of(campaign).map_by_id("deep").parent is None
    assert view_of(with_fog(campaign, "vale", parent.hexes)).map_by_id("deep").parent == parent


def test_a_lost_party_keeps_the_links_that_it_had_found_and_gets_no_new_one():
    door = replace(CAVE, name="Door", visibility="secret")
    campaign = vale_and_deep(links=(replace(door, found_by=("us",)),))
    campaign = gm_overrides.set_lost(campaign, campaign.parties[0], True)
    campaign = replace(campaign, links=(*campaign.links, replace(door, name="Hatch", found_by=("us",))))
    assert [link.name for link in view_of(campaign).links] == ["Door"]
    found = gm_overrides.set_lost(campaign, campaign.parties[0], False)
    assert [link.name for link in view_of(found).links] == ["Door", "Hatch"]


def test_a_link_in_a_note_keeps_its_target_only_if_the_party_knows_that():
    text = "[[Forge|Smoke]] rises at [[deep/1403]], past [[0909|a cairn]], [[Inn|here]] and [[the hills]]."
    inn = Site(at=Hex(3, 3), name="Inn", notes=text, players_picture="inn.png", pins=(Pin(notes=text),))
    campaign = vale_and_deep(
        links=(replace(CAVE, notes=text),),
        sites=(inn,),
        hexes={inn.at: HexDetail(notes=text)},
        regions=(Region(hexes=(inn.at,), notes=text),),
    )

    def notes(campaign):
        view = view_of(campaign)
        vale = view.map_by_id("vale")
        things = *vale.sites, *vale.sites[0].pins, *vale.regions, *vale.hexes.values(), *view.links
        assert len(things) == 5
        return {thing.notes for thing in things}

    assert notes(campaign) == {"Smoke rises at 1403, past a cairn, [[Inn|here]] and [[the hills]]."}
    assert notes(with_fog(with_fog(campaign, "deep", None), "vale", None)) == {text}
    assert "deep" not in note_slide(text).note


def test_the_journal_stops_naming_a_map_that_is_hidden_again():
    campaign = after_moves(vale_and_deep(), Move(do="camp"))
    for map_id in ("deep", "vale"):
        campaign = gm_overrides.place_party(campaign, campaign.parties[0], Hex(3, 3), map_id)
    view = view_of(with_fog(campaign, "deep", None, FogState.UNKNOWN))
    assert b"Underroad" in dumps(view_of(campaign)) and b"Underroad" not in dumps(view)
    assert view.parties[0].journal[-1].text == "The GM moved the party from another map to 0303 on The Vale."


def test_a_first_map_with_no_id_stays_first_in_the_view():
    campaign = vale_and_deep(links=())
    campaign = campaign.with_map(campaign.maps[0], replace(campaign.maps[0], id=""))
    campaign = with_fog(campaign.with_party(replace(campaign.parties[0], map="deep")), "", None)
    view = view_of(campaign)
    assert view.map_by_id("").name == "The Vale" and view.map_by_id(view.parties[0].map).id == "deep"


def test_a_move_leaves_the_other_maps_of_the_view_the_same_objects():
    campaign = with_fog(vale_and_deep(), "deep", None)
    before, after = view_of(campaign), view_of(after_moves(campaign, Move(to=Hex(3, 2)), survival=[20]))
    assert after.map_by_id("vale") != before.map_by_id("vale")
    assert after.map_by_id("deep") is before.map_by_id("deep") and after.links is before.links
