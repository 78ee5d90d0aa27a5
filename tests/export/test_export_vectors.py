import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtSvg import QSvgRenderer

from hexdesk.errors import BadInput
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import ExportOptions
from hexdesk.export.pages import MM, page_size, paper_size
from hexdesk.export.poster import poster_layout
from hexdesk.export.source import ExportSource
from hexdesk.files.progress import ignore_progress
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import MapLook
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.ui.features.exporting.printing import print_export
from tests.export.sample_campaign import AWKWARD_NAMES, page_sizes, pdf_letters, vale, with_names
from tests.export.test_export_images import BLUE, RED, terrain_patch, with_coloured_corners
from tests.render.pictures import differing_pixels, pixels


@pytest.mark.parametrize("style", ["atlas", "painted"])
def test_an_svg_looks_like_the_image(run, style):
    campaign = vale(look=MapLook(style=style, hidden=("numbers",)))
    campaign = campaign.with_map(
        campaign.maps[0], campaign.maps[0].with_terrain(campaign.maps[0].hex_rect, "forest")
    )
    image = np.asarray(Image.open(run(campaign, "map.png")[0])).astype(int)
    file = run(campaign, "map.svg")[0]
    svg = QSvgRenderer(str(file))
    assert file.stat().st_size < 2_000_000
    assert svg.defaultSize().toTuple() == image.shape[1::-1]
    shown = pixels(draw_to_image(*svg.defaultSize().toTuple(), svg.render))
    coarse = [
        np.asarray(Image.fromarray(each.astype(np.uint8)).reduce(8)).astype(int) for each in (image, shown)
    ]
    assert differing_pixels(*coarse, tolerance=40).mean() < 0.02


def test_in_an_svg_only_the_water_is_clipped_to_the_coast(run):
    root = ElementTree.parse(run(vale(), "map.svg")[0]).getroot()
    corners = {
        f"url(#{clip.get('id')})": clip[0].get("d").count("L") for clip in root.iterfind(".//{*}clipPath")
    }
    [number] = [each for each in root.iterfind(".//*[@clip-path]") if "0101" in "".join(each.itertext())]
    assert corners[number.get("clip-path")] == 4 < max(corners.values())


def test_a_large_maps_symbols_are_held_once(run):
    campaign = Campaign(maps=(Map.new(60, 50, terrain="forest"),))
    svg = run(campaign, "map.svg", "--hex-size", "40")[0].read_bytes()
    assert svg.count(b"<use ") == 3000 and len(svg) < 1_500_000
    assert run(campaign, "map.pdf")[0].stat().st_size < 1_500_000


def test_the_gms_own_symbol_is_held_in_the_file(run, tmp_path):
    (tmp_path / "vale.assets").mkdir()
    Image.new("RGB", (40, 40), RED.colour).save(tmp_path / "vale.assets" / "flag.png")
    campaign = vale(sites=(Site(at=Hex(5, 3), image="flag.png"),))
    svg = QSvgRenderer(run(campaign, "map.svg")[0].read_bytes())
    assert terrain_patch(pixels(draw_to_image(*svg.defaultSize().toTuple(), svg.render)), RED)[1] > 2000
    assert b"/Subtype /Image" in run(campaign, "map.pdf")[0].read_bytes()


def test_names_stay_text_in_an_svg(run):
    root = ElementTree.parse(run(with_names([*AWKWARD_NAMES, "Bell\x07 🌳"]), "map.svg")[0]).getroot()
    assert {" ".join(each.text.split()) for each in root.iterfind(".//{*}text")} >= set(AWKWARD_NAMES)
    assert root.find(".//{*}b") is None


def test_a_pdf_is_one_page_turned_to_suit_the_map_with_text_and_no_pictures(run):
    wide = run(vale(), "map.pdf", "--paper", "letter")[0].read_bytes()
    assert page_sizes(wide) == [(792, 612)] and b"/Subtype /Image" not in wide
    assert pdf_letters(wide) >= set("Oakhollow")
    assert page_sizes(run(with_coloured_corners(3, 9), "map.pdf")[0].read_bytes()) == [(595, 842)]


def test_tiles_are_true_to_size_and_meet_at_their_marks(run):
    campaign = with_coloured_corners(14, 2)
    picture = MapPicture(
        ExportSource(campaign, campaign.maps[0], None, Path("nowhere")), ExportOptions(".pdf")
    )
    page_set = poster_layout(picture, paper_size(page_size("a4")), 30).page_set(ignore_progress)
    _, first, second = (
        pixels(draw_to_image(*page_set.size.toSize().toTuple(), page)) for page in page_set.pages
    )
    (blue, area), (red, _) = terrain_patch(first, BLUE), terrain_patch(second, RED)
    assert area / MM**2 == pytest.approx(30 * 30 * 3**0.5 / 2, rel=0.04)
    step = 297 - 2 * 10 - 6  # the paper, less its margins and the overlap
    assert (red - blue) / MM + (step, 0) == pytest.approx((13 * 30 * 3**0.5 / 2, 45), abs=0.4)
    assert page_sizes(run(campaign, "map.pdf", "--hex-mm", "30")[0].read_bytes()) == [(842, 595)] * 3


def test_a_printers_range_of_pages_is_kept_to(tmp_path):
    campaign, printer = with_coloured_corners(14, 2), QPrinter()
    printer.setOutputFileName(str(file := tmp_path / "printed.pdf"))
    job = (
        printer,
        ExportSource(campaign, campaign.maps[0], None, Path("nowhere")),
        ExportOptions(".pdf", hex_mm=30),
        ignore_progress,
    )
    printer.setFromTo(2, 9)
    print_export(*job)
    printer.setFromTo(8, 9)
    with pytest.raises(BadInput, match="no page 8"):
        print_export(*job)
    assert len(page_sizes(file.read_bytes())) == 2


def test_a_pdfs_table_of_objects_is_still_true_without_its_dates(run):
    pdf = run(replace(vale(), name="(Vale)"), "key.pdf", "--gazetteer")[0].read_bytes()
    offsets = re.findall(rb"^(\d{10}) 00000 n", pdf, re.MULTILINE)
    assert offsets and all(pdf[int(at) :].startswith(b"%d 0 obj" % n) for n, at in enumerate(offsets, 1))
    assert b"Date" not in pdf and pdf[: pdf.index(b"endobj")].rstrip().endswith(b">>")


@pytest.mark.parametrize("name", ["map.png", "key.pdf"])
def test_another_process_on_a_scaled_display_writes_the_same_bytes(run, tmp_path, name):
    options = ["--gazetteer"] if name.endswith(".pdf") else []
    run(vale(), name, *options)
    made = set()
    for scale in ("1", "2"):
        (tmp_path / name).unlink(missing_ok=True)
        command = ["-m", "hexdesk", "export", tmp_path / "vale.hexdesk.json", tmp_path / name, *options]
        settings = {"QT_SCALE_FACTOR": scale, "QT_QPA_PLATFORM": "xcb", "DISPLAY": ""}
        subprocess.run([sys.executable, *command], check=True, env=os.environ | settings)
        made.add((tmp_path / name).read_bytes())
    assert len(made) == 1
