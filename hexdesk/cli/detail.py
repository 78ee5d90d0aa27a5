"""`hexdesk detail`: zooms into a hex, and adds the child map to the campaign."""

from pathlib import Path

import click

from hexdesk.cli.campaigns import find_place, open_campaign, save_campaign
from hexdesk.cli.options import NEGATIVE_HEXES, file_argument, json_option
from hexdesk.cli.printing import print_json
from hexdesk.cli.version import version_option
from hexdesk.editing.zoom.child_map import MAX_ACROSS, MIN_ACROSS, with_child_map
from hexdesk.errors import BadInput
from hexdesk.files.storage.save import fingerprint
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import USUAL_ACROSS
from hexdesk.numbers import count_text, rounded


@click.command("detail", context_settings=NEGATIVE_HEXES)
@file_argument
@click.argument("place", metavar="HEX")
@click.option("--id", "map_id", required=True, metavar="ID", help="The new map's id.")
@click.option(
    "--across",
    type=click.IntRange(MIN_ACROSS, MAX_ACROSS),
    default=USUAL_ACROSS,
    show_default=True,
    metavar="N",
    help="The new map's hexes across that hex.",
)
@click.option("--name", default="", help="The new map's name. Left out, it is named after the hex.")
@json_option
@version_option
def command(file: Path, place: str, map_id: str, across: int, name: str, as_json: bool) -> None:
    """Add a child map that shows a hex at a finer scale."""
    old_fingerprint = fingerprint(file)
    campaign = open_campaign(file)
    _check_id(campaign, map_id)
    parent_id, at = find_place(campaign, place, campaign.parties[0].map if campaign.parties else "")
    parent = campaign.map_by_id(parent_id)
    campaign = with_child_map(campaign, parent, [at], name, across, map_id)
    save_campaign(campaign, file, old_fingerprint)
    child = campaign.maps[-1]
    assert child.parent and child.hex_miles
    columns, rows = child.hex_rect.columns, child.hex_rect.rows
    if as_json:
        summary = {"id": child.id, "name": child.name, "parent": child.parent.map, "hex": str(at)}
        size = {"columns": columns, "rows": rows, "hex_miles": rounded(child.hex_miles)}
        print_json(summary | size | {"centre": str(child.parent.centre)})
    else:
        click.echo(
            f"Added {child.name} ({child.id}): hex {parent.hex_number(at)} of {parent.display_name}, "
            f"on {columns}×{rows} hexes of {count_text(child.hex_miles, 'mile')}."
        )


def _check_id(campaign: Campaign, map_id: str) -> None:
    if not map_id or "/" in map_id or map_id != map_id.strip():
        raise BadInput(f"--id: “{map_id}” cannot be an id. Give a word with no “/”, such as gullhaven.")
    if any(hex_map.id == map_id for hex_map in campaign.maps):
        raise BadInput(f"--id: a map has the id “{map_id}” already.")
