"""Hex keys as people really type them, and files that only look like one."""

import io

import openpyxl
import pytest

from hexdesk.errors import BadInput
from hexdesk.files.importers.detect_format import Unsure
from hexdesk.grid import Hex
from tests.importers.sources import import_file, report_text


def sites(result):
    return [(str(site.at), site.name, site.gm_notes) for site in result.hex_map.sites]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "0101 Old Mill. Bees.\n0102 Grey Keep. Crows.\n"),
        ("a.txt", "01.01: Old Mill - Bees.\n01.02: Grey Keep - Crows.\n"),
        ("a.txt", "Hex 0101 Old Mill\nBees.\n\nHex 0102 Grey Keep\nCrows.\n"),
        ("a.md", "1. **0101** Old Mill. Bees.\n2. **0102** - Grey Keep: Crows.\n"),
        ("a.md", "# Hexes\n- A1: Old Mill. Bees.\n- A2: Grey Keep. Crows.\n"),
        ("a.md", "# Hex key\n## 1,1 Old Mill\nBees.\n## 1,2 Grey Keep\nCrows.\n"),
        ("a.md", "## Old Mill (0101)\nBees.\n## Grey Keep (Hex 0102)\nCrows.\n"),
        ("a.csv", 'Hex,Name,Notes\n0101,Old Mill,"Bees.\n0102,Grey Keep,"Crows."\n'),
        ("a.csv", "Hexfeld;Ort;Beschreibung\n0101;Old Mill;Bees.\n0102;Grey Keep;Crows.\n"),
        ("a.csv", "Hex,Name,Notes\n0101,Old Mill,Bees.\n0102,Grey Keep,Crows.\n0103,TBD,\n0104,Hex 0104,\n"),
    ],
)
def test_ways_to_write_a_key(tmp_path, name, text):
    result = import_file(tmp_path, name, text)
    assert sites(result) == [("1,1", "Old Mill", "Bees."), ("1,2", "Grey Keep", "Crows.")]
    assert not result.matches


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Alder,1203\nBirch,2410\n"),
        ("a.csv", "Alder,Forest,1203\nBirch,Hills,2410\n"),
        ("a.csv", "Number,What\n101,Old Mill\n205,Grey Keep\n"),
        ("a.md", "## 1204 The war\nIt began.\n## 1210 The peace\nIt ended.\n"),
        ("a.md", "# Crypt\n**A1** Entrance\n\n**A2** Hall\n"),
    ],
)
def test_weak_evidence_needs_the_gms_word(tmp_path, name, text):
    with pytest.raises(Unsure, match="could be a hex key"):
        import_file(tmp_path, name, text)
    hex_map = import_file(tmp_path, name, text, kind="key").hex_map
    assert len(hex_map.sites) + len(hex_map.hexes) == 2


@pytest.mark.parametrize("heading", ["XP", "Loot (gp)", "Population", "Total cost", "Year"])
def test_a_quantity_is_never_a_hex_number(tmp_path, heading):
    with pytest.raises(BadInput, match="no hex numbers"):
        import_file(tmp_path, "a.csv", f"Name,Terrain,{heading}\nA,Forest,1203\nB,Hills,0450\n", kind="key")


def test_authors_are_no_terrains_and_guesses_are_reported(tmp_path):
    text = "".join(
        f"010{n},{'Tom Hill' if n % 2 else 'Ann Wood'},Some bees hum in the old loft\n" for n in range(9)
    )
    result = import_file(tmp_path, "a.csv", text)
    assert not result.matches and not result.hex_map.sites
    assert result.report["Columns whose role was guessed from their cells"] == [
        "Column A, as hex",
        "Column C, as gm-notes",
    ]


def test_terrain_from_a_title_a_ditto_mark_or_a_run_of_hexes(tmp_path):
    for name, text in {
        "a.txt": "0101 Forest. Wolves.\n0102 (forest) Red Hills\n",
        "a.csv": 'Hex,Terrain\n0101,Forest\n0102,""""\n',
        "b.csv": "Hex,Terrain\n0101-0102,Forest\n",
    }.items():
        assert [(each.terrain.id, each.hexes) for each in import_file(tmp_path, name, text).matches] == [
            ("forest", 2)
        ]


@pytest.mark.parametrize(
    ("name", "more"), [("0304.md", "name: Eel Town"), ("Eel Town.md", "hex: 0304")], ids=["file", "property"]
)
def test_a_note_for_one_hex(tmp_path, name, more):
    result = import_file(tmp_path, name, f"---\nterrain: Marsh\n{more}\ndanger: 3\n---\nEels.\n")
    assert sites(result) == [("3,4", "Eel Town", "Eels.\n\ndanger: 3")]
    assert result.hex_map.terrain_at(Hex(3, 4)) == "swamp"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hex,Name\nJan-01,A\n13.01,B\n", "into the date Jan-01"),
        ("Hex,Name\n1.1,A\n2.11,B\n", "1.1 is ambiguous"),
        ("Hex,Name\n1,A\n2,B\n", "“Hex” holds no hex numbers"),
        ("name,x,y\nA,412.5,220.1\n", "starts with “412.5”"),
    ],
)
def test_hex_numbers_that_cannot_be_told_are_refused(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        import_file(tmp_path, "a.csv", text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Hex,Name,Secret?\n0101,Inn,no\n0102,Cult,yes\n"),
        ("a.csv", "Hex,Name,Discovered\n0101,Inn,TRUE\n0102,Cult,\n"),
        ("a.csv", "Hex,Name,Visible\n0101,Inn,Players\n0102,Cult,GM only\n"),
        ("a.csv", "Hex,Name\n0101,Inn %%a front%%\n0102,Cult (secret)\n"),
        ("a.csv", "Hex,Name,Tags\n0101,Inn,ale\n0102,Cult,secret\n"),
        ("a.md", "## 0101 Inn\n## 0102 Cult\n**Secret:** yes\n"),
    ],
)
def test_what_the_source_hides_stays_secret_whatever_the_default(tmp_path, name, text):
    hex_map = import_file(tmp_path, name, text, visibility="obvious").hex_map
    assert [(site.name, site.visibility) for site in hex_map.sites] == [
        ("Inn", "obvious"),
        ("Cult", "secret"),
    ]


def test_a_workbook_is_read_as_it_shows(tmp_path):
    document, data = openpyxl.Workbook(), io.BytesIO()
    sheet = document.active
    sheet.append(["Hex", "Terrain", "Name", "Visibility", "Players' notes", "Tags", "Chance"])
    sheet.append([1.1, "Forest", "Mill", "obvious", "Bees._x000D_\nA wheel.", "cult", 0.25])
    sheet.append([2.11, None, "Lair", "obvious", "Psst", None, "=G2"])
    sheet["A2"].number_format = sheet["A3"].number_format = "00.00"
    sheet["G2"].number_format = "0%"
    sheet.merge_cells("B2:B3")
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["F"].hidden = True
    document.save(data)
    result = import_file(tmp_path, "a.xlsx", data.getvalue())
    assert sites(result) == [("1,10", "Mill", "Tags: cult\n\nChance: 25%"), ("2,11", "Lair", "Psst")]
    assert [(site.visibility, site.notes) for site in result.hex_map.sites] == [
        ("obvious", "Bees.\nA wheel."),
        ("secret", ""),
    ]
    assert result.matches[0].hexes == 2 and "such as G3" in report_text(result)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "2,2,48x42 Hexographer version 1.80\n".encode("utf-16"), "Hexographer map.*Worldographer"),
        ("a.map", '{"width": 1, "height": 1, "layers": []}', "Hex Kit map.*underlay"),
        ("a.docx", "PK", "plain text or Markdown"),
    ],
)
def test_a_format_that_is_not_read_is_named_with_a_way_forward(tmp_path, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        import_file(tmp_path, name, content)
