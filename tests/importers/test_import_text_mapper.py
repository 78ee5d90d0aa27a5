import pytest

from hexdesk.errors import BadInput
from hexdesk.grid import Hex
from tests.importers.sources import import_file, numbers, report_text

CORNERS = "0101 grass\n0606 grass\n"


def read(folder, text):
    return import_file(folder, "map.txt", text)


def test_a_symbol_beats_a_colour_and_a_place_is_a_site(tmp_path):
    text = '0101 dark-green fir-forest "Deep Wood" 30\r\n0102 soil keep “The Keep” beartrap\r\n0102 dry\r\n'
    result = read(tmp_path, text + '0203 goo\ngoo attributes fill="#a1c"\n0201 \n0303\n# 0404 sea\n')
    hex_map = result.hex_map
    assert (hex_map.shifted, hex_map.hex_rect.range_text) == ("even", "from 1,1 to 2,3")
    assert [hex_map.terrain_at(at) for at in (Hex(1, 1), Hex(1, 2), Hex(2, 3))] == [
        "forest",
        "farmland",
        "goo",
    ]
    assert [(site.name, site.kind, site.tags) for site in hex_map.sites] == [
        ("The Keep", "castle", ("beartrap",))
    ]
    assert [label.text for label in hex_map.labels] == ["Deep Wood"]
    assert result.campaign.terrains[0].colour == "#aa11cc"
    assert "“dry”: 0102" in report_text(result)


def test_every_form_of_coordinate(tmp_path):
    result = read(
        tmp_path, '-01-01 hill\n100.01 ocean\n010100 swamp\n010203 forest\n&#45;0101 sand uwp="D7"\n'
    )
    assert result.hex_map.hex_rect.range_text == "from -1,-1 to 100,1"
    assert {match.terrain.id for match in result.matches} == {"hills", "sea", "swamp", "desert"}
    assert result.hex_map.hexes[Hex(-1, 1)].gm_notes == "uwp: D7"
    assert "other levels" in report_text(result)


def test_distant_points_are_joined_in_text_mappers_own_way(tmp_path):
    (road,) = read(tmp_path, CORNERS + '0101-0503 road "King’s Way" left 30%').hex_map.paths
    assert (numbers(road.hexes), road.name) == ("1,1 2,1 3,2 4,2 5,3", "King’s Way")


def test_lines_are_clipped_and_shared_stretches_come_once(tmp_path):
    lines = '0300-0307 river\n0203-0303-0307 river\n0302-0304 river "Wend"\n0105-0605 road\n0101--0101 trail'
    hex_map = read(tmp_path, CORNERS + lines).hex_map
    assert hex_map.hex_rect.range_text == "from 1,1 to 6,6"
    rivers = [(river.name, numbers(river.points)) for river in hex_map.rivers]
    assert rivers == [("Wend", "3,1 3,2 3,3 3,4 3,5 3,6"), ("", "2,3 3,3")]
    assert [crossing.kind for crossing in hex_map.crossings] == ["bridge"]


def test_a_line_drawn_beside_the_hexes_is_kept(tmp_path):
    assert numbers(read(tmp_path, "0101 grass\n0301-0303 road").hex_map.paths[0].hexes) == "3,1 3,2 3,3"


def test_cliffs_borders_and_sector_rows(tmp_path):
    text = '0303 mountain cliff0 cliff4\n0202-0502-0505-0205-0202 border "March"\nRegina 0404 A788899-C Ri\n'
    hex_map = read(tmp_path, CORNERS + text).hex_map
    assert [(cliff.high, cliff.low) for cliff in hex_map.cliffs] == [
        (Hex(3, 3), Hex(2, 2)),
        (Hex(3, 3), Hex(3, 4)),
    ]
    assert (hex_map.regions[0].name, Hex(3, 3) in hex_map.regions[0].hexes) == ("March", True)
    assert (hex_map.sites[0].name, hex_map.sites[0].at) == ("Regina", Hex(4, 4))


def test_an_include_is_never_followed(tmp_path):
    (tmp_path / "more.txt").write_text("0909 ocean\n")
    result = read(tmp_path, "0101 grass\ninclude more.txt\n")
    assert (len(result.hex_map.hex_rect), "more.txt" in report_text(result)) == (1, True)


def test_a_square_map_is_refused(tmp_path):
    with pytest.raises(BadInput, match="square grid"):
        read(tmp_path, "0101 empty\ninclude gridmapper.txt\n")


def test_a_note_can_hold_several_maps(tmp_path):
    first = 'option horizontal\noption swap-even-odd\n0101 town "Note|Shown"\n0404 hill\n0101-0104 road'
    note = f"# Realm\n\n```text-mapper\n{first}\n```\n\n```\n0101 ocean\n0102 ocean\n0103 ocean\n```\n"
    result = import_file(tmp_path, "note.md", note)
    assert (result.hex_map.orientation, result.hex_map.shifted, result.hex_map.sites[0].name) == (
        "pointy",
        "odd",
        "Shown",
    )
    assert (len(result.hex_map.paths[0].hexes), "Map 2" in report_text(result)) == (4, True)
    assert import_file(tmp_path, "note.md", note, part=1).hex_map.terrain_at(Hex(1, 3)) == "sea"
