"""Finding the GM's own images, which records name and a folder beside the campaign holds."""

from pathlib import Path


def asset_file(folder: Path, name: str) -> Path | None:
    """The file that a campaign names, unless it is missing or lies outside the folder."""
    try:
        file = (folder / name).resolve()
        return file if file.parent == folder.parent.resolve() / folder.name and file.is_file() else None
    except (OSError, ValueError):  # no file can have that name
        return None
