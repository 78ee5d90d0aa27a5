"""Nothing that players do not know reaches them: not in any byte of a reply, nor by causing one."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.live import broadcast
from hexdesk.model.cartography import Underlay
from hexdesk.model.features import Site
from hexdesk.model.movers import Mover
from hexdesk.model.party import FogState
from hexdesk.planning.movers.whereabouts import timetable_of
from tests.live.viewers import fetch, serving
from tests.players.campaigns import SECRET, grassland_campaign, half_explored, with_other_secrets
from tests.players.many_maps import three_half_explored, with_other_secret_maps
from tests.players.test_players_view import SEEDS, SYSTEMS
from tests.players.test_secret_entries import with_known_entries, with_secret_entries

pytestmark = pytest.mark.usefixtures("qapp")


def one_map(seed, system, lost):
    rng = random.Random(seed)
    campaign = with_known_entries(half_explored(seed, system, lost), rng)
    other = replace(with_other_secrets(campaign, seed), entries=campaign.entries)
    return campaign, with_secret_entries(other, rng)


def three_maps(seed, system, lost):
    campaign = three_half_explored(seed, system, lost)
    return campaign, with_other_secret_maps(campaign, seed)


def every_reply(campaign, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(broadcast.secrets, "token_hex", lambda size: "same")
        with serving() as table:
            viewer = table.join()
            table.show(campaign, **options)
            messages = table.news_for(viewer)
            paths = ["", *(f"pictures/{name}" for name in viewer.picture_names)]
            return messages, table.join().text, {path: fetch(table.url, path) for path in paths}


@settings(max_examples=3)
@given(SEEDS, SYSTEMS, st.booleans())
def test_nothing_unknown_changes_a_byte_of_any_reply(seed, system, lost):
    campaign, other = one_map(seed, system, lost)
    messages, state, replies = every_reply(other, believed=True)
    assert len(replies) > 1 and {reply.status for reply in replies.values()} == {200}
    assert SECRET not in state
    assert (messages, state, replies) == every_reply(campaign, believed=True)


def test_nothing_unknown_changes_a_byte_of_any_reply_across_maps():
    campaign, other = three_maps(1, "gurps", lost=False)
    assert every_reply(other) == every_reply(campaign)


@pytest.mark.parametrize("pair", [one_map, three_maps])
@settings(max_examples=6)
@given(SEEDS, SYSTEMS, st.booleans(), st.booleans())
def test_a_change_that_players_do_not_know_of_sends_nothing(pair, seed, system, lost, believed):
    campaign, other = pair(seed, system, lost)
    with serving() as table:
        table.show(campaign, believed=believed)
        viewer = table.join()
        table.show(other)
        assert viewer.state["atlas"] and table.news_for(viewer) == []


def test_a_mover_in_sight_stays_while_a_secret_edit_has_its_way_found_again(table):
    pedlar = Mover(name="Pedlar", visibility="obvious", waypoints=(Hex(3, 4), Hex(9, 4)))
    campaign = replace(grassland_campaign(), movers=(pedlar,))
    timetable_of(campaign, pedlar)
    table.show(campaign)
    viewer = table.join()
    edited = campaign.maps[0].with_terrain([Hex(11, 9)], "swamp")
    table.show(replace(campaign, maps=(edited,)))
    assert "Pedlar" in viewer.text and table.news_for(viewer) == []


def test_what_is_hidden_again_or_blanked_can_no_longer_be_fetched(table):
    campaign, far = grassland_campaign(sites=(Site(at=Hex(9, 7), name="Keep"),)), [Hex(9, 7)]
    table.show(set_fog(campaign, campaign.parties[0], far, FogState.SEEN))
    before = table.join()
    assert {fetch(table.url, f"pictures/{name}").status for name in before.picture_names} == {200}
    table.show(campaign)
    after = table.join()
    withdrawn = set(before.picture_names) - set(after.picture_names)
    assert "Keep" in before.text and "Keep" not in after.text
    assert {fetch(table.url, f"pictures/{name}").status for name in withdrawn} == {404}
    table.show(campaign, blank=True)
    assert table.join().state == {}
    assert {fetch(table.url, f"pictures/{name}").status for name in after.picture_names} == {404}


def test_the_gms_scan_and_picture_are_in_no_reply(tmp_path):
    Image.new("RGB", (900, 900), "red").save(tmp_path / "scan.png")
    site = Site(at=Hex(3, 3), name="Keep")
    plain = grassland_campaign(sites=(site,))
    scanned = grassland_campaign(
        sites=(replace(site, picture="scan.png"),), underlay=Underlay(image="scan.png")
    )
    replies = every_reply(scanned, assets=tmp_path)
    assert replies == every_reply(plain, assets=tmp_path) and "scan" not in json.dumps(replies[1])
