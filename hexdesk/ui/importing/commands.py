"""The two ways in. The importers themselves are loaded only once there is a file."""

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

_KINDS = {
    "Worldographer maps": "*.wxx",
    "Tiled maps": "*.tmx *.tmj *.json *.xml",
    "Text Mapper maps": "*.txt *.md",
    "Hex keys and random tables": "*.csv *.tsv *.xlsx *.md *.txt *.json *.db",
    "Characters": "*.gcs *.json",
}


def import_commands(window: "MainWindow") -> list[Command]:
    _Drops(window)

    def chosen(file: Path) -> None:
        window.settings.setValue("import/folder", str(file.parent))
        import_file(window, file)

    def ask() -> None:
        every = " ".join(dict.fromkeys(" ".join(_KINDS.values()).split()))
        kinds = ";;".join(
            f"{name} ({files})" for name, files in {"All that Hexdesk reads": every, **_KINDS}.items()
        )
        usual = window.session.file.parent if window.session.file else documents_folder()
        ask_for_file(window, "Import", kinds, chosen, str(window.settings.value("import/folder", str(usual))))

    return [Command("File", "&Import…", ask, "Ctrl+I", "import", group=1, button="Import")]


def import_file(window: "MainWindow", file: Path) -> None:
    if file.name.lower().endswith(SUFFIX):
        window.files.once_safe(partial(window.files.open, file))
    else:
        from hexdesk.ui.importing.dialog import ImportDialog

        ImportDialog(window, file).open()


class _Drops(QObject):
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
            # Afterwards, so that the program that it came from is not kept waiting.
            QTimer.singleShot(0, self, partial(self._take, files))
        return True

    def _take(self, files: list[Path]) -> None:
        if len(files) > 1:
            self._window.session.say("Drop one file at a time.")
        else:
            self._window.host.end_drag()
            import_file(self._window, files[0])
