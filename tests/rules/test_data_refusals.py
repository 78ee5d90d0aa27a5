"""A rulebook that cannot work is refused when it is opened, with the row that is wrong."""

import json
import re

import pytest

from hexdesk.bundled import DOCS
from hexdesk.errors import BadInput
from hexdesk.rules.registry import rulebook_of
from tests.rules.data_rulebooks import rulebook, under

STEP = [{"set": "terrain.effort"}]
PACE = [{"id": "pace", "options": {"slow": 0, "fast": 1}, "default": "fast"}]
SPEED = [{"id": "speed", "default": 30}]


def rule(when="dawn", **parts):
    return rulebook(rules=[{"id": "odd", "when": [when], **parts}], sheet=SPEED)


REFUSED = [
    (rulebook(step="terrain.efort"), "values.step, row 1: “terrain.efort” is not a name", "“terrain.effort”"),
    (rulebook(step="2 + 2"), "values.step, row 1", "is not one number"),
    (rulebook(step="__import__('os')"), "values.step, row 1", "is not one number"),
    (rulebook(step="1d6"), "values.step, row 1", "only an effect’s amount"),
    (rulebook(step="path"), "values.step, row 1", "is a word"),
    (rulebook(step=[{"set": 1, "add": 1}]), "values.step, row 1", "set and add"),
    (rulebook(step=[*STEP, {"if": {"path": "raod"}, "add": 1}]), "values.step, row 2", "“road”"),
    (rulebook(step=[*STEP, {"if": {"terrain.effort": ".."}, "add": 1}]), "values.step, row 2", "a range"),
    (rulebook(step="a", values={"a": "b", "b": "a"}), "values.b, row 1", "a → b → a"),
    (rulebook(step="v0", values={f"v{n}": f"v{n + 1}" for n in range(40)} | {"v40": 1}), "values.v", "deep"),
    (rulebook(step="left"), "values.step, row 1", "cannot depend on “left”"),
    (rulebook(day="a", values={"a": "terrain.effort"}), "values.day, row 1", "which “a” uses"),
    (rulebook(step=[*STEP, {"if": {"weather": "heavy-fog"}, "bar": "fog"}]), "row 2", "a bar cannot"),
    (rulebook(day="me.speed", sheet=SPEED), "values.day, row 1", "least.speed"),
    (rulebook(day=0), "values.day", "0 watches"),
    (
        rulebook(step=[*STEP, {"if": {"path": "road"}, "minus": 1}]),
        "values.step, row 2",
        "plains on foot by road",
    ),
    (rulebook(step=[*STEP, {"times": "pace"}], choices=PACE), "values.step, row 2", "with pace slow"),
    (rulebook(step=[*STEP, {"per": 0}]), "values.step, row 2", "divides by 0"),
    (
        rulebook(step="a", values={"a": [*STEP, {"per": "pace"}]}, choices=PACE),
        "values.a, row 2",
        "divides by 0",
    ),
    (rulebook(terrain={"columns": [{"id": "effort"}]}), "terrain", "no row gives “effort” for plains"),
    (rulebook(weather={"rows": [{"ids": ["hail"]}]}), "weather, row 1", "“hail”"),
    (rulebook() | {"values": []}, "values", "“day”"),
    (rulebook(values={"left": 1}), "values.left", "choose another"),
    (rulebook(sheet=SPEED, tracks=[{"id": "speed"}]), "tracks.speed", "already"),
    (rulebook(sheet=[{"id": "__class__"}]), "sheet.__class__", "small letter"),
    (rulebook(values={f"v{n}": [{"add": 1}] * 100 for n in range(6)}), "values", "too many"),
    (rule(roll={"dice": "1001d6"}), "rules.odd.roll", "too many dice"),
    (rule(do=[{"spend": "99999d6"}]), "rules.odd.do, row 1", "too many dice"),
    (rule("every", every=1, do=[{"gain": 1}]), "rules.odd.do, row 1", "feeds itself"),
    (rule("dusk", do=[{"gain": 1}]), "rules.odd.do, row 1", "the day is over"),
    (rule("every", every=0), "rules.odd", "more than 48 times"),
    (rule("every"), "rules.odd", "go together"),
    (rule(fail=[{"lost": True}]), "rules.odd", "need a roll"),
    (rule(do=[{"track": "luck", "add": 1}]), "rules.odd.do, row 1", "“luck”"),
    (rule(roll={"over": "me.speed"}), "rules.odd", "have members roll"),
    (rule(**{"if": {"short.water": 1}}), "rules.odd", "member by member"),
]


@pytest.mark.parametrize(("book", "row", "cause"), REFUSED, ids=[f"{row}: {why}" for _, row, why in REFUSED])
def test_the_refusal_names_the_row_and_the_cause(book, row, cause):
    with pytest.raises(BadInput) as refusal:
        under(book, "g")
    assert row in str(refusal.value) and cause in str(refusal.value)


def test_values_that_square_each_other_stay_small():
    values = {f"v{n}": [{"set": f"v{n + 1}"}, *[{"times": f"v{n + 1}"}] * 30] for n in range(12)}
    book = rulebook(step=[{"set": "v0"}, {"at_most": 2}], values=values | {"v12": "1001/1000"})
    assert rulebook_of(under(book, "g")).id == "own"


def test_the_example_on_the_format_page_is_a_rulebook():
    page = (DOCS / "rulebook-format.md").read_text("utf-8")
    example = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    assert rulebook_of(under(example, "g")).standing_orders == ("force",)
