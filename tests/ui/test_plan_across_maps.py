"""Planning routes that pass through links."""

from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QListWidget, QTableWidget, QTreeWidget

from hexdesk.files.campaign.load import load
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import Member, Party
from hexdesk.model.route import Route, Waypoint
from tests.render.pictures import differing_pixels, pixels
from tests.ui.driver import LEFT
from tests.ui.plan_steps import itinerary_rows, plan, wait_for_route

# Mountains cut the vale in two. Under them runs a short road between two caves.
_MOUNTAINS = [Hex(column, row) for column in range(4, 10) for row in range(1, 7)]
VALE = replace(
    Map.new(12, 6, terrain="grassland").with_terrain(_MOUNTAINS, "mountains"),
    id="vale",
    name="The Vale",
    sites=(Site(at=Hex(1, 3), name="Ashby"),),
)
DEEP = replace(
    Map.new(7, 5, terrain="grassland"),
    id="deep",
    name="The Underroad",
    sites=(Site(at=Hex(5, 3), name="Forge"),),
)
WEST = MapLink(
    name="West Door",
    start=Place(map="vale", at=Hex(3, 3)),
    end=Place(map="deep", at=Hex(1, 3)),
    cost=Fraction(1),
)
EAST = MapLink(name="East Door", start=Place(map="deep", at=Hex(5, 3)), end=Place(map="vale", at=Hex(10, 3)))
WALKERS = Party(name="Walkers", map="vale", at=Hex(1, 3), members=(Member(name="Ada"),))
CAMPAIGN = Campaign(maps=(VALE, DEEP), links=(WEST, EAST), parties=(WALKERS,))


def maps_passed(gm):
    wait_for_route(gm)
    return [stretch.map for stretch in gm.window.plan_controller.result.journey.stretches]


def stretch_on(gm, map_id):
    wait_for_route(gm)
    return next(
        each.hexes for each in gm.window.plan_controller.result.journey.stretches if each.map == map_id
    )


def view_map(gm, map_id):
    gm.session.view_map(map_id)
    wait_for_route(gm)


def click_row(gm, text):
    tree = gm.find("Itinerary", QTreeWidget)
    item = next(row for row in itinerary_rows(gm) if text in row.text(0))
    tree.scrollToItem(item)
    QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())
    gm.settle()


def picture(gm):
    gm.window.toast.hide()
    gm.window.tool_host.leave()
    wait_for_route(gm)
    return pixels(gm.view.viewport().grab().toImage())


def test_a_route_goes_on_after_a_change_of_map(gm):
    gm.open(CAMPAIGN)
    gm.key("F2")
    gm.click("1,3")
    view_map(gm, "deep")
    gm.click("3,3")
    gm.key("Esc")
    assert maps_passed(gm) == ["vale", "deep"]
    (route,) = gm.campaign.routes
    assert [route.map_of(waypoint) for waypoint in route.waypoints] == ["vale", "deep"]
    rows = [row.text(0) for row in itinerary_rows(gm)]
    door = next(index for index, text in enumerate(rows) if "West Door" in text)
    assert rows.index("The Vale") < door < rows.index("The Underroad")
    click_row(gm, "West Door")
    assert gm.hex_map is VALE
    click_row(gm, "The Underroad")
    gm.key("Ctrl+Shift+C")
    assert "West Door" in QApplication.clipboard().text()
    gm.tab("Legs")
    assert (
        gm.find("Legs", QListWidget).item(0).text() == "0103 Ashby (The Vale) → 0303 (The Underroad), on foot"
    )


def test_revealing_a_secret_link_changes_the_best_route_at_once(gm):
    gm.open(replace(CAMPAIGN, links=(WEST, replace(EAST, visibility="secret"))))
    plan(gm, "1,3", "12,3")
    assert maps_passed(gm) == ["vale"]
    gm.key("F1", "V")
    gm.click("10,3")
    gm.fill("visibility", "Obvious")
    assert maps_passed(gm) == ["vale", "deep", "vale"]
    gm.key("Ctrl+Z")
    assert maps_passed(gm) == ["vale"]


def test_the_way_is_dragged_and_avoids_hexes_on_a_map_with_no_waypoint(gm, tmp_path):
    gm.open(CAMPAIGN)
    plan(gm, "1,3", "12,3")
    view_map(gm, "deep")
    assert Hex(3, 3) in stretch_on(gm, "deep")
    gm.key("A")
    gm.click("3,3")
    assert Hex(3, 3) not in stretch_on(gm, "deep")
    assert Hex(3, 3) in stretch_on(gm, "vale")
    gm.key("R")
    gm.drag(str(stretch_on(gm, "deep")[2]), "3,5")
    assert Hex(3, 5) in stretch_on(gm, "deep")
    gm.session.save(tmp_path / "saved.hexdesk.json")
    (route,) = load(tmp_path / "saved.hexdesk.json").campaign.routes
    assert route.avoid_elsewhere == (Place(map="deep", at=Hex(3, 3)),)
    assert [route.map_of(waypoint) for waypoint in route.waypoints] == ["vale", "deep", "vale"]


def test_a_route_can_return_to_a_first_map_that_has_no_id(gm):
    door = replace(WEST, start=Place(at=Hex(3, 3)))
    gm.open(Campaign(maps=(replace(VALE, id=""), DEEP), links=(door,)))
    gm.key("F2")
    view_map(gm, "deep")
    gm.click("3,3")
    view_map(gm, "")
    gm.click("1,1")
    assert maps_passed(gm) == ["deep", ""]


def test_a_saved_route_is_drawn_on_a_map_that_it_only_passes_through(gm):
    gm.open(CAMPAIGN)
    gm.key("F2")
    view_map(gm, "deep")
    before = picture(gm)
    ends = Waypoint(at=Hex(1, 3)), Waypoint(at=Hex(12, 3))
    gm.session.edit("Add", replace(CAMPAIGN, routes=(Route(name="Under", map="vale", waypoints=ends),)))
    assert differing_pixels(before, picture(gm)).sum() > 200
    gm.fill("Route", "Under")
    assert (gm.hex_map, maps_passed(gm)) == (DEEP, ["vale", "deep", "vale"])


def test_reach_comes_through_a_link_from_a_party_on_another_map(gm):
    gm.open(CAMPAIGN)
    gm.key("F2")
    gm.fill("Reach", "In 3 days")
    view_map(gm, "deep")
    assert gm.window.plan_controller.reach.bands[-1].outline.contains(
        gm.view.mapToScene(gm.point("1,3").toPoint())
    )
    gm.session.edit("Close", replace(CAMPAIGN, links=()))
    wait_for_route(gm)
    assert not gm.window.plan_controller.reach.bands


def test_travel_times_reach_the_sites_of_other_maps(gm):
    gm.open(CAMPAIGN)
    gm.key("F2")
    gm.menu("Route", "Travel times")
    gm.wait_for(lambda: gm.visible(QTableWidget))
    table = gm.find("Travel times", QTableWidget)
    assert table.horizontalHeaderItem(1).text() == "Forge (The Underroad)"
    assert "MP" in table.item(0, 1).text()
    gm.dialog.reject()


def test_travel_it_starts_from_the_party_whatever_map_is_in_view(gm):
    gm.open(CAMPAIGN)
    plan(gm, "1,3", "12,3")
    view_map(gm, "deep")
    gm.tab("Compare")
    wait_for_route(gm)
    assert "In use" in [button.text() for button in gm.visible(QAbstractButton)]
    gm.button("Travel it")
    gm.wait_for(lambda: gm.key("Return") or gm.session.party.at == Hex(12, 3))
    assert [other.map for other in gm.session.party.other_maps] == ["deep"]


def test_removing_a_map_under_a_route_replans_it(gm):
    gm.open(CAMPAIGN)
    plan(gm, "1,3", "12,3")
    gm.tab("Odds")
    gm.session.edit("Remove", replace(gm.campaign, maps=(VALE,), links=()))
    assert maps_passed(gm) == ["vale"]
