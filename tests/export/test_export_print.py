"""Exports by physical size."""

import re
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image

from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import ExportOptions
from hexdesk.export.pages import page_size, paper_size
from hexdesk.export.paper import paper_millimetres
from hexdesk.export.poster import poster_layout
from hexdesk.export.source import ExportSource
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import MapLook
from hexdesk.model.map import Map
from hexdesk.render.core.shapes import box_of, scene_rect_of
from hexdesk.render.labels.keyed_numbers import HexNumber
from hexdesk.render.labels.paint import place_labels
from tests.export.sample_campaign import page_sizes, vale


def plain(columns, rows, **look):
    return Campaign(maps=(replace(Map.new(columns, rows, terrain="grassland"), look=MapLook(**look)),))


def picture_of(campaign, options):
    return MapPicture(ExportSource(campaign, campaign.maps[0], None, Path("nowhere")), options)


@pytest.mark.parametrize("name", ["map.png", "map.jpg", "map.webp"])
def test_an_image_fills_its_paper_and_bleed_and_carries_its_dpi(run, name):
    file, said = run(plain(9, 4), name, "--paper", "4 x 6in", "--dpi", "100", "--bleed", "2.54")
    with Image.open(file) as image:
        assert image.size == (620, 420)
        dpi = image.info["dpi"][0] if "dpi" in image.info else image.getexif()[ExifTags.Base.XResolution]
    assert dpi == pytest.approx(100, abs=0.01) and "152.4 × 101.6 mm" in said


def test_a_true_hex_size_is_so_many_pixels_and_an_svg_has_millimetres(run):
    by_size = run(plain(5, 4), "a.png", "--hex-mm", "25.4", "--dpi", "60")[0]
    with Image.open(by_size) as image, Image.open(run(plain(5, 4), "b.png", "--hex-size", "60")[0]) as other:
        assert image.size == pytest.approx(other.size, abs=1)
    assert 'width="297.00mm" height="210.00mm"' in run(plain(9, 4), "c.svg", "--paper", "A4")[0].read_text(
        "utf-8"
    )


def test_a_pdf_with_bleed_says_where_to_cut(run):
    pdf = run(plain(9, 4), "map.pdf", "--paper", "a2", "--bleed", "3")[0].read_bytes()
    left, top, right, bottom = map(float, re.search(rb"/TrimBox \[(.*?)\]", pdf)[1].split())
    assert page_sizes(pdf) == [(1701, 1208)]
    assert np.array([right - left, bottom - top]) * 25.4 / 72 == pytest.approx((594, 420), abs=0.3)


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("map.png", "--paper 60x40", "60x40cm"),
        ("map.png", "--paper 1x1mm", "5 to 500 cm"),
        ("map.png", "--paper a0 --dpi 1200", "dpi or less"),
        ("map.png", "--dpi 300 --hex-size 50", "not both"),
        ("map.png", "--dpi 300 --vtt", "in pixels"),
        ("map.pdf", "--hex-mm 20 --bleed 3", "no bleed"),
        ("map.html", "--bleed 3", "on its own"),
    ],
)
def test_a_size_that_cannot_be_is_refused(run, name, options, advice):
    assert advice in run(plain(5, 4), name, *options.split(), status=2)[1]


def test_the_grid_the_numbers_and_the_coordinates_change_only_their_own_ink(run):
    def ink(*options):
        with Image.open(run(plain(6, 5, style="atlas"), "map.png", "--hex-size", "60", *options)[0]) as image:
            return 255 - np.asarray(image.convert("L"), int)

    usual, bare = ink(), ink("--hide", "numbers")
    assert ink("--grid-weight", "25").sum() < usual.sum() < ink("--grid-weight", "300").sum()
    assert np.array_equal(ink("--numbers", "keyed"), bare)
    top, bottom = (np.nonzero(each != bare)[0].mean() for each in (usual, ink("--numbers", "bottom")))
    assert bottom - top == pytest.approx(0.82 * 60, abs=3)
    margin = ink("--coordinates") != usual
    assert margin.any() and not margin[30:-30, 30:-30].any()


def test_a_gazetteers_small_map_numbers_every_keyed_hex_large_enough_to_read():
    sites = vale().maps[0].sites
    campaign = Campaign(maps=(replace(Map.new(40, 30), sites=sites),))
    picture = picture_of(campaign, ExportOptions(".pdf", gazetteer=True))
    labels = place_labels(picture.snapshot, 0.3).within(box_of(picture.rect))
    numbers = [label.content for label in labels if isinstance(label.content, HexNumber)]
    assert {number.at for number in numbers} == {site.at for site in sites} and numbers[0].scale > 2


@pytest.mark.parametrize("shape", [(200, 6), (200, 9), (200, 10), (6, 200), (40, 30), (9, 7)])
def test_every_tile_shows_some_hexes(shape):
    campaign = plain(*shape, title="The Long Coast", compass=True, scale_bar=True)
    picture = picture_of(campaign, ExportOptions(".pdf", hex_mm=25))
    layout = poster_layout(picture, paper_size(page_size("a4")), 25)
    assert all(part.intersects(scene_rect_of(picture.hex_rect)) for *_, part in layout.tiles())


@pytest.mark.parametrize(
    ("typed", "sides"),
    [("60x40cm", (400, 600)), ("300mm x 40cm", (300, 400)), ("10 inches x 20 inches", (254, 508))],
)
def test_each_side_of_a_paper_may_have_its_own_unit(typed, sides):
    assert paper_millimetres(typed) == pytest.approx(sides)
