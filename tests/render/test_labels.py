"""Label placement, the margin and vector output."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from hexdesk.grid import GridPoint, Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import SITE_KINDS, Crossing, CustomFeature, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.shapes import box_of
from hexdesk.render.core.symbols import site_icon
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.paint import paint_labels, place_labels
from hexdesk.render.page.legend import legend_entries
from hexdesk.render.paint_map import page_rect, paint_page
from tests.render.pictures import Picture, crowded_map, pixels, render_image, snapshot_of

ODD_TEXTS = [
    "Волчий лог",
    "龍の巣",
    "وادي القمر",
    "🐉 Den",
    "<b>A & B</b>",
    "W" * 5000,
    "a\nb\tc",
    "\u200b",
    " ",
    "\0",
]


def placed_labels(snapshot, scale=0.6):
    return place_labels(snapshot, scale).within(box_of(page_rect(snapshot), 1e4))


def placed_names(snapshot, scale=0.6):
    return [label for label in placed_labels(snapshot, scale) if isinstance(label.content, HaloText)]


@pytest.mark.parametrize("scale", [0.1, 0.3, 0.6, 2.0])
def test_names_keep_clear_of_each_other_and_of_icons_and_crossings(scale):
    snapshot = snapshot_of(replace(crowded_map(3), labels=(), regions=()))
    placed = placed_labels(snapshot, scale)
    assert len(placed_names(snapshot, scale)) >= 3
    assert not [
        (a, b) for a, b in combinations(placed, 2) if isinstance(b.content, HaloText) and a.overlaps(b)
    ]


def test_a_name_at_the_edge_stays_on_the_page():
    hex_map = Map.new(12, 8)
    corners = (Hex(1, 1), Hex(12, 1), Hex(1, 8), Hex(12, 8))
    snapshot = snapshot_of(
        replace(hex_map, sites=tuple(Site(at=at, name="Northwatchtower") for at in corners))
    )
    assert [label.is_inside(page_rect(snapshot)) for label in placed_names(snapshot)] == [True] * 4


def test_placing_does_not_depend_on_what_was_looked_at_first():
    first, second = snapshot_of(crowded_map(4)), snapshot_of(crowded_map(4))
    for x in range(1500, -500, -200):
        place_labels(second, 0.4).within((x, 0, x + 100, 900))
    assert placed_labels(first, 0.4) == placed_labels(second, 0.4)


def test_the_greater_site_keeps_its_name_far_out():
    hex_map = Map.new(40, 30)
    hamlets = [Site(at=at, name="Hamlet", kind="hamlet") for at in hex_map.layout.disc(Hex(20, 15), 3)]
    snapshot = snapshot_of(
        replace(hex_map, sites=(*hamlets, Site(at=Hex(30, 15), name="Crown", kind="capital")))
    )
    assert "Crown" in {label.content.text for label in placed_names(snapshot, 0.05)}


def test_names_follow_their_shapes_and_read_from_the_left():
    hex_map = Map.new(24, 24)
    up_left = hex_map.layout.line(Hex(18, 14), Hex(4, 7))
    for records in (
        {"rivers": (River(name="Slowmere", points=tuple(map(GridPoint, up_left))),)},
        {"paths": (Path(name="Old Road", hexes=tuple(up_left)),)},
        {"regions": (Region(name="Long March", hexes=tuple(up_left)),)},
    ):
        (name,) = placed_names(snapshot_of(replace(hex_map, **records)))
        assert 15 < name.content.angle < 45
        assert (
            min(np.hypot(*np.subtract(hex_map.layout.centre(at), (name.x, name.y))) for at in up_left) < 100
        )


@pytest.mark.parametrize("text", ODD_TEXTS, ids=range(len(ODD_TEXTS)))
def test_odd_text_is_drawn_as_it_is(text):
    hex_map = Map.new(10, 8)
    run = tuple(hex_map.layout.line(Hex(1, 7), Hex(10, 7)))
    labelled_map = replace(
        hex_map,
        sites=(Site(at=Hex(3, 2), name=text, kind=text),),
        labels=(Label(at=Hex(5, 4), text=text, angle=30),),
        paths=(Path(name=text, hexes=run),),
        regions=(Region(name=text, hexes=run),),
    )
    snapshot = snapshot_of(labelled_map, title=text, legend=True)
    assert text in {label.content.text for label in placed_names(snapshot)}
    assert pixels(render_image(snapshot, 40)).min() < 100


def test_a_vast_label_is_drawn_close_up():
    hex_map = Map.new(4, 4)
    labelled = replace(hex_map, labels=(Label(at=Hex(2, 2), text="I", size=5000),))
    assert len(Picture(snapshot_of(labelled), 200).added_to(Picture(snapshot_of(hex_map), 200))) > 100_000


def test_each_kind_of_site_has_its_own_icon_and_others_are_landmarks():
    assert len({pixels(site_icon(kind, 32)).tobytes() for kind in SITE_KINDS}) == len(SITE_KINDS)
    assert site_icon("../icon", 32) == site_icon("spaceport", 32) == site_icon("landmark", 32)


@pytest.mark.parametrize("detail", [HexDetail(gm_notes="Bones"), HexDetail(feature=CustomFeature())])
def test_a_hex_with_notes_or_a_feature_is_marked(detail):
    hex_map = Map.new(4, 4)
    mark = Picture(snapshot_of(replace(hex_map, hexes={Hex(2, 3): detail}))).added_to(
        Picture(snapshot_of(hex_map))
    )
    assert {hex_map.layout.hex_at(*point) for point in mark} == {Hex(2, 3)}


def test_the_legend_lists_what_is_on_the_page():
    hex_map = Map.new(8, 8, terrain="plains").with_terrain([Hex(8, 8)], "sea")
    hex_map = replace(
        hex_map, sites=(Site(at=Hex(7, 7), kind="town"),), paths=(Path(hexes=(Hex(1, 1), Hex(1, 2))),)
    )

    def listed(hex_rect, **look):
        return [entry.name for entry in legend_entries(snapshot_of(hex_map, **look), hex_rect)]

    assert listed(hex_map.hex_rect) == ["Plains", "Sea", "Road", "Town"]
    assert listed(hex_map.hex_rect, hidden=("paths", "terrain")) == ["Town"]
    assert listed(hex_map.hex_rect.clip(1, 1, 4, 4)) == ["Plains", "Road"]


@pytest.mark.parametrize(
    "look", [{"title": "Vale"}, {"legend": True}, {"scale_bar": True}, {"compass": True}]
)
def test_the_margin_makes_room_for_its_decorations(look):
    hex_map = Map.new(20, 12, terrain="forest")
    snapshot = snapshot_of(hex_map, style="print", **look)
    picture, bare, page = Picture(snapshot), page_rect(snapshot_of(hex_map)), page_rect(snapshot)
    ink = np.argwhere(picture.pixels[40:-40, 40:-40].max(2) < 128)[:, ::-1] + 40 + picture.corner
    assert page.contains(bare)
    assert (ink[:, 1] < bare.top()).any() if "title" in look else (ink[:, 1] > bare.bottom() - 10).any()


def paint_on(device, snapshot, scale):
    page = page_rect(snapshot)
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        painter.translate(-page.topLeft())
        paint_page(painter, snapshot, page, scale)


def test_the_same_painters_draw_vectors(tmp_path):
    hex_map = crowded_map(5, columns=10, rows=8)
    # Qt reads no clip paths back, and coasts need them.
    land = hex_map.with_terrain(
        (at for at in hex_map.hex_rect if hex_map.terrain_at(at) in ("sea", "lake")), "plains"
    )
    snapshot = snapshot_of(land, title="Vale", legend=True)
    image = render_image(snapshot, 60)
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setFileName(str(tmp_path / "map.svg"))
    svg.setSize(QSize(image.size()))
    svg.setViewBox(image.rect())
    paint_on(svg, snapshot, 0.6)
    paint_on(QPdfWriter(str(tmp_path / "map.pdf")), snapshot_of(hex_map), 0.6)
    assert b"<image" not in (tmp_path / "map.svg").read_bytes()
    assert b"/Subtype /Image" not in (tmp_path / "map.pdf").read_bytes()
    read_back = QImage(image.size(), QImage.Format.Format_RGB32)
    read_back.fill("white")
    with QPainter(read_back) as painter:
        QSvgRenderer(str(tmp_path / "map.svg")).render(painter, QRectF(image.rect()))
    assert np.abs(pixels(read_back) - pixels(image)).mean() < 12


_HEXES = tuple(Hex(4, row) for row in range(2, 7))
_CONCEALED = {
    "sites": Site(at=Hex(4, 4), visibility="secret"),
    "paths": Path(hexes=_HEXES, visibility="hidden"),
    "crossings": Crossing(kind="ford", between=_HEXES[:2], visibility="secret"),
    "rivers": River(points=tuple(map(GridPoint, _HEXES)), secret=True),
    "labels": Label(at=Hex(4, 4), text="Here", visibility="secret"),
    "regions": Region(hexes=_HEXES, visibility="secret"),
}


@pytest.mark.parametrize("field", _CONCEALED)
def test_what_the_players_do_not_know_of_has_a_badge(field):
    thing = _CONCEALED[field]
    known = replace(thing, **({"secret": False} if field == "rivers" else {"visibility": "obvious"}))
    badged, plain = (
        Picture(snapshot_of(replace(Map.new(8, 8), **{field: (each,)}))) for each in (thing, known)
    )
    badge = badged.added_to(plain)
    assert len(badge) > 100 and np.ptp(badge, axis=0).max() < 40


def test_a_found_site_has_no_badge():
    found, plain = replace(_CONCEALED["sites"], found_by=("us",)), Site(at=Hex(4, 4))
    first, second = (Picture(snapshot_of(replace(Map.new(8, 8), sites=(each,)))) for each in (found, plain))
    assert not len(first.added_to(second))


def test_a_region_with_an_outpost_is_named_on_its_main_part():
    hex_map = Map.new(30, 20)
    hexes = (*hex_map.layout.disc(Hex(6, 6), 3), *hex_map.layout.disc(Hex(26, 17), 1))
    (name,) = placed_names(snapshot_of(replace(hex_map, regions=(Region(name="Wold", hexes=hexes),))))
    corners = (hex_map.layout.hex_at(x, name.y) for x in (name.boxes[0][0], name.boxes[-1][2]))
    assert all(hex_map.layout.distance(at, Hex(6, 6)) <= 3 for at in corners)


def test_names_are_as_sharp_on_a_scaled_display_as_its_pixels_allow():
    snapshot = snapshot_of(replace(Map.new(4, 3), sites=(Site(at=Hex(2, 2), name="Merrow", kind="town"),)))

    def painted_labels(ratio, zoom):
        image = QImage(600, 600, QImage.Format.Format_RGB32)
        image.fill("white")
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            painter.scale(zoom, zoom)
            paint_labels(
                PaintContext(painter, snapshot, QRectF(0, 0, 500, 500), 0.6, snapshot.hex_map.hex_rect)
            )
        return pixels(image)

    assert painted_labels(1, 1.2).min() < 100
    assert np.array_equal(painted_labels(2, 0.6), painted_labels(1, 1.2))
