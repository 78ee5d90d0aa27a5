"""What happens between one day and the next, and in which order."""

import pytest
from msgspec.structs import replace

from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.model.party import Member, Move
from hexdesk.model.supplies import Supplies
from hexdesk.play import upkeep
from hexdesk.play.imported_members import with_imported_member
from hexdesk.play.upkeep.supplies import resupply
from tests.builders import COG, Game, campaign, east_of_column_one, member
from tests.upkeep.small_campaign import table

CAMP = Move(do="camp")
SYSTEMS = ["pf2e", "gurps"]


def with_wolves(*rows, system="pf2e", rules=None, top=None, **checks):
    """A wounded traveller, where each of these checks is sure to bring wolves."""
    top = {"dice": {"seed": 1}, "tables": [table("A", "Wolves")], "encounter_checks": checks, **(top or {})}
    party, members = {"supplies": {"rations": 9}}, [member(hp=10, max_hp=30)]
    return campaign(*rows, system=system, rules=rules, members=members, party=party, top=top)


def encounter_days(game):
    return [entry.day for entry in game.party.journal if "Wolves" in entry.gm]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_nights_encounter_comes_before_the_rest_and_is_not_rolled_again(system):
    game = Game(with_wolves("gg", system=system, at_camp=6)).order(CAMP)
    assert (game.party.day, game.hp, game.party.supplies.rations, encounter_days(game)) == (1, [10], 9, [1])
    game = Game(loads(dumps(game.campaign)).campaign)
    game.order(*game.party.plan)
    assert (game.party.day, game.party.supplies.rations, encounter_days(game)) == (2, 8, [1])
    assert game.hp[0] > 10 and not game.party.plan


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_journey_stops_in_the_night_and_goes_on_from_there(system):
    game = Game(with_wolves("g" * 8, system=system, at_camp=6)).do("travel 8,1")
    assert (game.party.day, game.hp, encounter_days(game)) == (1, [10], [1])
    game.order(*game.party.plan)
    assert (game.at, game.party.day, encounter_days(game)) == ("8,1", 2, [1])


def test_an_encounter_on_a_day_of_climbing_comes_on_that_day():
    game = Game(with_wolves("gm", by_day=6, at_camp=6), climb=[5]).do("travel 2,1")
    assert (game.at, game.party.day, encounter_days(game)) == ("1,1", 1, [1])
    assert not game.party.in_the_night
    game.order(*game.party.plan)
    assert (game.party.day, encounter_days(game), game.party.in_the_night) == (1, [1, 1], True)


def test_checks_by_hand_are_called_for_before_the_rest():
    game = Game(with_wolves("gg", by_day=1, at_camp=1, by_hand=True)).order(CAMP)
    assert (game.party.day, game.journal().count("roll on A")) == (1, 2)
    assert (game.order(CAMP).party.day, game.journal().count("roll on A")) == (2, 2)


@pytest.mark.parametrize("stop", [True, False])
def test_the_journal_runs_from_dusk_to_the_next_morning(stop):
    top = {"events": [{"name": "Fair", "day": 2}], "weather_from_day": {"2": "light-rain"}}
    game = Game(with_wolves("gg", rules={"stop_at_encounter": stop}, top=top, by_day=6, at_camp=6)).do("rest")
    expected = [(1, "Encounter:"), (1, "in the night"), (1, "Camped"), (1, "Used"), (2, "rain"), (2, "Fair")]
    for entry, (day, words) in zip(game.party.journal, expected, strict=True):
        assert entry.day == day and words in entry.text + entry.gm


def test_an_encounter_on_arrival_leaves_no_empty_move():
    game = Game(with_wolves("gg", by_hex=6)).do("travel 2,1")
    assert (game.at, encounter_days(game), game.party.plan) == ("2,1", [1], ())


def test_a_party_made_later_starts_on_the_campaigns_latest_day():
    later = with_imported_member(Game(campaign("gg")).do("rest", "rest").campaign, None, Member(name="Cy"))
    assert [party.day for party in later.parties] == [3, 3]


def with_water(*rows, place="1,1", **features):
    return campaign(*rows, party={"at": place, "supplies": {"water": 1, "max_water": 5}}, **features)


CALM = east_of_column_one(1, rapid=False)
HIDDEN = [{"name": "Mist", "hexes": ["2,1"], "conceals": True}]


@pytest.mark.parametrize(
    ("start", "water"),
    [
        (with_water("ggg", rivers=CALM), 5),
        (with_water("ggg", place="2,1", rivers=east_of_column_one(1)), 5),
        (with_water("ggg", place="3,1", rivers=CALM), 0),
        (with_water("ggg", rivers=[{"points": ["1,1", "2,1"]}]), 5),
        (with_water("gl"), 5),
        (with_water("ggl"), 0),
        (with_water("gs"), 0),
        (with_water("sg", rivers=[{"points": ["2,1", "1,1"]}], transports=[COG]), 0),
    ],
)
def test_a_camp_by_a_river_or_a_lake_refills_the_water(start, water):
    assert Game(start).do("rest").party.supplies.water == water


@pytest.mark.parametrize(
    "start", [with_water("gg", rivers=[CALM[0] | {"secret": True}]), with_water("gl", regions=HIDDEN)]
)
def test_secret_water_is_not_given_away(start):
    secret, dry = (Game(each).do("rest").party for each in (start, with_water("gg")))
    assert (secret.supplies, secret.journal) == (dry.supplies, dry.journal)


def test_water_is_refilled_to_the_most_that_was_carried():
    game = Game(campaign("gggl", party={"supplies": {"water": 4}})).do("rest", "rest", "move 3,1")
    assert game.party.supplies.water == 2
    assert game.do("rest").party.supplies.water == 4 and "Refilled the water, to 4." in game.journal()
    game.decree(resupply, replace(game.party.supplies, max_water=9))
    assert game.do("rest").party.supplies.water == 9


def test_water_skins_are_shared_out_and_pooled():
    party = with_water("g").parties[0]
    kept, taken = upkeep.split_supplies(party, 0.5)
    assert (kept, taken) == (Supplies(water=1, max_water=3), Supplies(water=0, max_water=2))
    assert upkeep.merged_supplies(kept, taken) == party.supplies
