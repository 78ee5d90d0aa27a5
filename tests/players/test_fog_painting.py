import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.map import Map
from hexdesk.render.fog import draw_fog
from hexdesk.render.fog.state_marks import COLOURS, state_icon
from hexdesk.render.fog.unseen_hexes import SLATE

SCENE = QRectF(0, 0, 1000, 1000)


def patchy_fog(orientation="flat", shifted="even"):
    hex_map = Map.new(8, 8, orientation, shifted)
    return hex_map.hex_rect, ByteGrid.from_array(np.random.default_rng(1).integers(0, 4, (8, 8)))


def paint_on_white(scale, draw):
    image = QImage(round(1000 * scale), round(1000 * scale), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        draw(painter)
    return image


def assert_fog_painted(image, scale, hex_rect, fog, colour=SLATE):
    for at in hex_rect:
        shown = image.pixelColor(*(int(part * scale) for part in hex_rect.layout.centre(at))).name()
        assert shown == (colour if fog[hex_rect.cell(at)] < 2 else "#ffffff"), at


@pytest.mark.parametrize("scale", [0.2, 0.37, 1.5])
@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("shifted", ["even", "odd"])
def test_fog_covers_just_the_unseen_hexes(qapp, scale, orientation, shifted):
    hex_rect, fog = patchy_fog(orientation, shifted)
    assert_fog_painted(
        paint_on_white(scale, lambda p: draw_fog(p, SCENE, scale, hex_rect, fog, True)), scale, hex_rect, fog
    )


def test_the_edge_is_soft_and_the_veil_lets_the_map_through(qapp):
    hex_rect, fog = patchy_fog()
    opaque, translucent = (
        paint_on_white(1, lambda p, o=o: draw_fog(p, SCENE, 1, hex_rect, fog, o)) for o in (True, False)
    )
    assert len({opaque.pixel(x, 450) for x in range(1000)}) > 30
    assert 150 < min(translucent.pixelColor(x, 450).red() for x in range(1000)) < 200


def test_fog_is_the_same_in_svg_and_gets_into_a_pdf(qapp):
    hex_rect, fog = patchy_fog()
    svg, pdf, generator = QBuffer(), QBuffer(), QSvgGenerator()
    generator.setOutputDevice(svg)
    generator.setViewBox(SCENE)
    pdf.open(QBuffer.OpenModeFlag.WriteOnly)
    for device in (generator, QPdfWriter(pdf)):
        with QPainter(device) as painter:
            draw_fog(painter, SCENE, 1, hex_rect, fog, True)
    assert_fog_painted(
        paint_on_white(1, lambda painter: QSvgRenderer(svg.data()).render(painter, SCENE)), 1, hex_rect, fog
    )
    assert b"/SMask" in pdf.data().data() and b"/Subtype /Image" in pdf.data().data()


def test_the_states_differ_in_shape_as_well_as_colour(qapp):
    def shape(image):
        return tuple(image.pixelColor(x, y).lightness() > 200 for x in range(22) for y in range(22))

    assert len({shape(state_icon(state, 22)) for state in COLOURS}) == 5
