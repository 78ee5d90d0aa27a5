"""The folder where Hexdesk keeps backups, recovery files, locks and its log."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_data_path

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import stem
from hexdesk.files.storage.atomic import real_path


def data_folder() -> Path:
    return user_data_path("hexdesk", appauthor=False)


def folder_name_for(campaign_file: Path) -> str:
    """A folder name for a campaign: its readable name, plus a hash of its path to make it unique."""
    file = real_path(campaign_file)
    return f"{stem(file)[:40]}-{hashlib.sha256(os.fsencode(os.path.normcase(file))).hexdigest()[:10]}"


def make_private_folder(folder: Path) -> None:
    """Creates a folder that other accounts cannot read, since it will hold a GM's secrets."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder} could not be made: {error.strerror}.") from error
