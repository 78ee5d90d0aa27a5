import csv
import io
import json
import re

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from markdown_it import MarkdownIt
from msgspec.structs import replace

from hexdesk.cli import main
from hexdesk.export.options import ExportOptions
from hexdesk.export.run import make
from hexdesk.export.source import ExportSource
from hexdesk.files.campaign.load import load
from hexdesk.grid import Hex
from hexdesk.model.cartography import MapLook, Region
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.model.features import Site
from hexdesk.model.party import JournalLine, Member
from tests.export.sample_campaign import AWKWARD_NAMES, page_sizes, pdf_letters, vale, with_names

GM_ONLY = ["Cellar", "The reeve lies", "Gold under it", "Followed", "wolves", "Tall."]


def page_of(file):
    """Markdown is read as by a viewer that lets HTML through."""
    text = file.read_text("utf-8")
    html = MarkdownIt("commonmark").enable("table").render(text) if file.suffix == ".md" else text
    return BeautifulSoup(html, "html.parser")


def texts(page, tag):
    return [each.text for each in page(tag)]


def rows_of(file):
    return list(csv.reader(io.StringIO(file.read_text("utf-8-sig"))))


@pytest.mark.parametrize("name", ["key.md", "key.html"])
def test_the_gms_gazetteer_has_the_map_key_tables_calendar_and_journal(run, name):
    out = run(vale(), name)[0]
    page = page_of(out)
    assert texts(page, "h2") == ["Regions", "Key", "Tables", "Calendar", "Journal"]
    assert texts(page, "h3")[1:4] == ["0202", "0302 Oakhollow, Cellar", "0705 Far Tower"]
    assert all(words in page.text for words in [*GM_ONLY, "The fair", "1 Thaw", "Set out."])
    assert "ale" in texts(page, "strong") and [page.find("a", string="Far Tower")["href"]] == [
        "#0705-far-tower"
    ]
    [source] = [image["src"] for image in page("img")]
    assert source.startswith("data:image/webp") if name.endswith("html") else (out.parent / source).is_file()


@pytest.mark.parametrize("name", ["key.md", "key.html", "key.csv"])
def test_the_players_key_has_only_what_they_know(run, name):
    text = re.sub(r'base64,[^"]*|map-\w+', "", run(vale(), name, "--player")[0].read_text("utf-8"))
    assert "Oakhollow" in text and "A cairn." in text
    assert not [words for words in [*GM_ONLY, "0705"] if words in text]


@pytest.mark.parametrize("name", ["key.md", "key.html"])
def test_the_players_journal_is_dated_by_the_calendar(run, name):
    assert texts(page_of(run(vale(), name, "--player")[0]), "h3")[-1] == "1 Thaw, year 1"
    assert (
        texts(page_of(run(replace(vale(), calendar=None, events=()), name, "--player")[0]), "h3")[-1]
        == "Day 1"
    )


def test_two_parties_of_one_name_each_have_their_journal(run):
    (first,) = vale().parties
    second = replace(first, id="rear", journal=(JournalLine(day=1, text="Stayed behind."),))
    text = run(replace(vale(), parties=(first, second)), "key.md")[0].read_text("utf-8")
    assert "Set out." in text and "Stayed behind." in text


@pytest.mark.parametrize("suffix", [".md", ".html", ".csv"])
def test_half_of_a_pasted_emoji_stops_no_export(tmp_path, suffix):
    campaign = vale(sites=(Site(at=Hex(1, 1), name="Oak", notes="Good ale \ud83c"),))
    assert (
        b"Good ale ?"
        in make(ExportSource(campaign, campaign.maps[0], None, tmp_path), ExportOptions(suffix)).data
    )


@pytest.mark.parametrize("name", ["key.md", "key.html"])
def test_names_stay_text_in_a_gazetteer(run, name):
    names = [*AWKWARD_NAMES, "*Star* [x](y) | #1"]
    headings = [each.text for each in page_of(run(with_names(names), name)[0])("h3")]
    assert [heading.partition(" ")[2] for heading in headings] == names


def test_names_stay_text_in_a_pdf(run):
    pdf = run(with_names(["Дубрава", "<b>&"]), "key.pdf", "--gazetteer", "--hide", "labels")[0].read_bytes()
    assert pdf_letters(pdf) >= set("Дубрава<b>&")


@pytest.mark.parametrize("name", ["key.md", "key.html"])
def test_a_note_brings_in_no_html_and_no_picture_and_ends_where_it_ends(run, name):
    note = "<script>a</script>\n\n![b](b.png) \\\\<img src=c.png> ![d][e]\n\n[e]: https://example.org/e.png\n\n```"
    page = page_of(run(vale(sites=(Site(at=Hex(1, 1), name="A", notes=note, gm_notes=note),)), name)[0])
    assert len(page("img")) == 1 and not page("script")
    assert "<script>a</script>" in page.text and "Journal" in texts(page, "h2")


def test_a_table_longer_than_a_page_goes_on_to_its_last_row(run):
    rows = tuple(TableRow(low=n, high=n, text="Ж" if n == 150 else "wolves") for n in range(1, 151))
    campaign = replace(vale(), tables=(RandomTable(name="Long", dice="1d150", rows=rows),))
    out, said = run(campaign, "key.pdf", "--gazetteer", "--json")
    assert json.loads(said)["pages"] == len(page_sizes(out.read_bytes())) >= 5
    assert "Ж" in pdf_letters(out.read_bytes())


def test_a_handout_has_the_itinerary_and_the_players_one_admits_its_guesses(run):
    campaign = vale()
    text = page_of(run(campaign, "east.html", "--route", "east", "--gm")[0]).text
    assert "0202 to 0705 Far Tower" in text and "Day 1" in text and "Grassland" in text
    theirs = page_of(run(campaign, "east.html", "--route", "east", "--player")[0]).text
    assert "0202 to 0705 ·" in theirs and "Unseen: 4 hexes" in theirs


def test_the_players_handout_goes_at_their_own_speed(run):
    def best(speed):
        ana = Member(name="Ana", extra={"pf2e": {"speed": speed}})
        campaign = vale().with_party(replace(vale().parties[0], members=(ana,)))
        return page_of(run(campaign, "east.md", "--route", "East", "--player")[0])("h3")

    assert len(best(10)) > len(best(60))


def test_the_key_has_a_row_for_each_site_note_and_bare_hex(run):
    header, *rows = rows_of(run(vale(), "key.csv")[0])
    assert ",".join(header) == "Hex,Terrain,Name,Kind,Visibility,Tags,Players' notes,GM's notes"
    assert rows[:3] == [
        ["Hex 0202", "Grassland", "", "", "", "", "A cairn.", "Gold under it."],
        ["Hex 0302", "Grassland", "Oakhollow", "village", "obvious", "inn, market",
         "Good **ale**. See [[Far Tower]].", "The reeve lies."],
        ["Hex 0302", "Grassland", "Cellar", "dungeon", "secret", "", "", ""],
    ]  # fmt: skip
    assert len(rows) == 8 * 6 + 1 and rows[-1][:3] == ["Hex 0806", "Sea", ""]


def test_no_cell_of_the_key_is_a_formula(run):
    rows = rows_of(run(with_names(["=1+2", "+1", "-1", "@A", "Дубрава"]), "key.csv")[0])
    assert [row[2] for row in rows[1:6]] == ["'=1+2", "'+1", "'-1", "'@A", "Дубрава"]


@pytest.mark.parametrize("numbering", ["0304", "03.04", "C4"])
@pytest.mark.parametrize("origin", [Hex(1, 1), Hex(0, 0)])
def test_the_key_imports_again_unchanged(run, tmp_path, numbering, origin):
    hex_map = vale().maps[0]
    odd = [
        Site(at=Hex(5, 3), name=name, notes='Two\n\nlines, "quoted"; - x')
        for name in (*AWKWARD_NAMES, "'=", "")
    ]
    campaign = vale(origin=origin, sites=(*hex_map.sites[:2], *odd), look=MapLook(numbering=numbering))
    first = run(campaign, "first.csv")[0]
    result = CliRunner().invoke(main, ["import", str(first), str(tmp_path / "again.json")])
    assert result.exit_code == 0, result.output
    again = load(tmp_path / "again.json")[0]
    assert again.maps[0].sites == campaign.maps[0].sites and again.maps[0].hexes == hex_map.hexes
    assert rows_of(run(again, "second.csv")[0]) == rows_of(first)


def test_existing_notes_are_replaced_only_by_force(run, tmp_path):
    (notes := tmp_path / "out" / "notes.md").write_text("My notes")
    assert "--force" in run(vale(), "notes.md", status=2, force=False)[1]
    assert notes.read_text() == "My notes"
    assert "Oakhollow" in run(vale(), "notes.md")[0].read_text("utf-8")


def test_a_picture_is_exported_again_without_force(run, tmp_path):
    (tmp_path / "out" / "map.svg").write_text("an earlier export")
    assert "Oakhollow" in run(vale(), "map.svg", force=False)[0].read_text("utf-8")


@pytest.mark.parametrize("name", ["The Vale", "Regions"])
def test_a_link_passes_over_a_title_or_a_chapter_with_the_same_words(run, name):
    game = vale(
        regions=(Region(name=name, hexes=(Hex(3, 2),)),),
        sites=(Site(at=Hex(3, 2), name="Inn", notes=f"In [[{name}]]."),),
    )
    page = page_of(run(game, "vale.html")[0])
    target = page.find("main").find("a", string=name)["href"].removeprefix("#")
    assert [heading.name for heading in page.find_all(id=target)] == ["h3"]
