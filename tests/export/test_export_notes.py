"""The campaign as a folder of notes, and back."""

import pytest
from msgspec.structs import replace

from hexdesk.export.options import ExportOptions
from hexdesk.export.run import make
from hexdesk.export.source import ExportSource
from hexdesk.files.importers.notes.syntax import link_targets
from hexdesk.files.storage.assets import add_asset
from hexdesk.grid import Hex
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry
from hexdesk.model.features import Site
from hexdesk.model.pins import Pin
from tests.export.sample_campaign import AWKWARD_NAMES, saga, vale, with_names
from tests.importers.sources import import_path, report_text
from tests.importers.vaults import png, write_folder


@pytest.fixture
def export(run):
    return lambda campaign, *options, **more: run(campaign, "notes", "--notes", *options, force=False, **more)


def contents(folder):
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*.*")}


@pytest.mark.parametrize(
    "campaign",
    [saga(), vale(), with_names([*AWKWARD_NAMES, "CON", "a/b", "Oak", "oak", "..", "", "{{title}}"])],
)
def test_the_maps_and_the_key_come_back_as_they_were(export, campaign):
    result = import_path(export(campaign)[0])
    back = result.campaign
    assert (back.maps, back.links, back.entries) == (campaign.maps, campaign.links, campaign.entries)
    assert (back.tables, back.calendar, back.events) == (campaign.tables, campaign.calendar, campaign.events)
    assert not result.report


def test_each_link_names_a_note(export):
    folder, output = export(saga())
    notes = {each.stem.casefold(): each.read_text("utf-8") for each in folder.rglob("*.md")}
    assert f"{len(notes)} notes" in output and 'hex: "0302"' in notes["oakhollow"]
    assert {name.casefold() for text in notes.values() for name in link_targets(text)} <= set(notes)


def test_pictures_come_back_and_the_players_get_them_without_their_names(export, run, tmp_path):
    source = write_folder(tmp_path, {"lich.png": png("red")}) / "lich.png"
    name = add_asset(tmp_path / "vale.assets", source)
    campaign = vale(sites=(Site(at=Hex(2, 2), name="Inn", picture=name, notes=f"![Sign]({name})"),))
    result = import_path(export(campaign)[0])
    assert result.campaign.maps == campaign.maps
    assert [each.read_bytes() for each in result.pictures] == [png("red")]
    theirs = contents(run(campaign, "theirs", "--notes", "--player")[0])
    assert any(path.startswith("Pictures/") for path in theirs) and "lich" not in repr(theirs)


def test_the_players_folder_has_only_what_they_know(export):
    files = contents(export(saga(), "--player")[0])
    text = repr({path: data for path, data in files.items() if not path.endswith(".jpg")})
    assert "Oakhollow" in text and "Wardens" in text
    assert not [word for word in ("reeve", "Cellar", "Odo", "Crypt", "Well", "Deep", "Gold") if word in text]


def test_edits_in_the_folder_come_back(export):
    folder, _ = export(vale())
    note, hex_note = folder / "Sites/Far Tower.md", folder / "Hexes/0202.md"
    note.write_text(
        note.read_text("utf-8").replace("kind: tower", "kind: Sea Fort") + "\n## Plans\nIt falls.\n", "utf-8"
    )
    note.rename(note.with_stem("High Tower"))
    hex_note.write_text(hex_note.read_text("utf-8").replace("Grassland", "Swamp"), "utf-8")
    back = import_path(write_folder(folder, {"People/Ann.md": "Lives at [[Oakhollow]]."})).campaign
    tower = back.maps[0].sites[2]
    assert (tower.name, tower.notes, tower.gm_notes) == ("High Tower", "Tall.", "## Plans\nIt falls.")
    assert (tower.kind, back.maps[0].terrain_at(Hex(2, 2))) == ("sea-fort", "swamp")
    assert back.entries == (Entry(name="Ann", kind="person", gm_notes="Lives at [[Oakhollow]]."),)


def test_a_clock_comes_back_as_a_note_and_the_report_says_so(export):
    result = import_path(
        export(replace(vale(), clocks=(Clock(name="Flood", visibility="obvious", gm_notes="Soon."),)))[0]
    )
    assert result.campaign.entries == (Entry(name="Flood", gm_notes="Soon."),)
    assert "Clocks/Flood.md" in report_text(result)


def test_exporting_again_removes_only_its_own_unedited_notes(export, tmp_path):
    own = {"Sites/Mine.md": b"Mine.", ".obsidian/app.json": b"{}"}
    write_folder(tmp_path / "out/notes", own)
    folder, _ = export(vale())
    write_folder(folder, edited := {"Sites/Cellar.md": b"Edited."})
    export(vale(sites=()))
    assert not (folder / "Sites/Oakhollow.md").exists()
    assert all((folder / path).read_bytes() == data for path, data in (own | edited).items())


@pytest.mark.parametrize("exported_before", [False, True])
def test_a_note_of_the_gms_is_replaced_only_when_forced(export, tmp_path, exported_before):
    if exported_before:
        export(vale())
    folder = write_folder(tmp_path / "out/notes", {"Sites/Oakhollow.md": "Years of work."})
    before = contents(folder)
    assert "Sites/Oakhollow.md" in export(saga(), status=2)[1]
    assert contents(folder) == before
    export(saga(), "--force")
    assert "The reeve lies." in (folder / "Sites/Oakhollow.md").read_text("utf-8")


@pytest.mark.parametrize(("first", "second"), [("--gm", "--player"), ("--player", "--gm")])
def test_the_two_editions_never_share_a_folder(export, first, second):
    before = contents(folder := export(vale(), first)[0])
    assert "another folder" in export(vale(), second, "--force", status=2)[1]
    assert contents(folder) == before


def test_a_manifest_that_leads_out_of_the_folder_removes_nothing(export, tmp_path):
    files = {"diary.md": "Mine.", "notes/.hexdesk-export.json": '{"files": {"../diary.md": []}}'}
    write_folder(tmp_path / "out", files)
    assert "leads out" in export(vale(), status=2)[1]
    assert (tmp_path / "out/diary.md").exists()


def test_a_part_is_refused(export):
    assert "whole campaign" in export(vale(), "--part", "0101", "0202", status=2)[1]


def test_a_pasted_site_links_to_its_own_pins(tmp_path):
    crypt = Site(at=Hex(2, 2), name="Crypt", pins=(Pin(name="Altar", x=0.5, y=0.5),))
    game = vale(sites=(crypt, replace(crypt, at=Hex(4, 4), name="Vault")))
    source = ExportSource(game, game.maps[0], None, tmp_path)
    files = make(source, ExportOptions(".md", notes=True)).extra_files
    assert link_targets(files["Sites/Crypt.md"].decode()) == ["0202", "Altar"]
    assert link_targets(files["Sites/Vault.md"].decode()) == ["0404", "Altar 2"]
