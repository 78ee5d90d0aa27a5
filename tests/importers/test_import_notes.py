"""Folders of notes: plain ones, and those of two Obsidian plugins."""

import json
import time

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from hexdesk.cli import main
from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import load
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.notes import vault
from hexdesk.files.importers.notes.merge import with_entries_merged
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import Entry
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.note_links import LINK, link_words
from tests.importers.sources import import_file, import_path, report_text
from tests.importers.vaults import EARLY_HEXMAKER, HEXCRAWL, HEXMAKER, PLAIN, png, write_folder
from tests.many_maps import linked


@pytest.fixture
def imported(tmp_path):
    return lambda files, **options: import_path(write_folder(tmp_path / "Vale", files), **options)


def run(*words):
    return CliRunner().invoke(main, ["import", *map(str, words)], catch_exceptions=False)


def test_plain_notes_become_hexes_sites_and_entries(imported):
    result = imported(PLAIN)
    hex_map, entries = result.hex_map, {entry.name: entry for entry in result.campaign.entries}
    mill, tower = hex_map.sites
    assert (mill.at, mill.name, mill.tags, mill.visibility) == (
        Hex(3, 4),
        "Old Mill",
        ("haunted",),
        "obvious",
    )
    assert (tower.at, tower.kind, tower.visibility) == (Hex(1, 2), "tower", "secret")
    assert [hex_map.terrain_at(at) for at in (mill.at, tower.at, Hex(3, 5))] == ["forest", "hills", "swamp"]
    assert mill.notes.split() == ["A", "wheel", "turns.", "See", "[[0305]]."]
    assert all(part in mill.gm_notes for part in ("[[Marta|the miller]]", "By itself", "It wakes", "Salt."))
    assert "Greed" not in mill.gm_notes and "[[Marta]] hides" in tower.gm_notes
    assert {name: entry.kind for name, entry in entries.items()} == {
        "Marta": "person", "Reeves": "faction", "Bell": "quest", "Curse": "note", "1492 in review": "note",
    }  # fmt: skip
    marta = entries["Marta"]
    assert (marta.faction, marta.status, marta.places[0].at) == ("Reeves", "hostile", mill.at)
    assert f"({mill.picture})" in marta.gm_notes and [each.name for each in result.pictures] == ["mill.png"]
    assert {entry.visibility for entry in entries.values()} == {"secret"}


def test_what_is_dropped_or_guessed_is_reported(imported):
    report = report_text(imported(PLAIN | {"Odd.md": "![[gone.png]] ![](https://example.org/a.png)"}))
    for part in (
        "Templates/Hex.md",
        "1492 in review.md",
        "Marta.md: person",
        "Nobody",
        "rules.pdf",
        "gone.png",
    ):
        assert part in report
    assert "example.org" in report


def test_a_hexmaker_vault(imported):
    result = imported(HEXMAKER)
    hex_map, at = result.hex_map, Hex(3, 4)
    assert (hex_map.orientation, hex_map.shifted, hex_map.origin) == ("pointy", "odd", Hex(0, 0))
    assert (hex_map.terrain_at(at), hex_map.terrain_at(Hex(5, 0))) == ("dense-forest", "grassland")
    assert [(site.name, site.kind, site.visibility) for site in hex_map.sites] == [
        ("Crow Keep", "castle", "obvious"),
        ("Trap", "landmark", "secret"),
        ("", "cave", "hidden"),
        ("Fenby", "town", "secret"),
    ]
    assert (hex_map.hexes[at].notes, hex_map.hexes[at].gm_notes) == ("Dark firs.", "They are alive.")
    assert (hex_map.paths[0].name, len(hex_map.paths[0].hexes)) == ("Salt Way", 4)
    assert [(region.name, region.gm_notes) for region in hex_map.regions] == [("Wold", "Windy.")]


def test_a_link_to_a_maps_note_does_not_lead_to_one_of_its_sites(imported):
    (entry,) = imported(HEXMAKER | {"Start.md": "See [[_isle]]."}).campaign.entries
    assert entry.gm_notes == "See [[_isle]]."


def test_an_early_hexmaker_vault_has_its_map_in_the_settings(imported):
    hex_map = imported(EARLY_HEXMAKER).hex_map
    assert (hex_map.origin, hex_map.terrain.shape, len(hex_map.rivers)) == (Hex(-1, 0), (3, 4), 1)
    assert (hex_map.terrain_at(Hex(-1, 2)), hex_map.sites[0].kind) == ("hills", "tower")


def test_a_hexcrawl_vault(imported):
    hex_map = imported(HEXCRAWL).hex_map
    assert (hex_map.orientation, hex_map.terrain.shape, hex_map.rivers[0].name) == ("pointy", (4, 5), "Ash")
    assert [(site.at, site.name, site.kind) for site in hex_map.sites] == [(Hex(2, 0), "Ashford", "village")]


@pytest.mark.parametrize("kind", [None, "map", "key"])
def test_a_maps_note_imports_on_its_own(tmp_path, kind):
    result = import_file(tmp_path, "_isle.md", HEXMAKER["hexes/isle/_isle.md"], kind=kind)
    assert result.hex_map.terrain.shape == (5, 6)
    assert "flat-topped" in report_text(result) and "also holds" not in report_text(result)


@pytest.mark.parametrize("files", [PLAIN, HEXMAKER, EARLY_HEXMAKER, HEXCRAWL])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notes_that_windows_saved_give_the_same(imported, files, encoding):
    usual = imported(files)
    saved = {
        path: text.replace("\n", "\r\n").encode(encoding if path.endswith(".md") else "utf-8-sig")
        for path, text in files.items()
        if isinstance(text, str)
    }
    result = imported(saved)
    assert (result.campaign, result.report) == (usual.campaign, usual.report)


@pytest.mark.parametrize(
    "note",
    [
        "## Players\nA wheel. %%ghoul%%",
        "## Players\nA wheel. %%ghoul",
        "## Players\nA wheel. <!-- ghoul -->",
        "## Players\n> [!note]\n> ghoul",
        "## Players\n> [!quote]- Folded\n> ghoul",
        "## Players\nA wheel.\n**Secret:** ghoul",
        "## Players\nA wheel.\n\n---\nghoul",
        "## Players\n![[Aside]]",
        "## Players\nAsk [[Beggar]].",
        "## Secrets\n### Read aloud\nghoul",
        "## Description\nghoul",
        "#secret\n## Players\nghoul",
        "---\nsecret: true\n---\n## Players\nghoul",
        "---\nvisibility: gm\n---\n## Players\nghoul",
        "---\nsecret: [true\n---\n## Players\nghoul",
    ],
)
@pytest.mark.parametrize("name", ["0101", "0101 Mill"])
def test_nothing_hidden_arrives_visible(imported, name, note):
    files = {f"{name}.md": note, "Aside.md": "ghoul", "Beggar.md": "---\nname: The ghoul\n---\n"}
    hex_map = imported(files, visibility="obvious").hex_map
    (record,) = (*hex_map.sites, *hex_map.hexes.values())
    assert "ghoul" in record.notes + record.gm_notes
    if getattr(record, "visibility", "obvious") == "obvious":
        assert "ghoul" not in LINK.sub(lambda link: link_words(link[1], link[2]), record.notes)


def test_the_gm_gives_a_heading_its_role(imported):
    detail = imported(PLAIN, roles={"Descrição": "notes"}).hex_map.hexes[Hex(3, 5)]
    assert detail.notes == "Reeds." and "sunken bell" in detail.gm_notes


def test_merging_twice_changes_nothing(imported):
    game = Campaign(maps=(Map.new(6, 6, terrain="plains"),))
    once = imported(PLAIN, into=(game, game.maps[0])).campaign
    assert (len(once.maps[0].sites), len(once.entries)) == (2, 5)
    assert dumps(imported(PLAIN, into=(once, once.maps[0])).campaign) == dumps(once)


def test_a_secret_note_changes_nothing_that_the_players_know(imported):
    known = Entry(name="Bell", kind="quest", visibility="obvious", notes="Find it.")
    game = Campaign(maps=(Map.new(6, 6),), entries=(known,))
    note = "---\nhex: 0305\nstatus: failed\n---\n## Players\nIt is cursed."
    result = imported({"Quests/Bell.md": note}, into=(game, game.maps[0]))
    assert result.campaign.entries == (replace(known, gm_notes="It is cursed."),)
    assert "More secret in the folder" in report_text(result)


def test_nothing_outside_the_folder_is_read(imported, tmp_path):
    write_folder(tmp_path, {"Diary.md": "Private.", "me.png": png("blue"), "Vale/0101.md": ""})
    try:
        (tmp_path / "Vale/Diary.md").symlink_to(tmp_path / "Diary.md")
    except OSError:
        pytest.skip("this user may not make links")
    result = imported({"0101.md": "![[../Diary]] ![[Diary]] ![](../me.png)"})
    assert b"Private" not in dumps(result.campaign) and not result.pictures
    assert "not followed: Diary.md" in report_text(result)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": "0101"}, "no notes"),
        ({"a.md": "a" * (vault.LARGEST_NOTE + 1)}, "larger than 5 MB"),
        ({"a.md": "![[b]]\n" * 600, "b.md": "b" * 100_000}, "embeds come to more than 50 MB"),
        ({"_a.md": "---\nhexmaker-map: 5\ncols: 99999\nrows: 99999\n---\n"}, "2000"),
    ],
    ids=["empty", "long", "embeds", "map"],
)
def test_a_folder_beyond_a_limit_is_refused_quickly(imported, files, message):
    start = time.process_time()
    with pytest.raises(BadInput, match=message):
        imported(files)
    assert time.process_time() - start < 20


def test_too_many_notes_are_refused(imported, monkeypatch):
    monkeypatch.setattr(vault, "MAX_NOTES", 3)
    with pytest.raises(BadInput, match="more than 3 notes"):
        imported(PLAIN)


def test_the_command_imports_adds_and_copies_the_pictures(tmp_path):
    file = tmp_path / "vale.hexdesk.json"
    assert "1 person, 1 quest, 1 faction, 1 picture" in run(write_folder(tmp_path / "a", PLAIN), file).stdout
    mill = load(file).campaign.maps[0].sites[0]
    assert (tmp_path / "vale.assets" / mill.picture).read_bytes() == PLAIN["art/mill.png"]
    facts = json.loads(run(write_folder(tmp_path / "b", HEXCRAWL), file, "--add", "--json").stdout)
    campaign = load(file).campaign
    assert (facts["maps"], len(campaign.entries)) == ([campaign.maps[1].id], 6)


def test_a_merge_tells_the_same_hex_on_two_maps_apart():
    above, below = Place(at=Hex(1, 1)), Place(map="deep", at=Hex(1, 1))
    game = replace(linked({"vale": "gg", "deep": "gg"}), entries=(Entry(name="Marta", places=(above,)),))
    ids = {"": "vale", "vale": "vale", "deep": "deep"}
    merged = with_entries_merged(game, [Entry(name="Marta", places=(above, below))], ids, ImportReport())
    assert merged.entries[0].places == (above, below)
