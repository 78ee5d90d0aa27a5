"""The GM's own images, which live beside the campaign in NAME.assets/."""

import hashlib
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.atomic import write_atomically


def assets_folder(campaign_file: Path) -> Path:
    name = campaign_file.name.removesuffix(".json").removesuffix(".hexdesk")
    return campaign_file.with_name(f"{name}.assets")


def asset_file(folder: Path, name: str) -> Path | None:
    """The file that a campaign names, unless it is missing or lies outside the folder."""
    file = (folder / name.replace("\0", "")).resolve()
    return file if file.parent == folder.parent.resolve() / folder.name and file.is_file() else None


def add_asset(folder: Path, source: Path) -> str:
    """Copies a file in and returns its name there, which no different file will ever get."""
    content = source.read_bytes()
    name = f"{source.stem[:60]}-{hashlib.sha256(content).hexdigest()[:8]}{source.suffix.lower()}"
    folder.mkdir(exist_ok=True)
    write_atomically(folder / name, content)
    return name


def copy_assets(source: Path, target: Path) -> None:
    """Takes every image along, since undo can bring back one that the campaign no longer names."""
    if not source.is_dir() or source.resolve() == target.resolve():
        return
    try:
        for entry in source.iterdir():
            if file := asset_file(source, entry.name):
                target.mkdir(exist_ok=True)
                write_atomically(target / entry.name, file.read_bytes())
    except OSError as error:
        raise BadInput(f"The images could not be copied to {target}: {error.strerror}.") from error
