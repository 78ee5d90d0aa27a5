"""Planning a journey on the sample, by mouse and keyboard. It takes the pictures of docs/plan.md."""

from hexdesk.editing.picking import middle_of
from hexdesk.grid import Hex
from tests.ui.plan_steps import sample, way, worked_out

TOWN, RUIN, PASS = "9,15", "23,3", "16,7"


def test_plan(gm, qapp):
    gm.open(sample())
    desk = gm.window.desk
    gm.key("F2")
    gm.click(TOWN)
    gm.move("21,16")
    near = worked_out(gm)
    gm.move(RUIN)
    assert worked_out(gm) != near and desk.preview.journey.hexes[-1] == Hex.parse(RUIN)

    gm.click(RUIN)
    gm.key("Esc")
    assert "typically" in worked_out(gm) and PASS not in way(gm).split()
    by_road = desk.odds

    gm.drag("15,17", "15,12", PASS)
    assert PASS in way(gm).split() and desk.odds.mean_damage > by_road.mean_damage
    gm.move("29,19")
    gm.picture("plan-route")
    gm.key("Ctrl+Z")
    gm.drag(TOWN, "5,9")
    gm.tab("Compare")
    worked_out(gm)
    assert len(desk.alternatives) > 1
    gm.picture("plan-compare")

    on_foot = desk.found.steps.days
    gm.fill("Transport", "Horses")
    gm.fill("Reach", "In 3 days")
    gm.tab("Odds")
    worked_out(gm)
    assert desk.found.steps.days < on_foot and [band.days for band in desk.bands] == [1, 2, 3]
    assert f"day {desk.odds.typical_days}:" in gm.find("Arrival chart").accessibleDescription()
    gm.picture("plan-odds")

    before = way(gm)
    bridge = next(each for each in gm.world.crossings if each.between[0] == Hex(21, 4))
    gm.key("F1")
    gm.click(middle_of(gm.world.layout, bridge))
    gm.key("Del")
    assert bridge not in gm.world.crossings and way(gm) != before

    gm.key("F2", "Ctrl+D")
    gm.button("Save")
    worked_out(gm)
    gm.button("Copy")
    assert gm.campaign.routes[-1].name == "Gullhaven to The Nine Sisters"
    assert qapp.clipboard().text().startswith("# Gullhaven to The Nine Sisters\n\nAt best ")
