"""To the printer: generate a world, drag one name, hide another, add a ship, and export it for A2."""

import numpy as np
import pytest
from PIL import Image

from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from hexdesk.render.paint_map import page_rect
from tests.render.pictures import pixels, render_image
from tests.ui.design_steps import choose_terrain
from tests.ui.driver import RIGHT
from tests.ui.name_steps import drag_name, lettered, middle_of

_COMPARED = (240, 240)  # pixels; a name that moved or went would still show


def test_to_the_printer(gm, tmp_path):
    gm.key("Ctrl+G")
    for name, value in (("Seed", 11), ("Columns", 40), ("Rows", 30)):
        gm.fill(name, value)
    gm.button("Use this world")
    gm.wait_for(lambda: gm.dialog is None)
    gm.view.setFocus()
    gm.key("V")

    names = lettered(gm)
    town = next(name for name, label in names.items() if isinstance(label.owner, Site))
    region = next(name for name, label in names.items() if isinstance(label.owner, Region))
    x, y = middle_of(gm, town)
    drag_name(gm, town, 0, -160)
    assert middle_of(gm, town) == pytest.approx((x, y - 160), abs=6)

    gm.click(middle_of(gm, region), RIGHT)
    gm.pick("Hide name")
    assert region not in lettered(gm) and region in {each.name for each in gm.hex_map.regions}

    gm.key("D")
    choose_terrain(gm, "Ship", "Symbols")
    gm.click("4,12")
    assert gm.hex_map.symbols[0].kind == "ship"

    gm.key("Ctrl+E")
    for name, value in (
        ("Make", "Map as an image"),
        ("Size by", "Paper"),
        ("Paper", "A2"),
        ("Resolution", 300),
    ):
        gm.fill(name, value)
    gm.wait_for(lambda: not gm.dialog.busy)
    assert "4,961 × 7,016 pixels at 300 dpi" in gm.text()
    gm.button("Export")
    gm.choose_file(tmp_path / "poster.png")
    gm.wait_for(lambda: gm.dialog is None, 120)

    on_screen = pixels(render_image(gm.session.snapshot, 50))
    with Image.open(tmp_path / "poster.png") as poster:
        assert poster.size == (4961, 7016) and poster.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        page = page_rect(gm.session.snapshot)
        spare = (poster.height - poster.width * page.height() / page.width()) / 2
        printed = poster.resize(
            _COMPARED, Image.Resampling.BOX, (0, spare, poster.width, poster.height - spare)
        )
    shown = Image.fromarray(on_screen.astype(np.uint8)).resize(_COMPARED, Image.Resampling.BOX)
    difference = np.abs(np.asarray(printed, int) - np.asarray(shown)).max(2)
    assert difference.mean() < 4 and (difference > 50).mean() < 0.001
