"""Saving a campaign: all or nothing, with backups, and never over a change that nobody has seen."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.atomic import remove_old_drafts, write_atomically
from hexdesk.files.backups import backups_folder, keep
from hexdesk.files.bounded import read_limited, refuse_vast
from hexdesk.files.text import dumps
from hexdesk.model.campaign import Campaign


class ChangedOnDisk(BadInput):
    """Something else has written the file since it was read."""


class Saved(NamedTuple):
    seen: str
    warning: str  # why there is no backup, if there is none


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint(file: Path) -> str:
    """Tells one content from another; empty where there is no file."""
    try:
        if not file.is_file():
            return ""
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return ""


def save(campaign: Campaign, file: Path, seen: str | None = None) -> Saved:
    """With `seen`, the file's fingerprint when it was read, it refuses to replace anything else."""
    data = dumps(campaign)
    try:
        refuse_vast(data)
    except BadInput as error:
        raise BadInput(f"{file} was not saved, as it would not open again: {error}") from error
    new = digest(data)

    def refuse_if_changed() -> None:
        if seen is not None and fingerprint(file) not in (seen, new, ""):
            raise ChangedOnDisk(f"{file} was changed by something else meanwhile, and is left as it is.")

    refuse_if_changed()
    warning = ""
    with suppress(BadInput, OSError):
        if file.is_file():
            warning = back_up(file, read_limited(file))
    write_atomically(file, data, refuse_if_changed)
    remove_old_drafts(file)
    return Saved(new, back_up(file, data) or warning)


def back_up(file: Path, data: bytes) -> str:
    """Trouble with backups must not stand in the way of saving, so it is returned as a warning."""
    try:
        keep(backups_folder(file), data)
    except BadInput as error:
        return f"There is no backup: {error}"
    return ""
