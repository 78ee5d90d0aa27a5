"""The GM's own images, which live beside the campaign in NAME.assets/."""

import filecmp
import hashlib
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.atomic import real, write_atomically
from hexdesk.files.bounded import read_limited
from hexdesk.files.format import stem
from hexdesk.model.assets import asset_file, links_to_files


def assets_folder(campaign_file: Path) -> Path:
    file = real(campaign_file) if campaign_file.is_symlink() else campaign_file
    return file.parent / f"{stem(file)}.assets"


def add_asset(folder: Path, source: Path) -> str:
    """Copies a file in and returns its name there, which no different file will ever get."""
    content = read_limited(source)
    title = "".join(filter(str.isprintable, source.stem[:50]))
    name = f"{title}-{hashlib.sha256(content).hexdigest()[:8]}{source.suffix.lower()}"
    try:
        if links_to_files(source):
            raise BadInput(f"{source.name} holds or links to other pictures. Convert it to PNG first.")
        _put(folder / name, content)
    except OSError as error:
        raise BadInput(f"{source.name} could not be copied to {folder}: {error.strerror}.") from error
    return name


def copy_assets(source: Path, target: Path) -> None:
    """Takes every image along, since undo can bring back one that the campaign no longer names."""
    try:
        if not source.is_dir() or real(source) == real(target):
            return
        for entry in source.iterdir():
            file, copy = asset_file(source, entry.name), asset_file(target, entry.name)
            if file and not (copy and filecmp.cmp(file, copy, shallow=False)):
                _put(target / entry.name, file.read_bytes())
    except OSError as error:
        raise BadInput(f"The images could not be copied to {target}: {error.strerror}.") from error


def _put(file: Path, content: bytes) -> None:
    for link in filter(Path.is_symlink, (file.parent, file)):
        raise BadInput(f"{link} is a link, and Hexdesk keeps images only in a real folder.")
    file.parent.mkdir(exist_ok=True)
    write_atomically(file, content)
