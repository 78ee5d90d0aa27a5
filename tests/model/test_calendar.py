"""Date arithmetic, seasons and moons."""

import calendar as stdlib_calendar
import datetime
import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.model.calendar import LAST_DAY, Calendar, Event, LeapDay, Month, Moon, Season
from hexdesk.model.moons import moon_phases, moons_text
from hexdesk.play.upkeep.dates import date_text, next_day_of
from hexdesk.play.upkeep.spoken_days import parse_day
from hexdesk.rules.validate_calendar import validate_calendar
from tests.upkeep.small_campaign import campaign_with

FIRST_DAY = datetime.date(1900, 1, 1)
GREGORIAN = Calendar(
    months=tuple(
        Month(name=stdlib_calendar.month_name[number], days=stdlib_calendar.mdays[number])
        for number in range(1, 13)
    ),
    weekdays=tuple(stdlib_calendar.day_name),
    leap_days=(LeapDay(month="February", every=4, except_every=100, unless_every=400),),
    year=FIRST_DAY.year,
)
FEASTS = Calendar(
    months=(
        Month(name="Frost", days=4),
        Month(name="Yule", days=1, feast=True),
        Month(name="Moot", days=0, feast=True),
        Month(name="Thaw", days=4),
    ),
    weekdays=("Sun", "Ash", "Oak"),
    leap_days=(LeapDay(month="Moot", every=2),),
    year=101,
)
CAMPAIGN = campaign_with()
DAYS = st.integers(1, LAST_DAY)


@st.composite
def calendars(draw):
    lengths = [draw(st.integers(1, 40)), *draw(st.lists(st.integers(0, 40), max_size=4))]
    names = ["Ash", "Birch", "Cedar", "Elm", "Fir"]
    months = [
        Month(name=name, days=days, feast=draw(st.booleans()))
        for name, days in zip(names, lengths, strict=False)
    ]
    years = st.integers(1, 12)
    leaps = st.builds(
        LeapDay,
        extra=st.just({}),
        month=st.sampled_from([month.name for month in months]),
        days=st.integers(1, 60),
        every=years,
        except_every=st.none() | years,
        unless_every=st.none() | years,
        from_year=st.integers(-9, 9),
    )
    return Calendar(
        months=tuple(months),
        weekdays=("A", "B", "C"),
        leap_days=tuple(draw(st.lists(leaps, max_size=3))),
        day=draw(st.integers(1, lengths[0])),
        year=draw(st.integers(-2000, -1)),
    )


@given(st.integers(-600_000, LAST_DAY))
def test_the_gregorian_calendar_agrees_with_datetime(day):
    real, date = FIRST_DAY + datetime.timedelta(day - 1), GREGORIAN.date(day)
    assert (date.day, GREGORIAN.months.index(date.month) + 1, date.year) == (real.day, real.month, real.year)
    assert GREGORIAN.weekday_index(day) == real.weekday()


def test_the_gregorian_leap_years():
    years = range(1, 2500)
    assert list(filter(GREGORIAN.leap_days[0].comes_in, years)) == list(filter(stdlib_calendar.isleap, years))


@given(calendars(), DAYS)
def test_a_date_leads_back_to_its_day_also_as_text(calendar, day):
    date = calendar.date(day)
    assert calendar.day_of(date.day, date.month.name, date.year) == day
    assert parse_day(date_text(replace(CAMPAIGN, calendar=calendar), day, weekday=False), calendar, 1) == day


@given(calendars(), DAYS)
def test_the_week_runs_on_across_feasts(calendar, day):
    weekdays = [index for each in range(day, day + 90) if (index := calendar.weekday_index(each)) is not None]
    assert all((later - earlier) % 3 == 1 for earlier, later in itertools.pairwise(weekdays))


def test_a_feast_has_no_weekday_and_no_number():
    campaign = replace(CAMPAIGN, calendar=FEASTS)
    assert [date_text(campaign, day) for day in (4, 5, 6, 14, 15, 16)] == [
        "Sun, 4 Frost 101",
        "Yule 101",
        "Ash, 1 Thaw 101",
        "Yule 102",
        "Moot 102",
        "Sun, 1 Thaw 102",
    ]
    assert replace(FEASTS, weeks_restart=True).weekday_index(6) == 0


def test_an_event_on_a_leap_day_waits_for_a_leap_year():
    day = next_day_of(replace(CAMPAIGN, calendar=GREGORIAN), Event(name="Ball", day=29, month="February"), 1)
    assert FIRST_DAY + datetime.timedelta(day - 1) == datetime.date(1904, 2, 29)


def test_a_month_later_is_at_most_its_last_day():
    assert GREGORIAN.months_after(31, 1) == 59
    assert FEASTS.months_after(2, 1) == 7


def test_seasons_start_on_any_day_and_run_over_the_years_end():
    seasons = (Season(name="Winter", day=21, month="December"), Season(name="Spring", day=20, month="March"))
    calendar = replace(GREGORIAN, seasons=seasons)
    assert [calendar.season(day) for day in (1, 78, 79, 354, 355)] == [
        "Winter",
        "Winter",
        "Spring",
        "Spring",
        "Winter",
    ]
    assert calendar.season_names == ["Winter", "Spring"]


@given(st.lists(st.sampled_from(["", "Wet", "Dry"]), min_size=1, max_size=5))
def test_without_dated_seasons_each_month_has_its_own(seasons):
    months = tuple(Month(name=f"M{index}", days=1, season=name) for index, name in enumerate(seasons))
    assert [Calendar(months=months).season(day + 1) for day in range(len(seasons))] == seasons


def test_a_moon_goes_through_its_phases():
    calendar = replace(GREGORIAN, moons=(Moon(name="Moon", period=8, day=5),))
    assert [moons_text(moon_phases(calendar, day)).removesuffix(" moon") for day in range(1, 9)] == [
        *("New", "Waxing crescent", "First quarter", "Waxing gibbous"),
        *("Full", "Waning gibbous", "Last quarter", "Waning crescent"),
    ]


@given(st.floats(2, 60), DAYS, DAYS)
def test_a_moon_is_full_on_its_known_day_and_then_once_a_cycle(period, known, since):
    moon = Moon(name="Ember", period=period, day=known)
    calendar = replace(FEASTS, moons=(moon,))
    days = range(since, since + 2 * math.ceil(period))
    first, second, *_ = (day for day in days if moon_phases(calendar, day)[0].name == "full")
    assert first - since < period and abs(second - first - period) < 1
    assert moons_text(moon_phases(calendar, known)) == "Ember full"


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"leap_days": ()}, "Moot has no days"),
        ({"leap_days": (LeapDay(month="May"),)}, "no month called “May”"),
        ({"month": "Moot"}, "day 1: Moot has no days in the year 101"),
        ({"seasons": (Season(name="Wet", day=5, month="Thaw"),)}, "Wet: Thaw has only 4 days"),
        ({"seasons": (Season(name="Wet", month="Thaw"),) * 2}, "Two seasons start on 1 Thaw"),
        ({"moons": (Moon(name="Ember", month="May"),)}, "Ember”: the calendar has no month"),
    ],
)
def test_a_calendar_that_cannot_be_says_why(changes, problem):
    with pytest.raises(BadInput, match=problem):
        validate_calendar(replace(CAMPAIGN, calendar=replace(FEASTS, **changes)))
