import csv
import io
import zipfile

import pytest
from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from tests.importers.sources import import_file, report_text, workbook

ROWS = [
    ["Hex", "Terrain", "Name", "Description"],
    ["0101", "Forest", "Café Müller", 'Dark, old; it says "go".'],
    ["0110", "Hills", "", "Wind.\nMore wind."],
    ["1203", "Sludge Forest", "Ana’s Tower", ""],
    ["0304", "Sea", "", ""],
]
OWN_HEADER = ["Hex", "Terrain", "Name", "Kind", "Visibility", "Tags", "Players' notes", "GM's notes"]


def csv_bytes(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def renumbered(*numbers):
    return [ROWS[0], *([number, *row[1:]] for number, row in zip(numbers, ROWS[1:], strict=True))]


def contents(result):
    hex_map = result.hex_map
    return [hex_map.terrain_at(at) for at in hex_map.hex_rect], hex_map.sites, hex_map.hexes


def test_a_clean_key_is_all_the_gms(tmp_path):
    result = import_file(tmp_path, "key.csv", csv_bytes(ROWS), orientation="pointy", shifted="odd")
    hex_map = result.hex_map
    assert (hex_map.hex_rect.range_text, hex_map.orientation, hex_map.shifted) == (
        "from 1,1 to 12,10",
        "pointy",
        "odd",
    )
    assert hex_map.sites == (
        Site(at=Hex(1, 1), name="Café Müller", visibility="secret", gm_notes=ROWS[1][3]),
        Site(at=Hex(12, 3), name="Ana’s Tower", kind="tower", visibility="secret"),
    )
    assert hex_map.hexes == {Hex(1, 10): HexDetail(gm_notes="Wind.\nMore wind.")}
    assert [(each.id, each.like) for each in result.campaign.terrains] == [("sludge-forest", "forest")]
    assert not result.report


SAVED_FORMS = {
    "semicolons.csv": csv_bytes(ROWS, ";", "cp1252"),
    "mark.csv": csv_bytes(ROWS, ",", "utf-8-sig"),
    "unicode.txt": csv_bytes(ROWS, "\t", "utf-16"),
    "title.csv": csv_bytes([["Hex key"], [], ["Fill in a row, please"], *ROWS[:2], [], ["", ""], *ROWS[2:]]),
    "case.csv": csv_bytes([[" HEX # ", "terrain", "NAME", "notes"], *ROWS[1:]]),
    "indented.csv": csv_bytes([["", *row] for row in ROWS]),
    "stripped.csv": csv_bytes(renumbered("101", "110", "1203", "304")),
    "grouped.csv": csv_bytes(renumbered("101", "110", "1,203", "304")),
    "floats.csv": csv_bytes(renumbered("101.0", "110.0", "1203.0", "304.0")),
    "dotted.csv": csv_bytes(renumbered("001.001", "001.010", "012.003", "003.004")),
    "lettered.csv": csv_bytes(renumbered("A1", "A10", "L3", "C4")),
    "commas.csv": csv_bytes(renumbered("1,1", "1, 10", "12,3", "(3,4)"), ";"),
    "decimals.xlsx": workbook(Key=renumbered(1.01, 1.10, 12.03, 3.04)),
    "sheets.xlsx": workbook(About=[["Read me"]], Key=[["My key"], *renumbered(101, 110, 1203, 304)]),
    "headless.csv": csv_bytes(ROWS[1:]),
}


@pytest.mark.parametrize("name", SAVED_FORMS)
def test_spreadsheets_as_people_save_them(tmp_path, name):
    assert contents(import_file(tmp_path, name, SAVED_FORMS[name])) == contents(
        import_file(tmp_path, "clean.csv", csv_bytes(ROWS))
    )


def test_doubtful_rows_are_reported_and_repeated_hexes_appended(tmp_path):
    text = "x,y,Hex Key,Danger,Description\n02,23,0123,High,One\nXX,XX,,,junk\n1,23,0123,,Two\n4,5,,,Three\n"
    result = import_file(tmp_path, "key.csv", text)
    notes = {str(at): detail.gm_notes for at, detail in result.hex_map.hexes.items()}
    assert notes == {"1,23": "Danger: High\n\nOne\n\nTwo", "4,5": "Three"}
    assert "followed: row 2" in report_text(result)
    assert "row 3: XX XX junk" in report_text(result)


def test_a_serial_number_is_not_the_hex_unless_the_gm_says_so(tmp_path):
    text = "id,q,r,name\n1000,0,0,A\n1001,1,0,B\n"
    assert [site.at for site in import_file(tmp_path, "key.csv", text).hex_map.sites] == [
        Hex(0, 0),
        Hex(1, 0),
    ]
    roles = {"id": "hex", "q": "ignore", "r": "ignore"}
    assert import_file(tmp_path, "key.csv", text, roles=roles).hex_map.sites[1].at == Hex(10, 1)


def test_markdown_in_all_three_shapes(tmp_path):
    note = (
        "---\ntitle: Coast\n---\n# Coast\nIn the **2000s** and\n**1200 gp** later.\n\n"
        "| Terrain | Cost |\n|-|-|\n| Bog | 2 |\n\n| Hex | Terrain | Feature |\n|-|-|-|\n"
        "| 0301 | Bog | **Old Mill** (haunted) |\n\n## South\n**0103 The Fields** See [#0102].\n\n"
        "> Quoted\n\n"
        "**0102 Inn**: Warm.\n**0201: Gap:**\nNext line.\n\n"
        "### Hex 0101 - Coast\n- **Terrain:** coast\n- **Weather:** fog\n\n#### Rumours\nNone.\n\n"
        "---\n## End\n"
    )
    result = import_file(tmp_path, "key.md", note)
    assert [(str(site.at), site.name, site.gm_notes) for site in result.hex_map.sites] == [
        ("3,1", "Old Mill", "Old Mill (haunted)"),
        ("1,3", "The Fields", "See [[0102]].\n\n> Quoted"),
        ("1,2", "Inn", "Warm."),
        ("2,1", "Gap", "Next line."),
    ]
    assert result.hex_map.hexes[Hex(1, 1)].gm_notes == "- **Weather:** fog\n\n#### Rumours\nNone."
    assert [result.hex_map.terrain_at(Hex(column, 1)) for column in (1, 3)] == ["coast", "swamp"]
    assert "no hex: Coast" in report_text(result)


def test_a_note_from_a_web_page_may_have_no_break_spaces(tmp_path):
    note = "### Hex 0101 - Gull Point\n- **Terrain:** hills\n\nA beacon.\n"
    copied = import_file(tmp_path, "copied.md", note.replace(" ", "\xa0"))
    assert contents(copied) == contents(import_file(tmp_path, "typed.md", note))


def test_a_merge_loses_nothing_and_a_second_changes_nothing(tmp_path):
    site = Site(at=Hex(1, 1), name="café müller", kind="inn", notes="Cosy.", gm_notes="Mine.")
    hex_map = replace(Map.new(4, 4, terrain="plains"), sites=(site,))
    result = import_file(tmp_path, "key.csv", csv_bytes(ROWS), into=(Campaign(maps=(hex_map,)), hex_map))
    assert result.hex_map.sites == (replace(site, gm_notes=f"Mine.\n\n{ROWS[1][3]}"),)
    assert [result.hex_map.terrain_at(at) for at in (Hex(1, 1), Hex(2, 2))] == ["forest", "plains"]
    assert "1203 Ana’s Tower" in report_text(result)
    again = import_file(tmp_path, "key.csv", csv_bytes(ROWS), into=(result.campaign, result.hex_map))
    assert again.campaign is result.campaign


@pytest.mark.parametrize("prefix", ["", "Hex "])
def test_hexdesks_own_key_comes_back_unchanged(tmp_path, prefix):
    table = "| a | b |\n|---|---|\n| 1; 2 | 3 |\n" * 40 + "End"
    rows = [
        OWN_HEADER,
        [f"{prefix}0304", "Light forest", "'=Sum (old)", "inn", "hidden", "a, b;c", "'- Ale", "'@spy"],
        [f"{prefix}0304", "Light forest", "", "ziggurat", "obvious", "", "", table],
        [f"{prefix}0304", "Light forest", "", "", "", "", "-", "'+1"],
        [f"{prefix or chr(39)}-1.10", "", "None", "ruin", "secret", "", "", ""],
    ]
    hex_map = import_file(tmp_path, "key.csv", csv_bytes(rows, encoding="utf-8-sig")).hex_map
    inn = Site(at=Hex(3, 4), name="=Sum (old)", kind="inn", visibility="hidden", tags=("a", "b;c"))
    assert hex_map.sites == (
        replace(inn, notes="- Ale", gm_notes="@spy"),
        Site(at=Hex(3, 4), kind="ziggurat", gm_notes=table),
        Site(at=Hex(-1, 10), name="None", kind="ruin", visibility="secret"),
    )
    assert hex_map.hexes == {Hex(3, 4): HexDetail(notes="-", gm_notes="+1")}
    assert hex_map.terrain_at(Hex(3, 4)) == "light-forest"


@pytest.mark.parametrize(
    "text",
    ["d100,Result\n01-50,Wolves\n51-00,Bears\n", "d666,Result\n111,Wolves\n112,Bears\n"],
)
def test_a_table_with_no_hexes_is_not_taken_for_a_key(tmp_path, text):
    with pytest.raises(BadInput, match="no hex numbers"):
        import_file(tmp_path, "table.csv", text)


def test_a_row_far_down_a_workbook_is_not_dropped_silently(tmp_path):
    source, data = zipfile.ZipFile(io.BytesIO(workbook(Key=ROWS))), io.BytesIO()
    with zipfile.ZipFile(data, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'<row r="5"', b'<row r="99999999"'))
    with pytest.raises(BadInput, match="rows"):
        import_file(tmp_path, "key.xlsx", data.getvalue())


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1251", "Старая мельница у брода"),
        ("cp932", "森の中の古い塔です"),
    ],
)
def test_excels_other_code_pages(tmp_path, encoding, name):
    key = csv_bytes([["Hex", "Name"], ["0101", name]], ";", encoding)
    assert import_file(tmp_path, "key.csv", key).hex_map.sites[0].name == name


@pytest.mark.parametrize("name", ["Faerûn", "Møre", "Crème", "£5", "Åsgard", "Città", "Cañón", "Straße"])
def test_one_western_accent_in_a_long_key(tmp_path, name):
    rows = [
        ["Hex", "Terrain", "Name"],
        *([f"01{n:02}", "Forest", ""] for n in range(60)),
        ["0201", "Sea", name],
    ]
    assert import_file(tmp_path, "key.csv", csv_bytes(rows, encoding="cp1252")).hex_map.sites[0].name == name


@pytest.mark.parametrize("name", ["Faerûn", "Khazad-dûm", "Café Müller", "Tír na nÓg"])
def test_a_western_name_in_a_key_of_one_row(tmp_path, name):
    result = import_file(tmp_path, "key.csv", f"Hex,Name\n0101,{name}\n".encode("cp1252"))
    assert result.hex_map.sites[0].name == name
    assert list(result.report) == ["The file is not Unicode, and was read as cp1252 (Western European)."]


def test_a_code_page_that_the_picker_lacks_is_named_too(tmp_path):
    key = csv_bytes([["Hex", "Name"], ["0101", "Старая мельница у брода, где живут волки"]], ";", "koi8-r")
    assert "was read as koi8-" in report_text(import_file(tmp_path, "key.csv", key))


def test_a_code_page_that_looks_like_another_can_be_named(tmp_path):
    key = csv_bytes([["Hex", "Name"], ["0101", "Łódź"]], ";", "cp1250")
    assert import_file(tmp_path, "key.csv", key, encoding="cp1250").hex_map.sites[0].name == "Łódź"
    with pytest.raises(BadInput, match="line 2 is not Thai text"):
        import_file(tmp_path, "key.csv", key, encoding="cp874")


def test_columns_past_the_limit_are_refused_unless_they_are_empty(tmp_path):
    padded = [[*row, *[""] * 300] for row in ROWS]
    assert len(import_file(tmp_path, "key.csv", csv_bytes(padded)).hex_map.sites) == 2
    padded[2][299] = "A trap."
    with pytest.raises(BadInput, match="row 3 of the table has 300 columns, and 256 is the most"):
        import_file(tmp_path, "key.csv", csv_bytes(padded))
    with pytest.raises(BadInput, match="row 3 of the sheet “Key” has 300 columns"):
        import_file(tmp_path, "key.xlsx", workbook(Key=padded))


@pytest.mark.parametrize("name", ["+AGEAYgBj-", "~{abcd~}"])
def test_plain_ascii_is_never_taken_for_a_mail_encoding(tmp_path, name):
    assert import_file(tmp_path, "key.csv", f"Hex,Name\n0101,A {name}\n").hex_map.sites[0].name == f"A {name}"
