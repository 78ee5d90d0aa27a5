"""A campaign's own rulebooks: reading them, editing them, and changing from one to another."""

import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from hexdesk.editing.maps.adding import with_maps_of
from hexdesk.editing.rulebooks import with_rulebook, with_rulebook_chosen
from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps, to_json_value
from hexdesk.files.campaign.load import loads
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.party import Move
from hexdesk.model.route import Waypoint
from hexdesk.model.rulebook_data import Column, LadderRow, SheetNumber, Term, Value
from hexdesk.rules import registry
from hexdesk.rules.registry import (
    fingerprint,
    is_edited,
    rulebook_ids,
    rulebook_of,
    shipped_ids,
    shipped_rulebook,
)
from hexdesk.rules.sheets import with_values
from tests.builders import Game, at, campaign, route, totals, written

FIFTH = shipped_rulebook("5e")
WREN = {"name": "Wren", "hp": 20, "5e": {"speed": 30, "survival": 9, "exhaustion": 2}}


def fifth(*rows, **options):
    return campaign(*rows or ["ggg"], system="5e", members=[WREN], **options)


def sheet(game):
    return rulebook_of(game).section(game.parties[0].members[0])


def reopened(game):
    loaded = loads(dumps(game))
    assert loaded == (game, [])
    return loaded.campaign


def with_step(data, cost):
    step = Value(id="step", rows=(LadderRow(set=Term(cost)),))
    return replace(data, values=tuple(step if value.id == "step" else value for value in data.values))


def test_a_file_that_only_names_a_shipped_rulebook_gets_a_copy_and_keeps_it():
    assert json.loads(dumps(fifth()))["rulebooks"] == [to_json_value(FIFTH)]


def test_the_campaigns_copy_counts_and_not_the_one_that_ships():
    game = fifth(top={"rulebooks": [to_json_value(with_step(FIFTH, "5"))]})
    assert totals(route(reopened(game), "1,1", "3,1")[1]) == {"hours": 10, "days": 2}


def test_the_sheet_of_a_rulebook_that_is_not_in_use_is_kept():
    game = reopened(campaign("g", members=[WREN]))
    assert sheet(with_rulebook_chosen(game, "5e")).survival == 9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"system": "chess"}, 'rules.system: "chess" is not a rulebook .*5e'),
        ({"members": [{"name": "A", "5e": {"speed": "quick"}}]}, r"members\[0\]\.5e\.speed"),
        ({"top": {"rulebooks": [to_json_value(with_step(FIFTH, "0"))]}}, r"rulebooks\[0\]: values.step"),
        ({"top": {"rulebooks": [to_json_value(FIFTH)] * 2}}, 'two rulebooks have the id "5e"'),
        ({"top": {"rulebooks": [to_json_value(replace(FIFTH, id="name"))]}}, '"name" is taken'),
        ({"top": {"rulebooks": [to_json_value(replace(FIFTH, id="pf2e"))]}}, '"pf2e" is taken'),
        ({"top": {"rulebooks": 7}}, "rulebooks"),
    ],
)
def test_faults_are_named(options, message):
    with pytest.raises(BadInput, match=message):
        loads(json.dumps(written("g", **options)).encode())


def test_a_number_that_an_edit_removes_comes_back_with_its_field():
    with_luck = replace(FIFTH, sheet=(*FIFTH.sheet, SheetNumber(id="luck")))
    game = with_rulebook(fifth(), with_luck)
    party = game.parties[0]
    lucky = with_values(rulebook_of(game), party.members[0], {"luck": 3})
    game = reopened(with_rulebook(game.with_party(replace(party, members=(lucky,))), FIFTH))
    assert not hasattr(sheet(game), "luck") and sheet(game).survival == 9
    assert sheet(reopened(with_rulebook(game, with_luck))) == lucky.extra["5e"]


def test_a_new_default_or_a_lower_limit_leaves_a_valid_sheet():
    numbers = tuple(replace(each, default=40) if each.id == "speed" else each for each in FIFTH.sheet)
    tracks = tuple(replace(each, max=1, down_at=None) for each in FIFTH.tracks)
    edited = sheet(reopened(with_rulebook(fifth(), replace(FIFTH, sheet=numbers, tracks=tracks))))
    assert (edited.speed, edited.exhaustion) == (30, 1)


def test_an_edit_converts_the_numbers_of_hexes_and_of_maps_that_are_added():
    column = FIFTH.terrain.columns[0].id
    game = fifth(hexes={"2,1": {"5e": {column: "3/2"}}})
    columns = (*FIFTH.terrain.columns, Column(id="gloom", default=Fraction(1)))
    edited = with_rulebook(game, replace(FIFTH, terrain=replace(FIFTH.terrain, columns=columns)))
    for hex_map in reopened(with_maps_of(edited, game)).maps:
        numbers = hex_map.hexes[at("2,1")].extra["5e"]
        assert (getattr(numbers, column), numbers.gloom) == (Fraction(3, 2), None)


def test_a_copy_takes_over_the_day_and_the_journey():
    game = Game(fifth("g" * 9), navigate=20).do("choose pace=slow", "move 2,1")
    party = replace(game.party, plan=(Move(to=at("3,1")), Move(do="force"), Move(do="arrive")))
    mine = replace(FIFTH, id="mine")
    copied = Game(reopened(with_rulebook(game.campaign.with_party(party), mine, copy_of="5e")))
    assert copied.campaign.rules.system == "mine" and copied.party.plan == party.plan
    assert (copied.left, copied.choices, copied.tracks) == (game.left, game.choices, game.tracks)


@pytest.mark.parametrize("other", [id for id in rulebook_ids() if id != "5e"])
def test_changing_rulebook_and_back_loses_only_the_move_under_way(other):
    edited = with_step(FIFTH, "5")
    game = Game(with_rulebook(fifth("gggg"), edited), navigate=20).do("choose pace=slow", "move 3,1")
    assert game.party.extra["5e"].step.paid and game.party.plan
    away = reopened(with_rulebook_chosen(game.campaign, other))
    assert not away.parties[0].plan and route(away, "2,1", "4,1")[1].days
    back = Game(reopened(with_rulebook_chosen(away, "5e")))
    assert edited in back.campaign.rulebooks and sheet(back.campaign) == sheet(game.campaign)
    assert back.choices["pace"] == "slow" and back.party.extra["5e"].step is None and back.at == "2,1"


def test_a_first_sheet_starts_with_the_numbers_that_both_games_have():
    assert sheet(with_rulebook_chosen(campaign("g"), "5e")).survival == 5


def test_a_legs_pace_decides_which_way_is_best():
    """Seven hexes through the forest, or eight round it."""
    game = fifth("gffffffg", "gggggggg", orientation="pointy")

    def goes_round(pace):
        end = with_values(rulebook_of(game), Waypoint(at=at("8,1")), {"pace": pace})
        return at("4,2") in route(game, "1,1", end)[0].hexes

    assert goes_round("fast") and not goes_round("normal")


@pytest.mark.parametrize("system", rulebook_ids())
def test_players_learn_only_the_scale_and_the_unit(system):
    game = campaign("gg", system=system, rules={"pf2e": {"lost": {"dc": 27}}, "sight": 2})
    view = players_view(game, game.parties[0])
    rulebook, known = rulebook_of(game), rulebook_of(view)
    assert known.map_miles(view, view.maps[0]) == rulebook.map_miles(game, game.maps[0])
    assert known.state_type.unit == rulebook.state_type.unit
    assert not view.rules.extra
    for data in view.rulebooks:
        assert set(to_json_value(data)) <= {"id", "unit", "hex_miles", "values"}
        assert {row.set for value in data.values for row in value.rows} == {"1"}


@pytest.mark.parametrize("id", shipped_ids())
def test_each_shipped_rulebook_is_listed_in_released_txt(id):
    (copy,) = reopened(with_rulebook_chosen(campaign("g"), id)).rulebooks
    assert fingerprint(copy) in registry.released_fingerprints()


def test_an_untouched_copy_is_not_called_edited_under_a_later_release(monkeypatch):
    later = with_step(FIFTH, 3)
    monkeypatch.setattr(registry, "shipped_rulebook", lambda id: later)
    assert not is_edited(FIFTH) and not is_edited(later) and is_edited(with_step(FIFTH, 4))
