"""The backups and autosaves that can be restored."""

from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.backups import backups_folder, backups_in
from hexdesk.files.storage.recovery import RecoveryFolder, list_recovery_folders

_FATE_TEXTS = {
    "given up": "Closed without saving",
    "recovered": "Recovered before",
    "cancelled": "Cancelled edit",
}


class Version(NamedTuple):
    """A backup or autosave that can be restored from the file `source`."""

    time: datetime
    kind: str
    name: str
    source: Path
    file: Path | None  # the campaign that it is a version of
    images: Path
    recovery: RecoveryFolder | None = None


def latest_version(time: datetime, recovery: RecoveryFolder) -> Version:
    info = recovery.info
    name = info.file.name if info.file else info.name or "Untitled"
    images = assets_folder(info.file) if info.file else recovery.images
    return Version(
        time, _FATE_TEXTS.get(info.fate, "Unsaved work"), name, recovery.file, info.file, images, recovery
    )


def list_versions(file: Path | None, current: RecoveryFolder | None = None) -> list[Version]:
    """A file's backups and every campaign's autosaves, newest first, without the latest in `current`."""
    found = []
    if file:
        backups, images = backups_in(backups_folder(file)), assets_folder(file)
        found += [Version(time, "Backup", file.name, source, file, images) for time, source in backups]
    for time, recovery in list_recovery_folders():
        latest = latest_version(time, recovery)
        if recovery != current:
            found.append(latest)
        for earlier in recovery.earlier_versions:
            found.append(latest._replace(time=earlier.time, kind="Earlier autosave", source=earlier.file))
    return sorted(found, key=lambda version: version.time, reverse=True)


def time_text(time: datetime) -> str:
    """A time as the GM reads it, such as "yesterday at 14:05:09"."""
    days = (date.today() - time.date()).days
    day = {0: "today", 1: "yesterday"}.get(days) or f"{time.day} {time:%B %Y}"
    return f"{day} at {time:%H:%M:%S}"
