"""Recovery folders, which hold unsaved work away from the campaign's own file."""

import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, Self
from urllib.parse import quote, unquote

import msgspec

from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.format import SUFFIX
from hexdesk.files.storage.app_dirs import data_folder, make_private_folder
from hexdesk.files.storage.assets import assets_folder, copy_assets
from hexdesk.files.storage.atomic import write_atomically
from hexdesk.files.storage.backups import Backup, add_backup, backups_in
from hexdesk.model.campaign import Campaign

# What became of a folder's work. Only "unsaved" work is offered at the next start, and only "given up",
# "recovered" and "cancelled" work is ever deleted for its age.
Fate = Literal["unsaved", "declined", "given up", "recovered", "cancelled"]
MAX_FINISHED = 10  # how many such folders are kept
_EARLIER_VERSION_INTERVAL = timedelta(minutes=5)


class UnsavedWork(NamedTuple):
    """The unsaved state that is written to a recovery folder."""

    campaign: Campaign
    file: Path | None
    file_fingerprint: str  # of the file that the work began from
    images: Path
    typed_text: str = ""  # text from an open editor that the campaign could not take


class RecoveryInfo(msgspec.Struct, frozen=True):
    """The contents of a recovery folder's about.json: which campaign it holds, and what became of it."""

    name: str = ""
    path: str = ""  # quoted, since a path need not be valid text
    seen: str = ""  # the fingerprint of the file that the work began from
    fate: Fate = "unsaved"

    @property
    def file(self) -> Path | None:
        return Path(unquote(self.path, errors="surrogateescape")) if self.path else None


@dataclass(frozen=True)
class RecoveryFolder:
    """One recovery folder, which holds the work from the first unsaved edit until a save or a close."""

    folder: Path

    @classmethod
    def new(cls) -> Self:
        return cls(data_folder() / "recovery" / f"{datetime.now():%Y-%m-%d_%H.%M.%S}-{secrets.token_hex(3)}")

    @property
    def file(self) -> Path:
        return self.folder / f"campaign{SUFFIX}"

    @property
    def images(self) -> Path:
        return assets_folder(self.file)

    @property
    def info(self) -> RecoveryInfo:
        """Defaults if about.json is missing or damaged, so the work is still offered, as untitled."""
        try:
            return msgspec.json.decode((self.folder / "about.json").read_bytes(), type=RecoveryInfo)
        except (OSError, ValueError):
            return RecoveryInfo()

    @property
    def typed_text(self) -> str:
        try:
            return (self.folder / "typed.txt").read_text("utf-8", "replace")
        except OSError:
            return ""

    @property
    def earlier_versions(self) -> list[Backup]:
        """Earlier autosaves, newest first, in case the latest one holds the mistake."""
        return backups_in(self.folder / "earlier")

    def write(self, work: UnsavedWork, fate: Fate = "unsaved") -> None:
        make_private_folder(self.folder)
        if not work.file:
            copy_assets(work.images, self.images)
        with suppress(OSError, BadInput):
            self._keep_earlier_version()
        name = work.campaign.name.encode(errors="replace").decode()
        self._write_info(
            RecoveryInfo(
                name, quote(str(work.file or ""), errors="surrogateescape"), work.file_fingerprint, fate
            )
        )
        if work.typed_text != self.typed_text:
            write_atomically(self.folder / "typed.txt", work.typed_text.encode(errors="replace"))
        write_atomically(self.file, dumps(work.campaign))

    def mark(self, fate: Fate) -> None:
        self._write_info(msgspec.structs.replace(self.info, fate=fate))
        self._delete_oldest(("given up", "recovered"))

    def write_cancelled(self, work: UnsavedWork) -> None:
        """Writes a cancelled edit. These have their own limit, so they do not push out larger work."""
        self.write(work, "cancelled")
        self._delete_oldest(("cancelled",))

    def delete(self) -> None:
        with suppress(OSError):
            self.file.unlink()  # first, so that a folder that is half gone is not offered
        shutil.rmtree(self.folder, ignore_errors=True)

    def _delete_oldest(self, fates: tuple[Fate, ...]) -> None:
        finished = [each for _, each in list_recovery_folders(self.folder.parent) if each.info.fate in fates]
        for old in finished[MAX_FINISHED:]:
            if old != self:
                old.delete()

    def _keep_earlier_version(self) -> None:
        earlier_versions, written = self.earlier_versions, _modified_time(self.file)
        last = earlier_versions[0].time if earlier_versions else _modified_time(self.folder / "about.json")
        if datetime.now() - last >= _EARLIER_VERSION_INTERVAL:
            add_backup(self.folder / "earlier", self.file.read_bytes(), written)

    def _write_info(self, info: RecoveryInfo) -> None:
        info_file = self.folder / "about.json"
        if info != self.info or not info_file.exists():
            write_atomically(info_file, msgspec.json.encode(info))


def list_recovery_folders(folder: Path | None = None) -> list[tuple[datetime, RecoveryFolder]]:
    """Every recovery folder with the time of its latest autosave, newest first."""
    found = []
    with suppress(OSError):
        for recovery in map(RecoveryFolder, (folder or data_folder() / "recovery").iterdir()):
            with suppress(OSError):
                found.append((_modified_time(recovery.file), recovery))
    return sorted(found, key=lambda each: each[0], reverse=True)


def _modified_time(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime)
