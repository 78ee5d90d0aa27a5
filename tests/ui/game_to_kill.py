"""A script that plays in the real window, prints the campaign, and then waits to be killed."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from hexdesk.cli.play_actions import ActionRunner
from hexdesk.files.storage.save import dumps
from hexdesk.rules.core.live_dice import scripted_policy
from tests.ui.driver import Driver
from tests.ui.file_steps import open_file, paint

app = QApplication([])
gm = Driver(Path(sys.argv[1]))
open_file(gm, gm.folder / "game.hexdesk.json")
paint(gm, "2,2")
player = ActionRunner(gm.campaign, gm.session.party.key, scripted_policy({}))
player.play(("move", "2,1", "rest"))
gm.session.edit("Play", player.campaign)
print(dumps(gm.campaign).hex(), flush=True)
app.exec()
