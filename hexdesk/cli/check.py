"""`hexdesk check`: validates a campaign file and summarises it."""

from pathlib import Path

import click

from hexdesk.cli.options import file_argument, json_option
from hexdesk.cli.printing import print_json
from hexdesk.cli.version import version_option
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import assets_folder, missing_image_warnings
from hexdesk.model.backlinks import broken_link_warnings
from hexdesk.model.map import Map
from hexdesk.numbers import count_text
from hexdesk.rules.registry import rulebook_of

_FEATURES = ("path", "river", "cliff", "crossing", "site", "region", "label")


@click.command("check")
@file_argument
@json_option
@version_option
def command(file: Path, as_json: bool) -> None:
    """Validate a campaign and summarise it."""
    campaign, warnings = load(file)
    warnings += missing_image_warnings(campaign, assets_folder(file))
    warnings += broken_link_warnings(campaign)
    maps = [
        {
            "columns": hex_map.hex_rect.columns,
            "rows": hex_map.hex_rect.rows,
            "orientation": hex_map.orientation,
            **{f"{kind}s": count for kind, count in _count_features(hex_map).items()},
        }
        for hex_map in campaign.maps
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
    click.echo(f"{campaign.name or file.name} is a valid campaign. Rulebook: {rulebook_of(campaign).name}.")
    has_several_maps = len(campaign.maps) > 1
    for hex_map in campaign.maps:
        name = [hex_map.display_name] if has_several_maps else []
        counts = [count_text(count, kind) for kind, count in _count_features(hex_map).items() if count]
        size = f"{hex_map.hex_rect.columns}×{hex_map.hex_rect.rows} {hex_map.orientation}-topped hexes"
        click.echo(f"Map: {', '.join([*name, size, *counts])}.")
    for party in campaign.parties:
        where = f"at {party.at}" if party.at else "not on the map"
        if party.at and has_several_maps:
            where += f" on {campaign.map_by_id(party.map).display_name}"
        click.echo(
            f"Party: {party.name}, {count_text(len(party.members), 'member')}, {where}, day {party.day}."
        )
    for warning in warnings:
        click.echo(f"Warning: {warning}")


def _count_features(hex_map: Map) -> dict[str, int]:
    return {kind: len(getattr(hex_map, f"{kind}s")) for kind in _FEATURES}
