"""Making the atlas in the window."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.party import Party
from tests.export.sample_campaign import vale
from tests.ui.test_export_dialog import export_to, previewed


def choose_atlas(gm, campaign):
    gm.open(campaign)
    gm.menu("File", "Export")
    gm.fill("Make", "Atlas")
    previewed(gm)


def test_the_export_dialog_makes_it_for_the_players(gm, tmp_path):
    choose_atlas(gm, vale())
    assert "One web page, for the group’s chat" in gm.text() and "Style" not in gm.text()
    export_to(gm, tmp_path / "vale")
    page = (tmp_path / "vale.html").read_text("utf-8")
    assert "Oakhollow" in page and "The reeve lies" not in page


def test_the_gms_copy_can_have_its_pictures_in_a_folder(gm, tmp_path):
    choose_atlas(gm, vale())
    gm.fill("For", "The GM")
    gm.button("Pictures in a folder")
    export_to(gm, tmp_path / "vale")
    assert "The reeve lies" in (tmp_path / "vale.html").read_text("utf-8")
    assert list((tmp_path / "vale.tiles").glob("*.webp"))


def test_with_two_parties_it_asks_whose_it_is(gm):
    campaign = vale().with_party(Party(name="Scouts", at=Hex(7, 5)))
    choose_atlas(gm, replace(campaign, party_on_screen=None))
    assert "Choose the players’ party" in gm.text()
    gm.button("Cancel")


def test_closing_the_recap_does_not_stop_the_atlas_being_saved(gm, tmp_path):
    gm.open(vale())
    gm.key("F3")
    gm.menu("Play", "Recap")
    gm.button("Save atlas…")
    gm.choose_file(tmp_path / "vale")
    gm.button("Close")
    gm.wait_for(lambda: "Saved vale.html" in gm.window.toast.text())
    assert "Oakhollow" in (tmp_path / "vale.html").read_text("utf-8")
