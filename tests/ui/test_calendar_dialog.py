"""The Calendar dialog: its extras, its preview, and dates that follow their month."""

from msgspec.structs import replace

from hexdesk.files.bundled_tables import starter_calendar
from hexdesk.model.calendar import Event, LeapDay, Moon, Season
from hexdesk.play.upkeep import date_text
from tests.ui.test_upkeep_dialogs import type_row
from tests.upkeep.small_campaign import campaign_with

FAIR = Event(name="Fair", day=30, month="Frostwane")


def open_dialog(gm, tab, **calendar):
    gm.open(replace(campaign_with(), calendar=replace(starter_calendar(), **calendar), events=(FAIR,)))
    gm.menu("Campaign", "Calendar")
    gm.tab(tab)


def press(gm, name):
    next(each for each in gm.visible() if each.toolTip() == name).click()


def test_leap_days_moons_and_seasons_are_typed_and_previewed(gm):
    open_dialog(gm, "Leap days")
    type_row(gm, "Leap days", 0, "seedtime")
    gm.tab("Moons")
    type_row(gm, "Moons", 0, "Ember", "29,5", "in 3 days")
    gm.tab("Seasons")
    type_row(gm, "Seasons", 0, "Spring", "10 Frostwane")
    assert (
        "The next leap year is 4." in gm.text() and "4: Ember full\n10: Spring starts\n30: Fair" in gm.text()
    )
    gm.button("OK")
    calendar = gm.campaign.calendar
    assert calendar.leap_days == (LeapDay(month="Seedtime"),)
    assert calendar.moons == (Moon(name="Ember", period=29.5, day=4),)
    assert [calendar.season(day) for day in (9, 10, 91)] == ["Winter", "Spring", "Summer"]


def test_every_date_follows_a_month_that_is_renamed_and_moved(gm):
    open_dialog(
        gm,
        "Months",
        leap_days=(LeapDay(month="Frostwane"),),
        seasons=(Season(name="Wet", day=9, month="Frostwane"),),
        moons=(Moon(name="Ember", day=2, month="Frostwane", year=1, shift=0.25),),
    )
    type_row(gm, "Months", 0, "Thaw")
    gm.key("Up")
    press(gm, "Move the row down")
    gm.button("OK")
    calendar = gm.campaign.calendar
    dated = (calendar, *calendar.leap_days, *calendar.seasons, *calendar.moons, *gm.campaign.events)
    assert [each.month for each in dated] == ["Thaw"] * 5 and calendar.moons[0].shift == 0.25
    assert calendar.months[1].name == "Thaw" and date_text(gm.campaign, 1) == "1 Thaw, year 1"


def test_an_event_whose_day_is_gone_is_named_at_once_and_holds_the_dialog(gm):
    open_dialog(gm, "Months")
    type_row(gm, "Months", 0, "Frostwane", "28")
    assert "The event “Fair”: Frostwane has only 28 days." in gm.text()
    gm.button("OK")
    assert gm.dialog and gm.campaign.events == (FAIR,)
    gm.button("Cancel")


def test_seasons_that_go_by_the_month_stay_on_the_months(gm):
    open_dialog(gm, "Events")
    type_row(gm, "Events", 0, "2 Seedtime")
    gm.button("OK")
    assert gm.campaign.calendar == replace(starter_calendar(), month="Frostwane")
