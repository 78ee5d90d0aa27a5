"""Earlier versions of a campaign: plain campaign files, each named for when it was kept."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from hexdesk.files.atomic import write_atomically
from hexdesk.files.format import SUFFIX
from hexdesk.files.home import data_folder, label_of, make_private

LATEST = 10
DAYS = 31
_BLOCK = 2**18
_NAME = f"%Y-%m-%d_%H.%M.%S.%f{SUFFIX}"


class Backup(NamedTuple):
    time: datetime
    file: Path


def backups_folder(campaign_file: Path) -> Path:
    return data_folder() / "backups" / label_of(campaign_file)


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for file in folder.iterdir():
            with suppress(ValueError):  # not one of ours
                found.append(Backup(datetime.strptime(file.name, _NAME), file))
    return sorted(found, reverse=True)


def keep(folder: Path, data: bytes, time: datetime | None = None) -> None:
    """Adds a version unless it is the newest already, and drops those that are no longer needed."""
    older = backups_in(folder)
    if older and _holds(older[0].file, data):
        return
    make_private(folder)
    time = time or datetime.now()
    new = Backup(time, folder / time.strftime(_NAME))
    write_atomically(new.file, data)
    for backup in set(older) - _worth_keeping([new, *older]):
        with suppress(OSError):
            backup.file.unlink()


def _holds(file: Path, data: bytes) -> bool:
    """Block by block, since a version that differs mostly does so early, and a large one is slow to read."""
    with suppress(OSError), file.open("rb") as stream:
        blocks = (data[start : start + _BLOCK] for start in range(0, len(data) + _BLOCK, _BLOCK))
        return all(stream.read(_BLOCK) == block for block in blocks)
    return False


def _worth_keeping(newest_first: list[Backup]) -> set[Backup]:
    """Days count only if they have a version, so a campaign that rests for a year loses none."""
    days: dict[object, list[Backup]] = {}
    for backup in newest_first:
        days.setdefault(backup.time.date(), []).append(backup)
    by_day = list(days.values())
    first_of_today = by_day[0][-1]
    return {*newest_first[:LATEST], first_of_today, *(day[0] for day in by_day[:DAYS])}
