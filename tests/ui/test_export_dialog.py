import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QProgressBar

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.ui.features.files.file_menu import samples
from tests.export.sample_campaign import page_sizes, vale


@pytest.fixture
def dialog(gm):
    gm.open(vale())
    gm.menu("File", "Export")
    return previewed(gm)


def previewed(gm):
    dialog = gm.dialog
    gm.wait_for(lambda: not dialog.busy)
    return dialog


def export_to(gm, file):
    dialog = previewed(gm)
    gm.button("Export")
    gm.choose_file(file)
    gm.wait_for(lambda: gm.dialog is not dialog or not dialog.busy)


def test_an_image_for_the_players_is_previewed_and_written_with_its_suffix(gm, dialog, tmp_path):
    before = gm.find("Preview").image
    gm.fill("For", "The players")
    gm.fill("Hex size", 40)
    previewed(gm)
    assert gm.find("Preview").image != before and "40 across a hex" in gm.text()
    said = gm.text()
    export_to(gm, tmp_path / "map")
    assert "{:,} × {:,} pixels".format(*QImage(str(tmp_path / "map.png")).size().toTuple()) in said
    assert gm.dialog is None and not gm.session.document.modified


def test_the_sample_goes_to_a_tabletop(gm):
    gm.window.files.open(samples()[0])
    gm.menu("File", "Export")
    gm.fill("Make", "Map for a virtual")
    previewed(gm)
    gm.picture("export")
    assert "Foundry" in gm.text() and "Roll20" in gm.text() and "Owlbear" in gm.text()
    gm.button("Cancel")


def suggested_name(gm):
    previewed(gm)
    gm.button("Export")
    name = gm.find("fileNameEdit", QLineEdit).text()
    gm.button("Cancel")
    return name


def test_what_is_made_for_players_has_secrets_only_when_asked_and_then_says_so(gm, dialog):
    assert suggested_name(gm) == "The Vale map (GM).png"
    gm.fill("Make", "Map for a virtual")
    assert gm.find("For").currentText() == "Anyone: all but the secrets"
    assert suggested_name(gm) == "The Vale tabletop (players).webp"
    gm.fill("For", "The GM")
    assert suggested_name(gm) == "The Vale tabletop (GM).webp"
    gm.fill("Make", "Route handout")
    assert gm.find("For").currentText() == "The players: The Company"
    gm.button("Cancel")


def test_a_reader_without_secrets_stays_chosen_for_the_next_product(gm, dialog):
    gm.fill("For", "The players")
    gm.fill("Make", "Gazetteer")
    assert gm.find("For").currentText() == "The players: The Company"
    gm.button("Cancel")


def test_a_handout_is_for_the_party_on_the_players_screen(gm):
    gm.open(replace(vale().with_party(Party(name="Scouts", at=Hex(7, 5))), party_on_screen="Scouts"))
    gm.menu("File", "Export")
    gm.fill("Make", "Route handout")
    assert suggested_name(gm) == "The Vale handout (Scouts).pdf"
    gm.button("Cancel")


def test_a_missing_picture_is_named(gm):
    gm.open(vale(sites=(Site(at=Hex(2, 2), image="keep.png"),)))
    gm.menu("File", "Export")
    previewed(gm)
    assert "Missing pictures are left out: keep.png" in gm.text()
    gm.button("Cancel")


def test_the_hex_size_steps_from_the_automatic_one(gm, dialog):
    gm.find("Hex size").setFocus()
    gm.key("Down")
    previewed(gm)
    assert "90 across a hex" in gm.text()
    gm.button("Cancel")


def test_a_key_for_anyone_has_the_far_tower_and_none_of_the_gms_notes(gm, dialog, tmp_path):
    gm.fill("Make", "Hex key")
    gm.fill("For", "Anyone")
    export_to(gm, tmp_path / "key.csv")
    text = (tmp_path / "key.csv").read_text("utf-8")
    assert "Far Tower" in text and not any(
        site.gm_notes in text for site in gm.hex_map.sites if site.gm_notes
    )


def test_a_handout_with_no_route_says_where_to_plan_one(gm):
    gm.open(Campaign(maps=(Map.new(3, 3),)))
    gm.menu("File", "Export")
    gm.fill("Make", "Route handout")
    previewed(gm)
    assert "Plan mode" in gm.text()
    gm.button("Cancel")


def test_a_range_of_hexes_and_a_mistyped_one(gm, dialog, tmp_path):
    gm.fill("Make", "Hex key")
    gm.fill("Part", "A range")
    gm.fill("To hex", "north")
    previewed(gm)
    assert "“north” is not a hex" in gm.text()
    assert not next(b for b in gm.visible(QAbstractButton) if "Export" in b.text()).isEnabled()
    gm.fill("To hex", "0102")
    export_to(gm, tmp_path / "key.csv")
    assert (tmp_path / "key.csv").read_text("utf-8").count("Hex 0") == 2


def test_the_hexes_selected_in_design_mode_make_a_tabletops_map(gm, tmp_path):
    gm.open(vale())
    gm.key("M")
    gm.drag("1,1", "3,2")
    gm.key("Ctrl+E")
    gm.fill("Make", "Map for a virtual")
    gm.fill("Part", "The selected")
    export_to(gm, tmp_path / "map.webp")
    with Image.open(tmp_path / "map.webp") as image:
        assert image.size == (405, 350)
    assert "Exported map.webp" in gm.text() and "Hexagonal Columns, Even" in gm.text()
    gm.button("Close")


@pytest.mark.parametrize("part", ["What is in view", "What the party knows"])
def test_other_parts_leave_out_the_far_tower(gm, tmp_path, part):
    gm.open(vale())
    gm.view.zoom_by(3)
    gm.view.centre_on(gm.hex_map.sites[0].at)
    gm.menu("File", "Export")
    gm.fill("Make", "Gazetteer")
    gm.fill("Format", "Markdown")
    gm.fill("Part", part)
    export_to(gm, tmp_path / "key.md")
    text = (tmp_path / "key.md").read_text("utf-8")
    assert "0302 Oakhollow" in text and "0705" not in text


def test_a_handout_is_of_the_saved_route(gm, dialog, tmp_path):
    gm.fill("Make", "Route handout")
    gm.fill("Format", "HTML")
    gm.fill("For", "The GM")
    export_to(gm, tmp_path / "east.html")
    assert "0202 to 0705 Far Tower" in (tmp_path / "east.html").read_text("utf-8")


def test_cancel_stops_a_long_export_and_keeps_the_old_file(gm, tmp_path):
    (file := tmp_path / "map.png").write_bytes(b"old")
    gm.open(Campaign(maps=(Map.new(120, 120, terrain="forest"),)))
    gm.menu("File", "Export")
    dialog = previewed(gm)
    gm.button("Export")
    gm.choose_file(tmp_path / "map")
    gm.button("Replace")
    gm.wait_for(lambda: gm.find("Progress", QProgressBar).value() > 0)
    gm.button("Cancel")
    assert gm.dialog is dialog and "Cancelled" in gm.text()
    gm.fill("Make", "Hex key")
    export_to(gm, tmp_path / "key.csv")  # it waits for the cancelled work to end
    assert file.read_bytes() == b"old" and not list(tmp_path.glob(".*"))


def test_a_failure_is_told_and_the_dialog_stays(gm, dialog, tmp_path):
    (tmp_path / "map.png").mkdir()
    gm.button("Export")
    gm.choose_file(tmp_path / "map")
    gm.button("Replace")
    gm.wait_for(lambda: not dialog.busy)
    assert "map.png could not be saved" in gm.text()
    gm.button("Cancel")


def test_print_tiles_the_map_over_the_printers_paper(gm, tmp_path):
    gm.open(vale())
    gm.menu("File", "Print")
    gm.fill("Paper", "Letter")
    gm.button("Tile")
    gm.fill("True hex size", 40)
    previewed(gm)
    assert "4 pages" in gm.text()
    gm.button("Print")
    assert isinstance(gm.dialog, QPrintDialog)
    gm.fill("printers", "Print to File")
    gm.fill("filename", tmp_path / "printed.pdf")
    gm.button("Print")
    gm.wait_for(lambda: gm.dialog is None)
    assert [sorted(size) for size in page_sizes((tmp_path / "printed.pdf").read_bytes())] == [[612, 792]] * 5
