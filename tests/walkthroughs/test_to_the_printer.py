"""To the printer: generate a world, drag one name and hide another."""

import pytest

from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from tests.ui.driver import RIGHT
from tests.ui.name_steps import drag_name, lettered, middle_of


def test_to_the_printer(gm):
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
