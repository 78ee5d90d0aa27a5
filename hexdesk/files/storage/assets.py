"""Assets: the GM's own images, stored beside the campaign in NAME.assets/."""

import filecmp
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import stem
from hexdesk.files.campaign.load import printable
from hexdesk.files.size_limits import read_limited
from hexdesk.files.storage.atomic import real_path, write_atomically
from hexdesk.model.assets import (
    FOLDER_SUFFIX,
    NAME_HASH,
    asset_file,
    file_in,
    hashed_name,
    is_damaged,
    links_to_files,
)
from hexdesk.model.campaign import Campaign
from hexdesk.model.images import image_uses

_MAX_USES_LISTED = 3


def assets_folder(campaign_file: Path) -> Path:
    file = real_path(campaign_file) if campaign_file.is_symlink() else campaign_file
    return file.parent / f"{stem(file)}{FOLDER_SUFFIX}"


def add_asset(folder: Path, source: Path) -> str:
    """Copies a file into the folder and returns its asset name, which includes a hash of its content."""
    content = read_limited(source)
    name = hashed_name(source, content)
    try:
        if links_to_files(source):
            raise BadInput(f"{source.name} holds or links to other pictures. Convert it to PNG first.")
        _write_asset(folder / name, content)
    except OSError as error:
        raise BadInput(f"{source.name} could not be copied to {folder}: {error.strerror}.") from error
    return name


def original_name(name: str) -> str:
    """What an image was called before it was copied in."""
    return NAME_HASH.sub("", name)


def copy_assets(source: Path, target: Path, campaign: Campaign | None = None) -> None:
    """Copies every asset, used or not, since undo can bring back one that the campaign no longer names.

    Assets that `campaign` finds in another campaign's folder are copied too.
    """
    try:
        names = {entry.name for entry in source.iterdir()} if source.is_dir() else set()
        for name in sorted(names.union(image_uses(campaign) if campaign else ())):
            file, existing = asset_file(source, name), file_in(target, name)
            if not file:
                continue
            if existing and (existing == file or filecmp.cmp(file, existing, shallow=False)):
                continue
            if source == target and (target.is_symlink() or (target / name).is_symlink()):
                continue  # a link must not stand in the way of saving a campaign where it already is
            if existing:  # another picture of the same name, which is kept under a name with its hash
                add_asset(target, existing)
            _write_asset(target / file.name, file.read_bytes())
    except OSError as error:
        raise BadInput(f"The images could not be copied to {target}: {error.strerror}.") from error


def missing_images(campaign: Campaign, folder: Path) -> dict[str, str]:
    """The name of each image that cannot be shown, with what uses it, in words."""
    missing = {}
    for name, uses in image_uses(campaign).items():
        file = asset_file(folder, name)
        if not file or is_damaged(file):
            more = f" and {len(uses) - _MAX_USES_LISTED} more" if len(uses) > _MAX_USES_LISTED else ""
            missing[name] = ", ".join(uses[:_MAX_USES_LISTED]) + more
    return missing


def missing_image_warnings(campaign: Campaign, folder: Path) -> list[str]:
    return [
        printable(
            f"The picture {name}, for {uses}, is missing or unusable. "
            f"Put it in {folder.name}, or open the campaign and choose Find pictures."
        )
        for name, uses in missing_images(campaign, folder).items()
    ]


def _write_asset(file: Path, content: bytes) -> None:
    for path in (file.parent, file):
        if path.is_symlink():
            raise BadInput(f"{path} is a link, and Hexdesk keeps images only in a real folder.")
    file.parent.mkdir(exist_ok=True)
    write_atomically(file, content)
