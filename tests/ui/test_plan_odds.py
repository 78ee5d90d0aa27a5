"""Plan mode's start at the party, its hidden ways, its odds and its races."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from tests.builders import at, campaign, east_of_column_one, member
from tests.planning.test_own_way import TRAIL, seeded_country
from tests.planning.test_races import on_the_road, pursuer
from tests.ui.plan_steps import journey_hexes, plan, wait_for_route
from tests.ui.test_plan_mode import OPEN, waypoints


def test_one_click_plans_from_the_party_and_a_second_starts_from_the_first(gm):
    gm.open(campaign(*OPEN))
    gm.key("F2")
    gm.move("4,1")
    assert wait_for_route(gm) == "1 day at best"
    gm.click("4,1")
    wait_for_route(gm)
    assert waypoints(gm) == "1,1 4,1" and "Click again for a route from 0401" in gm.text()
    gm.click("2,1")
    gm.click("6,4")
    assert waypoints(gm) == "4,1 2,1 6,4"
    gm.key("Esc")
    gm.click("1,5")
    gm.click("4,5", keys=Qt.KeyboardModifier.ShiftModifier)
    assert waypoints(gm) == "1,1 1,5 4,5"


def test_a_route_that_the_party_is_on_can_start_from_there(gm):
    gm.open(campaign(*OPEN, party={"at": "1,3"}))
    plan(gm, "1,1", "1,2", "1,5")
    gm.button("Start from the party, at 0103")
    assert waypoints(gm) == "1,3 1,5"


def test_a_hidden_trail_is_offered_and_travelling_it_reveals_it(gm):
    gm.open(campaign("gfff", paths=TRAIL))
    plan(gm, "4,1")
    assert "% get lost" in gm.text() and "The Deer Run, which the party has not found, would" in gm.text()
    gm.button("Use ways that the party has not found")
    wait_for_route(gm)
    assert "Travel it reveals the Deer Run" in gm.text() and not gm.hex_map.paths[0].found_by
    gm.button("Travel it")
    gm.key("F7")
    assert gm.session.party.at == at("4,1") and gm.hex_map.paths[0].found_by == ("Party",)


def test_with_nothing_hidden_and_nothing_to_race_neither_is_mentioned(gm):
    gm.open(on_the_road())
    plan(gm, "13,1")
    assert not any("not found" in box.text() for box in gm.visible(QCheckBox))
    assert "to arrive" not in gm.text()


def test_one_click_answers_a_pursuit_and_a_typed_day_is_raced(gm, qapp):
    gm.open(on_the_road("4,1", movers=[pursuer("10,1", "4,1")]))
    plan(gm, "13,1")
    assert "0% to arrive ahead of Bandits; 100% to be caught, at 0701." in gm.text()
    gm.tab("Odds")
    for typed, chance in (("tomorrow", "0% in time"), ("in 2 days", "100% in time")):
        gm.fill("Arrive by", typed)
        assert gm.find("chance by day").text() == chance
    gm.button("Copy")
    assert "to be caught" in qapp.clipboard().text()


def test_the_card_says_why_most_never_arrive(gm):
    weakling = member(hp=500, pf2e={"athletics": -20})
    gm.open(campaign("gg", members=[weakling], rivers=east_of_column_one(1)))
    gm.key("F2")
    gm.button("Allow swimming")
    assert plan(gm, "2,1").endswith("Most never arrive") and "never arrive: most often" in gm.text()
    gm.tab("Odds")
    assert "Never: " in gm.find("Arrival chart").accessibleDescription()


def test_the_card_says_what_to_pack(gm):
    gm.open(campaign("g" * 13, party={"supplies": {"rations": 1}}))
    plan(gm, "13,1")
    assert "May run out of rations (100%). Pack" in gm.text()


def test_the_safest_in_compare_is_the_way_that_is_then_shown(gm):
    gm.open(seeded_country("pf2e", 1))
    plan(gm, "6,2")
    gm.tab("Compare")
    gm.fill("Goal", "Safest")
    hexes = journey_hexes(gm)
    (safest,) = (way for way in gm.window.plan_controller.forecast.alternatives if "safety" in way.goals)
    assert hexes == " ".join(map(str, safest.journey.hexes))


def test_compare_offers_a_saved_route_with_the_same_ends(gm):
    saved = {"name": "Round", "waypoints": [{"at": place} for place in ("1,1", "3,5", "5,1")]}
    gm.open(campaign(*OPEN, top={"routes": [saved]}))
    plan(gm, "5,1")
    gm.tab("Compare")
    wait_for_route(gm)
    assert "“Round”" in gm.text()
    gm.button("Use B")
    assert waypoints(gm) == "1,1 3,5 5,1"
