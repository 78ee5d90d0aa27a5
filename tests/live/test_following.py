"""What viewers are sent as play goes on."""

import json
import time

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.export.atlas.ids import map_key
from hexdesk.grid import Hex
from hexdesk.live import broadcast, handlers
from hexdesk.live.merge_patch import merge_patch
from hexdesk.live.page_state import PageState
from hexdesk.model.features import Site
from hexdesk.model.party import LostState, Move
from hexdesk.play.players_feed import Cue
from tests.live.viewers import patched, serving
from tests.players.campaigns import after_moves, grassland_campaign

KEYS = st.sampled_from("abc")
VALUES = st.recursive(st.integers(0, 2) | st.lists(KEYS), lambda inner: st.dictionaries(KEYS, inner))
OBJECTS = st.dictionaries(KEYS, VALUES)
START = grassland_campaign(sites=(Site(at=Hex(3, 5), name="Keep"),))
HOME = START.maps[0].id
STEPPED = after_moves(START, Move(to=Hex(3, 4)), survival=[20])


@given(OBJECTS, OBJECTS)
def test_a_patch_turns_the_old_into_the_new(old, new):
    assert patched(old, merge_patch(old, new)) == new
    assert bool(merge_patch(old, new)) == (old != new)


def test_a_step_is_sent_as_a_patch_that_leaves_a_viewer_as_a_newcomer_would_be(table):
    table.show(START)
    viewer = table.join()
    assert "Keep" not in viewer.text
    table.show(STEPPED)
    (message,) = table.news_for(viewer)
    assert list(json.loads(message)) == ["patch"]
    assert "Keep" in viewer.text and viewer.state == table.join().state


def test_a_frozen_screen_sends_nothing_and_is_what_a_newcomer_gets(table):
    table.show(START)
    viewer = table.join()
    table.show(STEPPED, frozen=True)
    assert table.news_for(viewer) == [] and table.join().state == viewer.state
    table.show(STEPPED, frozen=False)
    viewer.wait_for("Keep")


def test_a_blank_screen_sends_nothing_more_not_even_a_ping(table):
    table.show(START, blank=True)
    viewer = table.join()
    table.show(STEPPED)
    table.feed.give_cue(Cue("ping", HOME, Hex(3, 3)))
    assert table.news_for(viewer) == [] and viewer.state == {}


def test_a_ping_is_sent_only_for_the_map_on_the_screen(table):
    table.show(START)
    viewer = table.join()
    for map_id in (HOME, "deep"):
        table.feed.give_cue(Cue("ping", map_id, Hex(3, 3)))
    (message,) = table.news_for(viewer)
    assert json.loads(message) == {"ping": [map_key(HOME), *START.maps[0].layout.centre(Hex(3, 3))]}
    table.show(START.with_party(replace(START.parties[0], lost=LostState(believed=Hex(2, 2)))))
    table.news_for(viewer)
    table.feed.give_cue(Cue("ping", HOME, Hex(3, 3)))
    assert table.news_for(viewer) == [] and not viewer.picture_names


def test_a_stalled_viewer_holds_up_nobody_has_nothing_queued_and_catches_up(table, monkeypatch):
    def large_state(content, builder):
        return PageState({"name": content.view.name, "ballast": content.view.name * 400_000}, {})

    monkeypatch.setattr(broadcast, "page_state", large_state)
    stalled, other = table.join(receive_buffer=4096), table.join()
    for number in range(20):
        table.show(replace(START, name=f"Take {number}"))
        other.receive()
        assert other.state["name"] == f"Take {number}"
    received = 0
    while stalled.state != other.state:
        received += bool(stalled.receive())
    assert received < 12


def test_viewers_are_counted_as_they_come_and_go(table):
    first, _ = table.join(), table.join()
    assert table.viewer_counts == [1, 2]
    first.close()
    while table.viewer_counts[-1] != 1:
        time.sleep(0.01)


def test_a_device_that_stops_answering_is_no_longer_counted(qapp, monkeypatch):
    monkeypatch.setattr(handlers, "_PING_SECONDS", 0.1)
    with serving() as table:
        table.join()  # it answers pings only while it reads
        while table.viewer_counts[-1]:
            time.sleep(0.01)
        assert table.viewer_counts[0] == 1


def test_a_state_that_cannot_be_made_blanks_the_pages_until_the_next(table, monkeypatch):
    table.show(START)
    viewer = table.join()
    with monkeypatch.context() as patch:
        patch.setattr(broadcast, "page_state", lambda content, builder: 1 / 0)
        patch.setattr(broadcast._log, "exception", (errors := []).append)
        table.show(replace(START, name="Broken"))
    assert table.news_for(viewer) and viewer.state == {} and errors
    table.show(STEPPED)
    viewer.wait_for("Keep")
