"""Rules and actions of a rulebook that is data, in play."""

import pytest
from msgspec.structs import replace

from hexdesk.editing.renumbering import renumber_map
from hexdesk.errors import Refused
from hexdesk.model.party import FogState, RollAnswer
from hexdesk.model.route import Waypoint
from hexdesk.play.run import pending_rolls
from hexdesk.rules.registry import rulebook_of
from tests.builders import at, road, route, totals
from tests.rules.data_rulebooks import WATCHES, Table, rulebook, under

FATIGUE = [{"id": "fatigue", "title": "Fatigue", "max": 5, "down_at": 3}]
GRIT = [{"id": "grit", "title": "Grit", "default": 0}]
TIRE = [{"track": "fatigue", "add": 1}]
WOLVES = {"name": "Wilds", "dice": "1d2", "rows": [{"low": 1, "high": 2, "text": "Wolves"}]}


def with_rule(when, *rows, sheets=({},), top=None, party=None, **rule):
    rule = {"id": "test", "when": [when], **{key.rstrip("_"): value for key, value in rule.items()}}
    book = rulebook(rules=[rule], tracks=FATIGUE, sheet=GRIT)
    return under(book, *rows or ["gggggg"], sheets=sheets, top=top, party=party)


def answer(table, *naturals):
    order = table.party.order
    return table.go_on(replace(order, answers=(*order.answers, *(RollAnswer(natural=n) for n in naturals))))


@pytest.mark.parametrize(
    ("when", "more", "times"),
    [
        ("dawn", {}, 2),
        ("move", {}, 3),
        ("move", {"once": True}, 2),
        ("enter", {}, 2),
        ("every", {"every": 2}, 3),
        ("every", {"every": "3/2"}, 3),
        ("dusk", {}, 1),
        ("camp", {}, 1),
    ],
)
def test_each_moment_comes_as_often_as_it_should(when, more, times):
    table = Table(with_rule(when, "gmm", do=[{"note": "Fired."}], **more)).play("2,1", "3,1")
    assert table.where == ("3,1", 2) and table.journal().count("Fired.") == times


@pytest.mark.parametrize(("miles", "times"), [(3, 2), (12, 8)])
def test_entering_counts_the_rulebooks_hexes(miles, times):
    game = under(
        rulebook(rules=[{"id": "a", "when": ["enter"], "do": [{"note": "In."}]}]), "ggggg", hex_miles=miles
    )
    assert Table(game).play("2,1", "3,1", "4,1", "5,1").journal().count("In.") == times


def test_each_member_rolls_and_an_effect_on_the_party_happens_once():
    roll = {"who": "each", "dice": "1d20", "add": ["me.grit"], "over": 10}
    game = with_rule("move", sheets=[{"grit": 5}, {}, {}], roll=roll, fail=[*TIRE, {"spend": 1}])
    table = Table(game, test=5).play("2,1")
    assert table.track("fatigue") == [0, 1, 1] and table.left == 2
    assert "Bo went up to Fatigue 1." in table.journal("text")


def test_the_best_rolls_unless_the_gm_gives_the_role_to_another():
    roll = {"who": "best", "role": "scout", "dice": "1d20", "add": ["me.grit"], "over": 30}
    for roles, tired in (({}, [0, 1]), ({"scout": "Ana"}, [1, 0])):
        game = with_rule("move", sheets=[{}, {"grit": 2}], party={"roles": roles}, roll=roll, fail=TIRE)
        assert Table(game).play("2,1").track("fatigue") == tired
    assert rulebook_of(game).roles == {"scout": "The best at Grit"}


@pytest.mark.parametrize(
    ("natural", "said"), [(20, "Crit"), (19, "Pass"), (10, "Pass"), (9, "Fail"), (1, "Fail")]
)
def test_a_critical_without_effects_of_its_own_has_the_usual_ones(natural, said):
    results = {"pass": [{"note": "Pass"}], "fail": [{"note": "Fail"}], "critical_pass": [{"note": "Crit"}]}
    game = with_rule("move", roll={"dice": "1d20", "over": 10, "degrees": 10}, **results)
    lines = Table(game, test=natural).play("2,1").journal("text").splitlines()
    assert [line for line in lines if line in ("Pass", "Fail", "Crit")] == [said]


@pytest.mark.parametrize(
    ("target", "edge", "chance"),
    [("over", 1, 0.7975), ("over", -1, 0.3025), ("under", 1, 0.75), ("under", 0, 0.5)],
)
def test_an_edge_keeps_the_better_or_the_worse_of_two(target, edge, chance):
    game = with_rule("move", roll={"who": "best", "dice": "1d20", target: 10, "edge": edge}, fail=TIRE)
    (check,) = route(game, "1,1", "2,1")[1].lines[0].checks
    assert check.chance() == pytest.approx(chance)


def test_what_follows_from_a_secret_roll_is_for_the_gm_alone():
    game = with_rule(
        "move", roll={"secret": True}, rows=[{"on": "1..6", "do": [{"note": "An omen."}, *TIRE]}]
    )
    table = Table(game).play("2,1")
    assert "An omen." in table.journal("gm") and table.journal("text").split("\n")[-1].startswith("Entered")
    assert table.journal("text").strip().count("\n") == 0


def test_a_track_at_its_limit_puts_a_member_down():
    table = Table(with_rule("enter", do=TIRE)).play("2,1", "3,1", "4,1", "5,1")
    assert table.where == ("4,1", 1) and "Ana is down" in table.stop


def test_a_member_who_is_carried_rests_but_does_not_roll():
    game = with_rule("camp", sheets=[{}, {"fatigue": 2}], do=[{"track": "fatigue", "add": -1}])
    ana, bo = game.parties[0].members
    game = game.with_party(replace(game.parties[0], members=(ana, replace(bo, status="carried"))))
    assert Table(game).play("camp").track("fatigue") == [0, 1]


def test_real_dice_are_asked_for_at_a_camp_in_the_middle_of_a_step():
    roll = {"who": "each", "dice": "1d20", "add": ["me.grit"], "over": 10}
    table = Table(with_rule("camp", "gmm", roll=roll, fail=[{"hp": "-1d4"}]), gm=True).play("2,1", "3,1")
    assert [check.summary() for check in pending_rolls(table.campaign, table.party)] == ["Grit (Test) DC 10"]
    assert [check.describe() for check in pending_rolls(answer(table, 9).campaign, table.party)] == [
        "Damage (Test) 1d4"
    ]
    assert answer(table, 3).where == ("3,1", 2) and table.party.members[0].hp == 7


def test_plain_dice_are_the_apps_unless_the_gm_rolls_the_checks():
    rule = {"roll": {"under": 1}, "pass": [{"note": "One."}]}
    assert Table(with_rule("dawn", **rule), gm=True).play("2,1").where == ("2,1", 1)
    table = Table(with_rule("dawn", top={"encounter_checks": {"by_hand": True}}, **rule), gm=True).play("2,1")
    assert "One." in answer(table, 1).journal()


def test_a_standing_order_is_carried_out_only_when_the_day_runs_out():
    game = under(WATCHES, "ggggggg")
    leg = Waypoint(at=at("7,1"), extra={"watches": rulebook_of(game).sections[Waypoint](force=2)})
    journey, itinerary = route(game, "1,1", leg)
    assert totals(itinerary) == {"watches": 6, "days": 1}
    assert [line.why for line in itinerary.lines[3:5]] == ["Grassland 1", "Grassland 1; March by night"]
    table = Table(game, hazard=8)
    table.campaign = game.with_party(replace(table.party, plan=journey.moves))
    assert table.play().where == ("7,1", 1) and table.track("fatigue") == [2]


def test_an_action_between_two_parts_of_a_step_loses_none_of_it():
    force = {"id": "force", "if": {"left": 0}, "do": [{"gain": 2}]}
    table = Table(under(rulebook(step=6, actions=[force]), "gg")).play("2,1", until="day")
    assert table.play("force", "2,1").where == ("2,1", 1)


def test_a_step_may_cost_otherwise_in_overtime():
    step = [{"set": 8}, {"if": {"overtime": 1}, "set": 2}]
    table = Table(under(rulebook(step=step, actions=[{"id": "force", "do": [{"gain": 3}]}]), "gg"))
    assert table.play("force", "2,1").left == 2
    assert "Entered 0201 (grassland) for 5 watches" in table.journal()


def test_an_action_that_is_not_allowed_is_not_offered_and_says_why():
    table = Table(under(WATCHES, "gg"))
    assert [action.label for action in table.state.actions()] == ["Forage", "Search the hex"]
    with pytest.raises(Refused, match="“March by night” is not allowed now: what is left of the day is 4"):
        table.play("force")


@pytest.mark.parametrize(
    ("match", "words"),
    [
        ("5..", "at least 5"),
        ("..3", "at most 3"),
        ("1, 2..3", "1 or 2 to 3"),
        ("not 4", "not 4"),
        ("not 2..", "less than 2"),
        ("not ..4", "more than 4"),
        ("not 1, 3..", "not 1 or at least 3"),
    ],
)
def test_a_refusal_says_what_the_condition_needs(match, words):
    table = Table(under(rulebook(actions=[{"id": "nap", "if": {"left": match}}]), "gg"))
    with pytest.raises(Refused, match=rf"is 4, and must be {words}\.$"):
        table.play("nap")


def test_an_action_can_take_days_and_waits_for_a_day_that_allows_it():
    hunt = {"id": "hunt", "if": {"spent": 0}, "cost": 6, "do": [{"note": "Game."}]}
    table = Table(under(rulebook(actions=[hunt]), "gg")).play("2,1", "hunt")
    assert table.where == ("2,1", 3) and table.left == 2 and "Game." in table.journal()


def test_exploring_finds_what_is_hidden_for_the_hexs_cost():
    table = Table(under(rulebook(), "f", sites=[{"at": "1,1", "name": "Cairn", "visibility": "hidden"}]))
    assert table.play("explore").left == 2 and "Found Cairn." in table.journal()
    assert table.party.fog_state(at("1,1"), (0, 0)) == FogState.EXPLORED


def test_a_mark_is_remembered_for_its_hex():
    table = Table(under(WATCHES, "gg", party={"at": "2,1"}), hazard=[8, 8, 5]).play("explore", "1,1", "2,1")
    assert table.party.lost is None
    assert table.play("1,1").party.lost is not None


def test_a_mark_follows_its_hex_when_the_map_is_renumbered():
    table = Table(under(WATCHES, "gg", origin="5,5", party={"at": "6,5"}), hazard=8).play("explore")
    state = Table(renumber_map(table.campaign, table.campaign.maps[0])).state
    assert state.is_marked("blazed", at("2,1")) and not state.is_marked("blazed", at("1,1"))


def test_a_lost_party_veers_and_has_a_way_back():
    rule = {"id": "astray", "when": ["move"], "once": True, "do": [{"lost": True}]}
    table = Table(under(rulebook(rules=[rule]), "ggg", "ggg", "ggg", party={"at": "2,2"}), find_way=[4, 3])
    assert table.play("2,1").stop == "The party is lost."
    assert table.play().where[0] in ("1,2", "3,2") and str(table.party.lost.believed) == "2,1"
    assert [move.do for move in table.state.ways_back()] == ["find_way"]
    assert table.play("find_way").stop == "The party is still lost."
    assert table.play("camp", "find_way").party.lost is None


def test_a_lost_party_is_found_on_a_path():
    game = under(rulebook(), "gg", "gg", party={"lost": {"believed": "1,1"}}, paths=road("2,1", "2,2"))
    table = Table(game)
    table.campaign = game.with_party(replace(table.party, plan=()))
    assert table.play("1,2").where == ("2,1", 1) and table.party.lost is None


def test_those_last_on_the_sheet_go_short():
    game = with_rule(
        "camp",
        sheets=[{}] * 3,
        party={"supplies": {"rations": 4}},
        each=True,
        if_={"short.rations": 1},
        do=TIRE,
    )
    table = Table(game).play("camp")
    assert table.track("fatigue") == [0, 0, 0]
    assert table.play("camp").track("fatigue") == [0, 1, 1]


def test_nobody_goes_short_in_a_settlement_or_of_what_is_not_counted():
    book = rulebook(
        rules=[{"id": "a", "when": ["camp"], "if": {"share.water": "not 1"}, "do": TIRE}], tracks=FATIGUE
    )
    dry, town = {"supplies": {"water": 0}}, [{"at": "1,1", "kind": "town"}]
    games = under(book, "g", party=dry), under(book, "g", party=dry, sites=town), under(book, "g")
    assert [Table(game).play("camp").track("fatigue") for game in games] == [[1], [0], [0]]


def test_foraging_adds_to_the_stores_for_each_member():
    game = under(WATCHES, "g", sheets=[{"bushcraft": 0}] * 3, party={"supplies": {"rations": 1}})
    table = Table(game, forage=[8, 7, 12], forage_amount=2, hazard=8).play("forage")
    assert table.party.supplies.rations == 5 and "Cy found a thicket of berries." in table.journal()
    assert rulebook_of(game).has_foraging


def test_only_the_rulebooks_encounter_checks_fire_and_they_use_the_campaigns_tables():
    top = {"tables": [WOLVES], "encounter_checks": {"by_hex": 6, "at_camp": 6, "by_day": 6}}
    table = Table(under(WATCHES, "gggg", top=top), hazard=[8, 1, 8]).play("2,1", "3,1", "4,1", "camp")
    assert table.where == ("3,1", 1) and table.stop == "Encounter: Wolves."
    assert table.play().where == ("4,1", 2) and table.journal().count("Wolves") == 1


def test_an_encounter_at_dusk_stops_travel_before_the_rest_and_comes_once():
    table = Table(with_rule("dusk", "gmm", top={"tables": [WOLVES]}, do=[{"encounter": 1}])).play(
        "2,1", "3,1"
    )
    assert table.where == ("2,1", 1) and table.stop == "Encounter in the night: Wolves."
    assert table.play().where == ("3,1", 2)


def test_an_encounter_or_a_table_that_the_campaign_lacks_is_left_to_the_gm():
    assert "one of your choosing" in Table(under(WATCHES, "gg"), hazard=1).play("2,1").stop
    assert "roll on Omens" in Table(under(WATCHES, "gg"), hazard=2).play("2,1").stop


def test_the_rulebooks_weather_is_the_campaigns_from_the_morning_on():
    game = with_rule("dawn", if_={"weather_set": 0}, do=[{"weather": "light-snow"}])
    table = Table(game).play("camp")
    assert [table.campaign.weather_on(day) for day in (1, 2)] == ["clear", "light-snow"]
    assert "The weather turns to light snow." in table.journal("text")


def test_the_itinerary_keeps_the_rules_weather_only_until_the_gms():
    rule = {"id": "sky", "when": ["dawn"], "if": {"weather_set": 0}, "do": [{"weather": "heavy-rain"}]}
    book = rulebook(step=[{"set": 2}, {"if": {"weather": "heavy-rain"}, "set": 4}], rules=[rule])
    game = under(book, "gggggg", top={"weather_from_day": {"3": "clear"}})
    assert [line.cost for line in route(game, "1,1", "6,1")[1].lines] == [2, 2, 4, 2, 2]


def test_a_day_of_no_length_is_spent_resting():
    book = rulebook(
        day=[{"if": {"spent_out": 0}, "set": 4}],
        tracks=[{"id": "spent_out", "of": "party"}],
        rules=[{"id": "rest", "when": ["camp"], "do": [{"track": "spent_out", "set": "today.force"}]}],
        actions=[{"id": "force", "if": {"today.force": 0}, "do": [{"gain": 2}]}],
    )
    table = Table(under(book, "gmmg")).play("force", "2,1", "3,1", "camp")
    assert route(table.campaign, "3,1", "4,1")[1].days == 2
    assert table.play("4,1").where == ("4,1", 3)


def test_harm_from_a_secret_roll_does_not_name_its_rule():
    game = with_rule(
        "enter", title="The curse", roll={"secret": True}, rows=[{"on": "1..6", "do": [{"hp": -2}]}]
    )
    public = Table(game).play("2,1").journal("text")
    assert "takes 2 damage" in public and "curse" not in public


def test_a_track_with_no_title_is_named_in_no_public_line():
    roll = {"who": "each", "dice": "1d20", "add": ["me.doom", "me.doom"], "over": 10}
    rule = {"id": "omen", "when": ["enter"], "do": [{"track": "doom", "add": "1d4"}], "roll": roll}
    table = Table(under(rulebook(tracks=[{"id": "doom"}], rules=[rule]), "gg")).play("2,1")
    assert table.track("doom")[0] and "Omen" in table.journal("text")
    assert "doom" not in table.journal("text").lower()


def test_a_condition_goes_by_seasons_that_start_on_any_day():
    seasons = [{"name": "winter", "month": "Long"}, {"name": "spring", "day": 9, "month": "Long"}]
    book = rulebook(step=[{"set": 1}, {"if": {"season": "winter"}, "set": 3}])
    calendar = {"months": [{"name": "Long"}], "seasons": seasons}
    assert Table(under(book, "gg", top={"calendar": calendar})).play("2,1").left == 1
    assert Table(under(book, "gg", top={"calendar": calendar | {"day": 9}})).play("2,1").left == 3


def test_a_rulebooks_prose_is_not_taken_for_names_that_its_rows_use():
    book = rulebook_of(under(rulebook(name="compass", about="Days are short. All pay a share."), "g"))
    assert not (book.uses_compass or book.has_hunger or book.shares_evenly)


def test_a_compass_counts_as_used_where_it_is_subtracted():
    assert rulebook_of(under(rulebook(step=[{"set": 2}, {"add": "-compass"}]), "g")).uses_compass
