"""`hexdesk status`, and the checks on a file's movers."""

import json

import pytest

from tests.builders import written
from tests.cli.test_detail_command import run

CARAVAN = {"name": "Caravan", "waypoints": ["1,1", "9,1"]}


def status(tmp_path, movers, *args):
    file, clock = tmp_path / "vale.hexdesk.json", {"name": "Ritual", "steps": 4, "every_days": 1}
    file.write_text(json.dumps(written("g" * 9, party={"day": 2}, top={"movers": movers, "clocks": [clock]})))
    return run("status", file, *args)


def test_it_gives_the_end_of_the_partys_day_unless_told(tmp_path):
    movers = [CARAVAN, CARAVAN | {"name": "Host", "from_day": 9}]
    expected = {"movers": {"Caravan": "9,1", "Host": None}, "clocks": {"Ritual": 1}}
    assert json.loads(status(tmp_path, movers).stdout) == expected
    assert json.loads(status(tmp_path, movers, "--day", 1).stdout)["movers"]["Caravan"] == "5,1"


def test_a_barred_way_is_named(tmp_path):
    result = status(tmp_path, [CARAVAN | {"by": "ship"}])
    assert result.exit_code == 0 and "Caravan: No route from 0101 to 0901" in result.stderr


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"waypoints": ["1,2"]}, "movers[1].waypoints: 1,2 is off the map"),
        ({"changes": [{"from_day": 2, "waypoints": ["0,1"]}]}, "movers[1].changes[0].waypoints"),
        ({"waits": [{"at": "2,1"}]}, "not one of its waypoints"),
        ({"map": "deep"}, "movers[1].map"),
        ({"name": "Caravan"}, "two have the name"),
    ],
)
def test_a_bad_mover_is_refused(tmp_path, change, says):
    result = status(tmp_path, [CARAVAN, CARAVAN | {"name": "Other"} | change])
    assert result.exit_code == 2 and says in result.stderr
