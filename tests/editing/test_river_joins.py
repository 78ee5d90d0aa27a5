"""A river of one kind that is drawn into one of the other."""

import networkx
import pytest

from hexdesk.files.campaign.validate import validate
from hexdesk.model.campaign import Campaign
from hexdesk.model.river_sides import river_sides
from tests.editing.drawing import CENTRE_RIVER, LAYOUTS, RIVER, draw, grassland


def count_dry_areas(hex_map):
    """How many areas the rivers divide the map into."""
    steps = (
        (at, other)
        for at in hex_map.hex_rect
        for other in hex_map.layout.neighbours(at)
        if other in hex_map.hex_rect
    )
    dry = networkx.Graph(step for step in steps if step not in river_sides(hex_map))
    return networkx.number_connected_components(dry)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("source", [1, 10])
def test_a_river_along_sides_joins_one_through_centres(layout, source):
    hex_map = draw(grassland(12, 10, *layout), CENTRE_RIVER, "1,5", "6,5", "12,5")
    hex_map = draw(
        hex_map, RIVER, f"6,{source}:{'ne' if source == 1 else 'se'}", "6,5:ne" if source == 1 else "6,5:se"
    )
    main, tributary = hex_map.rivers
    validate(Campaign(maps=(hex_map,)))
    assert tributary.through_centres and tributary.points[-1] in main.points
    assert count_dry_areas(hex_map) == 3


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("source", "mouth"), [("6,1", "6,5"), ("6,10", "6,6")])
def test_a_river_through_centres_joins_one_along_sides(layout, source, mouth):
    hex_map = draw(grassland(12, 10, *layout), RIVER, "0,5:se", "6,5:se", "13,5:sw")
    hex_map = draw(hex_map, CENTRE_RIVER, source, mouth)
    main, tributary = hex_map.rivers
    validate(Campaign(maps=(hex_map,)))
    assert hex_map.layout.node(tributary.points[-1]) in map(hex_map.layout.node, main.points)
    assert count_dry_areas(hex_map) == 3


def test_a_river_that_runs_alongside_keeps_its_kind():
    hex_map = draw(grassland(), RIVER, "1,4:sw", "11,4:se")
    assert draw(hex_map, CENTRE_RIVER, "2,1", "2,4", "8,4").rivers[1].through_centres
