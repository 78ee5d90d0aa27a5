"""The menu's entries. The exporters are loaded only when one is used."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def export_commands(window: "MainWindow") -> list[Command]:
    def ask(product: str = "", printing: bool = False) -> None:
        from hexdesk.ui.exporting.dialog import ExportDialog

        ExportDialog(window, product, printing).open()

    return [
        Command("File", "&Export…", ask, "Ctrl+E", "export-variant", group=3, button="Export"),
        Command("File", "Pr&int…", partial(ask, "paper", True), "Ctrl+P", "printer-outline", group=3),
        Command(
            "Route",
            "Make a &handout…",
            partial(ask, "handout"),
            icon="file-document-outline",
            enabled=lambda: len(window.desk.route.waypoints) > 1,
        ),
    ]
