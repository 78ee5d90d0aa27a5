import pytest

from hexdesk.errors import BadInput
from hexdesk.model.calendar import Calendar, Month
from hexdesk.play.upkeep.spoken_days import how_far_off, parse_day

CALENDAR = Calendar(
    months=(Month(name="Frost", days=30), Month(name="Thaw", days=20)), weekdays=tuple("ABCDE"), year=1203
)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("14", 14),
        ("Day 14", 14),
        ("today", 10),
        (" Tomorrow ", 11),
        ("in 3 days", 13),
        ("three days", 13),
        ("+3", 13),
        ("-3", 7),
        ("2 days ago", 8),
        ("in a week", 15),
        ("next month", 40),
        ("in 2 years", 110),
        ("3 Thaw", 33),
        ("3rd of thaw", 33),
        ("3 Thaw 1204", 83),
        ("8 Frost", 8),
        ("2 Frost", 52),
    ],
)
def test_a_day_as_a_person_says_it(text, day):
    assert parse_day(text, CALENDAR, 10) == day


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "Type a day"),
        ("3 Thwa", "Type a day such as “12 Frost”"),
        ("21 Thaw", "Thaw has only 20 days"),
        ("3 Thaw 1100", "before the campaign"),
        ("in 999999 years", "too far off"),
    ],
)
def test_what_is_no_day_says_why(text, problem):
    with pytest.raises(BadInput, match=problem):
        parse_day(text, CALENDAR, 10)


def test_a_week_is_seven_days_without_a_calendar():
    assert parse_day("in a week", None, 1) == 8


def test_how_far_off_a_day_is():
    said = [how_far_off(day, 5) for day in range(3, 8)]
    assert said == ["2 days ago", "yesterday", "today", "tomorrow", "in 2 days"]
