"""Renaming something updates the links, tables and events that refer to it."""

from msgspec.structs import replace

from hexdesk.files.bundled_tables import starter_calendar, starter_weather
from hexdesk.grid import Hex
from hexdesk.model.calendar import Event
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import HexDetail, Site
from tests.ui.test_upkeep_dialogs import type_row

NOTE = "See [[mill]], [[Mill|the wheel]] and [[Inn]]."


def open_with(gm, tables=(), **things):
    hex_map = replace(gm.hex_map, hexes={Hex(1, 1): HexDetail(notes=NOTE, gm_notes=NOTE)}, **things)
    gm.open(replace(gm.campaign, maps=(hex_map,), tables=tables))


def rename(gm, thing, name):
    gm.session.inspect_requested.emit(thing)
    gm.settle()
    gm.fill("Name", name)


def test_links_follow_a_site_even_through_another_sites_name(gm):
    mill = Site(at=Hex(3, 3), name="Mill", gm_notes="[[Mill]]")
    open_with(gm, sites=(Site(at=Hex(5, 5), name="Inn"), mill))
    before = gm.campaign
    rename(gm, mill, "Inner Mill")
    assert gm.hex_map.hexes[Hex(1, 1)].notes == "See [[Inner Mill]], [[Inner Mill|the wheel]] and [[Inn]]."
    assert gm.hex_map.sites[1].gm_notes == "[[Inner Mill]]"
    gm.menu("Edit", "Undo")
    assert gm.campaign is before


def test_links_lead_to_the_hex_of_a_site_that_takes_anothers_name(gm):
    mill = Site(at=Hex(3, 3), name="Mill")
    open_with(gm, sites=(Site(at=Hex(5, 5), name="Inn"), mill))
    rename(gm, mill, "Inn")
    assert gm.hex_map.hexes[Hex(1, 1)].gm_notes == "See [[0303|Inn]], [[0303|the wheel]] and [[Inn]]."


def test_a_secret_sites_new_name_stays_out_of_the_players_notes(gm):
    mill = Site(at=Hex(3, 3), name="Mill", visibility="secret")
    open_with(gm, sites=(mill,))
    rename(gm, mill, "Cult")
    detail = gm.hex_map.hexes[Hex(1, 1)]
    assert (detail.notes, detail.gm_notes) == (NOTE, "See [[Cult]], [[Cult|the wheel]] and [[Inn]].")


def test_tables_follow_a_region(gm):
    fen = Region(name="Fen", hexes=(Hex(3, 3),))
    open_with(gm, (RandomTable(name="Frogs", regions=("fen", "Moor")),), regions=(fen,))
    rename(gm, fen, "Moor End")
    assert gm.campaign.tables[0].regions == ("Moor End", "Moor")


def test_events_and_the_first_day_follow_a_month(gm):
    calendar = starter_calendar()
    month = calendar.months[1]
    events = (Event(name="Fair", day=12, month=month.name), Event(name="Siege", day=40))
    gm.open(replace(gm.campaign, calendar=replace(calendar, day=3, month=month.name), events=events))
    gm.menu("Campaign", "Calendar")
    gm.tab("Months")
    type_row(gm, "Months", 1, "Mudmonth")
    gm.button("OK")
    assert gm.campaign.events == (replace(events[0], month="Mudmonth"), events[1])
    assert (gm.campaign.calendar.day, gm.campaign.calendar.month) == (3, "Mudmonth")


def test_weather_follows_a_season(gm):
    calendar = starter_calendar()
    months = (replace(calendar.months[0], season="Thaw"), *calendar.months[1:])
    calendar = replace(calendar, months=months)
    gm.open(replace(gm.campaign, calendar=calendar, weather_tables=(starter_weather("Thaw"),)))
    gm.menu("Campaign", "Calendar")
    gm.tab("Seasons")
    type_row(gm, "Seasons", 0, "Mud")
    gm.button("OK")
    assert [table.season for table in gm.campaign.weather_tables] == ["Mud"]
