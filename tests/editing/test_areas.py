"""Copying, moving and resizing."""

import pytest
from msgspec.structs import replace

from hexdesk.editing.add_change_remove import remove_thing
from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import ClipboardContents, clear_area, move_area, paste_clipboard
from hexdesk.editing.lines import record_nodes
from hexdesk.editing.resizing import describe_losses, grow_rect, resize_map
from hexdesk.editing.underlay import fit_underlay, move_underlay, pivot_underlay
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label, MapLook, Region, Underlay
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.party import FogState, LostState, Move, Party, Transport
from hexdesk.model.route import Route, Waypoint
from hexdesk.rules.books.pf2e.records import EntryProgress, SavedState
from tests.editing.drawing import CLIFF, LAYOUTS, RIVER, ROAD, draw, grassland, hexes


def map_with_everything(*layout):
    """A map with one of everything within two hexes of 4,4."""
    hex_map = grassland(16, 14, *layout).with_terrain(hexes("3,3 4,3 4,4 5,5"), "forest")
    hex_map = draw(draw(hex_map, RIVER, "3,4:sw", "5,4:se"), ROAD, "4,3", "4,5")
    return replace(
        draw(hex_map, CLIFF, "4,4:nw", "4,4:ne"),
        sites=(Site(at=Hex(4, 4), name="Oakhollow", found_by=("Us",)),),
        labels=(Label(at=Hex(5, 4), text="Here"),),
        regions=(Region(name="Vale", hexes=hexes("3,3 4,3")),),
        hexes={Hex(5, 5): HexDetail(notes="Bones")},
        underlay=Underlay(image="scan.png", x=40.0),
    )


def contents_near(hex_map, middle):
    """All that is within three hexes, by its place on the lattice relative to `middle`."""
    layout = hex_map.layout
    near = layout.disc(middle, 3)
    x0, y0 = layout.hex_node(middle)

    def relative(*nodes):
        return tuple((x - x0, y - y0) for x, y in nodes)

    places = {
        "forest": [at for at in near if hex_map.terrain_at(at) == "forest"],
        "sites": [site.at for site in hex_map.sites],
        "labels": [label.at for label in hex_map.labels],
        "regions": [at for region in hex_map.regions for at in region.hexes],
        "notes": hex_map.hexes,
        "crossings": [at for crossing in hex_map.crossings for at in crossing.between],
    }
    found = {
        name: sorted(relative(*(layout.hex_node(at) for at in addresses if at in near)))
        for name, addresses in places.items()
    }
    runs = (
        relative(*record_nodes(layout, line)) for line in (*hex_map.paths, *hex_map.rivers, *hex_map.cliffs)
    )
    return found | {"lines": [run for run in runs if max(map(abs, run[0])) < 9]}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("to", hexes("11,10 12,10 11,11"), ids=str)
def test_a_copy_keeps_its_shape_at_either_parity(layout, to):
    hex_map = map_with_everything(*layout)
    clip = ClipboardContents(hex_map, Area.of(hex_map.hex_rect, hex_map.layout.disc(Hex(4, 4), 2)))
    after = paste_clipboard(hex_map, clip, clip.shift_to(hex_map.layout, to))
    assert all(contents_near(hex_map, Hex(4, 4)).values())
    assert contents_near(after, to) == contents_near(after, Hex(4, 4)) == contents_near(hex_map, Hex(4, 4))
    assert [site.found_by for site in after.sites] == [("Us",), ()]


def test_a_move_leaves_nothing_behind_and_builds_no_bridge_that_was_deleted():
    hex_map = map_with_everything()
    hex_map = remove_thing(hex_map, hex_map.crossings[0])
    area = Area.of(hex_map.hex_rect, hex_map.layout.disc(Hex(4, 4), 2))
    after = move_area(hex_map, area, ClipboardContents(hex_map, area).shift_to(hex_map.layout, Hex(11, 10)))
    assert contents_near(after, Hex(11, 10)) == contents_near(hex_map, Hex(4, 4))
    assert not any(contents_near(after, Hex(4, 4)).values())
    assert (after.terrain_at(Hex(4, 4)), after.sites[0].found_by) == ("blank", ("Us",))
    with pytest.raises(Refused, match="fall off"):
        move_area(hex_map, area, ClipboardContents(hex_map, area).shift_to(hex_map.layout, Hex(1, 1)))


def test_cutting_splits_a_road_and_spares_locked_layers():
    hex_map = replace(draw(map_with_everything(), ROAD, "9,1", "9,9"), look=MapLook(locked=("sites",)))
    after = clear_area(hex_map, Area.of(hex_map.hex_rect, hexes("9,5 4,4")))
    assert [path.hexes for path in after.paths] == [hexes("9,1 9,2 9,3 9,4"), hexes("9,6 9,7 9,8 9,9")]
    assert after.sites is hex_map.sites


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("side", ["left", "top"])
def test_growing_on_the_left_or_top_changes_no_address(layout, side):
    hex_map = map_with_everything(*layout)
    fog = ByteGrid.filled(hex_map.terrain.shape).with_cells(
        hex_map.hex_rect.cells([Hex(2, 3)]), FogState.SEEN
    )
    campaign = Campaign(maps=(hex_map,), parties=(Party(fog=fog),))
    hex_rect = grow_rect(hex_map.hex_rect, **{side: 1})
    after = resize_map(campaign, hex_map, hex_rect, "sea")
    (bigger,) = after.maps
    assert not describe_losses(campaign, hex_map, hex_rect)
    assert replace(bigger, origin=hex_map.origin, terrain=hex_map.terrain) == hex_map
    assert all(
        bigger.terrain_at(at) == (hex_map.terrain_at(at) if at in hex_map.hex_rect else "sea")
        for at in hex_rect
    )
    assert [at for at in hex_rect if after.parties[0].fog[hex_rect.cell(at)]] == [Hex(2, 3)]


def test_cropping_says_what_will_go_and_leaves_nothing_off_the_map():
    hex_map = draw(map_with_everything(), ROAD, "1,9", "12,9")
    stranded = Party(name="Us", at=Hex(4, 4), plan=(Move(to=Hex(4, 5)),), lost=LostState(believed=Hex(9, 9)))
    roaming = Party(
        name="They",
        at=Hex(9, 9),
        plan=(Move(to=Hex(2, 2)),),
        lost=LostState(believed=Hex(7, 9), learned={Hex(2, 2): "relative", Hex(9, 8): "relative"}),
        transports=(Transport(name="Cog", at=Hex(1, 1)), Transport(name="Horse")),
    )
    route = Route(
        name="Tour", avoid=hexes("1,1 9,1"), waypoints=tuple(Waypoint(at=at) for at in hexes("2,2 9,9"))
    )
    campaign = Campaign(maps=(hex_map,), parties=(stranded, roaming), routes=(route,))
    hex_rect = grow_rect(hex_map.hex_rect, left=-7)
    text = "\n".join(describe_losses(campaign, hex_map, hex_rect))
    for word in (
        "98 hexes",
        "Oakhollow",
        "Here",
        "Vale",
        "2 paths",
        "1 river",
        "0505",
        "Us",
        "They",
        "Cog",
        "Tour",
    ):
        assert word in text
    after = resize_map(campaign, hex_map, hex_rect)
    (small,) = after.maps
    assert not any(
        (small.sites, small.labels, small.regions, small.hexes, small.rivers, small.cliffs, small.crossings)
    )
    assert [path.hexes for path in small.paths] == [hexes("8,9 9,9 10,9 11,9 12,9")]
    assert after.parties == (
        Party(name="Us"),
        replace(
            roaming,
            plan=(),
            transports=roaming.transports[1:],
            lost=LostState(believed=Hex(8, 9), learned={Hex(9, 8): "relative"}),
        ),
    )
    assert after.routes == (replace(route, avoid=hexes("9,1"), waypoints=route.waypoints[1:]),)


@pytest.mark.parametrize(("sides", "cause"), [({"left": -12}, "no hexes"), ({"top": 1991}, "2000")])
def test_a_size_out_of_bounds_is_refused(sides, cause):
    with pytest.raises(Refused, match=cause):
        grow_rect(grassland().hex_rect, **sides)


def test_two_points_align_a_scan():
    scan = move_underlay(Underlay(image="scan.png"), (10, 0), (100, 100))
    scan = pivot_underlay(scan, (100, 100), (150, 100), (100, 200))
    assert (scan.x, scan.y, scan.scale, scan.angle) == (100, 80, 2, 90)
    x0, _, x1, _ = grassland().hex_rect.bounds()
    wide = fit_underlay(grassland().hex_rect, "scan.png", 1000, 100)
    assert (wide.x, wide.x + wide.scale * 1000) == pytest.approx((x0, x1), abs=0.01)


def test_cropping_ends_a_climb_into_a_hex_that_goes():
    state = SavedState(checked_on=3, attempt=EntryProgress(to=Hex(1, 1)))
    campaign = Campaign(maps=(hex_map := grassland(),), parties=(Party(at=Hex(2, 1), extra={"pf2e": state}),))
    (party,) = resize_map(campaign, hex_map, grow_rect(hex_map.hex_rect, left=-1)).parties
    assert party.extra == {"pf2e": SavedState(checked_on=3)}
