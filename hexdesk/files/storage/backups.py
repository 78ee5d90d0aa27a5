"""Backups: earlier versions of a campaign, as plain campaign files named for when they were made."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from hexdesk.files.campaign.format import SUFFIX
from hexdesk.files.storage.app_dirs import data_folder, folder_name_for, make_private_folder
from hexdesk.files.storage.atomic import write_atomically

KEEP_LATEST = 10
KEEP_DAYS = 31
_BLOCK_SIZE = 2**18
_NAME_FORMAT = f"%Y-%m-%d_%H.%M.%S.%f{SUFFIX}"


class Backup(NamedTuple):
    """One backup file, and when it was made."""

    time: datetime
    file: Path


def backups_folder(campaign_file: Path) -> Path:
    return data_folder() / "backups" / folder_name_for(campaign_file)


def backups_in(folder: Path) -> list[Backup]:
    """The backups in a folder, newest first."""
    found = []
    with suppress(OSError):
        for file in folder.iterdir():
            with suppress(ValueError):  # not one of ours
                found.append(Backup(datetime.strptime(file.name, _NAME_FORMAT), file))
    return sorted(found, reverse=True)


def add_backup(folder: Path, data: bytes, time: datetime | None = None) -> None:
    """Adds a backup unless it equals the newest one, and deletes those that are no longer needed."""
    older = backups_in(folder)
    if older and _has_content(older[0].file, data):
        return
    make_private_folder(folder)
    time = time or datetime.now()
    new = Backup(time, folder / time.strftime(_NAME_FORMAT))
    write_atomically(new.file, data)
    for backup in set(older) - _backups_to_keep([new, *older]):
        with suppress(OSError):
            backup.file.unlink()


def _has_content(file: Path, data: bytes) -> bool:
    """Compares block by block, since files mostly differ early on, and a large one is slow to read."""
    with suppress(OSError), file.open("rb") as stream:
        blocks = (
            data[start : start + _BLOCK_SIZE] for start in range(0, len(data) + _BLOCK_SIZE, _BLOCK_SIZE)
        )
        return all(stream.read(_BLOCK_SIZE) == block for block in blocks)
    return False


def _backups_to_keep(newest_first: list[Backup]) -> set[Backup]:
    """The latest few backups, the first of the latest day, and the last of each recent day.

    Only days with a backup count, so a campaign that is not opened for a year loses none.
    """
    days: dict[date, list[Backup]] = {}
    for backup in newest_first:
        days.setdefault(backup.time.date(), []).append(backup)
    by_day = list(days.values())
    first_of_today = by_day[0][-1]
    return {*newest_first[:KEEP_LATEST], first_of_today, *(day[0] for day in by_day[:KEEP_DAYS])}
