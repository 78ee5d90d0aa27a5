"""A game night on the sample, by mouse and keyboard. It takes the pictures of docs/play.md."""

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from hexdesk.grid import Hex
from hexdesk.model.campaign import DiceState
from hexdesk.model.encounters import EncounterChecks
from hexdesk.ui.app import open_window
from tests.ui.file_steps import recoverable_campaigns
from tests.ui.plan_steps import sample


def with_seeded_dice(game):
    return replace(game, dice=DiceState(seed=1))


def brightness(screen):
    image = screen.grab().toImage().convertToFormat(screen.grab().toImage().Format.Format_Grayscale8)
    return np.frombuffer(image.constBits(), np.uint8).mean()


def roll_totals(gm, total):
    """Each player calls out this total, or the nearest that their die can give."""
    for field in gm.visible(QLineEdit):
        if (name := field.accessibleName()).endswith("’s roll"):
            dice = gm.find(f"How {name.removesuffix('’s roll')} rolls").currentText()
            skill = int(dice.removeprefix("1d20").replace("−", "-"))
            gm.fill(name, min(max(total, skill + 1), skill + 20))
    gm.button("Roll")


def test_play(gm):
    gm.open(with_seeded_dice(sample()))
    gm.key("F3", "F9")
    gm.view.zoom_by(1.7)
    gm.view.centre_on(Hex(12, 7))
    screen = gm.window.player_screen.window
    known = np.count_nonzero(gm.session.party.fog.array)
    gm.fill("Travel a route", "Over Widow")
    while "A climb" not in gm.text():
        gm.button("All the way")
    assert gm.session.party.at == Hex(15, 7) and np.count_nonzero(gm.session.party.fog.array) > known
    gm.wait_for(lambda: "Likely" in gm.text())
    gm.picture("play-travel")

    full_brightness = brightness(screen)
    gm.double_click("15,6")
    roll_totals(gm, 7)
    assert gm.session.party.lost
    gm.wait_for(lambda: brightness(screen) < full_brightness / 2)
    gm.fill("Hex really reached", "1406")
    gm.button("Step")
    assert (gm.session.party.at, gm.session.party.lost.believed) == (Hex(14, 6), Hex(15, 6))
    gm.move("12,10")
    gm.picture("play-lost")
    gm.button("Landmark")
    gm.fill("bonus", 2)
    gm.button("Go")
    roll_totals(gm, 18)
    assert not gm.session.party.lost
    gm.wait_for(lambda: brightness(screen) > full_brightness / 2)

    gm.key("F8")
    if gm.session.party.in_the_night:
        gm.button("Sleep on")
    gm.view.setFocus()
    gm.key("P")
    gm.click("15,7")
    gm.key("G")
    first_day = gm.session.party.day
    gm.double_click("16,7")
    roll_totals(gm, 25)
    gm.picture("play-rolls")
    while "has to camp" not in gm.text():
        roll_totals(gm, 14)

    gm.session.edit("Night checks", replace(gm.campaign, encounter_checks=EncounterChecks(at_camp=6)))
    gm.button("Camp")
    assert "Encounter in the night" in gm.text() and gm.session.party.day == first_day
    evening = gm.campaign
    gm.button("Sleep on")
    party = gm.session.party
    assert party.supplies.rations == evening.parties[0].supplies.rations - 4
    assert party.day <= gm.campaign.weather_rolled_to
    gm.key("Ctrl+Z")
    assert gm.campaign is evening
    gm.key("Ctrl+Y")
    gm.button("Step")
    while gm.session.party.order:
        roll_totals(gm, 16)
    assert (gm.session.party.at, gm.session.party.day) == (Hex(16, 7), first_day + 1)
    gm.key("Ctrl+Z")
    assert gm.session.party.at == Hex(15, 7)

    # The window goes with no question asked, as in a power cut.
    work = gm.campaign
    gm.wait_for(lambda: recoverable_campaigns() == [work])
    gm.window.hide()
    gm.finish()
    gm.window = open_window(None)
    gm.session = gm.window.session
    gm.button("Recover")
    assert gm.campaign == work
