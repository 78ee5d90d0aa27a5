"""What every rulebook must do, whether it is code, ships as data, or is a GM's own."""

import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.fields import record_fields
from hexdesk.model.party import FogState, Member, Move, Party, RollAnswer, TravelOrder
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain
from hexdesk.planning.odds import estimate_odds
from hexdesk.play import gm_overrides, party_plan
from hexdesk.play.journey import play_journey
from hexdesk.play.members import pace_summary
from hexdesk.play.run import pending_rolls
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.core.move_lookup import resolve_move, try_step
from hexdesk.rules.registry import rulebook_ids, rulebook_of
from tests import builders
from tests.builders import CLIFF, COG, HORSE, at, east_of_column_one, planner_of, road, route
from tests.rules.data_rulebooks import WATCHES, Table

ROAD = road(*(f"{column},1" for column in range(1, 10)))
pytestmark = pytest.mark.parametrize("system", [*rulebook_ids(), WATCHES["id"]])


def world(system, *rows, top=None, **options):
    own = {"rulebooks": [WATCHES]} if system == WATCHES["id"] else {}
    members = [builders.member("Ana", hp=300), builders.member("Bo", hp=300)]
    top = {"dice": {"seed": 3}, **own, **(top or {})}
    return builders.campaign(*rows, system=system, members=members, top=top, **options)


def first_task(game):
    state = planner_of(game).new_state(BestCaseDice())
    return state.task(resolve_move(state, Move(to=at("2,1"))))


def test_it_has_a_section_with_defaults_and_ranges_for_each_record(system):
    rulebook = rulebook_of(world(system, "g"))
    assert {Rules, Terrain, HexDetail, Member, Party, Move, Waypoint} <= rulebook.sections.keys()
    for section in rulebook.sections.values():
        assert section() == section()
        numbers = [each for each in record_fields(section) if each.title and hasattr(each.type, "le")]
        assert all(each.type.ge is not None and each.type.le is not None for each in numbers)
    assert rulebook.state_type.key == rulebook.id == system


def test_every_land_terrain_has_a_price_with_a_reason_and_a_road_is_no_dearer(system):
    for terrain in STOCK_TERRAINS.values():
        if not terrain.water and terrain.id != BLANK:
            prices = []
            for paths in ([], road("1,1", "2,1")):
                state = planner_of(world(system, "gg", legend={"g": terrain.id}, paths=paths)).best_case
                step = try_step(state, at("1,1"), at("2,1"), None)
                prices.append(price := state.price(step))
                assert price.cost > 0 and price.why
                assert state.outlook(step).mean_cost > 0 and state.outlook(step).risk >= 0
            assert prices[1].cost <= prices[0].cost, terrain.id


def test_each_day_adds_to_the_budget(system):
    game = world(system, "s", transports=[HORSE, COG])
    state = planner_of(game).best_case
    for using in (None, *game.parties[0].transports):
        assert 0 < state.budget_for_days(1, using) < state.budget_for_days(2, using)
        assert state.cost_granularity(using) > 0
    assert pace_summary(game, game.parties[0])


def test_spending_takes_from_the_day_and_camping_restores_it(system):
    game = world(system, "g")
    before = Table(game).left
    table = Table(gm_overrides.spend(game, game.parties[0], Fraction(1, 2), ""))
    assert table.left == before - Fraction(1, 2)
    while table.party.day == 1:
        table.play("camp")
    assert table.party.day == 2 and table.state.budget_for_days(2, None) > before


def test_the_itinerary_adds_up_and_the_odds_agree_that_it_arrives(system):
    game = world(system, "ggfgfhggg", paths=ROAD)
    journey, itinerary = route(game, "1,1", "9,1")
    assert itinerary.cost in map(pytest.approx, itinerary.totals.values())
    assert all(line.left >= 0 and line.why for line in itinerary.lines if line.cost)
    odds = estimate_odds(planner_of(game), journey.moves)
    assert odds.never < 0.01
    assert itinerary.days - 1 <= odds.typical_days <= 1.5 * itinerary.days + 1


def test_a_journey_arrives_in_exact_numbers_and_can_be_saved(system):
    game = world(system, "ggfgg", "gfhfg", "ggggg", party={"supplies": {"rations": 99}})
    moves = party_plan.moves_to(game, game.parties[0], at("5,2"))
    played = play_journey(game, game.parties[0], moves, RollPolicy())
    table = Table(played)
    assert table.where[0] == "5,2" and not isinstance(table.left, float)
    assert any(line.kind == "step" for line in table.party.journal)
    assert loads(dumps(played)).campaign.parties == played.parties
    json.dumps(table.state.status())


def test_saving_and_asking_for_each_roll_changes_nothing(system):
    game = world(system, "gfhgg", paths=road(*(f"{column},1" for column in range(1, 6))))
    moves = party_plan.moves_to(game, game.parties[0], at("5,1"))
    straight, asked = Table(game), Table(game, gm=True)
    straight.go_on(TravelOrder(), moves)
    while straight.party.plan:
        straight.play()
    asked.go_on(TravelOrder(), moves)
    while asked.party.plan:
        asked.campaign = loads(dumps(asked.campaign)).campaign
        order = asked.party.order or TravelOrder()
        blanks = [RollAnswer()] * len(pending_rolls(asked.campaign, asked.party))
        asked.go_on(replace(order, answers=(*order.answers, *blanks)))
    assert (asked.where, asked.left, asked.journal()) == (straight.where, straight.left, straight.journal())


def test_a_ship_sails_and_a_mount_is_no_slower(system):
    assert route(world(system, "sss", transports=[COG]), "1,1", "3,1", using="Cog")[1].cost > 0
    game = world(system, "g" * 9, transports=[HORSE])
    assert route(game, "1,1", "9,1", using="Horse")[1].days <= route(game, "1,1", "9,1")[1].days


@pytest.mark.parametrize(
    ("features", "allow"), [({"cliffs": CLIFF}, "climb"), ({"rivers": east_of_column_one(1)}, "swim")]
)
def test_cliffs_and_rapids_bar_the_way_or_call_for_checks(system, features, allow):
    game = world(system, "gg", **features)
    with pytest.raises(Refused):
        route(game, "1,1", "2,1")
    plain, crossing = (
        route(world(system, "gg"), "1,1", "2,1")[1],
        route(game, "1,1", "2,1", allow=(allow,))[1],
    )
    assert sum(len(line.checks) for line in crossing.lines) > sum(len(line.checks) for line in plain.lines)


def test_a_custom_feature_costs_checks_and_bars(system):
    def with_feature(**feature):
        return world(system, "gg", hexes={"2,1": {"feature": feature}})

    assert (
        route(with_feature(cost=1), "1,1", "2,1")[1].cost > route(world(system, "gg"), "1,1", "2,1")[1].cost
    )
    lines = route(with_feature(skill="Arcana"), "1,1", "2,1")[1].lines
    assert any(check.skill == "Arcana" for line in lines for check in line.checks)
    assert "Arcana" in first_task(with_feature(skill="Arcana")).hazard().text
    with pytest.raises(Refused):
        route(with_feature(barrier=True), "1,1", "2,1")


def test_a_hex_of_twice_the_size_costs_twice_as_much(system):
    usual = world(system, "ggg")
    miles = 2 * rulebook_of(usual).map_miles(usual, usual.maps[0])
    double = route(world(system, "ggg", hex_miles=str(miles)), "1,1", "3,1")[1]
    assert double.cost == pytest.approx(2 * route(usual, "1,1", "3,1")[1].cost)


def test_a_link_costs_what_it_says(system):
    game = world(system, "gsg", top={"links": [{"from": {"at": "1,1"}, "to": {"at": "3,1"}, "cost": 5}]})
    assert route(game, "1,1", "3,1")[1].cost == pytest.approx(5)


def test_it_can_explore(system):
    table = Table(world(system, "g", sites=[{"at": "1,1", "name": "Cairn", "visibility": "hidden"}]))
    table.policy = Table(table.campaign, cartography=3, navigation=3).policy
    table.play("explore")
    while table.party.plan:
        table.play()
    assert table.party.fog_state(at("1,1"), (0, 0)) >= FogState.EXPLORED and "Found Cairn" in table.journal()


def test_each_action_that_it_offers_can_be_done_and_others_are_refused(system):
    game = world(system, "gg")
    for action in Table(game).state.actions():
        assert Table(game).go_on(TravelOrder(), (action.move,)).party.journal, action.label
    with pytest.raises(Refused, match="juggle"):
        Table(game).play("juggle")


def test_a_party_that_the_gm_declares_lost_can_be_found(system):
    game = world(system, "ggg", "ggg", "ggg")
    game = gm_overrides.set_lost(game, game.parties[0], True)
    state = Table(game).state
    assert state.ways_back() or not state.strays_when_lost
    assert gm_overrides.set_lost(game, game.parties[0], False).parties[0].lost is None
