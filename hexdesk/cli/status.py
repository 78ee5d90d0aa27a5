"""`hexdesk status`: prints where the movers are and how full the clocks are, at the end of a day."""

from pathlib import Path

import click

from hexdesk.cli.campaigns import open_campaign
from hexdesk.cli.options import file_argument, rules_option
from hexdesk.cli.printing import print_json
from hexdesk.cli.version import version_option
from hexdesk.model.campaign import Campaign
from hexdesk.model.moments import end_of
from hexdesk.model.movers import Mover
from hexdesk.model.party import LAST_DAY
from hexdesk.model.party_choices import in_play
from hexdesk.planning.movers.whereabouts import timetable_of


@click.command("status")
@file_argument
@click.option("--day", type=click.IntRange(1, LAST_DAY), help="By default, that of the party in play.")
@rules_option
@click.option("--json", is_flag=True, hidden=True, expose_value=False)  # as the other commands take it
@version_option
def command(file: Path, day: int | None, rules: str | None) -> None:
    """Say where the movers and clocks stand at the end of a day, as JSON."""
    campaign = open_campaign(file, rules)
    party = in_play(campaign)
    day = day or (party.day if party else 1)
    movers = {mover.name: _place_text(campaign, mover, day) for mover in campaign.movers}
    print_json({"movers": movers, "clocks": {clock.name: clock.filled_on(day) for clock in campaign.clocks}})


def _place_text(campaign: Campaign, mover: Mover, day: int) -> str | None:
    """Also warns if its way is barred."""
    timetable, hex_map = timetable_of(campaign, mover), campaign.map_by_id(mover.map)
    if barred := timetable.stint_at(end_of(day)).barred:
        click.echo(f"{mover.name}: {barred}", err=True)
    at = timetable.at_end_of(day)
    if at is None:
        return None
    return str(at) if hex_map is campaign.maps[0] else f"{hex_map.id}/{at}"
