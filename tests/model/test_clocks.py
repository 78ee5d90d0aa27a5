"""How full a clock is on a day."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.model.clocks import Clock

RITUAL = Clock(name="Ritual", steps=4, every_days=3)
DAYS = st.integers(1, 20)


@st.composite
def clocks(draw):
    clock = Clock(
        name="Any",
        steps=draw(st.integers(1, 6)),
        every_days=draw(st.none() | st.integers(1, 4)),
        from_day=draw(DAYS),
    )
    for day, change in draw(st.lists(st.tuples(DAYS, st.booleans() | st.integers(0, 6)), max_size=5)):
        clock = clock.with_paused(day, change) if isinstance(change, bool) else clock.with_filled(day, change)
    return clock


def test_it_gains_a_step_every_so_many_days():
    assert [RITUAL.filled_on(day) for day in (1, 3, 4, 7, 13, 1000)] == [0, 0, 1, 2, 4, 4]
    assert RITUAL.full_day() == 13


def test_a_pause_keeps_the_days_already_run():
    clock = RITUAL.with_paused(3, True)
    assert (clock.filled_on(100), clock.full_day()) == (0, None)
    assert clock.with_paused(10, False).full_day() == 20


def test_a_full_clock_that_is_set_back_runs_again():
    clock = RITUAL.with_filled(20, 0)
    assert (clock.full_day(), clock.full_day(20), clock.filled_on(23)) == (13, 32, 1)


def test_a_finished_clock_stays_as_it_was():
    clock = replace(RITUAL, finished_day=5)
    assert (clock.filled_on(100), clock.full_day()) == (1, None)


def test_a_tick_that_is_taken_back_leaves_no_trace():
    assert RITUAL.with_filled(5, 2).with_filled(5, 1) == RITUAL


@given(clocks(), DAYS, st.integers(0, 6))
def test_a_change_holds_on_its_day_and_leaves_earlier_days_alone(clock, day, filled):
    changed = clock.with_filled(day, filled)
    assert changed.filled_on(day) == min(filled, clock.steps)
    assert all(changed.filled_on(earlier) == clock.filled_on(earlier) for earlier in range(1, day))


@given(clocks(), DAYS, st.none() | DAYS)
def test_the_day_foretold_is_the_first_on_which_it_is_full(clock, since, finished_day):
    clock = replace(clock, finished_day=finished_day)
    assert clock.full_day(since) == next(filter(clock.is_full_on, range(since, 60)), None)


def test_the_days_for_which_it_was_put_away_or_went_by_hand_do_not_count():
    assert RITUAL.with_finished(5, True).with_finished(25, False).full_day() == 33
    assert RITUAL.with_finished(5, True).with_finished(5, False) == RITUAL
    assert Clock(name="Siege").with_rate(30, 2).full_day() == 38
