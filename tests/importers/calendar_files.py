"""Our own calendar, with today as Monday 4 January 2027, as each of three tools writes it."""

NAMES = "January February March April May June July August September October November December".split()  # noqa: SIM905
LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
WEEK = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
TIMESPANS = [{"name": name, "length": days} for name, days in zip(NAMES, LENGTHS, strict=True)]
# With these numbers the moon is new on 7 January 2027, which is 739,987 days after 1 January of year 1.
CYCLE, SHIFT = 30, 739_987 % 30


def fantasy_calendar(events=(), timespans=TIMESPANS, leap_days=None, **static):
    leap_days = leap_days or [{"name": "Leap day", "timespan": 1, "interval": "400,!100,4"}]
    year = {"timespans": timespans, "global_week": WEEK, "first_day": 2, "leap_days": leap_days}
    usual = {
        "year_data": year,
        "moons": [{"name": "Moon", "cycle": CYCLE, "shift": SHIFT}],
        "seasons": {
            "data": [
                {"name": "Winter", "timespan": 11, "day": 21},
                {"name": "Summer", "timespan": 5, "day": 21},
            ]
        },
    }
    return {
        "static_data": usual | static,
        "dynamic_data": {"year": 2027, "timespan": 0, "day": 4},
        "events": list(events),
        "categories": [{"id": 0, "name": "GM plots", "category_settings": {"hide": True}}],
    }


def calendarium(events=(), **changes):
    terms = [{"interval": 400}, {"interval": 100, "exclusive": True}, {"interval": 4}]
    static = {
        "months": TIMESPANS,
        "weekdays": [{"name": name} for name in WEEK],
        "firstWeekDay": 1,
        "leapDays": [{"timespan": 1, "interval": terms}],
        "moons": [{"name": "Moon", "cycle": CYCLE, "offset": SHIFT}],
    }
    seasons = [{"name": "Winter", "month": 11, "day": 21}, {"name": "Summer", "month": 5, "day": 21}]
    usual = {
        "static": static,
        "current": {"year": 2027, "month": 0, "day": 4},
        "seasonal": {"seasons": seasons},
    }
    return usual | {"name": "Ours", "events": list(events)} | changes


def simple_calendar(notes=()):
    months = [
        {"name": name, "numberOfDays": days, "numberOfLeapYearDays": days + (name == "February")}
        for name, days in zip(NAMES, LENGTHS, strict=True)
    ]
    first_new_moon = {"year": 2026, "month": 11, "day": 7}
    calendar = {
        "id": "ours",
        "currentDate": {"year": 2027, "month": 0, "day": 3},
        "months": months,
        "weekdays": [{"name": name} for name in WEEK],
        "leapYear": {"rule": "gregorian"},
        "year": {"yearZero": 1970, "firstWeekday": 4},
        "moons": [
            {"name": "Moon", "cycleLength": CYCLE, "cycleDayAdjust": 0.5, "firstNewMoon": first_new_moon}
        ],
        "seasons": [
            {"name": "Winter", "startingMonth": 11, "startingDay": 20},
            {"name": "Summer", "startingMonth": 5, "startingDay": 20},
        ],
    }
    return {"exportVersion": 2, "calendars": [calendar], "notes": {"ours": list(notes)}}
