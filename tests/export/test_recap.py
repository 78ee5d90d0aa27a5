"""The recap's prose, from journeys that are really played."""

import subprocess
import sys

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from hexdesk.cli import main
from hexdesk.editing.rulebooks import with_rulebook_chosen
from hexdesk.export.recap.build import build_recap
from hexdesk.export.recap.legs import course_text
from hexdesk.export.recap.picture import way_image, way_pictures
from hexdesk.export.recap.places import MapNames
from hexdesk.export.recap.saving import save_recap
from hexdesk.export.recap.words import named
from hexdesk.files.campaign.encode import dumps
from hexdesk.grid import Hex
from hexdesk.model.party import Move
from hexdesk.model.terrain import Terrain
from hexdesk.play import gm_overrides, journal_edits
from hexdesk.play.game_sessions import journal_lengths, start_session
from hexdesk.play.journal_span import JournalSpan
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.paint import place_labels
from hexdesk.rules.registry import shipped_ids
from tests.builders import Game, campaign, road
from tests.recaps import EVERY_DAY, log, prose

SITES = [
    {"at": "1,1", "name": "Gullhaven", "kind": "city"},
    {"at": "4,1", "name": "Oakhollow", "kind": "village"},
    {"at": "6,1", "name": "The Moot Oak", "kind": "tree", "visibility": "hidden"},
]


def vale(system="pf2e", top=None, **features):
    """One row of hexes, with a road from Gullhaven to Oakhollow and a wood beyond."""
    paths = road("1,1", "2,1", "3,1", "4,1", name="The Queen’s Road")
    regions = [{"name": "The Tanglewood", "hexes": ["5,1", "6,1", "7,1"]}]
    features = {"sites": SITES, "paths": paths, "regions": regions, "orientation": "pointy"} | features
    return campaign("ggggfffggg", "gggggggggg", system=system, top=top, **features)


def noted(game, text="", gm="", **details):
    game.campaign = gm_overrides.add_journal_line(game.campaign, game.party, text, gm, **details)
    return game


def new_session(game, date="2027-01-04"):
    game.campaign = start_session(game.campaign, date, journal_lengths(game.campaign))
    return game


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_the_way_is_told_by_names_and_a_quiet_week_is_one_line(system):
    text = prose(Game(vale(system)).do("travel 4,1", *["rest"] * 7).campaign)
    assert "from Gullhaven to Oakhollow" in text and "east along the Queen’s Road" in text
    assert "A week in Oakhollow." in text
    assert "Camped" not in text and "0401" not in text


def test_what_happened_comes_first_with_its_day_and_place():
    game = Game(vale()).do("travel 3,1")
    noted(game, "Wolves came for the horses, and fled", "They will be back.", kind="met", about="3 wolves")
    noted(game, "Bo died.", kind="death", about="Bo")
    noted(game, gm="Encounter: An ogre.", kind="encounter", about="An ogre")
    text = prose(game.campaign)
    happened = "**Day 1, on the Queen’s Road near Oakhollow:** Wolves came for the horses, and fled. Bo died."
    assert text.index("Bo did not survive.") < text.index(happened) < text.index("## The way")
    assert "ogre" not in text and "be back" not in text and "3 wolves" not in text


def test_members_with_the_same_fate_share_a_sentence():
    game = Game(vale())
    for name, fate in (("Ana", "reached level 4"), ("Bo", "reached level 4"), ("Cy", "retired")):
        noted(game, f"{name} {fate}.", kind="member", about=name)
    assert "Ana and Bo reached level 4. Cy retired." in prose(game.campaign)


@pytest.mark.parametrize(
    ("kind", "name", "text", "told"),
    [
        ("meeting", "Salt caravan", "Met [[Salt caravan]].", "They met the Salt caravan."),
        ("learned", "The Margravine", "Learned of [[The Margravine]].", "They learned of the Margravine."),
        ("quest", "Ring it", "The quest [[Ring it]] is now done.", "The quest “Ring it” is now done."),
        ("learned", "Skarn", "Learned of [[Skarn|a dragon]].", "They learned of a dragon."),
    ],
)
def test_a_linked_name_fits_into_its_sentence(kind, name, text, told):
    assert f"** {told}\n" in prose(noted(Game(vale()), text, kind=kind, about=name).campaign)


def test_days_without_food_are_counted_in_one_line():
    game = Game(campaign("gg", party={"supplies": {"rations": 0}})).do("rest", "rest", "rest")
    assert "**Hardship:** They went hungry for three days.\n" in prose(game.campaign)


def test_the_gms_edition_is_the_players_with_the_secrets_after_it():
    game = noted(Game(vale()).do("travel 3,1"), "Met a pedlar.", "He is a spy.")
    players, gm = prose(game.campaign), prose(game.campaign, gm=True)
    shared, _, secrets = gm.partition("\n## Behind the screen\n")
    assert shared.replace(" · GM’s edition", "") == players
    assert "**GM:**" in secrets and "He is a spy." in secrets


def test_a_hidden_site_is_named_only_once_it_is_found():
    game = Game(vale()).do("travel 6,1")
    assert "Moot Oak" not in prose(game.campaign) and "into the Tanglewood" in prose(game.campaign)
    assert "in the Tanglewood:** They discovered the Moot Oak." in prose(game.do("explore").campaign)


def test_a_lost_partys_notes_do_not_say_where_it_is():
    game = Game(vale()).do("travel 4,1").decree(gm_overrides.set_lost, True)
    game.decree(gm_overrides.place_party, Hex(5, 1)).order(Move(do="camp"))
    text = prose(noted(game, "Heard drums.").campaign)
    assert "**Day 2:** Heard drums." in text and "Somewhere near Oakhollow they lost their way." in text
    assert "Tanglewood" not in text
    assert "in the Tanglewood: The party really camped here." in prose(game.campaign, gm=True)
    found = game.decree(gm_overrides.set_lost, False).campaign
    assert "They found their bearings a day later, in the Tanglewood." in prose(found)


def test_land_that_the_gm_has_hidden_again_is_not_named():
    game = Game(vale()).do("travel 6,1", "rest", "rest", "travel 1,1")
    assert "in the Tanglewood" in prose(game.campaign)
    hex_map = game.campaign.maps[0]
    fog = game.party.fog.with_cells(hex_map.hex_rect.cells(hex_map.regions[0].hexes), 0)
    assert "Tanglewood" not in prose(game.campaign.with_party(replace(game.party, fog=fog)))


@pytest.mark.parametrize("underground", [False, True])
def test_there_is_no_weather_underground(underground):
    start = vale(top={"weather": "heavy-rain"}, underground=underground)
    played = Game(start).do("travel 3,1").campaign
    assert ["heavy rain" in text for text in (prose(played), log(played))] == [not underground] * 2


def test_a_session_starts_where_the_last_one_ended_and_only_the_latest_says_how_things_stand():
    top = {
        "entries": [{"name": "Fetch the bell", "kind": "quest", "visibility": "obvious", "deadline": 9}],
        "clocks": [
            {"name": name, "every_days": 1, "visibility": visibility}
            for name, visibility in (("Winter", "obvious"), ("The siege", "named"), ("The ritual", "secret"))
        ],
    }
    game = new_session(Game(vale(top=top))).do("travel 4,1", "rest")
    new_session(game, "2027-01-11").do("travel 5,1")
    first, second = (prose(game.campaign, JournalSpan(session=number)) for number in (1, 2))
    assert "Tanglewood" not in first and "As things stand" not in first
    assert (
        "played 11 January 2027" in second and "From Oakhollow they went east into the Tanglewood" in second
    )
    assert "Fetch the bell (by Day 9)" in second and "(1 of 4)" in second and "The siege" in second
    assert "The siege (" not in second and "ritual" not in second


def test_a_recap_is_saved_as_one_page_or_as_markdown_with_its_map(qapp, tmp_path):
    played = noted(Game(vale()).do("travel 4,1"), "Met <b>Zoë</b>.").campaign
    recap = build_recap(played, played.parties[0], EVERY_DAY)
    save_recap(recap, tmp_path, tmp_path / "night.html")
    [page] = (file.read_text("utf-8") for file in tmp_path.iterdir())
    assert "data:image/webp" in page and "&lt;b&gt;Zoë" in page
    save_recap(recap, tmp_path, tmp_path / "night.md")
    [picture] = tmp_path.glob("*.jpg")
    assert f"![Map]({picture.name})" in (tmp_path / "night.md").read_text("utf-8")


def test_the_map_shows_nothing_that_the_players_do_not_know(qapp, tmp_path):
    def picture(sites, gm):
        played = Game(vale(sites=sites)).do("travel 7,1").campaign
        return way_image(build_recap(played, played.parties[0], EVERY_DAY, gm), tmp_path)

    assert picture(SITES, gm=True) == picture(SITES[:2], gm=False) != picture(SITES[:1], gm=False)


def test_the_command_prints_a_session_without_qt(tmp_path):
    game = noted(new_session(Game(vale())).do("travel 4,1"), gm="The miller lies.")
    file = tmp_path / "vale.hexdesk.json"
    file.write_bytes(dumps(new_session(game).do("travel 5,1").campaign))

    def recap(*options):
        return CliRunner().invoke(main, ["recap", str(file), *options])

    assert recap().output.startswith("# Session 2") and "miller" not in recap("--session", "1").output
    assert "The miller lies." in recap("--session", "1", "--gm").output
    assert "Entered 0201" in recap("--days", "1", "1", "--log").output
    refused = recap("--session", "7")
    assert (refused.exit_code, refused.output) == (2, "There is no session 7 (the latest is 2).\n")
    code = "import sys, hexdesk.cli.recap; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_old_recap_does_not_visit_a_site_that_was_found_later():
    game = new_session(Game(vale())).do("travel 6,1", "rest")
    then = prose(game.campaign, JournalSpan(session=1)).partition("## As things stand")[0]
    new_session(game, "2027-01-11").do("explore")
    assert "discovered the Moot Oak" in prose(game.campaign, JournalSpan(session=2))
    assert prose(game.campaign, JournalSpan(session=1)).strip() == then.strip()


def test_an_old_recap_takes_no_bearings_from_a_site_that_was_sighted_later():
    start = vale(sites=[{"at": "5,1", "name": "Oakhollow", "kind": "village"}])
    game = noted(new_session(Game(start)).do("travel 2,1"), "Bo sang.")
    then = prose(game.campaign, JournalSpan(session=1)).partition("## As things stand")[0]
    new_session(game, "2027-01-11").do("travel 5,1")
    assert "Oakhollow" not in then and "Oakhollow" in prose(game.campaign, JournalSpan(session=2))
    assert prose(game.campaign, JournalSpan(session=1)).strip() == then.strip()


def test_a_place_is_not_named_before_the_story_comes_to_it():
    start = vale(sites=[{"at": "3,1", "name": "Sunken chapel", "visibility": "hidden"}], paths=[])
    game = noted(Game(start).do("travel 2,1"), "Bo sang.").do("travel 3,1", "rest", "explore", "rest")
    text = prose(noted(game, "Bo prayed.").campaign)
    assert "on the grassland:** Bo sang." in text and "They discovered the Sunken chapel." in text
    assert "at the Sunken chapel:** Bo prayed." in text


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Sunken chapel", "the Sunken chapel"),
        ("Crow Tower", "Crow Tower"),
        ("Old Odo’s farm", "Old Odo’s farm"),
        ("Ana and friends", "Ana and friends"),
        ("a river", "a river"),
    ],
)
def test_only_a_description_gets_an_article(name, told):
    assert named(name) == told


def test_an_encounter_that_was_only_marked_as_met_is_a_sentence_and_the_dead_were_not_merely_hurt():
    game = noted(Game(vale()), "Encounter: A tall heron.", kind="met", about="A tall heron")
    for name in ("Ana", "Bo"):
        noted(game, f"{name} took 9 damage.", kind="harm", about=name)
    noted(game, "Bo died.", kind="death", about="Bo")
    assert "They had an encounter: a tall heron. Ana was hurt. Bo died." in prose(game.campaign)


def test_a_clock_that_has_run_out_is_not_ticking():
    clock = {"name": "The flood", "steps": 2, "every_days": 1, "visibility": "obvious"}
    game = Game(vale(top={"clocks": [clock]})).do("rest")
    assert "**Ticking:** The flood (1 of 2)" in prose(game.campaign)
    text = prose(game.do("rest").campaign)
    assert "ran out" in text and "Ticking" not in text


def test_a_member_with_a_maximum_but_no_hp_is_not_wounded():
    members = [{"name": "Ana", "max_hp": 20}, {"name": "Bo", "hp": 5, "max_hp": 20}]
    assert "**Wounded:** Bo (5 of 20 HP)." in prose(Game(vale(members=members)).do("move 2,1").campaign)


def reworded(game, kind, text, gm=""):
    """Edits the last line of a kind. Its own words stand for {} in `text`."""
    index, line = [each for each in enumerate(game.party.journal) if each[1].kind == kind][-1]
    new = journal_edits.reworded(line, text.format(line.text), gm)
    game.campaign = journal_edits.with_line(game.campaign, game.party, index, new)
    return game


def test_words_added_to_a_line_that_the_recap_retells_are_told():
    game = Game(vale()).do("travel 3,1", "rest")
    noted(game, "Ana took 3 damage.", kind="harm", about="Ana")
    reworded(game, "step", "{} Bo lost a boot.")
    reworded(game, "step", "{} It sank.")
    reworded(game, "camp", "Slept in a barn", "The farmer is a spy.")
    text = prose(reworded(game, "harm", "{} It was a goose.").campaign)
    assert "Bo lost a boot. It sank. Slept in a barn." in text and "Ana was hurt. It was a goose." in text
    assert "MP" not in text and "spy" not in text and "along the Queen’s Road" in text
    assert "The farmer is a spy." in prose(game.campaign, gm=True)
    assert "spy" not in repr(build_recap(game.campaign, game.party, EVERY_DAY).view.parties)


def test_what_is_learned_together_is_one_sentence():
    game = Game(vale())
    for name in ("The Wardens", "Odo"):
        noted(game, f"Learned of [[{name}]].", kind="learned", about=name)
    assert "They learned of the Wardens and Odo." in prose(game.campaign)


@pytest.mark.parametrize("system", shipped_ids())
def test_the_way_is_told_under_every_rulebook(system):
    game = Game(with_rulebook_chosen(vale(), system)).do("journey 4,1", "rest", "rest")
    text = prose(game.campaign)
    assert "from Gullhaven to Oakhollow" in text and "along the Queen’s Road" in text and "0401" not in text


def test_a_way_within_one_region_is_not_told_as_out_and_back():
    one_way = Game(vale(party={"at": "5,1"})).do("move 6,1", "rest", "move 7,1")
    assert "from one part of the Tanglewood to another" in prose(one_way.do("rest").campaign)
    assert "out from the Tanglewood and back" in prose(one_way.do("rest", "travel 5,1").campaign)


def test_the_maps_start_and_end_keep_off_the_sites_names(qapp, tmp_path, monkeypatch):
    sites = [{"at": "4,2", "name": "Gullhaven"}, {"at": "4,5", "name": "Oakhollow"}]
    # A name goes beside its site where a road runs down the column.
    game = campaign(
        *["g" * 8] * 7, sites=sites, paths=road(*(f"4,{n}" for n in range(1, 8))), party={"at": "4,2"}
    )
    played, badges = Game(game).do("travel 4,5").campaign, []
    monkeypatch.setattr(
        "hexdesk.export.recap.picture.draw_badge", lambda *given, **_: badges.append(given[1:3])
    )
    [picture] = way_pictures(build_recap(played, played.parties[0], EVERY_DAY, False), tmp_path)
    picture.image()
    assert badges
    for scale, (x, y) in badges:
        labels = place_labels(picture.label_snapshot, scale, picture.hex_rect).within((x, y, x + 1, y + 1))
        assert not [
            each for each in labels if isinstance(each.content, HaloText) and each.bounds.contains(x, y)
        ]


def test_a_terrain_without_a_name_goes_by_its_id():
    game = campaign("ggg", "ggg")
    hex_map = game.maps[0].with_terrain(list(game.maps[0].hex_rect), "moor")
    game = replace(game, maps=(hex_map,), terrains=(Terrain(id="moor", like="hills"),))
    names = MapNames(game, "")
    assert names.where(Hex(1, 1)) == "in the moor"
    assert course_text(names, [Hex(1, 1), Hex(1, 2)], None, 0) == "went south through moor"


def in_one_region():
    """Olosk and all the land east of it lie in Lubosk."""
    sites = [{"at": "1,1", "name": "Olosk", "kind": "town"}, {"at": "13,1", "name": "The Sullen Halls"}]
    regions = [{"name": "Lubosk", "hexes": [f"{column},1" for column in range(1, 15)]}]
    return Game(campaign("g" * 14, sites=sites, regions=regions, orientation="pointy"))


def test_the_headline_tells_travel_from_rest_and_a_town_from_its_region():
    text = prose(in_one_region().do("travel 12,1", *["rest"] * 7).campaign)
    course = "from Olosk to the grassland west of the Sullen Halls"
    assert f"Three days of travel took Party {course}. They spent a week there." in text


def test_a_night_and_part_of_a_day_are_not_two_days():
    assert "two days" not in prose(in_one_region().do("travel 6,1").campaign).lower()


def test_a_paragraph_names_a_region_once():
    game = in_one_region().do("travel 4,1", "rest").decree(gm_overrides.set_lost, True)
    game.decree(gm_overrides.place_party, Hex(5, 1)).decree(gm_overrides.set_lost, False).do("travel 7,1")
    way = prose(game.campaign).partition("## The way")[2].partition("##")[0]
    assert way.count("Lubosk") == 1 and "They lost their way, but found it the same day." in way


def test_a_member_with_no_hp_left_is_more_than_hurt():
    game = Game(vale())
    for name, left in (("Ana", 10), ("Bo", 0), ("Cy", -2)):
        noted(game, f"{name} took 9 damage ({left} HP left).", kind="harm", about=name)
    assert "Ana was hurt. Bo and Cy went down, with no HP left." in prose(game.campaign)
