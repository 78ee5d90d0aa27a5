"""Adds the maps of another campaign's file to a campaign, with their pictures."""

from pathlib import Path

from msgspec.structs import replace

from hexdesk.editing.maps.adding import with_maps_of
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import add_asset, assets_folder
from hexdesk.model.assets import asset_file
from hexdesk.model.campaign import Campaign
from hexdesk.model.images import image_uses, with_image_replaced


def with_maps_from_file(campaign: Campaign, assets: Path, file: Path) -> Campaign:
    """Each picture is copied into `assets` under a name with its hash, so that it replaces none there."""
    other, _ = load(file)
    other = replace(other, parties=(), routes=())
    for name in image_uses(other):
        if picture := asset_file(assets_folder(file), name):
            copied = add_asset(assets, picture)
            if copied != name:
                other = with_image_replaced(other, name, copied)
    return with_maps_of(campaign, other)
