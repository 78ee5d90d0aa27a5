import json
from pathlib import Path

import pytest

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.tables import pasted, read_tables
from hexdesk.files.importers.tables.usage import Setting
from hexdesk.rules.dice.random_tables import format_range
from tests.importers.sources import workbook

USUAL = ["1–3 2d4 wolves", "4 A bear", "5–6 Café"]


def rows(table):
    return [f"{format_range(row)} {row.text}" for row in table.rows]


def read(text, name="wilds.csv", setting=None, roles=None):
    """The tables and the warnings."""
    data = text if isinstance(text, bytes) else text.encode()
    return read_tables(SourceFile(Path(name), data=data), setting, roles)[:2]


@pytest.mark.parametrize(
    "text",
    [
        "roll,result\n1-3,2d4 wolves\n4,A bear\n5-6,Café\n",
        "\ufeffWilds;\r\n;\r\nD6;Encounter\r\n01–03;2d4 wolves\r\n\r\n04;A bear\r\n05 – 06;Café\r\n",
        "1-3\t2d4 wolves\n4.0\tA bear\n5 to 6\tCafé\n",
        "Result,Roll\n2d4 wolves,1-3\nA bear,4\nCafé,5-6\n",
        "Min,Max,Text\n1,3,2d4 wolves\n4,,A bear\n5,6,Café\n",
        "Name,Weight\n2d4 wolves,3\nA bear,1\nNever,0\nCafé,2\n",
        "d6,Creature,Number\n1-3,wolves,2d4\n4,A bear,\n5-6,Café,\n",
        "d6,Number,Beast\n1-3,2d4,wolves\n4,,A bear\n5-6,,Café\n",
        "d6,Encounter,d6,Encounter\n1-3,2d4 wolves,5-6,Café\n4,A bear,,\n",
    ],
)
def test_spreadsheets_as_people_save_them(text):
    [table], warnings = read(text)
    assert (table.name, table.dice[-2:], rows(table), warnings) == ("Wilds", "d6", USUAL, [])


@pytest.mark.parametrize(
    "text",
    [
        "1-3 2d4 wolves\n4. A bear\n5–6: Café",
        "Wilds\nd6 Encounter\n1-3 2d4 wolves\n4 A\nbear\n5-6 Café",
        "d6\tResult\n1-3\t2d4 wolves\n4\tA bear\n5-6\tCafé",
        "d6 | Wild Things\n--|--\n1-3 | 2d4 wolves\n4 | A *bear*\n5-6 | Café",
        "| | |\n|-|-|\n| **d6** | **Encounter** |\n| **1-3** | `dice: 2d4` wolves |\n|4|A bear|\n|5-6|Café|",
    ],
)
def test_pasted_text(text):
    [table] = read_tables(pasted(text)).tables
    assert rows(table) == USUAL


def test_a_plain_list_keeps_its_numbers_and_commas():
    [table], _ = read("Title\n\n3 goblins\n2 wolves, hungry\nA bear<br />asleep\n")
    assert (table.dice, rows(table)) == ("1d3", ["1 3 goblins", "2 2 wolves, hungry", "3 A bear asleep"])


def test_a_matrix_gives_a_table_for_each_column():
    tables, _ = read("Creature,Desert,Swamp\nAnts,01–50,—\nEels,—,01–98\nRats,51–00,99\nOwl,—,0\n")
    assert [(table.terrains, table.dice, rows(table)) for table in tables] == [
        (("desert",), "1d100", ["1–50 Ants", "51–100 Rats"]),
        (("swamp",), "1d100", ["1–98 Eels", "99 Rats", "100 Owl"]),
    ]


def test_tables_one_below_another():
    tables, _ = read("Hills,\nd2,Result\n1,a\n2,b\n,\nCoast,\nd4,Result\n1-2,c\n3+,d\n")
    assert [(table.name, rows(table)) for table in tables] == [
        ("Hills", ["1 a", "2 b"]),
        ("Coast", ["1–2 c", "3+ d"]),
    ]


def test_a_note_with_links_lists_and_other_tables():
    note = (
        "## Forest Encounters (1d4)\n| `dice: d4` | Encounter |\n|-|-|\n| 1 | `dice: [[Note^loot]]` |\n"
        "| 2 | [[Goblin]] |\n\n## Loot\n| d2 | Gem | Coin |\n|-|-|-|\n|1|a|b|\n|2|c|d|\n^loot\n\n"
        "## Prices\n| Item | Cost |\n|-|-|\n| Rope | 1 |\n\n## Rumours\n1. One\n1. Two\n"
    )
    tables, warnings = read(note, "note.md")
    assert [table.name for table in tables] == ["Forest Encounters", "Loot: Gem", "Loot: Coin", "Rumours"]
    assert [table.wandering for table in tables] == [True, False, False, False]
    assert (rows(tables[0]), rows(tables[3])) == (["1 [[Loot: Gem]]", "2 Goblin"], ["1 One", "2 Two"])
    assert [any(part in each for each in warnings) for part in ("line 15", "Goblin", "can roll 3")] == [
        True
    ] * 3


def test_a_foundry_pack_of_every_generation():
    results = [
        {"range": [1, 1], "text": "<p>[[/r 1d6 # n]] @UUID[Actor.x]{orcs} &amp;TAB@price[4d4] gp</p>"},
        {"range": [2, 2], "text": "Old name", "collection": "RollTable", "resultId": "b"},
        {"range": [3, 4], "type": "document", "name": "Well", "description": "Dry"},
    ]
    lines = [
        {"_id": "a", "name": "Stale", "results": []},
        {"_id": "a", "name": "A", "formula": "1d4", "results": results},
        {"_id": "b", "name": "B", "formula": "1d2+@bonus", "results": [{"range": [1, 2], "text": "x"}]},
        {"_id": "c", "name": "C", "results": [{"range": [1, 1], "text": "x"}]},
        {"_id": "c", "$$deleted": True},
    ]
    (a, b), [warning] = read("\n".join(map(json.dumps, lines)).replace("TAB", "\t"), "pack.db")
    assert rows(a) == ["1 1d6 orcs & 4d4 gp", "2 [[B]]", "3–4 Well: Dry"]
    assert b.dice == "1d2" and "not a dice formula" in warning


def test_names_stay_apart_from_those_in_the_campaign():
    first, _ = read("a\nb\n")
    assert [table.name for table in read("c\nd\n", setting=Setting(first))[0]] == ["Wilds 2"]


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("roll,result\n03-Jan,a\n4,b\n", "a.csv", "turns 1-3 into a date"),
        ("Just prose.", "a.md", "no random table"),
        ('{"name": "A", "results": ["x1"]}', "a.json", "only the ids"),
        ('{"name": "A"}', "a.json", "no Foundry roll table"),
        ('{"results": [', "a.json", "damaged"),
        ("[" * 100_000, "a.json", "nested too deeply"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(text, name, message):
    with pytest.raises(BadInput, match=message):
        read(text, name)


def test_a_workbooks_read_me_is_no_table():
    data = workbook(
        **{"Read me": [["Made by Ana"], ["Mind the gap"]], "Woods": [["d2", "Result"], [1, "Ox"], [2, "Elk"]]}
    )
    (table,), (warning,) = read(data, "beasts.xlsx")
    assert (table.name, table.wandering, "Read me" in warning) == ("Woods", True, True)


@pytest.mark.parametrize("name", ["wilds.csv", "wilds.txt"])
def test_a_file_that_is_not_unicode_has_its_code_page_named(name):
    tables, warnings = read("d2\tResult\n1\tFaerûn\n2\tA bear\n".encode("cp1252"), name)
    assert rows(tables[0]) == ["1 Faerûn", "2 A bear"]
    assert warnings == ["The file is not Unicode, and was read as cp1252 (Western European)."]
