import datetime
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.cli import main
from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.files.importers.calendars import read_calendar
from hexdesk.files.importers.calendars.leap_rules import LeapTerm, leap_rule
from hexdesk.files.importers.calendars.merge import with_calendar
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.storage.save import save
from hexdesk.model.calendar import Calendar, Event, Month
from hexdesk.model.moons import moon_phases
from hexdesk.play.upkeep.dates import date_text
from tests.builders import campaign
from tests.importers.calendar_files import TIMESPANS, calendarium, fantasy_calendar, simple_calendar


def imported(source, game=None, today=1, part=0):
    draft = read_calendar(SourceFile(Path("calendar.json"), data=json.dumps(source).encode()), part)
    return with_calendar(game or campaign("gg"), draft, today)


def reported(report, words):
    return next(cases for cause, cases in report.items() if words in cause)


@pytest.mark.parametrize("source", [fantasy_calendar(), calendarium(), simple_calendar()])
@pytest.mark.parametrize("today", [1, 40])
def test_each_tools_copy_of_our_calendar_gives_our_dates(source, today):
    game, report = imported(source, today=today)
    for later in (0, 1, 421, 26_719, 26_720):  # through 29 February 2028, and 2100, which has none
        day = datetime.date(2027, 1, 4) + datetime.timedelta(later)
        assert date_text(game, today + later) == f"{day:%A}, {day.day} {day:%B %Y}"
    phases = [moon_phases(game.calendar, today + later)[0].name for later in (2, 3, 18)]
    assert phases == ["waning crescent", "new", "full"]
    assert [game.calendar.season(today + later) for later in (167, 168)] == ["Winter", "Summer"]
    assert not report


TERMS = st.builds(LeapTerm, st.sampled_from([1, 2, 3, 4, 6, 12, 20]), st.booleans(), st.booleans())


@given(st.lists(TERMS, max_size=4), st.integers(-7, 7))
def test_a_leap_rule_gives_the_years_that_the_votes_do_or_is_left_out(terms, offset):
    if rule := leap_rule("Thaw", 1, terms, offset):
        for year in range(1, 130):
            voting = (
                term for term in terms if (year - offset * (not term.ignores_offset)) % term.interval == 0
            )
            assert rule.comes_in(year) == (sum(-1 if term.excludes else 1 for term in voting) > 0)


def test_days_outside_the_week_and_months_of_some_years():
    timespans = [
        {"name": "Thaw", "length": 10},
        {"name": "Revel", "length": 2, "type": "intercalary"},
        {"name": "Thaw", "length": 10, "interval": 2, "offset": 1},
    ]
    leap_days = [
        {"name": "Holiday", "timespan": 0, "interval": "1", "intercalary": True, "day": 0},
        {"name": "Odd day", "timespan": 0, "interval": "3,5"},
    ]
    game, report = imported(fantasy_calendar(timespans=timespans, leap_days=leap_days, seasons={}))
    calendar = game.calendar
    assert [(month.name, month.feast) for month in calendar.months] == [
        ("Holiday", True),
        ("Thaw", False),
        ("Revel", True),
        ("Thaw (2)", False),
    ]
    assert [calendar.month_length("Thaw (2)", year) for year in (2027, 2028)] == [10, 0]
    assert reported(report, "Leap days whose rule") == ["Odd day"]


def test_seasons_that_go_by_length_get_dates():
    seasons = [{"name": "Cold", "duration": 200.2425}, {"name": "Warm", "duration": 165}]
    game, _ = imported(calendarium(seasonal={"type": "Periodic", "offset": -12, "seasons": seasons}))
    assert [(each.name, each.day, each.month) for each in game.calendar.seasons] == [
        ("Cold", 20, "December"),
        ("Warm", 9, "July"),
    ]


def test_fantasy_calendars_events_keep_their_secrets():
    yearly = [["Month", "0", ["9"]], ["&&"], ["Day", "0", ["2"]]]
    events = [
        {"name": "Fair", "description": "<p>Bring <b>cash</b></p>", "data": {"conditions": yearly}},
        {"name": "Coup", "data": {"date": [2027, 2, 15]}, "settings": {"hide": True}},
        {"name": "Raid", "data": {"date": [2027, 2, 16]}, "event_category_id": "gm-plots"},
        {"name": "Market", "data": {"conditions": [["Weekday", "0", ["1"]]]}},
        {"name": "Never", "data": {"date": [2027, 1, 29]}},
    ]
    game, report = imported(fantasy_calendar(events, moons=[{"name": "Dark", "cycle": 9, "hidden": True}]))
    assert game.events == (
        Event(name="Fair", day=2, month="October", gm_notes="Bring **cash**"),
        Event(name="Coup", day=15, month="March", year=2027, secret=True),
        Event(name="Raid", day=16, month="March", year=2027, secret=True),
    )
    assert not game.calendar.moons and reported(report, "Moons hidden") == ["Dark"]
    assert (reported(report, "neither once"), reported(report, "does not have")) == (["Market"], ["Never"])


def test_simple_calendars_notes():
    def note(name, repeats, **more):
        data = {"startDate": {"year": 2027, "month": 4, "day": 0}, "repeats": repeats}
        return {"name": name, "flags": {"foundryvtt-simple-calendar": {"noteData": data}}, **more}

    notes = [
        note("May Day", 3, ownership={"default": 2}, pages=[{"text": {"content": "<p>Poles</p>"}}]),
        note("Ambush", 0, ownership={"default": 0, "one player": 3}),
        note("Rent", 2),
    ]
    game, report = imported(simple_calendar(notes))
    assert game.events == (
        Event(name="May Day", day=1, month="May", gm_notes="Poles"),
        Event(name="Ambush", day=1, month="May", year=2027, secret=True),
    )
    assert reported(report, "neither once") == ["Rent"]


def test_calendariums_events_are_secret_and_a_second_import_adds_none():
    events = [
        {"name": "Feast", "date": {"year": [None, None], "month": 2, "day": 3}, "type": "Recurring"},
        {"name": "Someday", "date": {"year": None, "month": None, "day": None}},
    ]
    game, report = imported(calendarium(events))
    assert game.events == (Event(name="Feast", day=3, month="March", secret=True),)
    assert reported(report, "no date") == ["Someday"]
    assert imported(calendarium(events), game)[0] == game


def test_the_campaigns_own_events_keep_their_days():
    own = Calendar(months=(Month(name="Thaw"), Month(name="March")), year=600)
    events = (
        Event(name="By day", day=9),
        Event(name="Once", day=10, month="Thaw", year=600),
        Event(name="Yearly", day=2, month="Thaw"),
        Event(name="Shared", day=5, month="March"),
    )
    game, report = imported(calendarium(), replace(campaign("gg"), calendar=own, events=events), today=5)
    assert [(each.day, each.month, each.year) for each in game.events] == [
        (9, "", None),
        (9, "January", 2027),
        (2, "March", None),
        (5, "March", None),
    ]
    assert reported(report, "keep their day") == ["Once", "Yearly"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"calendars": []}, "no calendar in it"),
        (fantasy_calendar(timespans=TIMESPANS * 9), "more than 100 months"),
        (fantasy_calendar(timespans=[{"name": "Age", "length": 5000}]), "Age has 5000 days"),
        (calendarium(current={"year": 2027, "month": 1, "day": 30}), "February has only 28 days"),
        (calendarium(static={"months": "many"}), "damaged"),
        (calendarium([{}] * 10_001), "10,000 events"),
    ],
)
def test_refusals_name_the_cause(source, message):
    with pytest.raises(BadInput, match=message):
        imported(source)


def test_the_command_merges_the_chosen_calendar(tmp_path):
    source, file = tmp_path / "data.json", tmp_path / "game.hexdesk.json"
    older = calendarium(name="Old", current={"year": 1066, "month": 9, "day": 14})
    source.write_text(json.dumps({"calendars": [older, calendarium()]}), "utf-16")

    def run(*words):
        return CliRunner().invoke(main, ["import", str(source), str(file), *words])

    assert "--merge" in run().stderr and not file.exists()
    save(campaign("gg"), file)
    said = run("--merge", "--part", "2", "--as", "calendar").stdout
    assert "Today is Monday, 4 January 2027" in said and "Old" in said
    assert date_text(load(file).campaign, 2) == "Tuesday, 5 January 2027"
