"""Editing the waypoints of a mover that is under way."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexdesk.editing.movers import (
    sent_from,
    with_means,
    with_repeat,
    with_wait,
    with_waypoint_added,
    with_waypoint_removed,
)
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Orders, with_orders
from hexdesk.planning.movers.whereabouts import timetable_of
from tests.builders import at, campaign

A, B, C, D = (at(f"{column},1") for column in (1, 3, 5, 7))


def to_and_fro(next_stop):
    return Orders(Moment(5), (A, B, C), next_stop, (), "back-and-forth", 30, "foot", "")


def next_two(orders):
    return [orders.stops[(orders.next_stop + ahead) % len(orders.stops)] for ahead in (0, 1)]


@pytest.mark.parametrize(("next_stop", "expected"), [(1, [B, C]), (2, [C, D]), (3, [B, A]), (4, [A, B])])
def test_adding_one_does_not_turn_it_round(next_stop, expected):
    assert next_two(with_waypoint_added(to_and_fro(next_stop), D)) == expected


@pytest.mark.parametrize(("next_stop", "expected"), [(1, [C, A]), (3, [A, C])])
def test_removing_its_goal_sends_it_on_to_the_next(next_stop, expected):
    assert next_two(with_waypoint_removed(to_and_fro(next_stop), 1)) == expected


def test_it_keeps_its_goal_when_its_way_becomes_a_loop():
    assert next_two(with_repeat(to_and_fro(3), "loop")) == [B, C]


_EDITS = [
    lambda orders, here: sent_from(orders, here, D),
    lambda orders, here: with_waypoint_added(orders, B),
    lambda orders, here: with_waypoint_removed(orders, len(orders.waypoints) - 1),
    lambda orders, here: with_wait(orders, orders.waypoints[-1], 2),
    lambda orders, here: with_repeat(orders, "loop"),
    lambda orders, here: with_repeat(orders, "back-and-forth"),
    lambda orders, here: with_means(orders, here, "air"),
    lambda orders, here: with_means(orders, here, "hand"),
    lambda orders, here: orders._replace(speed=45),
]
_moments = st.builds(Moment, st.integers(2, 9), st.sampled_from([0, 250, 610, 1000]))


@settings(max_examples=40)
@given(
    system=st.sampled_from(["pf2e", "gurps"]),
    edits=st.dictionaries(_moments, st.sampled_from(_EDITS), max_size=4),
)
def test_no_edit_changes_where_it_is_or_has_been(system, edits):
    caravan = {"name": "Caravan", "waypoints": ["1,1", "5,1"], "repeat": "loop"}
    game = campaign("ggfghgg", system=system, top={"movers": [caravan]})
    mover = game.movers[0]
    for moment, edit in sorted(edits.items()):
        before = timetable_of(game, mover)
        mover = with_orders(mover, edit(before.orders_from(moment), before.at(moment)))
        past = [moment, *(Moment(day, time) for day in range(1, moment.day) for time in (0, 500, 1000))]
        assert list(map(timetable_of(game, mover).at, past)) == list(map(before.at, past))
