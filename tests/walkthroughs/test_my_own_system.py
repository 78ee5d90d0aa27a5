"""From a new 5e campaign to a rulebook of one's own, as in docs/rulebook-editor.md."""

import json

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from hexdesk.files.rulebook_file import load_rulebook
from hexdesk.model.campaign import DiceState
from hexdesk.rules.registry import rulebook_names, shipped_rulebook
from tests.ui.design_steps import choose_terrain
from tests.ui.plan_steps import itinerary_rows, journey_hexes, plan, wait_for_route
from tests.ui.rulebook_steps import add_rule, open_editor, pick, tried
from tests.upkeep.character_files import FOUNDRY


def itinerary(gm):
    wait_for_route(gm)
    return "\n".join(row.text(0) for row in itinerary_rows(gm))


def call_out(gm, *totals):
    fields = [each for each in gm.visible(QLineEdit) if each.accessibleName().endswith("’s roll")]
    for field, total in zip(fields, totals, strict=True):
        gm.fill(field.accessibleName(), total)
    gm.button("Roll")


def exhaustion(gm):
    return [gm.session.rulebook.section(member).exhaustion for member in gm.session.party.members]


def test_my_own_system(gm, tmp_path):
    gm.key("Ctrl+N")
    gm.fill("Game", rulebook_names()["5e"])
    gm.button("Create")
    gm.open(replace(gm.campaign, dice=DiceState(seed=1)))
    gm.key("F")
    choose_terrain(gm, "Forest")
    gm.click("15,10")
    gm.key("B")
    gm.fill("Size", 1)
    choose_terrain(gm, "Swamp")
    gm.click("5,11")
    for name in ("Wren", "Tam"):
        (file := tmp_path / f"{name}.json").write_text(json.dumps(FOUNDRY | {"name": name}))
        gm.menu("Campaign", "Import a character")
        gm.choose_file(file)
        gm.button("Join the party")
    gm.key("F3")
    gm.click("5,5")

    gm.key("F2")
    gm.fill("Pace", "Pace: fast")
    assert plan(gm, "5,5", "5,10").startswith("2 days")
    assert "÷3 mph (the terrain slows the pace)" in itinerary(gm)
    gm.fill("Press on an hour", "Press on an hour: 2")
    assert wait_for_route(gm).startswith("1 day")
    gm.button("Travel it")
    gm.key("F7")
    for totals in ((28,), (20, 20), (20, 6)):  # finding the way, and then each hour's saves
        call_out(gm, *totals)
    assert (str(gm.session.party.at), exhaustion(gm)) == ("5,10", [0, 1])

    gm.key("F2")
    gm.button("New route")
    plan(gm, "5,10", "5,12")
    assert journey_hexes(gm) == "5,10 5,11 5,12"
    open_editor(gm)
    gm.button("New rulebook")
    pick(gm, "A copy of this one")
    gm.type("Mire and march")
    assert "Swamp" in tried(gm)[1]
    gm.fill("Swamp: Time taken", 2)
    assert "Swamp" not in tried(gm)[1]
    add_rule(gm, "An encounter on 1 in 6, each watch")
    assert "Every 4 hours: roll 1d6 in secret.\nOn 1: an encounter." in gm.text()
    gm.button("Export")
    gm.choose_file(tmp_path / "for Sam")
    assert "Exported" in gm.text()
    gm.button("OK")

    assert "5,11" not in journey_hexes(gm)
    assert "Encounter check" in itinerary(gm)
    assert exhaustion(gm) == [0, 1]
    shared = load_rulebook(tmp_path / "for Sam.rulebook.json").data
    assert gm.campaign.rulebooks == (shipped_rulebook("5e"), shared)
    assert gm.campaign.rules.system == "mire-and-march"
