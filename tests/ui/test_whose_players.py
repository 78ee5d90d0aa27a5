"""With several parties and none on the players' screen, nothing for players guesses whose it is."""

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from hexdesk.cli.export import command
from hexdesk.errors import BadInput
from hexdesk.files.storage.save import save
from hexdesk.model.party import JournalLine
from hexdesk.ui.features.exporting.options_panel import ExportOptionsPanel
from tests.builders import campaign
from tests.ui.play_steps import open_in_play


def two_parties():
    game = campaign("ggg", top={"routes": [{"name": "Way", "waypoints": [{"at": "1,1"}, {"at": "3,1"}]}]})
    raiders = replace(game.parties[0], name="Raiders", journal=(JournalLine(day=1, text="Set an ambush."),))
    return replace(game, parties=(raiders, replace(game.parties[0], name="Heroes")))


@pytest.mark.parametrize("arguments", [["--player"], ["--route", "Way"]])
def test_the_command_line_asks_for_the_party(gm, tmp_path, arguments):
    file, out = tmp_path / "game.hexdesk.json", tmp_path / "out.md"
    save(two_parties(), file)
    words = [str(file), str(out), *arguments]
    with pytest.raises(BadInput, match="--party NAME"):
        CliRunner().invoke(command, words, catch_exceptions=False)
    assert not out.exists()
    assert "As known to Heroes" in CliRunner().invoke(command, [*words, "--party", "Heroes"]).output


def test_the_recap_asks_for_the_party(gm):
    open_in_play(gm, two_parties())
    gm.menu("Play", "Recap")
    assert gm.find("Recap").toPlainText() == "Choose the party whose days to retell."
    gm.fill("Party", "Heroes")
    assert gm.find("Recap").toPlainText().startswith("Heroes")
    gm.button("Close")


def test_a_handout_asks_for_the_party(gm):
    gm.open(two_parties())
    gm.menu("File", "Export")
    (panel,) = gm.visible(ExportOptionsPanel)
    make = gm.find("Make")
    gm.fill("Make", make.itemText(make.findData("handout")))
    with pytest.raises(BadInput, match="Choose the players’ party"):
        panel.request()()
    gm.fill("For", "The players: Heroes")
    assert panel.request()()[0].edition == "As known to Heroes"
    gm.dialog.reject()
