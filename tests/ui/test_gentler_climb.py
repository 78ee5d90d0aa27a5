"""The card offers the "six rounds" reading before a mountain."""

import re

from tests.builders import campaign, member
from tests.ui.play_steps import open_in_play


def forecasts(gm, count):
    gm.wait_for(lambda: len(re.findall("Likely .*", gm.text())) == count and "…" not in gm.text())
    return re.findall("Likely .*", gm.text())


def test_the_offered_forecast_is_the_one_that_the_setting_gives(gm):
    open_in_play(gm, campaign("gm", members=[member(hp=200, pf2e={"athletics": 2})]))
    gm.click("2,1")
    usual, gentler = forecasts(gm, 2)
    gm.button("Use six rounds")
    assert forecasts(gm, 1) == [gentler] != [usual] and "A climb: 6 rounds" in gm.text()
    gm.key("Ctrl+Z")
    assert not gm.session.document.modified
