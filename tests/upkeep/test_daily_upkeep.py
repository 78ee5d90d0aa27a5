"""Dates, events, weather, encounter checks and supplies, as the days go by."""

from fractions import Fraction
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexdesk.errors import BadInput, Refused
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.model.party import Party
from hexdesk.model.supplies import Supplies
from hexdesk.play import upkeep
from hexdesk.play.round import Round
from hexdesk.play.upkeep.dates import events_between, parse_event_date
from hexdesk.play.upkeep.encounters import tables_here
from hexdesk.play.upkeep.supplies import forage
from tests.upkeep.small_campaign import MEMBERS, campaign_with, played, public, secret, table

CALENDAR = {
    "months": [
        {"name": "Thaw", "days": 3, "season": "Wet"},
        {"name": "High Sun", "days": 4, "season": "Dry"},
    ],
    "weekdays": ["Odd", "Even"],
    "day": 2,
    "month": "Thaw",
    "year": 100,
}
CHANGEABLE = [
    {"spells": [{"weather": kind, "days": "3"} for kind in ("light-rain", "heavy-fog", "light-snow")]}
]
TOWN = {"sites": [{"at": "1,1", "kind": "town"}]}


def test_nothing_happens_until_it_is_set_up():
    campaign = campaign_with()
    party = campaign.parties[0]
    assert upkeep.after_camp(campaign, party) == upkeep.after_step(campaign, party) == (campaign, party, "")
    assert upkeep.before_camp(campaign, party) == (campaign, party, "")
    assert upkeep.date_text(campaign, 12) == "Day 12"


def test_dates_run_through_months_and_years():
    campaign = campaign_with(calendar=CALENDAR)
    dates = [upkeep.date_text(campaign, day) for day in (1, 3, 6, 7)]
    assert dates == ["Odd, 2 Thaw 100", "Odd, 1 High Sun 100", "Even, 4 High Sun 100", "Odd, 1 Thaw 101"]
    assert parse_event_date("high sun 2nd, 101", campaign.calendar) == (2, "High Sun", 101)


def test_events_come_up_on_their_days_and_secret_ones_stay_secret():
    events = [
        {"name": "Fair", "day": 1, "month": "High Sun", "gm_notes": "Rigged"},
        {"name": "Coup", "day": 3, "month": "Thaw", "year": 101, "secret": True},
    ]
    campaign = campaign_with(calendar=CALENDAR, events=events)
    for _ in range(18):
        campaign = played(campaign, "rest")
    journal = campaign.parties[0].journal
    assert [entry.day for entry in journal if entry.text == "Fair."] == [3, 10, 17]
    assert [entry.day for entry in journal if entry.gm == "Coup."] == [9]
    assert "Coup" not in public(campaign) and "Rigged" not in public(campaign)
    assert events_between(campaign, 4, 99)[0] == (9, campaign.events[1])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"events": [{"name": "X", "day": 1, "month": "May"}]}, "no month called “May”"),
        ({"calendar": CALENDAR, "events": [{"name": "X", "day": 4, "month": "Thaw"}]}, "only 3 days"),
        ({"weather_tables": [{"spells": [{"weather": "clear", "days": "long"}]}]}, "not a dice formula"),
        ({"weather_tables": [{"spells": [{"weather": "clear", "weight": 0}]}]}, "weight above 0"),
        ({"provisioning": {"forage_water": "2d"}}, "Foraging: “2d”"),
    ],
)
def test_a_bad_setup_is_refused_on_loading(keys, message):
    with pytest.raises(BadInput, match=message):
        campaign_with(**keys)


def test_spells_last_and_a_second_party_meets_the_same_weather():
    parties = [{"name": name, "at": "1,1", "members": MEMBERS} for name in ("One", "Two")]
    ahead = played(campaign_with(weather_tables=CHANGEABLE, parties=parties), "rest " * 30)
    days = [ahead.weather_on(day) for day in range(2, 32)]
    assert len(set(days)) == 3 and all(len(list(run)) % 3 == 0 for _, run in groupby(days))
    both = played(ahead, "rest " * 30, "Two")
    assert (both.weather_from_day, both.dice) == (ahead.weather_from_day, ahead.dice)
    assert public(both, "Two") == public(both)


def test_each_season_has_its_table():
    tables = [{"season": "wet", "spells": [{"weather": "heavy-rain"}]}]
    campaign = played(campaign_with(calendar=CALENDAR, weather_tables=tables), "rest " * 6)
    assert [campaign.weather_on(day) for day in (2, 3, 6, 7)] == [
        "heavy-rain",
        "clear",
        "clear",
        "heavy-rain",
    ]


def test_reloading_does_not_reroll():
    keys = {"tables": [table("A", "2d20 rats", "d100 bats")], "encounter_checks": {"at_camp": 3, "by_day": 1}}
    start = campaign_with({"supplies": {"rations": 9}}, weather_tables=CHANGEABLE, calendar=CALENDAR, **keys)
    straight = reloaded = start
    for _ in range(8):
        straight, reloaded = played(straight, "rest"), loads(dumps(played(reloaded, "rest"))).campaign
    assert dumps(straight) == dumps(reloaded) and "Encounter" in secret(straight)


@pytest.mark.parametrize(("stop", "reached"), [(True, "2,1"), (False, "3,1")])
def test_an_encounter_stops_travel_and_is_the_gms_secret(stop, reached):
    keys = {"tables": [table("A", "Wolves")], "encounter_checks": {"by_hex": 6}}
    campaign = played(campaign_with(rules={"stop_at_encounter": stop}, **keys), "travel 3,1")
    assert str(campaign.parties[0].at) == reached
    assert "Wolves" in secret(campaign) and "Wolves" not in public(campaign)


def test_the_daily_check_is_made_once_whether_or_not_the_party_moves():
    campaign = campaign_with(tables=[table("A", "x")], encounter_checks={"dice": "20", "by_day": 1})
    journal = played(campaign, "move 3,1 rest rest").parties[0].journal
    assert [entry.day for entry in journal if "for the day" in entry.gm] == [1, 2]


@pytest.mark.parametrize(
    ("at", "time", "name"),
    [("1,1", "day", "Any"), ("1,1", "night", "Dark"), ("4,1", "night", "Wood"), ("4,2", "day", "March")],
)
def test_the_closest_table_is_used(at, time, name):
    tables = [
        table("Any", "x"),
        table("Dark", "x", time="night"),
        table("Wood", "x", terrains=["Forest"]),
        table("March", "x", regions=["the march"]),
        table("Loot", "x", wandering=False),
    ]
    campaign = campaign_with(
        {"at": at}, {"regions": [{"name": "The March", "hexes": ["4,2"]}]}, tables=tables
    )
    assert [each.name for each in tables_here(campaign, campaign.parties[0], time)] == [name]


def test_a_settlement_costs_nothing_and_is_safe():
    keys = {"tables": [table("A", "Wolves")], "encounter_checks": {"by_day": 6, "at_camp": 6}}
    campaign = played(campaign_with({"supplies": {"rations": 4}}, TOWN, **keys), "rest")
    assert campaign.parties[0].supplies.rations == 4 and not secret(campaign).strip()


def test_supplies_run_down_and_a_shortage_is_reported():
    mounts = [{"name": "Mule"}, {"name": "Horses", "animals": 2}, {"name": "Stray", "at": "3,1"}]
    campaign = campaign_with({"supplies": {"rations": 3, "feed": 4}, "transports": mounts})
    campaign = played(campaign, "rest")
    assert campaign.parties[0].supplies == Supplies(rations=1, feed=1)
    campaign, party, stop = upkeep.after_camp(campaign, campaign.parties[0])
    assert party.supplies == Supplies(rations=0, feed=0) and "run out of rations" in stop
    assert "hungry, 1 ration short. Horses went unfed." in public(campaign)
    assert upkeep.after_camp(campaign, party)[2] == ""


@pytest.mark.parametrize(("system", "at", "left", "rations"), [("pf2e", "1,1", 2, 6), ("gurps", "5,1", 6, 3)])
def test_foraging_takes_half_a_day_and_finds_less_in_barren_land(system, at, left, rations):
    keys = {"rules": {"system": system}, "provisioning": {"forage_rations": "5"}}
    campaign = campaign_with({"at": at, "supplies": {"rations": 1}}, **keys)
    campaign, _ = forage(campaign, campaign.parties[0])
    assert campaign.parties[0].supplies == Supplies(rations=rations)
    assert Round(campaign, campaign.parties[0]).state.day_budget().left == left
    campaign, _ = forage(campaign, campaign.parties[0])
    with pytest.raises(Refused, match="left today"):
        forage(campaign, campaign.parties[0])


@given(st.none() | st.integers(0, 999), st.integers(0, 999), st.integers(0, 7))
def test_splitting_and_merging_loses_nothing(rations, water, sevenths):
    party = Party(supplies=Supplies(rations=rations, water=water))
    kept, taken = upkeep.split_supplies(party, Fraction(sevenths, 7))
    assert taken.water == water * sevenths // 7 and upkeep.merged_supplies(kept, taken) == party.supplies


def test_an_absent_member_eats_nothing():
    members = [MEMBERS[0], MEMBERS[1] | {"status": "absent"}]
    campaign = played(campaign_with({"members": members, "supplies": {"rations": 5}}), "rest")
    assert campaign.parties[0].supplies.rations == 4
