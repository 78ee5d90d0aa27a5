"""The campaigns that were last opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.files.campaign.format import stem
from hexdesk.ui.widgets import escape_mnemonics
from hexdesk.ui.widgets.file_dialogs import documents_folder

_MAX_FILES = 10


class RecentFiles(QMenu):
    """The Open recent menu. Its list is kept in the settings."""

    def __init__(self, window: QWidget, settings: QSettings, on_chosen: Callable[[Path], object]) -> None:
        super().__init__("Open &recent", window)
        self._settings, self._on_chosen = settings, on_chosen
        self.aboutToShow.connect(self._fill)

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
        newest_first = dict.fromkeys([file, *self.files])
        self._settings.setValue("recent", [str(each) for each in newest_first][:_MAX_FILES])

    def _fill(self) -> None:
        self.clear()
        for file in self.files:
            # The folder stands where a shortcut would.
            text = escape_mnemonics(f"{stem(file)}\t{file.parent}")
            self.addAction(text, partial(self._on_chosen, file))
        if not self.files:
            self.addAction("Nothing yet").setEnabled(False)
