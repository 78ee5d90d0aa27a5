"""Saving a campaign: atomically, with backups, and without overwriting another program's change."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.size_limits import check_json_size, read_limited
from hexdesk.files.storage.atomic import remove_stale_temp_files, write_atomically
from hexdesk.files.storage.backups import add_backup, backups_folder
from hexdesk.model.campaign import Campaign

FileSignature = tuple[int, ...]


class ChangedOnDisk(BadInput):
    """Something else has written the file since it was read."""


class SaveResult(NamedTuple):
    """The result of a save: the file's new fingerprint, and any warning."""

    fingerprint: str
    warning: str  # why there is no backup, if there is none


def digest(data: bytes) -> str:
    """The fingerprint that a file with this content has."""
    return hashlib.sha256(data).hexdigest()


def file_signature(file: Path) -> FileSignature:
    """The file's times, size and inode, or an empty tuple if it is missing."""
    try:
        status = file.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def fingerprint(file: Path) -> str:
    """A hash of a file's content, or "" if there is no readable file."""
    try:
        if not file.is_file():
            return ""
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return ""


def save(campaign: Campaign, file: Path, expected_fingerprint: str | None = None) -> SaveResult:
    """Saves a campaign, with backups of the old and the new content.

    `expected_fingerprint` is the file's fingerprint when it was read. If it is given and the file has
    changed since, this raises ChangedOnDisk.
    """
    data = dumps(campaign)
    try:
        check_json_size(data)
    except BadInput as error:
        raise BadInput(f"{file} was not saved, as it would not open again: {error}") from error
    new_fingerprint = digest(data)

    def refuse_if_changed() -> None:
        if expected_fingerprint is None:
            return
        if fingerprint(file) not in (expected_fingerprint, new_fingerprint, ""):
            raise ChangedOnDisk(f"{file} was changed by something else meanwhile, and is left as it is.")

    refuse_if_changed()
    warning = ""
    with suppress(BadInput, OSError):
        if file.is_file():
            warning = back_up(file, read_limited(file))
    write_atomically(file, data, refuse_if_changed)
    remove_stale_temp_files(file)
    return SaveResult(new_fingerprint, back_up(file, data) or warning)


def back_up(file: Path, data: bytes) -> str:
    """Adds a backup, and returns a warning if that fails, since a failure must not prevent saving."""
    try:
        add_backup(backups_folder(file), data)
    except BadInput as error:
        return f"There is no backup: {error}"
    return ""
