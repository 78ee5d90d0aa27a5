"""Editing the waypoints of a mover that is under way."""

import pytest

from hexdesk.editing.movers import with_repeat, with_waypoint_added, with_waypoint_removed
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Orders
from tests.builders import at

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
