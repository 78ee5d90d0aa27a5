"""Getting work back: the offer after a crash, and File > Restore a version."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.reader import load
from hexdesk.files.recovery import recoveries
from hexdesk.files.writer import fingerprint
from hexdesk.model.campaign import Campaign
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.safety.autosave import Autosave
from hexdesk.ui.safety.locks import in_use
from hexdesk.ui.safety.versions import RestoreDialog, Version, latest_of, versions, when
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import column, label, message, panel

Then = Callable[[], object]


class Restorer:
    def __init__(
        self, window: QWidget, session: Session, autosave: Autosave, once_safe: Callable[[Then], None]
    ) -> None:
        self._window = window
        self._session = session
        self._autosave = autosave
        self._once_safe = once_safe

    def offer_recovery(self, otherwise: Then) -> None:
        """Asks about each campaign that a crash left unsaved, until the GM takes one."""
        self._offer(_left_by_crashes(), otherwise)

    def show_versions(self, listed: list[Version] | None = None) -> None:
        listed = listed or versions(self._session.file, self._autosave.recovery)
        if listed:
            RestoreDialog(self._window, listed, self._restore_once_safe).open()
        else:
            message(
                self._window,
                "There is nothing to restore yet.",
                "Every save keeps a backup.",
                symbol="history",
            )

    def refuse(self, file: Path | None, error: BadInput) -> None:
        """Says why a campaign will not open, and offers what other versions of it there are."""
        listed = _versions_of(file)
        if not listed:
            message(self._window, "The campaign could not be opened.", str(error))
            return
        detail = f"{error}\n\nHexdesk has kept other versions of it, the latest from {when(listed[0].time)}."
        answers = {"Restore a version…": partial(self.show_versions, listed), "Cancel": None}
        message(self._window, "The campaign could not be opened.", detail, answers)

    def _offer(self, waiting: list[Version], otherwise: Then) -> None:
        if not waiting:
            otherwise()
            return
        version, *others = waiting

        def decline() -> None:
            _set_aside(version)
            self._offer(others, otherwise)

        def browse() -> None:
            dialog = RestoreDialog(self._window, listed, self._restore)
            dialog.accepted.connect(lambda: _set_aside(version))
            dialog.rejected.connect(lambda: self._offer(waiting, otherwise))
            dialog.open()

        answers: dict[str, Then] = {"Recover": partial(self._recover, version)}
        if len(listed := _versions_of(version.file)) > 1:
            answers["Other versions…"] = browse
        message(
            self._window,
            f"Hexdesk closed before {version.name} was saved.",
            f"Your work is safe, as it stood {when(version.time)}. "
            "If you leave it for now, it stays under File > Restore a version.",
            answers | {"Not now": decline},
            "history",
        )

    def _recover(self, version: Version) -> None:
        try:
            self._restore(version, load(version.source).campaign)
        except BadInput as error:
            _set_aside(version)
            self.refuse(version.file, error)

    def _restore_once_safe(self, version: Version, campaign: Campaign) -> None:
        self._once_safe(partial(self._restore, version, campaign))

    def _restore(self, version: Version, campaign: Campaign) -> None:
        recovery = version.recovery
        # If the file has moved on since the work began, saving must ask before it replaces that.
        seen = recovery.about.seen if recovery else None
        typed = recovery.typed if recovery and version.source == recovery.file else ""
        self._session.open(campaign, version.file, saved=False, seen=seen, images=version.images)
        self._session.say(f"Restored the version of {when(version.time)}. Save to keep it.")
        if (
            self._autosave.flush()
            and recovery
            and version.source == recovery.file
            and not in_use(recovery.folder)
        ):
            with suppress(BadInput):
                recovery.mark("recovered")
        if typed:
            self._show_typed(typed)

    def _show_typed(self, typed: str) -> None:
        """It is not modal, since the GM needs the editors to put the text back."""
        text = QPlainTextEdit(typed)
        text.setReadOnly(True)
        text.setAccessibleName("Unfinished text")
        hint = "You were still typing this, so it may not all be in the campaign. Copy what you need."
        dialog = Dialog(self._window, "Unfinished text", panel(column(label(hint, wrap=True), text)))
        dialog.resize(520, 420)
        dialog.show()


def _set_aside(version: Version) -> None:
    if version.recovery:
        with suppress(BadInput):
            version.recovery.mark("declined")


def _versions_of(file: Path | None) -> list[Version]:
    return [version for version in versions(file) if version.file == file]


def _left_by_crashes() -> list[Version]:
    found = []
    for time, recovery in recoveries():
        about = recovery.about
        if about.fate != "unsaved" or in_use(recovery.folder):
            continue
        if about.file and not recovery.typed and fingerprint(about.file) == fingerprint(recovery.file) != "":
            recovery.delete()  # the crash came just after a save
        else:
            found.append(latest_of(time, recovery))
    return found
