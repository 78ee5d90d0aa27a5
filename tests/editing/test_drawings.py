"""Free symbols, free lines and nested regions, through the edits that move hexes."""

import numpy as np
import pytest
from msgspec.structs import replace

from hexdesk.editing.add_change_remove import new_region
from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import clear_area, move_area
from hexdesk.editing.regions import merge_regions
from hexdesk.editing.renumbering import renumber_map
from hexdesk.editing.resizing import describe_losses, grow_rect, resize_map
from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.errors import Refused
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.grid import Hex
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.drawings import FreeLine, FreeSymbol, LinePoint
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.model.features import Site
from hexdesk.model.line_courses import course_of
from hexdesk.model.map import Map
from hexdesk.model.party import FogState, Party
from hexdesk.rules.dice.encounter_tables import tables_at

WALL = FreeLine(kind="wall", points=(LinePoint(at=Hex(3, 1)), LinePoint(at=Hex(3, 9))))
SHIP = FreeSymbol(at=Hex(3, 8), offset=(10.0, -20.0), kind="ship")


def with_things(**things):
    return Campaign(maps=(replace(Map.new(10, 10, terrain="grassland"), **things),))


def rows_of(hex_map):
    return [[point.at.row for point in line.points] for line in hex_map.lines]


def length(hex_map):
    return sum(course_of(line, hex_map.layout).distances[-1] for line in hex_map.lines)


def test_a_smooth_line_passes_through_its_points_without_a_corner():
    layout = Map.new(1, 1).layout
    line = FreeLine(smooth=True, points=tuple(LinePoint(at=at) for at in (Hex(1, 1), Hex(5, 1), Hex(5, 6))))
    points = course_of(line, layout).points
    assert np.hypot(*(points - layout.centre(Hex(5, 1))).T).min() < 1e-6
    assert np.abs(np.diff(np.unwrap(np.arctan2(*np.diff(points, axis=0).T)))).max() < 0.1


def test_erasing_cuts_a_line_at_the_sides_of_the_hexes_and_moving_loses_none_of_it():
    (hex_map,) = with_things(lines=(WALL,), symbols=(SHIP,)).maps
    area = Area.rectangle(hex_map.hex_rect, Hex(3, 4), Hex(3, 8))
    erased, moved = clear_area(hex_map, area), move_area(hex_map, area, (6, 0))
    assert rows_of(erased) == [[1, 3], [9, 9]] and not erased.symbols
    assert length(erased) == pytest.approx(300, abs=1) and length(moved) == pytest.approx(800, abs=1)
    assert moved.symbols == (replace(SHIP, at=Hex(5, 8)),)


def test_a_crop_warns_and_cuts_and_renumbering_follows():
    campaign = with_things(lines=(WALL,), symbols=(SHIP,))
    rect = grow_rect(campaign.maps[0].hex_rect, top=-2, bottom=-3)
    assert describe_losses(campaign, campaign.maps[0], rect)[1:] == ["1 symbol", "all or part of 1 line"]
    cropped = resize_map(campaign, campaign.maps[0], rect)
    (hex_map,) = loads(dumps(renumber_map(cropped, cropped.maps[0])))[0].maps
    assert rows_of(hex_map) == [[1, 5]] and not hex_map.symbols


def test_a_child_map_gets_its_part_of_the_drawings():
    campaign = with_things(lines=(WALL,), symbols=(SHIP,))
    child = loads(dumps(with_child_map(campaign, campaign.maps[0], [Hex(3, 8)], "Near", 6)))[0].maps[1]
    assert length(child) == pytest.approx(100 * child.hex_rect.rows, abs=60)
    assert [each.kind for each in child.symbols] == ["ship"]


def test_the_players_get_only_the_seen_stretch_however_far_the_line_goes_on():
    def known(end):
        line = replace(WALL, points=(WALL.points[0], LinePoint(at=Hex(3, end), offset=(0.0, 7.0))))
        campaign = with_things(lines=(line, replace(WALL, secret=True)), symbols=(SHIP,))
        cells = campaign.maps[0].hex_rect.cells([Hex(3, 2), Hex(3, 3)])
        party = Party(id="us", fog=ByteGrid.filled((10, 10)).with_cells(cells, FogState.SEEN))
        return players_view(replace(campaign, parties=(party,)), party).maps[0]

    assert rows_of(known(9)) == [[2, 3]] and not known(9).symbols
    assert known(9).lines == known(5).lines == known(10).lines


def column(name, last, **more):
    return Region(name=name, hexes=tuple(Hex(2, row) for row in range(1, last + 1)), **more)


def test_the_innermost_region_with_a_table_gives_the_encounters():
    rows = (TableRow(low=1, high=6, text="Wolves"),)
    tables = tuple(RandomTable(name=n, regions=(n,), wandering=True, rows=rows) for n in ("Realm", "Wood"))
    campaign = replace(
        with_things(regions=(column("Glade", 1), column("Wood", 3), column("Realm", 9))), tables=tables
    )
    found = [
        [table.name for table in tables_at(campaign, campaign.maps[0], Hex(2, row), "day")]
        for row in (1, 3, 9, 10)
    ]
    assert found == [["Wood"], ["Wood"], ["Realm"], []]


def test_merging_keeps_notes_links_and_tables_and_tells_no_secret():
    wood, realm, lair = (
        column("Wood", 3, gm_notes="Elves."),
        column("Realm", 2),
        column("Lair", 1, visibility="secret"),
    )
    campaign = with_things(regions=(wood, realm, lair), sites=(Site(at=Hex(1, 1), notes="Near [[Wood]]."),))
    campaign = replace(campaign, tables=(RandomTable(name="Beasts", regions=("Wood",)),))
    after = merge_regions(campaign, campaign.maps[0], wood, realm)
    assert after.maps[0].regions == (replace(wood, name="Realm"), lair)
    assert (after.maps[0].sites[0].notes, after.tables[0].regions) == ("Near [[Realm]].", ("Realm",))
    with pytest.raises(Refused, match="visibility"):
        merge_regions(campaign, campaign.maps[0], lair, realm)


def test_a_new_region_of_forest_shows_only_its_name():
    assert new_region(Map.new(4, 4, terrain="dense-forest"), [Hex(1, 1), Hex(1, 2)]).shown_as == "name"
