import json
import math

import pytest

from hexdesk.errors import BadInput
from hexdesk.grid import Hex
from tests.importers.hexfriend_files import (
    LONG,
    TRAIL,
    centre,
    hexfriend,
    icon,
    line,
    square,
    text,
    village_map,
)
from tests.importers.sources import import_file


@pytest.fixture
def imported(tmp_path):
    return lambda content: import_file(tmp_path, "a.hexfriend", content)


def test_a_map_with_one_of_everything(imported):
    result = imported(village_map())
    hex_map = result.hex_map
    assert result.campaign.name == "Vale"
    assert (hex_map.origin, hex_map.terrain.shape, hex_map.shifted) == (Hex(0, 0), (4, 5), "even")
    assert hex_map.terrain_at(Hex(4, 0)) == "sea"
    assert [(site.at, site.kind, site.name) for site in hex_map.sites] == [
        (Hex(0, 1), "village", "Élan"),
        (Hex(4, 1), "castle", ""),
    ]
    (road,), (label,), (region,) = hex_map.paths, hex_map.labels, hex_map.regions
    assert (road.kind, road.hexes[0], road.hexes[-1], len(road.hexes)) == ("road", Hex(0, 1), Hex(4, 1), 5)
    assert len(hex_map.rivers) == 1
    assert [crossing.kind for crossing in hex_map.crossings] == ["bridge"]
    assert (label.text, label.size, label.angle) == ("The Wilds", 70, 17)
    assert set(region.hexes) == {Hex(0, 1), Hex(0, 2), Hex(1, 1), Hex(1, 2), Hex(1, 3)}
    assert result.report["Texts taken for the name of the icon beside them"] == ["Élan (00.01)"]
    assert "River: river" in result.report["What each line is, which is guessed from its style"]


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("raised", ["even", "odd"])
@pytest.mark.parametrize("orientation", ["flatTop", "pointyTop"])
def test_icons_land_on_their_tiles_in_every_layout(imported, orientation, raised, first):
    flower = [(q, r) for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2]
    icons = [
        icon(f"t{q}x{r}", *(centre(q, r) if orientation == "flatTop" else centre(r, q)[::-1]))
        for q, r in flower
    ]
    coords = {"system": 1, "offsets": {"row_col": {"row": first, "col": 3 * first}}}
    tiles = {(q, r): f"t{q}x{r}" for q, r in flower}
    result = imported(hexfriend(tiles, orientation, raised, gap=6, icons=icons, coords=coords))
    table, hex_map = result.campaign.terrain_table, result.hex_map
    assert [table[hex_map.terrain_at(site.at)].name for site in hex_map.sites] == list(tiles.values())
    assert hex_map.sites[flower.index((0, 0))].at == Hex(first, 3 * first)
    assert "The map’s outline: blank hexes fill it out to a rectangle" in result.report


def test_terrain_goes_by_name_and_then_by_id(imported):
    names = ["Pine Hills", "Icy", "Deep Water", ("森林", "forest"), ("Glitter", "x"), None]
    result = imported(hexfriend({(0, row): name for row, name in enumerate(names)}))
    terrains = [
        result.campaign.terrain_table[result.hex_map.terrain_at(at)] for at in result.hex_map.hex_rect
    ]
    assert [each.id for each in terrains] == [
        "forested-hills",
        "snow",
        "deep-sea",
        "forest",
        "glitter",
        "blank",
    ]
    assert terrains[4].colour == "#336699"


def test_lettered_numbers_start_at_a1_and_cube_numbers_are_reported(imported):
    hex_map = imported(hexfriend(square(2, 2), coords={"system": 3})).hex_map
    assert (hex_map.hex_number(hex_map.origin), hex_map.shifted) == ("A1", "odd")
    assert any("Cube" in cause for cause in imported(hexfriend(square(2, 2), coords={"system": 0})).report)


def test_numbers_and_invisible_texts_name_no_site(imported):
    icons = [icon("Tower", 0, 0), icon("Hut", 0, 100), icon("Beehive", 0, 200)]
    texts = [text("12", 0, 32, fontSize=30), text("Traitor", 0, 130, alpha=0)]
    result = imported(hexfriend(square(2, 3), icons=icons, texts=texts))
    assert [site.name for site in result.hex_map.sites] == ["", "", ""]
    assert [(label.text, label.at, label.visibility) for label in result.hex_map.labels] == [
        ("12", Hex(0, 0), "obvious"),
        ("Traitor", Hex(0, 1), "secret"),
    ]
    assert result.report["Icons of no kind that Hexdesk has, which are landmarks"] == ["Beehive (00.02)"]


def test_a_turned_text_turns_about_its_top(imported):
    texts = [text("Long", *centre(2, 0), math.pi / 2, fontSize=2 * 1.5 * LONG / 1.15)]
    (label,) = imported(hexfriend(square(3, 3), texts=texts)).hex_map.labels
    assert (label.at, label.angle) == (Hex(0, 1), 90)


def test_a_line_goes_by_its_styles_name_and_then_by_its_colour(imported):
    ends = (0, 0), (0, 200)
    styles = [{"display": "King’s road", "style": {"color": 1}}, {"display": "Ley", "style": {"color": 2}}]
    paths = [line(1, *ends, width=9), line(TRAIL, *ends), line(2, *ends)]
    result = imported(hexfriend(square(2, 3), paths=paths, pathStyles=styles, overlay={"base64": "data:"}))
    assert [path.kind for path in result.hex_map.paths] == ["road", "trail"]
    assert result.report["Lines that are neither roads nor rivers"] == ["Ley"]
    assert "The overlay picture" in result.report


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_windows_is_the_same(imported, encoding):
    windows = json.dumps(json.loads(village_map()), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert imported(windows.encode(encoding)).campaign == imported(village_map()).campaign


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"hexarray": []}', "early version of Hexfriend"),
        ('{"saveVersion": 2, "TerrainField": {"hexes": {"0:0:0": {"terrainId": 1}}}}', "early version"),
        ('{"saveVersion": 99, "TerrainField": {}}', "newer version of Hexfriend"),
        (hexfriend({}), "no hexes"),
        (hexfriend({(0, 0): "Plains", (0, 2000): "Plains"}), "2000×2000"),
        (hexfriend(square(1, 1), icons=[icon("Keep", math.nan, 0)]), r"icons\[0\].x"),
        (hexfriend(square(1, 1), icons=[0] * 50_001), "more than 50,000 icons"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(imported, content, cause):
    with pytest.raises(BadInput, match=cause):
        imported(content)
