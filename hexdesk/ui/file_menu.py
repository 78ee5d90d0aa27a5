"""New, Open, Recent and Save, none of which lets unsaved work go unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from hexdesk.bundled import CAMPAIGNS
from hexdesk.errors import BadInput
from hexdesk.files.format import SUFFIX
from hexdesk.files.reader import load
from hexdesk.ui.mode import Command
from hexdesk.ui.new_map import ask_for_new_map
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import caption, message

_FILTER = "Hexdesk campaigns (*.json);;All files (*)"
_MOST_RECENT = 10
Then = Callable[[], object]


def samples() -> list[Path]:
    return sorted(CAMPAIGNS.glob(f"*{SUFFIX}"))


class FileMenu:
    def __init__(self, window: QWidget, session: Session, settings: QSettings) -> None:
        self._window = window
        self._session = session
        self._settings = settings
        self.recent_menu = QMenu("Open &recent", window)
        self.recent_menu.aboutToShow.connect(self._list_recent)
        self.samples_menu = QMenu("Open a sam&ple", window)
        for file in samples():
            title = file.name.removesuffix(SUFFIX).replace("-", " ").title()
            self.samples_menu.addAction(title, partial(self.once_safe, partial(self.open, file)))

    def commands(self) -> list[Command]:
        new = partial(ask_for_new_map, self._window, self._session)
        return [
            Command(
                "File", "&New…", partial(self.once_safe, new), "Ctrl+N", "file-plus-outline", button="New"
            ),
            Command(
                "File",
                "&Open…",
                partial(self.once_safe, self._ask_open),
                "Ctrl+O",
                "folder-open-outline",
                button="Open",
            ),
            Command("File", "&Save", self.save, "Ctrl+S", "content-save-outline", group=2, button="Save"),
            Command("File", "Save &as…", self.save_as, "Ctrl+Shift+S", group=2),
            Command("File", "&Quit", self._window.close, "Ctrl+Q", group=9),
        ]

    @property
    def recent(self) -> list[Path]:
        names: list[str] = self._settings.value("recent", [], list)  # type: ignore[assignment]
        return [Path(name) for name in names]

    def once_safe(self, then: Then) -> None:
        """Runs `then` once any unsaved work has been saved or given up."""
        if not self._session.document.modified:
            then()
            return
        name = self._session.campaign.name or "this campaign"
        answers: dict[str, Then | None] = {
            "Save": partial(self.save, then),
            "Don’t save": then,
            "Cancel": None,
        }
        message(self._window, f"Save the changes to {name}?", answers=answers)

    def open(self, file: Path) -> bool:
        try:
            campaign, warnings = load(file)
        except BadInput as error:
            message(self._window, "The campaign could not be opened.", str(error))
            return False
        # A sample opens as an untitled copy, so that saving never changes the installed one.
        file = file.absolute()
        own = file.resolve().parent != CAMPAIGNS.resolve()
        self._session.open(campaign, file if own else None)
        if own:
            self._remember(file)
        if warnings:
            more = [f"And {len(warnings) - 8} more; “hexdesk check” lists them."] if len(warnings) > 8 else []
            message(self._window, "The campaign is open, but look at these:", "\n".join(warnings[:8] + more))
        return True

    def save(self, then: Then | None = None) -> None:
        if self._session.file:
            self._write(self._session.file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        def chosen(name: str) -> None:
            file = Path(name if name.lower().endswith(".json") else name.removesuffix(".hexdesk") + SUFFIX)
            write = partial(self._write, file, then)
            # The dialog asks about the name as typed, not about the name with its suffix.
            if file != Path(name) and file.exists():
                message(
                    self._window, f"{file.name} already exists.", answers={"Replace": write, "Cancel": None}
                )
            else:
                write()

        stem = "".join(c for c in self._session.campaign.name if c not in '<>:"/\\|?*') or "Untitled"
        dialog = self._dialog("Save the campaign", chosen)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(self._session.file.name if self._session.file else stem + SUFFIX)
        dialog.open()

    def _write(self, file: Path, then: Then | None) -> None:
        try:
            self._session.save(file)
        except BadInput as error:
            answers = {"Save as…": partial(self.save_as, then), "Cancel": None}
            message(self._window, str(error), "Your work is still here in the window.", answers)
            return
        self._remember(file)
        self._session.say(f"Saved {file.name}")
        if then:
            then()

    def _ask_open(self) -> None:
        dialog = self._dialog("Open a campaign", lambda name: self.open(Path(name)))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def _dialog(self, title: str, chosen: Callable[[str], object]) -> QFileDialog:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folders = [*(file.parent for file in self.recent), Path(documents), Path.home()]
        dialog = QFileDialog(self._window, title, str(next(filter(Path.is_dir, folders), "")), _FILTER)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: chosen(dialog.selectedFiles()[0]))
        return dialog

    def _remember(self, file: Path) -> None:
        files = dict.fromkeys([file, *self.recent])
        self._settings.setValue("recent", [str(each) for each in files][:_MOST_RECENT])

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for file in self.recent:
            self.recent_menu.addAction(caption(str(file)), partial(self.once_safe, partial(self.open, file)))
        if not self.recent:
            self.recent_menu.addAction("Nothing yet").setEnabled(False)
