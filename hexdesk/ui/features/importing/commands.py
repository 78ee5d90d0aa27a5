"""Starts an import from the File menu or from a dropped file. The importers are loaded on first use."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent

from hexdesk.files.campaign.format import SUFFIX
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import AddMaps
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets.file_dialogs import ask_for_file, ask_for_folder, folder_beside


def import_commands(context: WindowContext) -> list[Command]:
    _DropFilter(context)
    ask = partial(ask_to_import, context)
    ask_for_notes = partial(
        ask_for_folder, context.window, "Import a folder of notes", partial(import_file, context)
    )
    return [
        Command("File", "&Import…", ask, "Ctrl+I", "import", group=1, button="Import"),
        Command("File", "Import a &folder of notes…", ask_for_notes, group=1),
    ]


def ask_to_import(context: WindowContext, add_maps: AddMaps | None = None) -> None:
    from hexdesk.files.importers.formats import FORMATS

    def on_chosen(file: Path) -> None:
        context.settings.setValue("import/folder", str(file.parent))
        import_file(context, file, add_maps)

    file_types = {format.title: format.patterns for format in FORMATS if format.patterns}
    patterns = dict.fromkeys(" ".join(file_types.values()).split())
    file_types = {"All that Hexdesk reads": " ".join(patterns), **file_types, "All files": "*"}
    filters = ";;".join(f"{name} ({files})" for name, files in file_types.items())
    default_folder = folder_beside(context.session.file)
    folder = str(context.settings.value("import/folder", str(default_folder)))
    ask_for_file(context.window, "Import", filters, on_chosen, folder)


def import_file(context: WindowContext, file: Path, add_maps: AddMaps | None = None) -> None:
    """Opens a campaign file, or shows the import dialog for any other file.

    Given `add_maps`, the file's maps are meant for the open campaign.
    """
    if file.name.lower().endswith(SUFFIX):
        from hexdesk.ui.features.importing.other_campaign import open_or_add_campaign

        open_or_add_campaign(context, file, add_maps)
    else:
        from hexdesk.ui.features.importing.dialog import ImportDialog

        ImportDialog(context, file, add_maps).open()


class _DropFilter(QObject):
    """An event filter that imports a file dropped on the window."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.window)
        self._context = context
        # A graphics view takes drops for its scene, so they would never reach the window.
        for widget in (context.window, context.view.viewport()):
            widget.setAcceptDrops(True)
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return event.type() == QEvent.Type.DragLeave  # the view never saw it enter
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setAccepted(bool(files))
        if files:
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which would delete the source
        if files and event.type() == QEvent.Type.Drop:
            # Deferred, so that the program that the file came from is not kept waiting.
            QTimer.singleShot(0, self, partial(self._import_dropped, files))
        return True

    def _import_dropped(self, files: list[Path]) -> None:
        if len(files) > 1:
            self._context.session.show_message("Drop one file at a time.")
        else:
            self._context.tool_host.end_drag()
            import_file(self._context, files[0])
