"""The pages that are made from the code. With HEXDESK_DOCS=1 these tests rewrite them."""

import json
import os
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from PySide6.QtGui import QKeySequence

from hexdesk.bundled import CAMPAIGNS, DOCS
from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import loads
from hexdesk.files.campaign.schema import campaign_schema
from hexdesk.ui.features.help.shortcuts import shortcuts_page
from tests.docs.key_tables import with_tables

FORMAT_PAGE = DOCS / "file-format.md"
FILES = [*sorted(CAMPAIGNS.glob("*.json")), *(Path(__file__).parents[1] / "files" / "formats").glob("*.json")]


def assert_current(file, text):
    if os.environ.get("HEXDESK_DOCS"):
        file.write_text(text, "utf-8")
    current = file.read_text("utf-8") == text
    assert current, f"{file.name} is out of date. Run: HEXDESK_DOCS=1 packaging/test tests/docs"


def example():
    return json.loads(re.search(r"```json\n(.*?)```", FORMAT_PAGE.read_text("utf-8"), re.DOTALL)[1])


def test_the_shortcuts_page_is_current(gm):
    page = shortcuts_page(gm.window.menus, gm.window.modes, QKeySequence.SequenceFormat.PortableText)
    assert_current(DOCS / "shortcuts.md", page)


def test_the_schema_is_current():
    Draft202012Validator.check_schema(campaign_schema())
    assert_current(
        DOCS / "campaign.schema.json", json.dumps(campaign_schema(), indent=1, ensure_ascii=False) + "\n"
    )


def test_the_format_page_explains_every_key():
    page = with_tables(FORMAT_PAGE.read_text("utf-8"), campaign_schema())
    assert_current(FORMAT_PAGE, page)
    assert not re.findall(r"^.*\|  \|$", page, re.MULTILINE), "write what these keys mean"


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_the_samples_fit_the_schema_with_no_key_left_over(file):
    schema = campaign_schema()
    if file.parent == CAMPAIGNS:
        for record in (schema, *schema["$defs"].values()):
            if "properties" in record:
                record["additionalProperties"] = False
    Draft202012Validator(schema).validate(json.loads(file.read_bytes()))


def test_the_example_fits_the_schema_and_opens():
    Draft202012Validator(campaign_schema()).validate(example())
    assert loads(json.dumps(example()).encode()).warnings == []


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("version",), 2),
        (("maps",), []),
        (("rules", "system"), "chess"),
        (("rules", "pf2e", "hex_miles"), 0),
        (("maps", 0, "sites", 0, "at"), "0301"),
        (("maps", 0, "rivers", 0, "points", 0), "1,1:up"),
        (("maps", 0, "crossings", 0, "between"), ["1,1"]),
        (("parties", 0, "members", 0, "gurps", "encumbrance"), 5),
        (("parties", 0, "fog"), ["vq..", "....", "...."]),
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_mistakes(path, value):
    owner = campaign = example()
    for key in path[:-1]:
        owner = owner[key]
    owner[path[-1]] = value
    assert not Draft202012Validator(campaign_schema()).is_valid(campaign)
    with pytest.raises(BadInput):
        loads(json.dumps(campaign).encode())
