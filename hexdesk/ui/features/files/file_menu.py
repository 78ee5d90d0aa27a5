"""New, Open, Open recent, Save and Quit. Each asks before it would lose unsaved work."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.bundled import CAMPAIGNS
from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.format import SUFFIX, stem
from hexdesk.files.campaign.load import load, loads
from hexdesk.files.file_names import safe_file_name
from hexdesk.files.size_limits import read_limited
from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.atomic import real_path
from hexdesk.files.storage.save import ChangedOnDisk, back_up, digest
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.files.recent_files import RecentFiles
from hexdesk.ui.features.safety.autosave import Autosave
from hexdesk.ui.features.safety.file_monitor import FileMonitor
from hexdesk.ui.features.safety.missing_pictures import MissingPictures, missing_text
from hexdesk.ui.features.safety.restore_controller import Callback, RestoreController
from hexdesk.ui.forms import FormDialog
from hexdesk.ui.widgets import message_box
from hexdesk.ui.widgets.close_listener import CloseListener
from hexdesk.ui.widgets.file_dialogs import ANY_FILE, ask_for_file, ask_where_to_write
from hexdesk.ui.widgets.notice import Notice

_FILE_FILTER = "Hexdesk campaigns (*.json)"
_MAX_WARNINGS = 8


def samples() -> list[Path]:
    """The bundled sample campaigns."""
    return sorted(CAMPAIGNS.glob(f"*{SUFFIX}"))


def _try_backup(file: Path) -> bool:
    """Backs the file up, and returns whether that worked."""
    try:
        return not back_up(file, read_limited(file))
    except BadInput:
        return False


class FileMenu:
    """The controller of the File menu. It also owns autosave, restoring and the file's monitor."""

    def __init__(self, window: QWidget, session: Session, settings: QSettings) -> None:
        self._window = window
        self._session = session
        self.autosave = Autosave(window, session)
        self.restorer = RestoreController(window, session, self.autosave, self.confirm_leaving)
        self._pictures = MissingPictures(window, session)
        self._autosave_notice = Notice("Autosave is failing", "Save", self.save)
        self.notices = (self._autosave_notice, self._pictures.notice)
        self.autosave.problem_changed.connect(self._show_autosave_problem)
        self._monitor = FileMonitor(window, session)
        self._verify_job = Job(window)
        closing = CloseListener(window)
        closing.closed.connect(self.autosave.close_campaign)
        closing.closed.connect(self._monitor.stop)
        self.recent = RecentFiles(window, settings, self.confirm_and_open)
        self.samples_menu = QMenu("Open a sam&ple", window)
        for file in samples():
            title = stem(file).replace("-", " ").title()
            self.samples_menu.addAction(title, partial(self.confirm_and_open, file))

    def commands(self) -> list[Command]:
        return [
            Command("File", "&New…", self._ask_new, "Ctrl+N", "file-plus-outline", button="New"),
            Command("File", "&Open…", self._ask_open, "Ctrl+O", "folder-open-outline", button="Open"),
            Command("File", "&Save", self.save, "Ctrl+S", "content-save-outline", group=2, button="Save"),
            Command("File", "Save &as…", self.save_as, "Ctrl+Shift+S", group=2),
            Command("Campaign", "Rename the campaign…", self._ask_name, group=9),
            Command("File", "&Quit", self._window.close, "Ctrl+Q", group=9, role=QAction.MenuRole.QuitRole),
        ]

    def has_unsaved_work(self) -> bool:
        """Adds any text still waiting in a field to the campaign, and returns whether that is modified."""
        self._session.drafts.finish()
        return self._session.document.modified

    def confirm_leaving(self, then: Callback) -> None:
        """Asks about any unsaved work, and runs `then` once that has been saved or discarded."""
        if not self.has_unsaved_work():
            then()
            return
        name = self._session.campaign.name or "this campaign"
        answers: dict[str, Callback | None] = {
            "Save": partial(self.save, then),
            "Don’t save": partial(self._discard_changes, then),
            "Cancel": None,
        }
        if self.autosave.flush():
            detail = "If you do not save them, they are kept for a while under File > Restore a version."
        else:
            detail = f"If you do not save them, they are lost for good. {self.autosave.problem}"
        message_box(
            self._window, f"Save the changes to {name}?", detail, answers, "content-save-alert-outline"
        )

    def open(self, file: Path) -> bool:
        """Returns whether the file is now open. If not, the GM has been told why or asked what to do."""
        file = file.absolute()
        # A sample opens as an untitled copy, so that saving never changes the installed one.
        if real_path(file).parent == real_path(CAMPAIGNS):
            return self._read(file, copy=True)
        if not self._monitor.is_open_elsewhere(file):
            return self._read(file)
        answers: dict[str, Callback | None] = {
            "Open a copy": partial(self._read, file, copy=True),
            "Open anyway": partial(self._read, file),
            "Cancel": None,
        }
        detail = "If you change it in both, the second to save will have to choose which version to keep."
        message_box(self._window, f"{file.name} is already open in another Hexdesk window.", detail, answers)
        return False

    def _read(self, file: Path, copy: bool = False) -> bool:
        try:
            data = read_limited(file)
            campaign, warnings = load(file, data)
            if copy:
                self._session.open(campaign, images=assets_folder(file))
            else:
                back_up(file, data)  # it may have come from another computer, and may yet be damaged
                self._session.open(campaign, file, seen=digest(data))
                self.recent.remember(file)
        except BadInput as error:
            self.restorer.show_open_error(file, error)
            return False
        if warnings:
            lines = warnings[:_MAX_WARNINGS]
            if len(warnings) > _MAX_WARNINGS:
                lines.append(f"And {len(warnings) - _MAX_WARNINGS} more; “hexdesk check” lists them.")
            message_box(self._window, "The campaign is open, but look at these:", "\n".join(lines))
        return True

    def save(self, then: Callback | None = None) -> None:
        """Runs `then` only after a successful save."""
        if self._session.file:
            self._write(self._session.file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callback | None = None) -> None:
        file, title = self._session.file, safe_file_name(self._session.campaign.name) or "Untitled"
        suggested = self.recent.folder / (file.name if file else title + SUFFIX)
        write = partial(self._write, then=then)
        filters = f"{_FILE_FILTER};;{ANY_FILE}"
        ask_where_to_write(self._window, "Save the campaign", filters, write, suggested, [SUFFIX, ".json"])

    def _write(self, file: Path, then: Callback | None, overwrite: bool = False) -> None:
        try:
            warning = self._session.save(file, overwrite)
        except ChangedOnDisk:
            self._ask_about_conflict(file, then)
            return
        except BadInput as error:
            answers = {"Save as…": partial(self.save_as, then), "Cancel": None}
            message_box(self._window, str(error), "Your work is still here in the window.", answers)
            return
        self.recent.remember(file)
        warning = f"{missing_text(self._pictures.check_now())} {warning}".strip()
        self._session.show_message(f"Saved {file.name}. {warning}" if warning else f"Saved {file.name}")
        campaign = self._session.campaign
        self._verify_job.start(
            lambda _: loads(dumps(campaign)), lambda _: None, partial(self._warn_unreadable, file)
        )
        if then:
            then()

    def _warn_unreadable(self, file: Path, error: BadInput) -> None:
        """A faulty edit is best reported now, while it can be undone, and not at the next game."""
        detail = (
            f"{error}\n\nPut that right, or undo it, and save again. "
            "Earlier saves are under File > Restore a version."
        )
        message_box(self._window, f"{file.name} was saved, but would not open again as it is.", detail)

    def _ask_about_conflict(self, file: Path, then: Callback | None) -> None:
        answers: dict[str, Callback | None] = {
            "Save as…": partial(self.save_as, then),
            "Keep mine": partial(self._write, file, then, overwrite=True),
            "Load the file": partial(self._discard_changes, partial(self._read, file)),
            "Cancel": None,
        }
        if self.autosave.flush() and _try_backup(file):
            other = "stays for a while under File > Restore a version"
        else:
            other = "is lost for good, since no copy of it can be written"
        detail = f"Save yours under another name to have both. If you choose one, the other {other}."
        message_box(
            self._window, f"Something else has changed {file.name} since you opened it.", detail, answers
        )

    def _show_autosave_problem(self, problem: str) -> None:
        text = f"Autosave is failing, so a crash would lose your unsaved work. {problem}"
        self._autosave_notice.warn(text if problem else "")

    def _discard_changes(self, then: Callback) -> None:
        self.autosave.give_up()
        then()

    def _ask_new(self) -> None:
        from hexdesk.ui.features.files.new_map_dialog import NewMapDialog

        NewMapDialog(self._window, self._session, self.confirm_leaving).open()

    def _ask_name(self) -> None:
        session = self._session
        rename = partial(session.edit, "Rename the campaign")
        dialog = FormDialog(
            self._window, "Rename the campaign", session.campaign, session, rename, "Rename", ("name",)
        )
        dialog.form.focus("name")
        dialog.open()

    def _ask_open(self) -> None:
        ask_for_file(self._window, "Open a campaign", _FILE_FILTER, self.confirm_and_open, self.recent.folder)

    def confirm_and_open(self, file: Path) -> None:
        self.confirm_leaving(partial(self.open, file))
