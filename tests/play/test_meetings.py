"""Parties meeting movers, and movers that are after a party."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.topics import with_topic_changed
from hexdesk.model.map import Map, MapParent
from hexdesk.model.map_ids import with_explicit_map_ids
from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import Moment
from hexdesk.model.party import Member, Move, TravelOrder
from hexdesk.planning.movers.chase import Chase
from hexdesk.planning.movers.interception import interception
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.planning.odds.tracks import Track
from hexdesk.planning.time_of_day import moment_of
from hexdesk.play.changing_map import round_on_arrival
from hexdesk.play.run import run_plan
from hexdesk.play.split_merge import merge_parties, remove_party
from hexdesk.play.standing.world import near_items
from hexdesk.routing.cancellation import never_cancel
from hexdesk.rules.core.live_dice import scripted_policy
from tests.builders import at, campaign
from tests.recaps import prose

CAMP = Move(do="camp")
_DICE = {"survival": [20], "navigation": [10], "hiking": [14]}


def world(*waypoints, row="g" * 20, system="pf2e", start="1,1", **mover):
    mover = {"name": "Caravan", "waypoints": list(waypoints)} | mover
    return campaign(row, system=system, party={"at": start}, top={"movers": [mover]})


def east(first, last):
    return [Move(to=at(f"{column},1")) for column in range(first, last + 1)]


def play(game, *moves):
    """Goes on past every stop. Returns the campaign at the end, and as it was at each meeting."""
    game, meetings = game.with_party(replace(game.parties[0], plan=moves)), []
    while game.parties[0].plan:
        for step in run_plan(game, game.parties[0], TravelOrder(), scripted_policy(_DICE)):
            game = step.campaign
            if "meets" in step.stop_reason:
                meetings.append(game)
    return game, meetings


def mover_at(game):
    return timetable_of(game, game.movers[0]).at(moment_of(game, game.parties[0]))


def lines(game):
    return [(line.text, line.gm) for line in game.parties[0].journal if line.kind == "meeting"]


@pytest.mark.parametrize("origin", ["4,1", "5,1"], ids=["swapping hexes", "entering one together"])
def test_they_meet_head_on(origin):
    game, (meeting,) = play(world(origin, "1,1"), *east(2, 5))
    assert mover_at(meeting) == meeting.parties[0].at
    assert lines(game) == [("Met [[Caravan]].", "")]
    assert game.parties[0].at == at("5,1")


def test_one_that_keeps_a_hex_ahead_or_behind_is_never_met():
    assert not play(world("2,1", "20,1"), *east(2, 12))[1]
    assert not play(world("1,1", "20,1", start="2,1"), *east(3, 12))[1]


def test_one_that_goes_alongside_is_met_once():
    game = world("3,1", "20,1", from_day=1, from_time=500)
    assert len(play(game, *east(2, 16))[1]) == 1


def test_one_that_comes_upon_the_camp_stops_it_before_the_night():
    game, (meeting,) = play(world("4,1", "1,1", start="2,1"), CAMP)
    assert moment_of(meeting, meeting.parties[0]) == Moment(1, 500)
    assert mover_at(meeting) == at("2,1")
    assert game.parties[0].day == 2


def test_a_patrol_is_met_each_time_that_it_comes_back():
    assert len(play(world("5,1", "1,1", repeat="back-and-forth"), *[CAMP] * 6)[1]) == 3


def test_only_the_gm_is_told_of_a_secret_one():
    game, _ = play(world("3,1", visibility="secret"), *east(2, 4))
    assert lines(game) == [("", "Met [[Caravan]].")]


@settings(max_examples=30)
@given(
    row=st.text("ggfh", min_size=9, max_size=9),
    system=st.sampled_from(["pf2e", "gurps"]),
    speed=st.sampled_from([20, 30, 45, 120]),
    by=st.sampled_from(["foot", "air"]),
)
def test_two_that_pass_on_one_road_always_meet_where_the_map_shows_both(row, system, speed, by):
    meetings = play(world("9,1", "1,1", row=row, system=system, speed=speed, by=by), *east(2, 9))[1]
    assert len(meetings) == 1
    assert mover_at(meetings[0]) == meetings[0].parties[0].at


def test_a_faster_pursuer_follows_the_tracks_and_stops_on_catching_up():
    game = world("1,1", "5,1", start="5,1", speed=45, after="Party")
    game, (meeting,) = play(game, *east(6, 20))
    assert meeting.parties[0].day == 2 and mover_at(meeting) == meeting.parties[0].at
    assert mover_at(game) == mover_at(meeting)
    assert timetable_of(game, game.movers[0]).at_end_of(1) == at("7,1")


def test_a_pursuer_that_sets_out_later_finds_a_party_that_has_moved_and_stayed():
    game = world("1,1", start="5,1", changes=[{"from_day": 3, "waypoints": ["5,1"], "after": "Party"}])
    (meeting,) = play(game, *east(6, 9), *[CAMP] * 5)[1]
    assert (meeting.parties[0].day, mover_at(meeting)) == (4, at("9,1"))


def test_one_mover_catches_another_at_a_camp():
    quarry = world("5,1", "20,1")
    orders = timetable_of(quarry, quarry.movers[0]).orders_from(Moment(1))
    assert interception(quarry, orders._replace(speed=45), at("1,1"), quarry.movers[0]) == at("13,1")


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
@pytest.mark.parametrize("moves", [(*east(2, 9), CAMP), (CAMP,) * 4], ids=["head on", "at camp"])
def test_with_the_stop_turned_off_the_journal_is_the_same(system, moves):
    game = world("8,1", "1,1", system=system)
    stopped, meetings = play(game, *moves)
    went_on, none = play(replace(game, rules=replace(game.rules, stop_at_meeting=False)), *moves)
    assert meetings and not none and went_on.parties == stopped.parties


def test_a_pursuer_goes_on_after_a_party_that_merges_and_not_after_one_that_is_removed():
    game = world("1,1", start="5,1", after="Scouts", changes=[{"from_day": 3, "after": "Scouts"}])
    (party,) = game.parties
    scouts = replace(party, id="", name="Scouts", members=(Member(name="Pim"),))
    game = game.with_party(scouts)
    for after, key in ((merge_parties(game, party, scouts), party.key), (remove_party(game, scouts), "")):
        (mover,) = after.movers
        assert (mover.after, mover.changes[0].after) == (key, key)


def test_a_mover_that_is_renamed_is_not_met_afresh():
    game, (_,) = play(world("2,1"), *east(2, 2))
    game = with_topic_changed(game, game.movers[0], replace(game.movers[0], name="Tinkers"))
    assert game.parties[0].met.alongside == ("Tinkers",)


def test_a_party_with_no_name_is_not_pursued_by_every_mover():
    game = world("20,1", "18,1")
    game = replace(game, parties=(replace(game.parties[0], name=""),))
    assert play(game, *east(2, 6))[0].movers == game.movers


def stops(game, *moves):
    """Plays for a GM. Returns the campaign at the end, and each reason to stop."""
    game, reasons = game.with_party(replace(game.parties[0], plan=moves)), []
    policy = scripted_policy(_DICE)._replace(gm=True)
    while game.parties[0].plan:
        for step in run_plan(game, game.parties[0], TravelOrder(), policy):
            game = step.campaign
            reasons += filter(None, [step.stop_reason])
        if game.parties[0].order:
            for step in run_plan(game, game.parties[0], TravelOrder(auto=True), policy):
                game = step.campaign
                reasons += filter(None, [step.stop_reason])
    return game, reasons


def in_town(underground=False, **mover):
    """The party is on a child map of 9,1. The mover is after it, and knows only of 7,1."""
    game = with_explicit_map_ids(world("1,1", "7,1", start="9,1", after="Party", **mover))
    vale = replace(game.maps[0], name="The Vale")
    parent = MapParent(map=vale.id, hexes=(at("9,1"),), centre=at("4,4"))
    town = Map.new(7, 7, terrain="grassland")
    town = replace(town, id="town", orientation=vale.orientation, parent=parent, underground=underground)
    game = replace(game, maps=(vale, town))
    return round_on_arrival(game, game.parties[0], MapHex("town", at("4,4"))).close()[0]


def test_a_pursuer_finds_a_party_on_a_child_map_and_the_gm_is_told_that_the_chase_is_over():
    game, (reason,) = stops(in_town(), *[CAMP] * 7)
    assert reason.startswith("The party meets Caravan at 0901 on The Vale. The pursuit is over.")
    assert "Go after…" in reason
    assert lines(game) == [("Met [[Caravan]].", "The pursuit is over.")]
    party, (mover,) = game.parties[0], game.movers
    (near,) = near_items(game, party, moment_of(game, party), [(mover, timetable_of(game, mover))])
    assert (near.lead, near.detail) == ("Here", "at 0901 on The Vale")


def test_the_players_learn_nothing_of_a_secret_pursuer_on_the_map_above():
    game, _ = stops(in_town(visibility="secret"), *[CAMP] * 7)
    assert lines(game) == [("", "Met [[Caravan]]. The pursuit is over.")]
    assert "Caravan" not in prose(game)


def test_one_on_the_surface_does_not_meet_a_party_below_it():
    assert not stops(in_town(underground=True), *[CAMP] * 7)[1]


def test_the_forecast_has_a_party_caught_on_a_child_map_too():
    game, square = in_town(), MapHex("town", at("4,4"))
    chase = Chase(game, game.movers[0], timetable_of(game, game.movers[0]), Moment(1), never_cancel)
    track = Track(entries=((Moment(1, 100), square),), end=Moment(7), arrived=True)
    assert chase.catches_at(square, track, False) == at("9,1")


@pytest.mark.parametrize("visibility", ["obvious", "hidden", "secret"])
def test_only_an_obvious_one_that_comes_into_sight_stops_travel_and_is_in_the_journal(visibility):
    game, reasons = stops(world("5,1", visibility=visibility), *east(2, 4), CAMP, CAMP)
    sightings = [(line.text, line.place) for line in game.parties[0].journal if line.kind == "sighting"]
    is_seen = visibility == "obvious"
    assert reasons == ["In sight: Caravan at 0501."] * is_seen
    assert sightings == [("Sighted [[Caravan]] at 0501.", None)] * is_seen
    assert ("Caravan" in prose(game)) == is_seen


def test_a_meeting_that_puts_off_a_survey_says_when_it_comes_and_that_nothing_is_done():
    game = world("3,1", "1,1", system="gurps", visibility="hidden")
    (reason,) = stops(game, Move(do="explore"))[1]
    assert reason == (
        "The party meets Caravan at 0101. That is 3.6 hours into “Survey”, which is still to be done: "
        "the party has not spent the 3.6 hours."
    )
