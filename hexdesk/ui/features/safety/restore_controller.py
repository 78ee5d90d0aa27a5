"""Getting work back: the offer after a crash, and File > Restore a version."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.recovery import list_recovery_folders
from hexdesk.files.storage.save import fingerprint
from hexdesk.model.campaign import Campaign
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.safety.autosave import Autosave
from hexdesk.ui.features.safety.locks import in_use
from hexdesk.ui.features.safety.restore_dialog import RestoreDialog
from hexdesk.ui.features.safety.versions import Version, latest_version, list_versions, time_text
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import column, label, message_box, panel

Callback = Callable[[], object]


class RestoreController:
    """The controller that offers recovered work and backups, and opens the version that the GM picks."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        autosave: Autosave,
        confirm_leaving: Callable[[Callback], None],
    ) -> None:
        self._window = window
        self._session = session
        self._autosave = autosave
        self._confirm_leaving = confirm_leaving

    def offer_recovery(self, otherwise: Callback) -> None:
        """Asks about each campaign that a crash left unsaved, until the GM takes one."""
        self._offer_next(_left_by_crashes(), otherwise)

    def show_versions(self, versions: list[Version] | None = None) -> None:
        versions = versions or list_versions(self._session.file, self._autosave.recovery)
        if versions:
            RestoreDialog(self._window, versions, self._confirm_and_restore).open()
        else:
            message_box(
                self._window,
                "There is nothing to restore yet.",
                "Every save keeps a backup.",
                symbol="history",
            )

    def show_open_error(self, file: Path | None, error: BadInput) -> None:
        """Says why a campaign will not open, and offers what other versions of it there are."""
        versions = _versions_of(file)
        if not versions:
            message_box(self._window, "The campaign could not be opened.", str(error))
            return
        latest = time_text(versions[0].time)
        detail = f"{error}\n\nHexdesk has kept other versions of it, the latest from {latest}."
        answers = {"Restore a version…": partial(self.show_versions, versions), "Cancel": None}
        message_box(self._window, "The campaign could not be opened.", detail, answers)

    def _offer_next(self, waiting: list[Version], otherwise: Callback) -> None:
        if not waiting:
            otherwise()
            return
        version, *others = waiting
        versions = _versions_of(version.file)

        def decline() -> None:
            _mark_declined(version)
            self._offer_next(others, otherwise)

        def browse() -> None:
            dialog = RestoreDialog(self._window, versions, self._restore)
            dialog.accepted.connect(lambda: _mark_declined(version))
            dialog.rejected.connect(lambda: self._offer_next(waiting, otherwise))
            dialog.open()

        answers: dict[str, Callback] = {"Recover": partial(self._recover, version)}
        if len(versions) > 1:
            answers["Other versions…"] = browse
        message_box(
            self._window,
            f"Hexdesk closed before {version.name} was saved.",
            f"Your work is safe, as it stood {time_text(version.time)}. "
            "If you leave it for now, it stays under File > Restore a version.",
            answers | {"Not now": decline},
            "history",
        )

    def _recover(self, version: Version) -> None:
        try:
            self._restore(version, load(version.source).campaign)
        except BadInput as error:
            _mark_declined(version)
            self.show_open_error(version.file, error)

    def _confirm_and_restore(self, version: Version, campaign: Campaign) -> None:
        self._confirm_leaving(partial(self._restore, version, campaign))

    def _restore(self, version: Version, campaign: Campaign) -> None:
        recovery = version.recovery
        # If the file has changed since the work began, saving must ask before it replaces that.
        file_fingerprint = recovery.info.seen if recovery else None
        is_latest = recovery is not None and version.source == recovery.file
        typed_text = recovery.typed_text if recovery and is_latest else ""
        self._session.open(campaign, version.file, saved=False, seen=file_fingerprint, images=version.images)
        self._session.show_message(f"Restored the version of {time_text(version.time)}. Save to keep it.")
        autosaved = self._autosave.flush()
        if autosaved and recovery and is_latest and not in_use(recovery.folder):
            with suppress(BadInput):
                recovery.mark("recovered")
        if typed_text:
            self._show_typed_text(typed_text)

    def _show_typed_text(self, typed_text: str) -> None:
        """Shows unfinished text. It is not modal, since the GM needs other dialogs to put the text back."""
        text = QPlainTextEdit(typed_text)
        text.setReadOnly(True)
        text.setAccessibleName("Unfinished text")
        hint = "You were still typing this, so it may not all be in the campaign. Copy what you need."
        dialog = Dialog(self._window, "Unfinished text", panel(column(label(hint, wrap=True), text)))
        dialog.resize(520, 420)
        dialog.show()


def _mark_declined(version: Version) -> None:
    if version.recovery:
        with suppress(BadInput):
            version.recovery.mark("declined")


def _versions_of(file: Path | None) -> list[Version]:
    return [version for version in list_versions(file) if version.file == file]


def _same_content(first: Path, second: Path) -> bool:
    first_fingerprint = fingerprint(first)
    return first_fingerprint != "" and first_fingerprint == fingerprint(second)


def _left_by_crashes() -> list[Version]:
    found = []
    for time, recovery in list_recovery_folders():
        info = recovery.info
        if info.fate != "unsaved" or in_use(recovery.folder):
            continue
        if info.file and not recovery.typed_text and _same_content(info.file, recovery.file):
            recovery.delete()  # the crash came just after a save
        else:
            found.append(latest_version(time, recovery))
    return found
