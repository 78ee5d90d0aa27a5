from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.cli.play_actions import ActionRunner
from hexdesk.errors import BadInput
from hexdesk.grid import Hex
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.features import Site
from hexdesk.model.party import FogState, Member, Party
from hexdesk.model.sides import map_sides
from hexdesk.rules.core.live_dice import scripted_policy
from tests.importers.sources import (
    centre,
    feature,
    import_file,
    location,
    numbers,
    report_text,
    shape,
    wxx,
    wxx_text,
)

GRASSLAND = ["0" * 9] * 7


def read(folder, *args, **options):
    return import_file(folder, "realm.wxx", wxx(*args, **options))


@pytest.mark.parametrize(("grid", "top"), [("COLUMNS", "flat"), ("ROWS", "pointy")])
def test_a_tilerow_is_a_column_in_both_orientations(tmp_path, grid, top):
    hex_map = read(tmp_path, ["012", "340"], shape=grid).hex_map
    assert (hex_map.orientation, hex_map.shifted, hex_map.hex_number(hex_map.origin)) == (top, "odd", "00.00")
    found = [hex_map.terrain_at(at) for at in hex_map.hex_rect]
    assert found == ["grassland", "sea", "mountains", "blank", "ash-sea", "grassland"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_it_need_not_be_compressed(tmp_path, encoding):
    body = f"<features>{feature('Settlement City', centre(1, 0), 'Köln&#1;')}</features>"
    assert (
        import_file(tmp_path, "a.wxx", wxx_text(["01"], body).encode(encoding)).hex_map.sites[0].name
        == "Köln"
    )


@pytest.mark.parametrize(
    ("name", "terrain"),
    [
        ("Flat Forest Deciduous Heavy", "dense-forest"),
        ("Classic/Hills Forest Jungle", "forested-hills"),
        ("Classic/Flat Forest Wetlands", "forest"),
        ("ISO Cols/Desert Rocky B", "desert"),
        ("Classic/Water Kelp Heavy", "sea"),
        ("Classic/Other Broken Lands", "badlands"),
        ("Classic/Underdark Open", "underdark-open"),
        ("Border Only", "blank"),
    ],
)
def test_terrains_are_matched_by_their_words(tmp_path, name, terrain):
    assert read(tmp_path, ["0"], names=[name]).matches[0].terrain.id == terrain


def test_the_gm_has_the_last_word_on_terrain(tmp_path):
    result = import_file(tmp_path, "a.wxx", wxx(["04"]), {"Ash Sea": "desert", "Flat Grassland": ""})
    assert [result.hex_map.terrain_at(at) for at in result.hex_map.hex_rect] == ["flat-grassland", "desert"]
    assert [(each.name, each.like) for each in result.campaign.terrains] == [("Flat Grassland", "grassland")]


def test_ice_long_lines_and_upper_layers(tmp_path):
    row = ["1\t-3\t1\t0\t0\tZ", "0\t1.5\t1\t0\t1\t2\t3\t4\t5\t6\t7\t0.1,0.2,0.3,1.0", "0"]
    extra = '<terrainAndLocation name="Classic/Flat Swamp" location="450,0"/>'
    result = read(tmp_path, [row], f"<extraTerrain><mapLayer>{extra}</mapLayer></extraTerrain>")
    assert [result.hex_map.terrain_at(at) for at in result.hex_map.hex_rect] == [
        "frozen-sea",
        "snow",
        "swamp",
    ]
    assert "background colours" in report_text(result)


def test_printed_numbers_are_kept_and_the_second_column_stays_the_lower(tmp_path):
    body = '<gridandnumbering numberFirstCol="1" numberFirstRow="5"/>'
    body += f"<features>{feature('Military Fort', centre(1, 2), 'Hold')}</features>"
    hex_map = read(tmp_path, GRASSLAND, body).hex_map
    assert (hex_map.origin, hex_map.shifted, hex_map.sites[0].at) == (Hex(1, 5), "even", Hex(2, 7))


def test_a_point_near_a_corner_goes_to_the_nearest_centre(tmp_path):
    body = f"<features>{feature('Symbol Anchor', (3881.7, 3485.8), 'Ferry')}</features>"
    assert read(tmp_path, ["0" * 20] * 14, body).hex_map.sites[0].at == Hex(16, 11)


def test_notes_follow_their_feature_and_are_the_gms(tmp_path):
    town = feature("Classic/Settlement Village", centre(3, 3), "Alden", 'uuid="u"')
    shore = feature("Classic/Coasts 3", centre(1, 1))
    page = "<html><body><b>Rich</b> &#8212; wet<img src='x.png'><script>x()</script></body></html>"
    table = '<table key="Folk" headingA="Name" headingB="Job">Bo\tSmith\n</table>'
    notes = (
        f'<note key="WORLD,150,150" parent="u" title=" Alden"><notetext><![CDATA[{page}]]></notetext>'
        f"{table}</note>"
        '<note key="WORLD,600,450" title="Ambush"><notetext/></note>'
    )
    result = read(tmp_path, GRASSLAND, f"<features>{town}{shore}</features><notes>{notes}</notes>")
    (site,) = result.hex_map.sites
    assert (site.at, site.kind, site.notes) == (Hex(3, 3), "village", "")
    assert site.gm_notes == "**Rich** — wet\n\n**Folk**\n\n| Name | Job |\n| --- | --- |\n| Bo | Smith |"
    assert result.hex_map.hexes[Hex(2, 1)].gm_notes == "**Ambush**"
    assert "Coasts 3" in report_text(result)


def test_nothing_gm_only_becomes_the_players(tmp_path):
    only = 'isGMOnly="true"'
    rows = [["0", "0", "0", "0\t0\t0\t1\t0\tZ"], list("0000")]
    features = (
        feature("Cave", centre(0, 0), "Lair", only)
        + feature("Tower", centre(1, 0), "Lich’s home", caption_more=only)
        + feature("Ruin", centre(2, 0), "Later", 'mapLayer="Plans"')
        + feature("Camp", centre(3, 0), "Beyond")
    )
    body = (
        f'<maplayer name="Plans" isVisible="false"/><features>{features}</features>'
        f'<labels><label {only} style="Nation" rotate="350">{location((300, 300))}'
        "Old\nEmpire</label></labels>"
        f"<shapes>{shape('trail', centre(0, 1), centre(1, 1), more=only)}"
        f"{shape('river', centre(2, 0), centre(2, 1), more=only)}</shapes>"
    )
    result = read(tmp_path, rows, body)
    hex_map = result.hex_map
    assert [site.visibility for site in hex_map.sites] == ["secret"] * 4
    assert "secret altogether: Lich’s home" in report_text(result)
    assert [(each.text, each.angle, each.visibility) for each in hex_map.labels] == [
        ("Old\nEmpire", -10, "secret")
    ]
    assert (hex_map.paths[0].visibility, hex_map.rivers[0].secret) == ("secret", True)


def test_gm_only_terrain_and_rivers_stay_from_a_party_that_has_seen_everything(tmp_path):
    rows = [["0", "0", "0", "2\t0\t0\t1\t0\tZ"], list("0000"), list("0000")]
    river = shape("river", (480, -100), (490, 1100), more='isGMOnly="true"')
    result = read(tmp_path, rows, f"<shapes>{shape('road', centre(0, 1), centre(3, 1))}{river}</shapes>")
    assert (result.hex_map.terrain_at(Hex(3, 0)), len(result.hex_map.crossings)) == ("mountains", 1)
    party = Party(at=Hex(2, 0), fog=ByteGrid.filled((3, 4), FogState.EXPLORED))
    (seen,) = players_view(result.campaign.with_party(party), party).maps
    assert set(seen.terrain_ids) == {"blank", "grassland"}
    assert (seen.rivers, seen.crossings, seen.regions, len(seen.paths)) == ((), (), (), 1)


def test_the_players_journal_keeps_quiet_about_gm_only_hexes(tmp_path):
    result = read(tmp_path, [["0", "0", "1\t0\t0\t1\t0\tZ", "0"]], names=("Grassland", "Jungle"))
    party = Party(at=Hex(0, 0), members=(Member(name="Ana", hp=30),))
    hex_map = replace(result.hex_map, sites=(Site(at=Hex(2, 0), name="Temple"),))
    player = ActionRunner(
        replace(result.campaign, maps=(hex_map,), parties=(party,)), party.key, scripted_policy({})
    )
    player.play(["travel 3,0"])
    theirs = str(players_view(player.campaign, player.party).parties[0].journal)
    assert "grassland" in theirs and "jungle" not in theirs and "Temple" not in theirs
    assert "jungle" in str(player.party.journal) and "Temple" in str(player.party.journal)


def test_a_curved_road_gets_a_bridge_over_a_river_that_flows_to_the_sea(tmp_path):
    bend = '<p type="c" cx1="700" cy1="500" cx2="1300" cy2="1600" x="1950" y="1050"/>'
    road = shape("Stone road", centre(0, 3), bend)
    river = shape("Angerap river corse", (1130, 2100), (1190, 1000), (1130, -400))
    hex_map = read(tmp_path, [*GRASSLAND[:6], "1" * 9], f"<shapes>{road}{river}</shapes>").hex_map
    (path,), (stream,), (bridge,) = hex_map.paths, hex_map.rivers, hex_map.crossings
    assert (path.hexes[0], path.hexes[-1], bridge.kind) == (Hex(0, 3), Hex(8, 3), "bridge")
    assert stream.points[0].hex.row < stream.points[-1].hex.row
    assert all(map_sides(hex_map).steps[step].path == "road" for step in pairwise(path.hexes))


def test_lakes_borders_colours_and_other_levels(tmp_path):
    square = [(500, 300), (1000, 300), (1000, 900), (500, 900)]
    shapes = (
        shape("lake", *square, type="Polygon")
        + shape("border", *square, type="Polygon")
        + shape("", centre(6, 1), centre(6, 3), more='strokeColor="0.55,0.70,0.85,1.0"')
        + shape("shipping", centre(0, 0), centre(0, 3))
        + shape("road", centre(0, 0))
    )
    far = feature("City", (9, 9), "Below", level="KINGDOM")
    result = read(tmp_path, GRASSLAND, f"<features>{far}</features><shapes>{shapes}</shapes>")
    assert result.hex_map.terrain_at(Hex(3, 1)) == "lake"
    assert Hex(3, 1) in result.hex_map.regions[0].hexes
    assert numbers(result.hex_map.rivers[0].points) == "6,1 6,2 6,3"
    assert all(
        word in report_text(result) for word in ("shipping", "Below", "neither a line nor an area: road")
    )


POINTS = st.lists(st.tuples(st.integers(-600, 2600), st.integers(-600, 2600)), min_size=2, max_size=6)


@given(POINTS, POINTS, st.sampled_from(["COLUMNS", "ROWS"]))
def test_no_scribbled_road_meets_a_river_without_a_crossing(tmp_path, road, river, grid):
    body = f"<shapes>{shape('road', *road)}{shape('river', *river)}</shapes>"
    steps = map_sides(read(tmp_path, GRASSLAND, body, shape=grid).hex_map).steps.values()
    assert all(step.crossing for step in steps if step.path and step.river)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (wxx(["0"], shape="SQUARE"), "square grid"),
        ('<map type="WORLD-CONFIG"><terraintype>rO0</terraintype></map>'.encode("utf-16"), "set of icons"),
        (wxx(["0"])[:40], "damaged"),
        (wxx_text(["00"]).replace('tilesHigh="1"', 'tilesHigh="2"'), "column 0 should have 2"),
        (wxx_text(["0"]).replace('tilesWide="1"', 'tilesWide="2001"'), "2000×2000"),
    ],
    ids=range(5),
)
def test_refusals_give_the_reason(tmp_path, content, cause):
    with pytest.raises(BadInput, match=cause):
        import_file(tmp_path, "a.wxx", content)


def test_a_note_that_is_nested_too_deep_to_read_is_a_clear_refusal(tmp_path):
    note = f'<note key="WORLD,150,150"><notetext>{"&lt;div>" * 2000}</notetext></note>'
    with pytest.raises(BadInput, match="a note is nested too deeply"):
        read(tmp_path, GRASSLAND, f"<notes>{note}</notes>")


def test_a_tables_headings_keep_their_words(tmp_path):
    table = '<table headingA="Annulled" headingB="Day|night" headingC="null">Yes\tDay\n</table>'
    note = f'<notes><note key="WORLD,600,450"><notetext/>{table}</note></notes>'
    notes = read(tmp_path, GRASSLAND, note).hex_map.hexes[Hex(2, 1)].gm_notes
    assert notes == "| Annulled | Day\\|night |\n| --- | --- |\n| Yes | Day |"


@pytest.mark.parametrize("tags", ["Stone Bridge", "River dam", "Ferry across the river"])
def test_what_stands_on_a_river_is_no_river(tmp_path, tags):
    blue = shape(tags, centre(0, 0), centre(2, 2), more='strokeColor="0.5,0.7,0.7,1.0"')
    result = import_file(tmp_path, "a.wxx", wxx(["000"] * 3, f"<shapes>{blue}</shapes>"))
    assert not result.hex_map.rivers and tags in report_text(result)
