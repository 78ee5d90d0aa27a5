import json

import pytest

from hexdesk.errors import BadInput
from hexdesk.grid import Hex
from tests.importers.sources import TILESET, import_file, layer, numbers, packed, report_text, tmx

GIDS = [[1, 2, 0x10000003], [0, 6, 0x80000009]]
TERRAINS = ["grassland", "sea", "forest", "blank", "swamp", "land-8"]
GRASS = layer([[1] * 5] * 5)


def terrains(hex_map):
    return [hex_map.terrain_at(at) for at in hex_map.hex_rect]


@pytest.mark.parametrize(
    "packing",
    [("csv", ""), ("", ""), ("base64", ""), *(("base64", each) for each in ("zlib", "gzip", "zstd"))],
)
def test_every_encoding_and_source_of_names(tmp_path, packing):
    assert terrains(import_file(tmp_path, "a.tmx", tmx(layer(GIDS, *packing))).hex_map) == TERRAINS


@pytest.mark.parametrize(
    ("axis", "index", "top", "x", "y"),
    [
        ("x", "odd", "flat", 165, 156),
        ("x", "even", "flat", 165, 130),
        ("y", "odd", "pointy", 182, 120),
        ("y", "even", "pointy", 208, 120),
    ],
)
def test_objects_land_on_their_hex_in_every_stagger(tmp_path, axis, index, top, x, y):
    objects = (
        f'<object name="Troll cave" x="{x - 110}" y="{y + 10}"><point/>'
        '<properties><property name="loot" value="a ring"/></properties></object>'
        f'<object gid="4" visible="0" x="{x - 130}" y="{y + 30}" width="60" height="60"/>'
    )
    body = f'{GRASS}<group offsetx="60"><objectgroup offsetx="40">{objects}</objectgroup></group>'
    hex_map = import_file(tmp_path, "a.tmx", tmx(body, (5, 5), axis, index)).hex_map
    assert (hex_map.orientation, hex_map.shifted) == (top, index)
    assert [(site.at, site.kind, site.visibility, site.gm_notes) for site in hex_map.sites] == [
        (Hex(3, 2), "cave", "obvious", "loot: a ring"),
        (Hex(3, 2), "village", "secret", ""),
    ]


def test_an_infinite_json_map_keeps_its_numbers_and_finds_its_tileset(tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "my land.tsx").write_text(TILESET)
    chunk = {"x": -4, "y": -2, "width": 4, "height": 2, "data": packed([0, 1, 2, 0, 0, 0, 3, 0], "zstd")}
    tiles = {"type": "tilelayer", "encoding": "base64", "compression": "zstd", "chunks": [chunk]}
    source = {
        **{"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "infinite": True},
        **{"width": 40, "height": 40, "layers": [{"type": "group", "layers": [tiles]}]},
        "tilesets": [{"firstgid": 1, "source": "../my land.tsx"}],
    }
    hex_map = import_file(tmp_path / "maps", "a.tmj", json.dumps(source)).hex_map
    assert (hex_map.origin, hex_map.shifted) == (Hex(-3, -2), "odd")
    assert terrains(hex_map) == ["grassland", "sea", "blank", "forest"]


def test_upper_layers_give_woods_places_and_roads(tmp_path):
    upper = layer([[3, 3, 4], [5, 5, 5]]) + layer([[0, 0, 9], [0, 0, 0]])
    result = import_file(tmp_path, "a.tmx", tmx(layer([[1, 2, 1], [1, 1, 1]]) + upper))
    assert terrains(result.hex_map)[:4] == ["forest", "sea", "grassland", "grassland"]
    assert [(site.at, site.kind) for site in result.hex_map.sites] == [(Hex(2, 0), "village")]
    assert numbers(result.hex_map.paths[0].hexes) == "0,1 1,1 2,1"
    assert "Forest pine (1 hex); land #8 (1 hex)" in report_text(result)


def test_lines_areas_and_labels(tmp_path):
    objects = (
        '<object type="road" name="Way" x="30" y="26"><polyline points="0,0 0,156"/></object>'
        '<object name="Shire" x="90" y="0"><polygon points="0,0 130,0 130,150 0,150"/></object>'
        '<object x="100" y="200" width="40" height="20"><text>Cold Sea</text></object>'
    )
    hex_map = import_file(
        tmp_path, "a.tmx", tmx(f"{GRASS}<objectgroup>{objects}</objectgroup>", (5, 5))
    ).hex_map
    assert (hex_map.paths[0].name, numbers(hex_map.paths[0].hexes)) == ("Way", "0,0 0,1 0,2 0,3")
    assert (hex_map.regions[0].name, hex_map.labels[0].text, hex_map.labels[0].kind) == (
        "Shire",
        "Cold Sea",
        "water",
    )


@pytest.mark.parametrize(
    "source", ["gone.tsx", "diary.txt", "other.json", "{folder}/land.tsx", "file:land.tsx"]
)
def test_only_a_tileset_at_a_relative_path_is_read(tmp_path, source):
    for name in ("diary.txt", "land.tsx"):
        (tmp_path / name).write_text(TILESET)
    (tmp_path / "other.json").write_text('{"name": "Private"}')
    tileset = f'<tileset firstgid="1" source="{source.format(folder=tmp_path)}"/>'
    result = import_file(tmp_path, "a.tmx", tmx(layer([[1]]), (1, 1), tileset=tileset))
    assert result.matches[0].source.name in ("gone #0", "diary #0", "other #0", "land #0", "file:land #0")
    assert "could not be read" in report_text(result)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tmx(layer(GIDS)).replace("hexagonal", "orthogonal"), "square grid"),
        (tmx(layer(GIDS)).replace("hexagonal", "staggered"), "diamond grid"),
        (tmx(layer(GIDS).replace('height="2"', 'height="3"')), "should have 9 cells"),
        (tmx(layer([[0] * 9000], "base64", "zlib").replace("9000", "3")), "has more"),
        (TILESET, "tileset"),
    ],
    ids=range(5),
)
def test_refusals_give_the_reason(tmp_path, content, cause):
    with pytest.raises(BadInput, match=cause):
        import_file(tmp_path, "a.tmx", content)


def test_objects_take_after_their_templates_and_stay_hidden(tmp_path):
    (tmp_path / "camp.tx").write_text(
        '<template><object name="Camp" visible="0"><point/></object></template>'
    )
    (tmp_path / "inn.tj").write_text(json.dumps({"object": {"name": "Inn", "point": True}}))
    rumours = '<property name="rumours" type="list"><item value="a"/><item value="b"/></property>'
    secret = '<property name="GM only" value="true"/>'
    objects = [
        'template="camp.tx">',
        'template="camp.tx" name="Fair" visible="1">',
        f'template="inn.tj"><properties>{rumours}</properties>',
        'template="gone.tx" name="Lost">',
        f'name="Cult"><properties>{secret}</properties>',
    ]
    group = "".join(f'<object x="30" y="26" {each}</object>' for each in objects)
    result = import_file(tmp_path, "a.tmx", tmx(f"{GRASS}<objectgroup>{group}</objectgroup>", (5, 5)))
    assert {site.name: site.visibility for site in result.hex_map.sites} == {
        "Camp": "secret",
        "Fair": "obvious",
        "Inn": "obvious",
        "Lost": "secret",
        "Cult": "secret",
    }
    assert result.hex_map.sites[2].gm_notes == "rumours: a; b" and "gone.tx" in report_text(result)
