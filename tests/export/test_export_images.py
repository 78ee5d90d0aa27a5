import json
import math
from concurrent.futures import CancelledError
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtGui import QColor

from hexdesk.export.options import ExportOptions
from hexdesk.export.run import export
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import MapLook
from hexdesk.model.map import Map
from hexdesk.model.terrain import Terrain
from hexdesk.render.paint_map import page_rect
from tests.export.sample_campaign import vale
from tests.render.pictures import LAYOUTS, Picture, differing_pixels, snapshot_of

RED, BLUE = Terrain(id="red", colour="#ff0000"), Terrain(id="blue", colour="#0000ff")


def with_coloured_corners(columns, rows, *layout, origin=None, inset=0):
    """Blank, with its first hex blue and its last red, or those `inset` from them."""
    hex_map = replace(
        Map.new(columns, rows, *layout), origin=origin or Hex(1, 1), look=MapLook(hidden=("numbers",))
    )
    first, last = (
        hex_map.hex_rect.hex(inset, inset),
        hex_map.hex_rect.hex(rows - 1 - inset, columns - 1 - inset),
    )
    hex_map = hex_map.with_terrain([first], "blue").with_terrain([last], "red")
    return Campaign(maps=(hex_map,), terrains=(RED, BLUE))


def pixels(file):
    return np.asarray(Image.open(file).convert("RGB")).astype(int)


def terrain_patch(image, terrain):
    """The middle of a terrain's pixels, and how many there are."""
    found = np.argwhere(np.abs(image - QColor(terrain.colour).getRgb()[:3]).max(2) < 90)
    return found.mean(0)[::-1] + 0.5, len(found)


@pytest.mark.parametrize("shape", [(100, 3, "flat"), (100, 3, "pointy"), (4, 61, "pointy")])
def test_nothing_is_clipped_and_the_last_hex_is_where_the_formula_puts_it(run, shape):
    campaign = with_coloured_corners(*shape)
    hex_map = campaign.maps[0]
    image = pixels(run(campaign, "map.png", "--hex-size", "40")[0])
    page, last = page_rect(snapshot_of(hex_map)), hex_map.layout.centre(Hex(*shape[:2]))
    middle, area = terrain_patch(image, RED)
    assert middle == pytest.approx(np.subtract(last, page.topLeft().toTuple()) * 0.4, abs=1.5)
    assert area == pytest.approx(40 * 40 * math.sqrt(3) / 2, rel=0.08)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("origin", [Hex(1, 1), Hex(-2, 0)])
def test_a_tabletop_image_lies_on_the_tabletops_lattice(run, layout, origin):
    campaign, size, radius = (
        with_coloured_corners(42, 6, *layout, origin=origin, inset=1),
        60,
        60 / math.sqrt(3),
    )
    image = pixels(run(campaign, "map.png", "--vtt", "--hex-size", str(size), "--hide", "grid")[0])
    flat = layout[0] == "flat"
    lowered = ((origin.column if flat else origin.row) % 2 == 0) == (layout[1] == "even")
    for terrain, cell in ((BLUE, (1, 1)), (RED, (40, 4))):
        lane, place = cell if flat else cell[::-1]
        place += lowered and lane % 2 == 0
        centre = radius + 1.5 * radius * lane, size / 2 + size * place + size / 2 * (lane % 2)
        assert terrain_patch(image, terrain)[0] == pytest.approx(centre if flat else centre[::-1], abs=0.3)


def test_the_tabletops_settings_are_told(run):
    facts = json.loads(
        run(with_coloured_corners(20, 15), "map.webp", "--vtt", "--hex-size", "100", "--json")[1]
    )
    with Image.open(facts["files"][0]) as image:
        assert image.size == (facts["width"], facts["height"]) == (1761, 1550)
    assert facts["vtt"]["foundry"].items() >= {"type": 5, "size": 100}.items()
    said = run(with_coloured_corners(3, 3, "pointy"), "map.jpg", "--vtt")[1]
    assert "Hexagonal Rows, Even; grid size 140" in said and "Hex (V)" in said and "Hex vertical" in said


def test_an_image_is_what_the_screen_draws_with_no_seam_between_its_blocks(run):
    campaign = vale()
    image = pixels(run(campaign, "map.png", "--hex-size", "200", "--hide", "party")[0])
    assert min(image.shape[:2]) > 1024
    assert differing_pixels(image, Picture(snapshot_of(campaign.maps[0]), 200).pixels).mean() < 1e-4


def test_a_part_shows_only_its_hexes(run):
    image = pixels(run(with_coloured_corners(9, 9), "map.png", "--part", "0909", "5,5")[0])
    assert terrain_patch(image, RED)[1] and not (np.abs(image - (0, 0, 255)).max(2) < 90).any()


def test_an_image_wider_than_qt_can_paint_is_made_to_its_last_hex(run):
    image = pixels(run(with_coloured_corners(2000, 1), "map.png", "--vtt", "--hex-size", "20")[0])
    assert image.shape[1] > 32_768 and terrain_patch(image, RED)[0][0] > image.shape[1] - 20


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("map.png", ["--hex-size", "900"], "250 megapixels. Choose a hex size of "),
        ("map.webp", ["--hex-size", "60"], "or PNG"),
        ("map.png", ["--vtt", "--hex-size", "71"], "Try 72"),
        ("map.pdf", ["--hex-mm", "150"], "mm or less"),
        ("map.pdf", ["--vtt"], "takes an image"),
        ("map.png", ["--hex-mm", "25"], "dpi or less"),
        ("map.tiff", [], ".png"),
        ("map.png", ["--player"], "no party"),
        ("map.png", ["--hide", "trees"], "“trees”"),
        ("map.pdf", ["--route", "West"], "“West”"),
        ("nowhere/map.png", [], "no folder"),
    ],
)
def test_a_refusal_names_a_way_forward_and_leaves_no_file(run, tmp_path, name, options, advice):
    assert advice in run(with_coloured_corners(400, 10), name, *options, status=2)[1]
    assert not list((tmp_path / "out").iterdir())


@pytest.mark.parametrize("suffix", [".png", ".webp", ".svg", ".pdf", ".md", ".html", ".csv"])
def test_cancelling_at_any_moment_leaves_the_old_file_and_no_other(tmp_path, suffix):
    campaign, file = vale(), tmp_path / f"map{suffix}"
    source = ExportSource(campaign, campaign.maps[0], None, Path("nowhere"))
    options = ExportOptions(suffix, hex_size=None if suffix in (".pdf", ".csv") else 20)
    shares = []
    (tmp_path / "whole").mkdir()
    export(source, options, tmp_path / "whole" / file.name, shares.append)
    assert shares == sorted(shares) and shares[-1] == 1
    file.write_bytes(b"old")
    for moment in {shares[0], shares[len(shares) // 2], 1}:

        def progress(share, moment=moment):
            if share >= moment:
                raise CancelledError

        with pytest.raises(CancelledError):
            export(source, options, file, progress)
        assert file.read_bytes() == b"old" and {each.name for each in tmp_path.iterdir()} == {
            file.name,
            "whole",
        }


def test_a_gazetteer_that_cannot_be_written_takes_its_map_back(run, tmp_path):
    (tmp_path / "out" / "key.md").mkdir()
    assert "could not be saved" in run(vale(), "key.md", status=2)[1]
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["key.md"]
