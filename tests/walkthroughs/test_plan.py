"""Planning a journey on the sample, by mouse and keyboard. It takes the pictures of docs/plan.md."""

from hexdesk.editing.hit_testing import middle_of
from hexdesk.grid import Hex
from tests.ui.plan_steps import journey_hexes, sample, wait_for_route

TOWN, RUIN, PASS = "9,15", "23,3", "16,7"


def test_plan(gm, qapp):
    gm.open(sample())
    desk = gm.window.plan_controller
    gm.key("F2")
    gm.click(TOWN)
    gm.move("21,16")
    wait_for_route(gm)
    gm.move(RUIN)
    wait_for_route(gm)
    hexes = desk.preview.journey.hexes
    assert (hexes[0], hexes[-1]) == (Hex.parse(TOWN), Hex.parse(RUIN))

    gm.click(RUIN)
    gm.key("Esc")
    assert "Typically" in wait_for_route(gm) and PASS not in journey_hexes(gm).split()
    by_road = desk.forecast.odds

    gm.drag("15,17", "15,12", PASS)
    assert PASS in journey_hexes(gm).split() and desk.forecast.odds.mean_damage > by_road.mean_damage
    gm.move("29,19")
    gm.picture("plan-route")
    gm.key("Ctrl+Z")
    gm.drag(TOWN, "5,9")
    gm.tab("Compare")
    wait_for_route(gm)
    assert len(desk.forecast.alternatives) > 1
    gm.picture("plan-compare")

    on_foot = desk.result.itinerary.days
    gm.fill("Transport", "Horses")
    gm.fill("Reach", "In 3 days")
    gm.tab("Odds")
    wait_for_route(gm)
    assert desk.result.itinerary.days < on_foot and [band.days for band in desk.reach.bands] == [1, 2, 3]
    assert f"{desk.forecast.odds.typical_days} days:" in gm.find("Arrival chart").accessibleDescription()
    gm.picture("plan-odds")

    before = journey_hexes(gm)
    bridge = next(each for each in gm.hex_map.crossings if each.between[0] == Hex(21, 4))
    gm.key("F1")
    gm.click(middle_of(gm.hex_map.layout, bridge))
    gm.key("Del")
    assert bridge not in gm.hex_map.crossings and journey_hexes(gm) != before

    gm.key("F2", "Ctrl+D")
    gm.button("Save")
    wait_for_route(gm)
    gm.button("Copy")
    assert gm.campaign.routes[-1].name == "Gullhaven to The Nine Sisters"
    assert qapp.clipboard().text().startswith("# Gullhaven to The Nine Sisters\n\nAt best ")
