"""The pictures of a folder of notes."""

import hashlib
from pathlib import Path

from msgspec.structs import replace

from hexdesk.export.notes.names import NoteNames
from hexdesk.export.raster import encoded
from hexdesk.export.source import ExportSource
from hexdesk.files.progress import Progress
from hexdesk.files.size_limits import read_limited
from hexdesk.model.assets import asset_file, hashed_name
from hexdesk.model.campaign import Campaign
from hexdesk.model.images import image_uses, with_image_replaced
from hexdesk.render.pictures import picture_image

_PLAYERS_WIDTH = 4096  # pixels


def with_pictures(source: ExportSource, progress: Progress) -> tuple[Campaign, dict[str, bytes]]:
    """The campaign with the pictures' names in the folder, and those files. A missing one is left out."""
    campaign, files, names = source.campaign, {}, NoteNames()
    if not source.has_secrets:  # an underlay shows the whole map
        campaign = replace(campaign, maps=tuple(replace(each, underlay=None) for each in campaign.maps))
    assets = list(image_uses(campaign))
    for done, asset in enumerate(assets):
        progress(done / len(assets))
        name = ""
        if source.has_secrets and (file := asset_file(source.assets, asset)):
            content = read_limited(file)
            stem = names.new(file.stem, "picture")
            name = hashed_name(Path(stem + file.suffix), content)
        elif not source.has_secrets and (image := picture_image(source.assets, asset, _PLAYERS_WIDTH)):
            # A file's name and its own texts may give a secret away, so the players get only its pixels.
            is_photo = asset.lower().endswith((".jpg", ".jpeg", ".webp")) and not image.hasAlphaChannel()
            content = encoded(image, "JPEG", quality=90) if is_photo else encoded(image, "PNG")
            name = f"picture-{hashlib.sha256(content).hexdigest()[:8]}.{'jpg' if is_photo else 'png'}"
        if name:
            files[name] = content
        if name != asset:
            campaign = with_image_replaced(campaign, asset, name)
    return campaign, files
