"""The folders where Hexdesk keeps its settings, backups, recovery files, locks and log."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import stem
from hexdesk.files.storage.atomic import real_path


def data_folder() -> Path:
    return user_data_path("hexdesk", appauthor=False)


def settings_file() -> Path:
    return user_config_path("hexdesk", appauthor=False) / "settings.ini"


def folder_name_for(campaign_file: Path) -> str:
    """A folder name for a campaign: its readable name, plus a hash of its path to make it unique."""
    file = _as_spelled_on_disk(real_path(campaign_file))
    return f"{stem(file)[:40]}-{hashlib.sha256(os.fsencode(os.path.normcase(file))).hexdigest()[:10]}"


def _as_spelled_on_disk(path: Path) -> Path:
    """macOS takes a name in any case, and its accents composed or not. `real_path` leaves those alone."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            handle = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
            try:
                spelling = fcntl.fcntl(handle, fcntl.F_GETPATH, bytes(1024))
            finally:
                os.close(handle)
            return Path(os.fsdecode(spelling.partition(b"\0")[0]))
        if path.name:  # it is not saved yet
            return _as_spelled_on_disk(path.parent) / path.name
    return path


def make_private_folder(folder: Path) -> None:
    """Creates a folder that other accounts cannot read, since it will hold a GM's secrets."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder} could not be made: {error.strerror}.") from error
