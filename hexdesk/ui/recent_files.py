"""The campaigns that were last opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.files.format import stem
from hexdesk.ui.file_dialogs import documents_folder
from hexdesk.ui.widgets import caption

_MOST = 10


class RecentFiles(QMenu):
    def __init__(self, window: QWidget, settings: QSettings, chosen: Callable[[Path], object]) -> None:
        super().__init__("Open &recent", window)
        self._settings, self._chosen = settings, chosen
        self.aboutToShow.connect(self._list)

    @property
    def files(self) -> list[Path]:
        names: list[str] = self._settings.value("recent", [], list)  # type: ignore[assignment]
        return [Path(name) for name in names]

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        folders = [*(file.parent for file in self.files), documents_folder(), Path.home()]
        return next(filter(Path.is_dir, folders), Path())

    def remember(self, file: Path) -> None:
        self._settings.setValue("recent", [str(each) for each in dict.fromkeys([file, *self.files])][:_MOST])

    def _list(self) -> None:
        self.clear()
        for file in self.files:
            text = caption(f"{stem(file)}\t{file.parent}")  # the folder stands where a shortcut would
            self.addAction(text, partial(self._chosen, file))
        if not self.files:
            self.addAction("Nothing yet").setEnabled(False)
