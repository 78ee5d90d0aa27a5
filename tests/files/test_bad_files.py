"""A bad file gets one message that names the place and the cause."""

import gzip

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import LARGEST_FILE, MAX_BRACKETS, MAX_COMMAS
from hexdesk.files.campaign.load import load, loads
from tests.files.campaigns import handwritten_file

GOOD = handwritten_file(name="Ford")


def site(**keys):
    return handwritten_file({"sites": [{"at": "1,1", **keys}]})


def nested(levels):
    return GOOD.replace(b'"name": "Ford"', b'"x": ' + b"[" * levels + b"]" * levels)


BAD = {
    "empty": (b" \n", "the file is empty"),
    "prose": (b"Dear diary", "not a Hexdesk campaign"),
    "an image": (b"\x89PNG\r\n\x1a\n", "not a Hexdesk campaign"),
    "compressed": (gzip.compress(GOOD), "not a Hexdesk campaign"),
    "zeros, as after a power cut": (bytes(4096), "not a Hexdesk campaign"),
    "other JSON": (b'{"type": "map"}', "not a Hexdesk campaign"),
    "newer": (handwritten_file(version=2, maps="changed"), "newer version of Hexdesk (format 2)"),
    "no version": (handwritten_file(version="one"), '"version" must be a whole number'),
    "cut short in a text": (GOOD[: GOOD.index(b"ord")], "line 16, column 11: the file ends in the middle"),
    "cut short": (GOOD[:60], "line 6, column 2: the file ends in the middle"),
    "a comma too many": (GOOD.replace(b'"Ford"', b'"Ford",'), "line 17, column 1: the comma before this }"),
    "a comma too few": (GOOD.replace(b"1,", b"1"), "Expecting ',' delimiter: line 4 column 3"),
    "an open quote": (
        GOOD.replace(b'"Ford"', b'"Ford'),
        "line 16, column 16: a text lacks its closing quote",
    ),
    "a conflict": (GOOD.replace(b'  "name"', b'<<<<<<< HEAD\n"name"'), "line 16, column 1: a merge conflict"),
    "a heading": (b"// mine\n" + GOOD, "line 1: nothing may stand before"),
    "a comment": (GOOD.replace(b'"Ford"', b'"Ford" // mine'), "line 16, column 18: JSON has no comments"),
    "Latin-1": (GOOD.replace(b"Ford", b"For\xe9t"), "line 16 is not UTF-8"),
    "half a character": (handwritten_file(name="\ud800"), "line 16: \\ud800 is only half of a character"),
    "a key twice": (site(a=1).replace(b'"a"', b'"at"'), 'maps[0].sites[0]: the key "at" is given twice'),
    "a hex twice": (
        handwritten_file({"hexes": {"1,1": {}, "1, 1": {}}}),
        "maps[0].hexes: 1,1 is given twice",
    ),
    "a code twice": (
        handwritten_file({"legend": {"g": "sea", "g ": "lake"}}),
        "maps[0].legend: a code is given twice",
    ),
    "NaN": (site(x=float("nan")), "maps[0].sites[0].x: NaN is not a number"),
    "beyond floats": (site(x=1.5).replace(b"1.5", b"1e999"), "maps[0].sites[0].x: 1e999 is not a number"),
    "an endless number": (site(x=77).replace(b"77", b"7" * 5000), "sites[0].x: the number is far too long"),
    "an unknown code": (
        handwritten_file({"terrain": ["g g", "g q"]}),
        'maps[0].terrain: row 2 has the code "q"',
    ),
    "a short row": (
        handwritten_file({"terrain": ["g g", "g"]}),
        "maps[0].terrain: row 2 has 1 hexes, but row 1 has 2",
    ),
    "an unknown terrain": (
        handwritten_file({"legend": {"g": "gras", "f": "sea"}}),
        'legend["g"]: "gras" is not a terrain',
    ),
    "not a hex": (site(at="B2"), "maps[0].sites[0].at: 'B2' is not a hex"),
    "off the map": (site(at="7,7"), "maps[0].sites[0]: 7,7 is off the map"),
    "the wrong type": (site(name=3), "maps[0].sites[0].name: Expected `str`, got `int`"),
    "not a choice": (site(visibility="shy"), "maps[0].sites[0].visibility: 'shy' is not one of"),
    "a missing key": (
        handwritten_file({"cliffs": [{"high": "1,1"}]}),
        "maps[0].cliffs[0]: Object missing required field `low`",
    ),
    "a broken road": (
        handwritten_file({"paths": [{"hexes": ["1,1", "2,2"]}]}),
        "paths[0]: 1,1 and 2,2 are not neighbours",
    ),
    "too wide": (
        handwritten_file({"terrain": ["g " * 2001]}),
        "maps[0].terrain: a map can be 2000×2000 hexes at most",
    ),
    "too tall": (
        handwritten_file({"terrain": ["g"] * 2001}),
        "maps[0].terrain: a map can be 2000×2000 hexes at most",
    ),
    "nested": (nested(60), "nested too deeply"),
    "absurdly nested": (nested(100_000), "nested too deeply"),
    "countless lists": (b"[" + b"[]," * MAX_BRACKETS, "more than 2,000,000 lists"),
    "a terminal's codes": (handwritten_file({"terrain": ["\x1b[2J"]}), 'the code "\\x1b[2J"'),
}


@pytest.mark.parametrize("case", BAD)
def test_the_message_names_the_place_and_the_cause(case, tmp_path):
    data, words = BAD[case]
    file = tmp_path / "bad.json"
    file.write_bytes(data)
    result = CliRunner().invoke(main, ["check", str(file)], catch_exceptions=False)
    assert result.exit_code == 2
    assert result.stderr.startswith(f"{file}: ") and result.stderr.count("\n") == 1
    assert words in result.stderr
    assert file.read_bytes() == data


def test_a_vast_file_is_refused_by_its_size(tmp_path):
    file = tmp_path / "vast.json"
    with file.open("wb") as stream:
        stream.truncate(LARGEST_FILE + 1)
    with pytest.raises(BadInput, match="larger than 256 MB"):
        load(file)


def test_countless_values_are_refused():
    with pytest.raises(BadInput, match="more than 20,000,000 values"):
        loads(b"," * (MAX_COMMAS + 1))


def test_a_message_stays_short_whatever_it_quotes():
    with pytest.raises(BadInput, match=r"row 1 has the code .* not in the legend") as refusal:
        loads(handwritten_file({"terrain": ["q" * 100_000]}))
    assert len(str(refusal.value)) < 700


def test_escaped_emoji_and_backslashes_are_not_mistaken_for_half_characters():
    assert loads(handwritten_file(name="🐉 C:\\ud800")).campaign.name == "🐉 C:\\ud800"
