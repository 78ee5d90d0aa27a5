import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.files.campaign.load import load
from hexdesk.grid import Hex


@pytest.fixture(autouse=True)
def sources(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.txt").write_text("0101 hill\n0102 hill\n0103 goo\n0101-0103 road\n0101-0102 canyon\n")
    (tmp_path / "key.csv").write_text("Hex,Name,Rumour\n0102,Mill,Haunted\n")
    (tmp_path / "beasts.csv").write_text("d4,Result\n1-3,Wolves\n4,Bears\n")


def run(words):
    return CliRunner().invoke(main, words.split())


def test_it_reports_and_routes_work_at_once():
    result = run("import map.txt out.json --json --terrain GOO=swamp")
    facts = json.loads(result.stdout)
    assert facts["terrains"][1] == {"source": "goo", "hexes": 1, "terrain": "swamp", "new": False}
    assert facts["report"] == {"Lines that are neither roads nor rivers": ["canyon from 0101"]}
    assert json.loads(run("route out.json 0101 0103 --json").stdout)["mp"] == 2


def test_it_replaces_a_file_only_when_told_to(tmp_path):
    (tmp_path / "out.json").write_text("years of work")
    result = run("import map.txt out.json")
    assert (result.exit_code, "exists already" in result.stderr) == (2, True)
    assert (tmp_path / "out.json").read_text() == "years of work"
    assert "canyon from 0101" in run("import map.txt out.json --force").stdout
    assert "source itself" in run("import map.txt map.txt --force").stderr


def test_keys_and_tables_merge_and_maps_do_not(tmp_path):
    run("import map.txt out.json")
    assert run("import key.csv out.json --merge --column rumour=notes --visibility hidden").exit_code == 0
    assert "Added 1 random table" in run("import beasts.csv out.json --merge").stdout
    assert "only a hex key" in run("import map.txt out.json --merge").stderr
    campaign = load(tmp_path / "out.json").campaign
    (site,) = campaign.maps[0].sites
    assert (site.at, site.notes, site.visibility) == (Hex(1, 2), "Haunted", "hidden")
    assert (len(campaign.maps[0].paths), len(campaign.tables)) == (1, 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("gone.wxx out.json", "gone.wxx: No such file"),
        ("beasts.csv out.json", "no hex numbers"),
        ("map.txt out.json --terrain lava=sea", "one of: hill, goo"),
        ("map.txt out.json --part 2", "no part 2"),
        ("key.csv out.json --column hex=ignore", "one column must hold"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, words, cause):
    result = run(f"import {words}")
    assert (result.exit_code, cause in result.stderr, (tmp_path / "out.json").exists()) == (2, True, False)


def test_imported_tables_come_up_in_play(tmp_path):
    run("import map.txt out.json")
    assert "once a day and at camp" in run("import beasts.csv out.json --merge").stdout
    checks = load(tmp_path / "out.json").campaign.encounter_checks
    assert (checks.by_day, checks.at_camp) == (1, 1)


def test_a_doubtful_file_needs_as_and_its_columns_can_be_named(tmp_path):
    run("import map.txt out.json")
    (tmp_path / "odd.csv").write_text("Frogs,3\nHag,1\nEels,6\n")
    assert "give --as tables" in run("import odd.csv out.json --merge").stderr
    words = ["import", "odd.csv", "out.json", "--merge", "--as", "tables", "--column", "column b=weight"]
    assert "Odd: 1d10, 3 rows, for encounters in any terrain" in CliRunner().invoke(main, words).stdout
