"""Under a rulebook that is data, the search, the reach and the odds go by all that play goes by."""

from fractions import Fraction

import pytest

from hexdesk.model.route import Waypoint
from hexdesk.planning.movers.ground import ground_of
from hexdesk.planning.movers.travellers import hexes_a_day
from hexdesk.planning.odds import estimate_odds
from hexdesk.planning.odds_text import odds_lines, risk_text
from hexdesk.routing.step_weights import SearchOptions, SearchStart
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values
from tests.builders import COG, HORSE, Game, at, east_of_column_one, planner_of, route
from tests.rules.data_rulebooks import Table, rulebook, under
from tests.rules.shipped.journeys import WOLVES, campaign, encounters, share


def test_the_search_prefers_explored_hexes_where_they_are_cheaper():
    book = rulebook(day=99, step=[{"set": 9}, {"if": {"explored": 1}, "set": 1}])
    game = Game(under(book, "ggg", "ggg", "ggg"))
    game.do("move 1,2", "explore", "move 2,2", "explore", "move 3,2", "explore", "move 3,1", "explore")
    assert route(game.campaign, "1,1", "3,1")[1].cost == 4
    assert planner_of(game.campaign).cost_text(at("2,2")) == "1 watch"


def test_the_search_goes_round_a_river_that_is_dear_to_cross():
    book = rulebook(step=[{"set": 1}, {"if": {"crossing": "river"}, "set": 9}])
    game = under(book, "gg", "gg", "gg", rivers=east_of_column_one(1, rapid=False))
    assert route(game, "1,1", "2,1")[1].cost == 2


@pytest.mark.parametrize(
    ("system", "using", "leg"),
    [
        ("5e", None, {"force": 3, "pace": "fast"}),
        ("5e", "Horse", {"gallop": 1, "forage": 1, "force": 1}),
        ("5e-2014", "Horse", {"gallop": 1}),
        ("bx", None, {"force": 1}),
        ("hexploration", None, {"force": 1}),
        ("mausritter", None, {"force": 1}),
        ("wwn", None, {"forage": 1}),
    ],
)
def test_the_reach_under_standing_orders_agrees_with_the_itinerary(system, using, leg):
    game = campaign(system, "p" * 30, transports=[HORSE], party={"supplies": {"rations": 9}})
    book = rulebook_of(game)
    chosen = {name: value for name, value in leg.items() if name in book.choices}
    orders = {name: value for name, value in leg.items() if name not in chosen}
    planner = planner_of(game.with_party(with_values(book, game.parties[0], chosen)))
    window, arrival = planner.reach(SearchOptions(using), SearchStart(at("1,1")), 4, orders=orders)
    for column in range(2, window.columns + 2):
        end = with_values(book, Waypoint(at=at(f"{column},1"), using=using), leg)
        expected = arrival[window.cell(end.at)] + 1 if end.at in window else 5
        assert min(route(game, "1,1", end, using=using)[1].days, 5) == expected


def test_a_nights_check_is_listed_on_the_day_that_it_ends():
    lines = route(campaign("wwn", "p" * 7), "1,1", "7,1")[1].lines
    due = [(line.day, line.checks_text()) for line in lines if line.checks]
    assert due == [(day, "Encounter on 1 in 8") for day in (1, 1, 2)]


def test_an_order_is_named_only_on_the_day_that_it_is_carried_out():
    game = campaign("5e", "pm", hex_miles=24)
    end = with_values(rulebook_of(game), Waypoint(at=at("2,1")), {"force": 1})
    assert ["Press on" in line.why for line in route(game, "1,1", end)[1].lines] == [True, False]


def test_putting_out_to_sea_is_not_taken_for_a_river():
    game = campaign("bx", "ps", transports=[COG | {"at": "2,1"}])
    assert "Wind" in route(game, "1,1", "2,1", using="Cog")[1].lines[0].checks_text()


def test_the_odds_speak_only_of_what_can_happen():
    game = campaign("5e", "p" * 9, {"con_save": -30, "survival": 30})
    end = with_values(rulebook_of(game), Waypoint(at=at("9,1")), {"force": 8})
    odds = estimate_odds(planner_of(game), route(game, "1,1", end)[0].moves)
    assert risk_text(odds.risks[0]) == "100% someone drops"
    assert "lost" not in " ".join(odds_lines(game, odds, "hour"))


def test_a_movers_speed_sets_a_movement_rate():
    game = campaign("bx", "pp")
    assert [hexes_a_day(ground_of(game, game.maps[0]), "foot", speed) for speed in (15, 30, 60)] == [2, 4, 8]


def check(roll, **results):
    return {"id": "check", "when": ["enter"], "roll": {"dice": "1d6"} | roll, **results}


MEET = [{"encounter": 1}]
OMEN = [{"note": "An omen."}]
ONE_IN_SIX = {
    "under": check({"under": 1}, **{"pass": MEET}),
    "over": check({"over": 6}, **{"pass": MEET}),
    "failing": check({"over": 2}, fail=MEET),
    "lowest row": check({}, rows=[{"on": "..1", "do": MEET}, {"on": 2, "do": OMEN}]),
    "middle row": check({}, rows=[{"on": 3, "do": MEET}, {"on": "4..", "do": OMEN}]),
    "highest row": check({}, rows=[{"on": 6, "do": MEET}, {"on": "1, 5", "do": OMEN}]),
}


@pytest.mark.parametrize("danger", [-3, 0, 2])
@pytest.mark.parametrize("rule", ONE_IN_SIX)
def test_a_tables_danger_counts_in_the_rulebooks_own_check(rule, danger):
    tables = [WOLVES, WOLVES | {"name": "Woods", "terrains": ["forest"], "danger": danger}]
    game = under(rulebook(rules=[ONE_IN_SIX[rule]], step=1), "gfg", top={"tables": tables})
    chance = Fraction(max(1 + danger, 0), 6)
    assert share(game, ["2,1"], encounters, {"check": [6]}) == chance
    journey, itinerary = route(game, "1,1", "3,1")
    assert rule != "under" or itinerary.lines[0].checks_text().endswith(f"on {chance * 6} in 6")
    odds = estimate_odds(planner_of(game), journey.moves)
    assert odds.encounters == pytest.approx(chance + 1 / 6, abs=0.02)


def test_danger_moves_the_omen_along_and_goes_by_the_time_of_day():
    night = WOLVES | {"name": "Night", "time": "night", "danger": 1}
    game = campaign("mausritter", "gg", top={"tables": [WOLVES, night]})
    table = Table(game, encounter=[3, 3, 6]).play("camp")
    assert "An omen" in table.stop and table.journal().count("An omen") == 1


@pytest.mark.parametrize(
    ("system", "rations", "line"),
    [
        ("wwn", 1, "Bo and Cy went hungry, 2 rations short."),
        ("wwn", 0, "The party went hungry, 3 rations short."),
        ("5e", 2, "The party went hungry, 1 ration short: each had 67% of a day’s."),
    ],
)
def test_a_shortage_says_who_went_without(system, rations, line):
    game = campaign(system, "gg", {}, {}, {}, party={"supplies": {"rations": rations}}, top={"tables": []})
    dice = {"encounter_d8": 8} if system == "wwn" else {}
    assert line in Table(game, **dice).play("camp").journal()
