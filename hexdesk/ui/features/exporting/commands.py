"""The menu commands for exporting and printing. The exporters are imported only when one is used."""

from functools import partial

from hexdesk.ui.core.command import Command
from hexdesk.ui.features.exporting.route_source import RouteSource
from hexdesk.ui.shell.window_context import WindowContext


def export_commands(context: WindowContext, planned: RouteSource) -> list[Command]:
    def ask(kind: str = "", printing: bool = False) -> None:
        from hexdesk.ui.features.exporting.dialog import ExportDialog

        ExportDialog(context, planned, kind, printing).open()

    return [
        Command("File", "&Export…", ask, "Ctrl+E", "export-variant", group=3, button="Export"),
        Command("File", "Pr&int…", partial(ask, "paper", True), "Ctrl+P", "printer-outline", group=3),
        Command(
            "Route",
            "Make a &handout…",
            partial(ask, "handout"),
            icon="file-document-outline",
            enabled=lambda: len(planned.route.waypoints) > 1,
        ),
    ]
