"""Journals from earlier releases have only words. Reading the file gives each line a kind and a place."""

import json

import pytest

from hexdesk.files.campaign.load import loads
from hexdesk.grid import Hex
from hexdesk.model.map_links import Place


def read(*lines, on="vale"):
    maps = [
        {"id": id, "name": name, "legend": {"p": "plains"}, "terrain": ["p p p p"] * 4}
        for id, name in (("vale", "The Vale"), ("deep", "The Deep"))
    ]
    journal = [{"day": 1} | ({"text": line} if isinstance(line, str) else line) for line in lines]
    party = {"name": "Crows", "map": on, "at": "1,1", "journal": journal}
    file = {"format": "hexdesk", "version": 1, "maps": maps, "parties": [party]}
    file["events"] = [{"name": "Harvest fair", "day": 1}]
    return loads(json.dumps(file).encode()).campaign.parties[0].journal


@pytest.mark.parametrize(
    ("words", "kind", "about", "at"),
    [
        ("Entered 0304 (hills) for 2 MP; 1 left.", "step", "", Hex(3, 4)),
        ("Entered 0304.", "step", "", Hex(3, 4)),
        ("Side to centre in 0304 (hills).", "step", "", Hex(3, 4)),
        ("Survey in 0304 (hills).", "step", "", Hex(3, 4)),
        ("Camped at 0203.", "camp", "", Hex(2, 3)),
        ("Camped at 0909.", "camp", "", None),
        ("Ana: Survival +4; rolled 12, total 16: success.", "roll", "Ana", None),
        ("Ana rolls Navigation.", "roll", "Ana", None),
        ("No encounter at camp (1d6: 4, against 1).", "check", "", None),
        ("Encounter in the night: 3 wolves. (Check at camp, 1d6: 1)", "encounter", "3 wolves.", None),
        ("Sighted Old Keep at 0102.", "sighting", "Old Keep", Hex(1, 2)),
        ("Found a cave.", "discovery", "a cave", None),
        ("Explored 0102 for 4 MP.", "exploring", "", Hex(1, 2)),
        ("0102 is mapped.", "exploring", "", Hex(1, 2)),
        ("The GM moved the party to 0202.", "placing", "", Hex(2, 2)),
        ("The party is lost.", "lost", "", None),
        ("A coast: the party knows that it is in 0404.", "found", "", Hex(4, 4)),
        ("Bo falls 20 ft, and takes 10 damage (3 HP left).", "harm", "Bo", None),
        ("Went on with Horses.", "transport", "", None),
        ("The weather turns to light rain.", "weather", "", None),
        ("The party went hungry, 2 rations short.", "shortage", "rations", None),
        ("Foraged for 1 MP, and found 3 rations.", "foraging", "", None),
        ("Ana parted from Crows.", "parting", "Crows", None),
        ("Used 4 rations.", "upkeep", "", None),
        ("The GM set Ana’s HP to 3.", "upkeep", "", None),
        ("Harvest fair.", "event", "", None),
        ("Entered the tower by a window.", "note", "", None),
    ],
)
def test_a_line_is_known_by_its_words(words, kind, about, at):
    (line,) = read(words)
    assert (line.text, line.kind, line.about, line.place and line.place.at) == (words, kind, about, at)


def test_places_follow_the_party_from_map_to_map():
    lines = read(
        "Camped at 0101.",
        "Went through The cave from The Vale to 0202 on The Deep.",
        "Entered 0302.",
        on="deep",
    )
    places = [("vale", Hex(1, 1)), ("deep", Hex(2, 2)), ("deep", Hex(3, 2))]
    assert [line.place for line in lines] == [Place(map=map_id, at=at) for map_id, at in places]


def test_a_secret_step_was_taken_while_lost():
    assert [line.lost for line in read({"gm": "Entered 0304."}, "Entered 0304.")] == [True, False]


def test_a_merged_partys_line_keeps_its_signature():
    (line,) = read("Scouts: Camped at 0203.")
    assert (line.kind, line.by, line.place) == ("camp", "Scouts", None)


def test_a_newer_note_is_left_alone():
    assert read({"text": "Camped at 0203.", "place": {"at": "1,1"}}, "Camped at 0203.")[0].kind == "note"
