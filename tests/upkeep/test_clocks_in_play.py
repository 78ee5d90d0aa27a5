"""Clocks that fill while the party travels, and what players get of them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.files.storage.save import dumps
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.clocks import Clock
from hexdesk.model.party import Move, TravelOrder
from hexdesk.play.run import run_plan
from hexdesk.play.upkeep.clocks import with_clock_ticked
from hexdesk.rules.core.live_dice import scripted_policy
from tests.model.test_clocks import clocks
from tests.upkeep.small_campaign import campaign_with, played, public, secret

RITUAL = {"name": "Ritual", "steps": 2, "every_days": 2, "gm_notes": "The [[Gate]] opens\nMore."}


def view_text(campaign):
    return dumps(players_view(campaign, campaign.parties[0]))


def test_travel_stops_on_the_morning_that_a_clock_fills():
    campaign = campaign_with(clocks=[RITUAL])
    party = replace(campaign.parties[0], plan=(Move(do="camp"),) * 9)
    *_, last = run_plan(campaign.with_party(party), party, TravelOrder(until="end"), scripted_policy({}))
    assert (last.campaign.parties[0].day, last.stop_reason) == (
        5,
        "The clock “Ritual” is full. The Gate opens.",
    )


@pytest.mark.parametrize("visibility", ["secret", "named", "obvious"])
def test_the_journal_says_so_once_and_to_players_only_of_an_open_clock(visibility):
    campaign = played(campaign_with(clocks=[RITUAL | {"visibility": visibility}]), "rest " * 7)
    counts = public(campaign).count("Ritual"), secret(campaign).count("Ritual")
    assert counts == ((1, 0) if visibility == "obvious" else (0, 1))


def test_the_last_tick_is_in_the_journal_until_it_is_taken_back():
    start = campaign_with(clocks=[{"name": "Siege", "steps": 1}])
    full = with_clock_ticked(start, start.parties[0], start.clocks[0], 1)
    assert secret(full).count("[[Siege]] ran out") == secret(played(full, "rest")).count("ran out") == 1
    assert with_clock_ticked(full, full.parties[0], full.clocks[0], -1) == start


@given(clocks(), clocks(), st.integers(1, 25))
def test_players_get_no_progress_of_a_named_clock_and_no_rate_or_future_of_an_open_one(clock, other, day):
    def seen(each, visibility):
        each = replace(each, visibility=visibility, gm_notes=repr(each))
        return view_text(replace(campaign_with({"day": day}), clocks=(each,)))

    assert seen(clock, "secret") == view_text(campaign_with({"day": day}))
    assert seen(clock, "named") == seen(replace(other, finished_day=day + 1), "named")
    by_hand = Clock(name=clock.name, steps=clock.steps).with_filled(day, clock.filled_on(day))
    assert seen(clock, "obvious") == seen(by_hand, "obvious") != seen(clock, "named")
