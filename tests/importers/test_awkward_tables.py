"""Random tables as people really type them."""

import json
from pathlib import Path
from random import Random

import pytest

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.detect_format import detect_format
from hexdesk.files.importers.tables import read_tables
from hexdesk.files.importers.tables.usage import Setting
from hexdesk.rules.dice.random_tables import draw, format_range


def read(text, suffix=".csv", **options):
    source = SourceFile(Path(f"wilds{suffix}"), data=text.encode())
    assert detect_format(source).kind == "tables"
    return read_tables(source, **options)


def rows(table):
    return " / ".join(f"{format_range(row)} {row.text}" for row in table.rows)


def where(table):
    time = [] if table.time == "any" else [table.time]
    return " ".join([*table.terrains, *table.regions, *time]) if table.wandering else None


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".csv", 'd6,Encounter\n"1,2",Frogs\n3 or 4,Eels\n5/6,Hag\n'),
        (".csv", "d6,Encounter\n1,2,Frogs\n3,4,Eels\n5,6,Hag\n"),
        (".csv", "d6,Encounter\n1-2*,Frogs\n(3–4),Eels\n5 & 6†,Hag\n"),
        (".csv", "W6;Begegnung\n1 bis 2;Frogs\n3-4;Eels\n5-6;Hag\n"),
        (".csv", "Roll Min,Roll Max,Encounter\n1,2,Frogs\n3,4,Eels\n5,6,Hag\n"),
        (".csv", "d6,1-2,3-4,5-6\nEncounter,Frogs,Eels,Hag\n"),
        (".csv", "d6,Encounter\n2,Frogs\n4,Eels\n6,Hag\n"),
        (".csv", "#,Creature,Weight\n1,Frogs,2\n2,Eels,2\n3,Hag,2\n,Total,6\n"),
        (".txt", "01-02 Frogs\n03-04 Eels\n05-06 Hag\n"),
        (".txt", "d6\nEncounter\n1-2\n\nFrogs\n\n3-4\nEels\n5-6\nHag\n"),
        (".txt", "1-2: Frogs\n3,4) Eels\n5-6 - Hag\n"),
        (".txt", "Encounters (d6): 1-2 Frogs, 3-4 Eels, 5-6 Hag\n"),
        (".txt", "Roll,Encounter\n1-2,Frogs\n3-4,Eels\n5-6,Hag\n"),
        (".md", "## Fauna\n- 1-2: Frogs\n- 3-4: Eels\n- 5-6: Hag\n"),
        (".md", "## Fauna\n**1-2** Frogs\n**3-4** Eels\n**5-6** Hag\n"),
    ],
)
def test_ways_to_write_the_rolls(suffix, text):
    [table] = read(text, suffix).tables
    assert (table.dice[-2:], rows(table), table.wandering) == ("d6", "1–2 Frogs / 3–4 Eels / 5–6 Hag", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Encounter,Chance\nFrogs,60\nHag,40\n", "1–60 Frogs / 61–100 Hag"),
        ("Encounter;Probability\nFrogs;87,5%\nHag;12,5%\n", "1–7 Frogs / 8 Hag"),
        ("Creature,Odds\nFrogs,5 in 6\nHag,1/6\n", "1–5 Frogs / 6 Hag"),
        ("Monster,Rarity\nFrogs,Common\nHag,Very rare\n", "1–8 Frogs / 9 Hag"),
        ("d%,Encounter\n00-49,Frogs\n50-99,Hag\n", "1–50 Frogs / 51–100 Hag"),
        ("Frogs,01-09\nHag,10-00\n", "1–9 Frogs / 10–100 Hag"),
        ("2d6,Encounter\n≤6,Frogs\n>6,Hag\n", "6 or less Frogs / 7+ Hag"),
        ("Level,Monster,d4\n1,Rats,1-3\n2,Ogre,4\n", "1–3 Rats (Level: 1) / 4 Ogre (Level: 2)"),
        ("d2,Encounter,XP\n1,Rats,100\n2,Ogre,1800\n", "1 Rats (XP: 100) / 2 Ogre (XP: 1800)"),
        ("d2,Beast,Mood\n1,Elk,Shy\n2,Owl,\n", "1 Elk (Mood: Shy) / 2 Owl"),
        ("d2,Beast,Habitat\n1,Elk,Forest\n2,Eel,Bog\n", "1 Elk (Habitat: Forest) / 2 Eel (Habitat: Bog)"),
        ("d2,Encounter\n1,Wolves, hungry\n2,Elk\n", "1 Wolves, hungry / 2 Elk"),
        ("W2;Begegnung;Anzahl\n1;Wölfe;2W4\n2;W6 Bären;\n", "1 2d4 Wölfe / 2 d6 Bären"),
        ("Omens (2d2)\nCrows\nFog\nBells\n", "2 Crows / 3 Fog / 4 Bells"),
    ],
)
def test_weights_details_and_dice(text, expected):
    [table] = read(text).tables
    assert rows(table) == expected


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".csv", "Creature,Marsh,Ocean\nEel,1,\nHag,2,\nGull,,1\nOrca,,2\n"),
        (".csv", "Creature,Marsh,Ocean\nEel,x,\nHag,x,\nGull,,x\nOrca,,x\n"),
        (".csv", "Marsh,Ocean\nEel,Gull\nHag,Orca\n"),
        (".csv", "d2,Marsh,Ocean\n1,Eel,Gull\n2,Hag,Orca\n"),
        (".csv", "Biome,Roll,What\nMarsh,1,Eel\n,2,Hag\nOcean,1,Gull\n,2,Orca\n"),
        (".csv", "Marsh,1,Eel\nMarsh,2,Hag\nOcean,1,Gull\nOcean,2,Orca\n"),
        (".csv", "Monster,Terrain\nEel,Marsh\nGull,Ocean\nHag,marsh\nOrca,Ocean\n"),
        (".csv", "d2,Encounter\nMarsh,\n1,Eel\n2,Hag\nOcean,\n1,Gull\n2,Orca\n"),
        (".csv", "Marsh,,,Ocean,\nd2,Encounter,,d2,Encounter\n1,Eel,,1,Gull\n2,Hag,,2,Orca\n"),
        (".txt", "Marsh (d2)\n1. Eel\n2. Hag\n\nOcean (d2)\n1. Gull\n2. Orca\n"),
        (".md", "# Encounters\n## Marsh\n- Eel\n- Hag\n## Ocean\n- Gull\n- Orca\n# To do\n- dice\n- maps\n"),
    ],
)
def test_ways_to_give_each_terrain_a_table(suffix, text):
    assert [(where(table), rows(table)) for table in read(text, suffix).tables] == [
        ("swamp", "1 Eel / 2 Hag"),
        ("sea", "1 Gull / 2 Orca"),
    ]


def test_a_table_applies_where_the_headings_above_it_say():
    table = "|d2|Result|\n|-|-|\n|1|a|\n|2|b|\n"
    headings = ["## Marsh\n### Day", "### Night", "### Treasure", "## The Black Forest", "## City"]
    note = "# Random encounters\n" + "".join(f"{heading}\n{table}" for heading in headings)
    tables, warnings, _ = read(note, ".md", setting=Setting(regions=["Black Forest"]))
    assert list(map(where, tables)) == ["swamp day", "swamp night", None, "Black Forest", None]
    assert tables[0].name == "Marsh: Day" and "“City” names no terrain" in warnings[0]


def test_a_row_for_any_terrain_is_on_each_terrains_table():
    tables = read('Monster,Weight,Terrain\nWolf,2,"Forest, Hills"\nBandit,1,Any\n').tables
    both = "1–2 Wolf / 3 Bandit"
    assert [(where(each), rows(each)) for each in tables] == [
        ("forest", both),
        ("hills", both),
        ("", "1 Bandit"),
    ]


def test_the_only_table_is_not_for_encounters_if_it_is_loot():
    assert not read("d2,Treasure\n1,Ring\n2,Cup\n").tables[0].wandering


def test_the_gms_roles_replace_the_guesses():
    text = "d2,Beast,Mood,Page\n1,Elk,Shy,4\n2,Owl,Wise,9\n"
    assert read(text).roles == {"d2": "roll", "Beast": "result", "Mood": "detail", "Page": "detail"}
    tables, warnings, _ = read(text, roles={"Mood": "result", "Page": "ignore"})
    assert list(map(rows, tables)) == ["1 Elk / 2 Owl", "1 Shy / 2 Wise"]
    assert "The column “Page” is left out." in warnings


def test_a_wrapped_line_that_starts_with_a_number_is_no_row():
    [table], [warning], _ = read("1 Wolves, about\n30 feet away.\n2-3 Elk\n4 Owl\n", ".txt")
    assert rows(table) == "1 Wolves, about 30 feet away. / 2–3 Elk / 4 Owl" and "joins the row" in warning


def test_obsidians_links_to_lists_become_calls():
    note = (
        "|d2|Beast|\n|-|-|\n|1|`dice: [](Fen^low)`|\n|2|`dice: [[Fen#^air]]`|\n\n|Low|\n|-|\n|newt|\n^low\n"
    )
    tables = read(f"{note}\n**Air**\n\n- gnat\n- heron\n\n^air\n", ".md").tables
    assert [(where(each), rows(each)) for each in tables] == [
        ("", "1 [[Low]] / 2 [[Air]]"),
        (None, "1 newt"),
        (None, "1 gnat / 2 heron"),
    ]


@pytest.mark.parametrize(
    "date", ["01. Mrz", "03-janv.", "Jan-03", "1/3/2024", "2024-01-03", "1/3", "45294", "1月3日"]
)
def test_a_roll_that_became_a_date_is_refused(date):
    with pytest.raises(BadInput, match="turns 1-3 into a date"):
        read(f"d6;Encounter\n{date};Frogs\n4;Eels\n5;Hag\n")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("@Damage[(2d6 + 4)[persistent,fire]|options:area]", "2d6+4 persistent fire"),
        ("@Check[type:reflex|dc:20|basic:true]", "DC 20 basic reflex"),
        ("@Template[cone|distance:15] &Reference[prone]", "15-foot cone prone"),
        ("[[/r 2d6[piercing]]]{2d6 piercing} spikes", "2d6 piercing spikes"),
        ("[[/save ability=dex dc=15]] or [[/damage 2d6 fire]]", "DC 15 dex save or 2d6 fire"),
    ],
)
def test_foundrys_markup_becomes_words(markup, text):
    [table] = read(json.dumps({"results": [{"range": [1, 1], "text": markup}]}), ".json").tables
    assert table.rows[0].text == text


@pytest.mark.parametrize("minus", ["-", " - ", " − ", " – "])
def test_any_minus_is_subtracted_and_never_leaves_fewer_than_none(minus):
    tables = read(f"d1,Encounter\n1,1d4{minus}9 frogs\n").tables
    assert draw(tables[0], tables, Random(1)).text == f"0 (1d4{minus}9) frogs"
