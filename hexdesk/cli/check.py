"""`hexdesk check`: validates a campaign file and summarises it."""

from pathlib import Path

import click

from hexdesk.cli.options import file_argument, json_option
from hexdesk.cli.printing import print_json
from hexdesk.cli.version import version_option
from hexdesk.files.assets import assets_folder, missing_image_warnings
from hexdesk.files.reader import load
from hexdesk.model.map import Map
from hexdesk.numbers import counted
from hexdesk.rules.registry import rulebook

_FEATURES = ("path", "river", "cliff", "crossing", "site", "region", "label")


@click.command("check")
@file_argument
@json_option
@version_option
def command(file: Path, as_json: bool) -> None:
    """Validate a campaign and summarise it."""
    campaign, warnings = load(file)
    warnings += missing_image_warnings(campaign, assets_folder(file))
    maps = [
        {
            "columns": world.frame.columns,
            "rows": world.frame.rows,
            "orientation": world.orientation,
            **{f"{kind}s": count for kind, count in _count_features(world).items()},
        }
        for world in campaign.maps
    ]
    parties = [
        {
            "name": party.name,
            "at": str(party.at) if party.at else None,
            "day": party.day,
            "members": len(party.members),
        }
        for party in campaign.parties
    ]
    if as_json:
        summary = {"name": campaign.name, "rules": campaign.rules.system, "maps": maps, "parties": parties}
        print_json(summary | {"warnings": warnings})
        return
    click.echo(f"{campaign.name or file.name} is a valid campaign. Rulebook: {rulebook(campaign).name}.")
    for world in campaign.maps:
        counts = [counted(count, kind) for kind, count in _count_features(world).items() if count]
        size = f"{world.frame.columns}×{world.frame.rows} {world.orientation}-topped hexes"
        click.echo(f"Map: {', '.join([size, *counts])}.")
    for party in campaign.parties:
        where = f"at {party.at}" if party.at else "not on the map"
        click.echo(f"Party: {party.name}, {counted(len(party.members), 'member')}, {where}, day {party.day}.")
    for warning in warnings:
        click.echo(f"Warning: {warning}")


def _count_features(world: Map) -> dict[str, int]:
    return {kind: len(getattr(world, f"{kind}s")) for kind in _FEATURES}
