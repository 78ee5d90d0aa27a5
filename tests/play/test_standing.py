"""The summary of where things stand."""

from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.play.standing.items import standing_text
from hexdesk.play.standing.summary import is_worth_showing_unasked, where_things_stand
from tests.upkeep.small_campaign import campaign_with, played

RECORDS = {
    "events": [
        {"name": "Fair", "day": 9, "gm_notes": "Horses."},
        {"name": "Comet", "day": 400},
        {"name": "Gone by", "day": 1},
    ],
    "entries": [
        {"name": "Tam", "kind": "person", "places": [{"at": "5,2"}, {"at": "2,1"}]},
        {"name": "Old Nan", "kind": "person", "status": "dead", "places": [{"at": "1,1"}]},
        {"name": "The bell", "kind": "quest", "deadline": 2, "visibility": "obvious"},
        {"name": "The well", "kind": "quest", "status": "done", "deadline": 4},
        {"name": "Gold", "kind": "rumour", "truth": "false", "notes": "[[Tam]] has gold."},
        {"name": "Wolves", "kind": "rumour", "found_by": ["One"]},
    ],
    "clocks": [{"name": "Ritual", "every_days": 2}, {"name": "Over", "finished_day": 2}],
    "movers": [{"name": "Caravan", "waypoints": ["4,1", "1,1"], "from_day": 3}],
    "sessions": [{"number": 1, "gm_notes": "Bo owes [[Tam]]."}, {"number": 2, "running": True}],
}
PARTY = {
    "day": 3,
    "supplies": {"rations": 9},
    "members": [{"name": "Ana", "hp": 4, "max_hp": 20}, {"name": "Bo", "hp": 0, "status": "dead"}],
    "journal": [{"day": 2, "kind": "encounter", "about": "3 wolves", "gm": "Encounter: 3 wolves."}],
}


def text_of(campaign, **limits):
    timetables = [(mover, timetable_of(campaign, mover)) for mover in campaign.movers]
    party = next(iter(campaign.parties), None)
    return standing_text(where_things_stand(campaign, party, timetables, limits))


def test_every_section():
    assert text_of(campaign_with(PARTY, **RECORDS)).split("\n\n") == [
        "Day 3\nClear",
        "Falling due\n- Yesterday: The bell (overdue)\n- Today: Caravan (due at 0101)\n"
        "- In 6 days: Fair (event)\n- In 6 days: Ritual (clock fills)",
        "Who is near\n- 1 hex: Tam (at 0201)\n- 3 hexes: Caravan (at 0401)",
        "Clocks\n- Ritual (1 of 4, full in 6 days)",
        "Open quests\n- The bell (due yesterday)",
        "Untold rumours\n- Gold (false: “Tam has gold.”)",
        "Unsettled encounters\n- Yesterday: 3 wolves",
        "The party\n- One (at 0101)\n- Supplies (rations for 9 days)\n- Ana (4 of 20 HP)",
        "Last session\n- Session 1\nBo owes Tam.\n",
    ]


def test_empty_sections_are_absent_and_long_ones_cut_short():
    assert text_of(campaign_with()) == "Day 1\nClear\n\nThe party\n- One (at 0101)\n"
    campaign = campaign_with(parties=[], clocks=[{"name": f"Clock {n}"} for n in range(8)])
    assert text_of(campaign).endswith("- Clock 4 (0 of 4, by hand)\n- and 3 more\n")
    assert "Clock 7" in text_of(campaign, Clocks=20)


def test_it_comes_unasked_only_to_a_campaign_in_play_that_keeps_such_records():
    def is_worth_it(campaign):
        return is_worth_showing_unasked(campaign, campaign.parties[0])

    unplayed = campaign_with(clocks=RECORDS["clocks"])
    assert not is_worth_it(unplayed) and is_worth_it(played(unplayed, "rest"))
    assert not is_worth_it(campaign_with(PARTY, events=RECORDS["events"]))
