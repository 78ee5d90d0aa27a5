import gzip
import random
from contextlib import suppress

import pytest

from hexdesk.errors import BadInput
from hexdesk.files import size_limits
from hexdesk.files.importers.common.map_draft import ImportOptions
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.detect_format import read_source
from tests.importers.sources import centre, feature, import_file, layer, shape, tmx, wxx_text

ENTITY = '<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a {}>]><map type="WORLD">&a;</map>'
HUGE_LIST = (
    f'<notes><note x="1" y="1"><notetext>&lt;ol start="{"9" * 5000}">&lt;li>a</notetext></note></notes>'
)
REFUSED = {
    "entity.wxx": (ENTITY.format('"ha"'), "entities"),
    "outside.wxx": (ENTITY.format('SYSTEM "diary.txt"').encode("utf-16"), "entities"),
    "nested.wxx": (wxx_text(["0"], "<a>" * 200 + "</a>" * 200), "nested too deeply"),
    "nested.tmj": ('{"layers":' + "[" * 100_000, "nested too deeply"),
    "list.wxx": (wxx_text(["0"], HUGE_LIST), "a note is damaged"),
    "nan.wxx": (wxx_text(["0"], f"<features>{feature('City', ('nan', 1))}</features>"), "must be a number"),
    "wide.tmx": (tmx(layer([[1]]), (2001, 1)), "2000×2000"),
    "wide.txt": ("0101 hill\n3000.01 hill\n", "2000×2000"),
    "long.txt": (f'0101 hill "{"a" * 6000}"\n', "more than 5,000 characters"),
    "tiles.tmx": (tmx(layer([list(range(1, 301))]), (300, 1)), "300 kinds of terrain"),
    "far.txt": ("99999.01 hill\n", "past column"),
    "wide.csv": ("Hex,Name\n01.01,A\n3000.01,B\n", "2000×2000"),
    "tall.csv": ("\n" * 2_000_000, "lines"),
    "empty.wxx": ("", "empty"),
    "picture.png": (b"\x89PNG\r\n", "it is a picture"),
    "letter.txt": ("Dear Ana\n", "no hex numbers"),
    "old.xls": ("x", "XLSX or CSV"),
    "broken.xlsx": ("PK", "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_cause(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(BadInput, match=cause):
        import_file(tmp_path, name, content)


def test_the_size_limit_holds_after_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr(size_limits, "LARGEST_FILE", 2**20)
    with pytest.raises(BadInput, match="once unpacked, the file is larger than 1 MB"):
        import_file(tmp_path, "a.wxx", gzip.compress(bytes(2**21)))


def test_reading_reports_its_progress_and_stops_when_told(tmp_path):
    (tmp_path / "a.wxx").write_text(wxx_text(["0" * 50] * 5))
    shares = []

    def tick(share):
        shares.append(share)
        if share > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read_source(SourceFile(tmp_path / "a.wxx"), ImportOptions(), tick)
    assert shares == sorted(shares)


VALID_FILES = {
    "a.wxx": wxx_text(["012"] * 3, f"<shapes>{shape('river', centre(0, 0), (700, 800))}</shapes>"),
    "a.tmx": tmx(layer([[1, 2, 3], [4, 5, 5]]) + '<objectgroup><object name="A" x="9" y="9"/></objectgroup>'),
    "a.txt": '0101 hill town "A" 20 cliff2\n0404 sea\n0101-0404 river\n0401-0104 road "B"\n',
    "a.csv": 'x,y,Hex,Terrain,Name\n1,1,0101,Hill,"A, b"\n2,3,02.03,Sea,\n',
    "a.md": "| Hex | Name |\n|-|-|\n| 0101 | A |\n\n**0102 Inn**: b\n### Hex 03.04\n- **Terrain:** bog\n",
}


@pytest.mark.parametrize("name", VALID_FILES)
def test_a_damaged_file_imports_whole_or_is_refused(tmp_path, name):
    rng, text, survived = random.Random(1), VALID_FILES[name], 0
    for _ in range(100):
        cut = rng.randrange(len(text))
        with suppress(BadInput):
            junk = rng.choice(["", "-", "9", "e9", '"', "\n", "²", "\0"])
            survived += bool(import_file(tmp_path, name, text[:cut] + junk + text[cut + rng.randrange(3) :]))
    assert survived
