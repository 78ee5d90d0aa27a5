"""Run by an installation's Python: checks that the window starts with its art, samples and manual."""

import sys
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QTextBrowser

from hexdesk import bundled
from hexdesk.ui.app import open_window

checkout = Path(__file__).resolve().parents[1]
for folder in (bundled.RESOURCES, bundled.CAMPAIGNS, bundled.DOCS):
    assert folder.is_relative_to(sys.prefix), f"{folder} is not part of the installation"
    source = checkout / folder.name.lstrip("_")
    for file in source.rglob("[!.]*"):
        assert (folder / file.relative_to(source)).exists(), f"{file} was left out"

app = QApplication([])
window = open_window(None)
app.processEvents()
assert window.session.hex_map.sites, "no sample opened"
window.grab()
assert {"Cinzel", "Spectral"} <= set(QFontDatabase.families()), "the map's fonts are missing"
window.menus.actions["Manual"].trigger()
assert any("A ten-minute tour" in page.toPlainText() for page in window.findChildren(QTextBrowser))
window.close()
print("The window starts with its art, samples and manual.")
