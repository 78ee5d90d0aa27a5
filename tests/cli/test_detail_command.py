"""`hexdesk detail`."""

import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from tests.builders import written


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "vale.hexdesk.json"
    path.write_text(json.dumps(written("ggs", "gfs", "ggs", sites=[{"at": "2,2", "name": "Ashby"}])))
    return path


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def test_it_adds_a_child_and_then_a_child_of_that(file):
    result = run("detail", file, "ashby", "--id", "map")
    assert result.stdout == "Added Around Ashby (map): hex 0202 of The map, on 11×11 hexes of 1 mile.\n"
    made = json.loads(run("detail", file, "map/6,6", "--id", "close", "--across", 4, "--json").stdout)
    assert (made["parent"], made["hex"], made["hex_miles"]) == ("map", "6,6", 0.25)
    assert [each.get("hex_miles") for each in json.loads(file.read_text("utf-8"))["maps"]] == [None, 1, 0.25]
    assert "Map: Around Ashby, 11×11" in run("check", file).stdout


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (("9,9", "--id", "other"), "off the map"),
        (("1,1", "--id", "near"), "has the id “near” already"),
        (("1,1", "--id", "a/b"), "cannot be an id"),
        (("1,1", "--id", "other", "--across", 1), "--across"),
        (("1,1",), "--id"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(file, args, says):
    run("detail", file, "2,2", "--id", "near")
    before = file.read_bytes()
    result = run("detail", file, *args)
    assert (result.exit_code, file.read_bytes()) == (2, before)
    assert says in result.stderr
