"""Starts an import from the File menu or from a dropped file. The importers are loaded on first use."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent

from hexdesk.files.format import SUFFIX
from hexdesk.ui.file_dialogs import ask_for_file, documents_folder
from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow

_FILE_TYPES = {
    "Worldographer maps": "*.wxx",
    "Tiled maps": "*.tmx *.tmj *.json *.xml",
    "Text Mapper maps": "*.txt *.md",
    "Hex keys and random tables": "*.csv *.tsv *.xlsx *.md *.txt *.json *.db",
    "Characters": "*.gcs *.json",
}


def import_commands(window: "MainWindow") -> list[Command]:
    _DropFilter(window)

    def on_chosen(file: Path) -> None:
        window.settings.setValue("import/folder", str(file.parent))
        import_file(window, file)

    def ask() -> None:
        patterns = dict.fromkeys(" ".join(_FILE_TYPES.values()).split())
        file_types = {"All that Hexdesk reads": " ".join(patterns), **_FILE_TYPES}
        filters = ";;".join(f"{name} ({files})" for name, files in file_types.items())
        default_folder = window.session.file.parent if window.session.file else documents_folder()
        folder = str(window.settings.value("import/folder", str(default_folder)))
        ask_for_file(window, "Import", filters, on_chosen, folder)

    return [Command("File", "&Import…", ask, "Ctrl+I", "import", group=1, button="Import")]


def import_file(window: "MainWindow", file: Path) -> None:
    """Opens a campaign file, or shows the import dialog for any other file."""
    if file.name.lower().endswith(SUFFIX):
        window.files.once_safe(partial(window.files.open, file))
    else:
        from hexdesk.ui.importing.dialog import ImportDialog

        ImportDialog(window, file).open()


class _DropFilter(QObject):
    """An event filter that imports a file dropped on the window."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        # A graphics view takes drops for its scene, so they would never reach the window.
        for widget in (window, window.view.viewport()):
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
            self._window.session.say("Drop one file at a time.")
        else:
            self._window.host.end_drag()
            import_file(self._window, files[0])
