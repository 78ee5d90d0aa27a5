"""The fonts, where automatic names lie, and pinned and hidden names."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QFontInfo

from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.grid import Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, Site
from hexdesk.model.lettering import HIDDEN_NAME, Lettering
from hexdesk.model.map import Map
from hexdesk.render.core.shapes import box_of, scene_rect_of
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.render.core.text import FontFace, HaloText, font_of, layout_text
from hexdesk.render.labels.keyed_numbers import HexNumber
from hexdesk.render.labels.paint import label_zoom, place_labels
from hexdesk.render.labels.pinned import lettering_for
from hexdesk.render.overlays.entry_marks import EntryMark, draw_entry_marks
from hexdesk.render.paint_map import page_rect
from tests.render.pictures import LAYOUTS, pixels, snapshot_of


def labels_of(hex_map, scale=0.6, part=None):
    snapshot = snapshot_of(hex_map)
    return place_labels(snapshot, scale, part).within(box_of(page_rect(snapshot), 1e4))


def names_of(hex_map, scale=0.6, part=None):
    return [label for label in labels_of(hex_map, scale, part) if isinstance(label.content, HaloText)]


def spine(label):
    """Points along the middle of a name."""
    return (label.content.edges(16).mean(1) + np.array([label.x, label.y])).tolist()


def test_the_fonts_are_our_own():
    faces = FontFace(), FontFace(bold=True, italic=True), FontFace(capitals=True)
    assert [QFontInfo(font_of(face)).family().split()[0] for face in faces] == [
        "Spectral",
        "Spectral",
        "Cinzel",
    ]


def test_a_script_without_italics_is_lettered_upright():
    def outline(text, italic):
        return layout_text(text, FontFace(italic=italic, spacing=0.1 * italic)).outline

    assert outline("وادي القمر", True) == outline("وادي القمر", False)
    assert outline("Волчий лог", True) != outline("Волчий лог", False)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_name_lies_on_its_region_even_round_a_corner(layout):
    hex_map = Map.new(24, 24, *layout)
    line, disc = hex_map.layout.line, hex_map.layout.disc
    ridge = (*line(Hex(3, 20), Hex(18, 18)), *line(Hex(18, 18), Hex(20, 3)))
    hexes = {near for at in ridge for near in disc(at, 1)}
    (name,) = names_of(replace(hex_map, regions=(Region(name="The Moss Range", hexes=tuple(hexes)),)))
    assert name.content.size > 45
    assert {hex_map.layout.hex_at(*point) for point in spine(name)} <= hexes


def test_a_worlds_names_are_the_same_at_every_close_zoom_inside_the_frame_and_apart():
    (hex_map,) = generate(WorldOptions(seed=11, columns=40, rows=30)).maps
    names = names_of(hex_map, 0.4)
    assert names == names_of(hex_map, 1.2) == names_of(hex_map, 4)
    owners = {id(name.owner) for name in names}
    assert all(id(thing) in owners for thing in (*hex_map.regions, *hex_map.sites))
    assert all(name.is_inside(scene_rect_of(hex_map.hex_rect)) for name in names if name.owner)
    assert not any(a.overlaps(b) for a, b in combinations(names, 2))


@pytest.mark.parametrize("seed", [104, 118])
def test_a_realms_name_leaves_room_for_those_of_its_forests_and_ranges(seed):
    (hex_map,) = generate(WorldOptions(seed=seed, columns=36, rows=26)).maps
    titles = [name for name in names_of(hex_map) if isinstance(name.owner, Region)]
    assert len(titles) == len(hex_map.regions)
    assert not any(a.overlaps(b) for a, b in combinations(titles, 2))


def test_names_keep_inside_a_part_of_the_map():
    hex_map = replace(Map.new(20, 20), sites=(Site(at=Hex(10, 10), name="Northwatchtower"),))
    part = hex_map.hex_rect.clip(10, 5, 16, 10)
    (name,) = names_of(hex_map, part=part)
    assert name.is_inside(scene_rect_of(part))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_where_every_hex_is_keyed_each_keeps_its_name_and_its_number(layout):
    hex_map = Map.new(7, 5, *layout)
    titles = ("Salt flats", "Western approach to Thornwall", "Meadowland", "Heart of the Green Maw")
    sites = tuple(Site(at=at, name=titles[index % 4]) for index, at in enumerate(hex_map.hex_rect))
    labels = labels_of(replace(hex_map, sites=sites))
    kept = [label for label in labels if isinstance(label.content, HaloText | HexNumber)]
    assert len(kept) == 2 * 35
    assert not any(a.overlaps(b) for a, b in combinations(kept, 2))


def test_a_named_bridge_is_lettered():
    bridge = Crossing(kind="bridge", between=(Hex(4, 4), Hex(4, 5)), name="Troll Bridge")
    (name,) = names_of(replace(Map.new(8, 8), crossings=(bridge,)))
    assert name.owner is bridge


_ROAD = tuple(Hex(5, row) for row in range(2, 10))
_THINGS = {
    "sites": Site(at=Hex(5, 5), name="Long Barrow"),
    "crossings": Crossing(kind="ford", between=_ROAD[3:5], name="Ox Ford"),
    "paths": Path(name="Salt Way", hexes=_ROAD),
    "regions": Region(name="The Fen", hexes=_ROAD),
}


@pytest.mark.parametrize("scale", [0.27, 1.0])
@pytest.mark.parametrize("field", _THINGS)
def test_pinning_a_name_leaves_it_where_it_is_and_hiding_removes_it(field, scale):
    def with_lettering(lettering):
        return replace(Map.new(10, 10), **{field: (replace(_THINGS[field], lettering=lettering),)})

    hex_map = with_lettering(None)
    (before,) = names_of(hex_map, scale)
    pinned = lettering_for(before, hex_map.layout, label_zoom(snapshot_of(hex_map), scale))
    (after,) = names_of(with_lettering(pinned), scale)
    assert np.abs(np.subtract(spine(after), spine(before))).max() < 4
    assert not names_of(with_lettering(HIDDEN_NAME), scale)


def test_other_names_make_way_for_a_pinned_one():
    mill = Site(at=Hex(5, 5), name="Mill")
    (usual,) = names_of(hex_map := replace(Map.new(10, 10), sites=(mill,)))
    x, y = hex_map.layout.centre(Hex(7, 7))
    inn = Site(at=Hex(7, 7), name="Inn", lettering=Lettering(offset=(usual.x - x, usual.y - y)))
    first, second = names_of(replace(hex_map, sites=(mill, inn)))
    assert first.owner is inn and not first.overlaps(second)


def test_a_name_pinned_to_a_hex_that_its_thing_has_lost_is_automatic():
    road = _THINGS["paths"]
    stale = replace(road, lettering=Lettering(at=Hex(5, 1), size=90))
    assert names_of(replace(Map.new(10, 10), paths=(stale,))) == names_of(
        replace(Map.new(10, 10), paths=(road,))
    )


def test_a_label_takes_a_font_a_colour_spacing_and_a_curve():
    plain = Label(at=Hex(5, 5), text="Here be dragons")
    styled = replace(plain, font="bold italic", colour="#aa0000", spacing=40, curve=90)
    before, after = (
        names_of(replace(Map.new(10, 10), labels=(each,)))[0].content for each in (plain, styled)
    )
    assert (after.face.bold, after.face.italic, after.colour, after.curve) == (True, True, "#aa0000", 90)
    assert after.width == pytest.approx(before.width + 14 * 0.4 * plain.size, rel=0.1)


def test_a_tag_keeps_off_the_name_above_its_hex():
    hex_map = replace(Map.new(8, 8), sites=(Site(at=Hex(4, 3), name="Oakhollow", kind="town"),))
    (name,) = names_of(hex_map, 1)

    def draw(painter):
        marks = {Hex(4, 4): [EntryMark("quest", "The lost mule")]}
        draw_entry_marks(painter, scene_rect_of(hex_map.hex_rect), 1, snapshot_of(hex_map), marks)

    drawn = pixels(draw_to_image(800, 900, draw)).any(2)
    x0, y0, x1, y1 = map(round, name.boxes[0])
    assert drawn.any() and not drawn[y0 + 2 : y1 - 2, x0:x1].any()
