from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableWidget, QTreeWidget

from tests.builders import COG, HORSE, at, campaign, east_of_column_one, member
from tests.ui.design_steps import choose_terrain
from tests.ui.driver import LEFT, RIGHT
from tests.ui.plan_steps import itinerary_rows, journey_hexes, plan, wait_for_route

OPEN = ("ggggggg",) * 5


def waypoints(gm):
    return " ".join(str(waypoint.at) for waypoint in gm.window.plan_controller.route.waypoints)


def test_the_route_follows_the_cursor_and_the_dock_lists_it_by_day(gm):
    gm.open(campaign("ggfmg"))
    gm.key("F2")
    gm.click("1,1")
    gm.move("3,1")
    assert wait_for_route(gm) == "1 day at best" and "3 MP" in gm.text()
    assert "0301 · Forest · 2 MP" in gm.find("place").text()
    gm.click("5,1")
    assert wait_for_route(gm).startswith("2 days at best, Typically")
    assert [[row.text(column) for column in range(3)] for row in itinerary_rows(gm)] == [
        ["Day 1", "3", ""],
        ["0201 · Grassland 1", "1", "3"],
        ["Survival DC 10", "", ""],
        ["0301 · Forest 2", "2", "1"],
        ["Survival DC 15", "", ""],
        ["Camp at 0301", "", ""],
        ["Day 2", "4", ""],
        ["0401 · Mountains 3", "3", "2"],
        ["Athletics (Climb) DC 15 ×6", "", ""],
        ["Survival DC 15", "", ""],
        ["To succeed: Ana 65%", "", ""],
        ["0501 · Grassland 1", "1", "1"],
    ]


def test_selecting_a_step_highlights_its_hex(gm):
    gm.open(campaign("ggg"))
    plan(gm, "1,1", "3,1")
    before, tree = gm.view.grab().toImage(), gm.find("Itinerary", QTreeWidget)
    QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(itinerary_rows(gm)[1]).center())
    assert gm.window.plan_controller.highlight.at == at("2,1") and gm.view.grab().toImage() != before


def test_with_no_route_the_dock_says_what_would_open_it(gm):
    gm.open(campaign("gg", "gg", rivers=east_of_column_one(2)))
    assert plan(gm, "1,1", "2,1") == "No route" and "allow swimming" in gm.text()
    gm.button("Allow swimming")
    assert journey_hexes(gm) == "1,1 2,1"


def test_dragging_adds_and_moves_waypoints_and_each_is_one_undo(gm):
    gm.open(campaign(*OPEN))
    plan(gm, "1,1", "7,1")
    gm.drag("3,1", "3,3", "4,4")
    assert waypoints(gm) == "1,1 4,4 7,1" and "4,4" in journey_hexes(gm)
    gm.drag("7,1", "7,5")
    gm.click("4,4", RIGHT)
    assert waypoints(gm) == "1,1 7,5"
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert waypoints(gm) == "1,1 4,4 7,1"


def test_a_drag_can_be_compared_with_the_way_before_it(gm):
    gm.open(campaign(*OPEN))
    plan(gm, "1,1", "5,1")
    assert "Before" not in gm.text()
    gm.press("3,1")
    for place in ("3,3", "3,5"):
        gm.move(place)
        wait_for_route(gm)
    gm.release("3,5")
    assert wait_for_route(gm).startswith("3 days") and "Before: typically 1 day · 4 MP" in gm.text()
    plan(gm, "7,5", "7,3")
    assert "Before" not in gm.text()


def test_the_itinerary_gives_dates_and_names_a_transport_once(gm):
    gm.open(
        campaign("ggg", transports=[HORSE], top={"calendar": {"months": [{"name": "Thaw"}], "year": 900}})
    )
    gm.key("F2")
    gm.fill("Transport", "Horse")
    plan(gm, "1,1", "3,1")
    texts = [row.text(0) for row in itinerary_rows(gm)]
    assert texts[0] == "Day 1 · 1 Thaw 900" and sum("(Horse)" in text for text in texts) == 1


def test_travel_it_takes_the_route_to_play_and_puts_the_party_at_its_start(gm):
    gm.open(campaign(*OPEN, party={"at": None}))
    plan(gm, "2,2", "5,2")
    gm.button("Travel it")
    assert (gm.window.modes.mode.name, gm.session.party.at) == ("Play", at("2,2"))
    assert "To 0502" in gm.text() and gm.view.hasFocus()


def test_a_click_after_a_finished_route_starts_another(gm):
    gm.open(campaign(*OPEN))
    plan(gm, "1,1", "3,1")
    plan(gm, "5,5", "7,5")
    assert waypoints(gm) == "5,5 7,5"


def test_a_second_journey_can_start_where_a_saved_one_does(gm):
    gm.open(campaign(*OPEN))
    plan(gm, "1,1", "3,1")
    gm.key("Ctrl+D", "Return")
    wait_for_route(gm)
    plan(gm, "1,1", "1,4")
    assert waypoints(gm) == "1,1 1,4" and [len(route.waypoints) for route in gm.campaign.routes] == [2, 2]


def test_drawing_hex_by_hex_and_avoiding_hexes(gm):
    gm.open(campaign("ggg", "gmg", "ggg"))
    gm.key("F2", "D")
    gm.drag("1,2", "2,2", "2,3", "2,2", "3,2")
    assert journey_hexes(gm) == "1,2 2,2 3,2"
    gm.button("Delete the route")
    gm.view.setFocus()
    gm.key("R")
    plan(gm, "1,2", "3,2")
    assert journey_hexes(gm) == "1,2 2,1 3,2"
    gm.key("A")
    gm.click("2,1")
    assert journey_hexes(gm) == "1,2 1,3 2,3 3,3 3,2"
    gm.click("2,1")
    assert journey_hexes(gm) == "1,2 2,1 3,2"


def test_each_leg_has_its_own_transport(gm):
    gm.open(campaign("gggsssg", transports=[HORSE, COG]))
    gm.key("F2")
    gm.fill("Transport", "Horse")
    assert plan(gm, "1,1", "3,1", "7,1") == "No route"
    gm.tab("Legs")
    gm.fill("using", "Cog")
    gm.fill("rest", 2)
    assert wait_for_route(gm).startswith("4 days at best")
    assert gm.find("Transport").currentText() == "Differs by leg"


def test_a_saved_route_follows_edits_and_says_when_it_breaks(gm):
    gm.open(campaign("ggg"))
    plan(gm, "1,1", "3,1")
    gm.menu("Route", "Save the route")
    gm.type("<b>Ford & back")
    gm.button("Save")
    wait_for_route(gm)
    gm.key("F1", "B")
    choose_terrain(gm, "Sea")
    gm.click("2,1")
    wait_for_route(gm)
    assert "“<b>Ford & back” is broken" in gm.window.toast.text()
    gm.key("F2")
    assert wait_for_route(gm) == "No route" and "(broken)" in gm.find("Route").currentText()


def test_comparing_and_taking_another_way(gm):
    gm.open(campaign("gmg", "fff", members=[member(pf2e={"athletics": 2})]))
    plan(gm, "1,1", "3,1")
    gm.tab("Compare")
    wait_for_route(gm)
    assert "1 fewer hex needing Athletics (Climb)" in gm.text()
    gm.button("Use B")
    assert journey_hexes(gm) == "1,1 1,2 2,2 3,2 3,1"


def test_travel_times_between_sites(gm, qapp):
    sites = [
        {"at": place, "name": name} for place, name in (("1,1", "Ash"), ("3,1", "Birch"), ("5,1", "Isle"))
    ]
    gm.open(campaign("ggmsg", sites=sites))
    gm.menu("Route", "Travel times")
    gm.wait_for(lambda: gm.visible(QTableWidget))
    table = gm.find("Travel times", QTableWidget)
    assert [table.item(*cell).text() for cell in ((0, 1), (1, 0), (0, 2))] == [
        "1 day\n4 MP",
        "1 day\n2 MP",
        "no route",
    ]
    gm.button("Copy as Markdown")
    assert "| Birch | 1 day, 2 MP |" in qapp.clipboard().text()
    gm.button("Close")


def test_a_map_with_no_party_plans_for_one_traveller_and_can_get_a_party(gm):
    gm.key("F")
    choose_terrain(gm, "Grassland")
    gm.click("5,5")
    assert plan(gm, "1,1", "1,10").startswith("3 days at best")
    gm.key("P")
    gm.click("4,4")
    assert (gm.session.party.at, len(gm.session.party.members)) == (at("4,4"), 1)


def test_the_empty_dock_offers_the_partys_way_only_if_there_is_a_party(gm):
    for place, is_offered in ((None, False), ("1,1", True)):
        gm.open(campaign("ggg", party={"at": place}))
        gm.key("F2")
        assert ("One click plans" in gm.text()) == is_offered
