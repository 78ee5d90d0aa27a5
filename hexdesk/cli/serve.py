"""`hexdesk serve`: serves the players' view of a campaign file, and follows the file as it changes."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from hexdesk.cli.campaigns import find_party, open_campaign
from hexdesk.cli.options import file_argument
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput, Refused
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.save import FileSignature, file_signature
from hexdesk.live.access_token import current_token, new_token
from hexdesk.live.addresses import NO_NETWORK, THIS_COMPUTER, USUAL_PORT, network_addresses
from hexdesk.live.server import STOPPED, LiveServer, listen
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.play.players_feed import PlayersFeed

_POLL_SECONDS = 0.05


@click.command("serve")
@file_argument
@click.option("--host", metavar="ADDRESS", help="By default, this computer’s address on its network.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, help=f"By default {USUAL_PORT}; 0 is any."
)
@click.option("--party", "party_name", metavar="NAME", help="By default, the one on the players’ screen.")
@click.option("--new-address", is_flag=True, help="Replace the token, so that the old address stops working.")
@version_option
def command(file: Path, host: str | None, port: int, party_name: str | None, new_address: bool) -> None:
    """Serve the players’ view to their browsers until Ctrl+C, following the file."""
    signature = file_signature(file)
    campaign = open_campaign(file)
    party = find_party(campaign, party_name) if party_name else party_choices.on_screen(campaign)
    if party is None:
        raise BadInput(
            "There are several parties, and none is on the players’ screen. Name one with --party."
            if campaign.parties
            else "The live view shows what a party knows, and this campaign has no party. Add one first."
        )
    feed = PlayersFeed()

    def publish(campaign: Campaign) -> None:
        if party_name:
            campaign = party_choices.with_on_screen(campaign, party.key)
        for mover in campaign.movers:  # the feed does not search for their ways
            timetable_of(campaign, mover)
        feed.set_campaign(campaign, assets_folder(file))
        feed.publish()
        if feed.party is None:
            click.echo(f"{file} has no party for the players’ screen now, so they see nothing.", err=True)

    listener = listen(_host(host), port)
    server = LiveServer(feed, listener, new_token() if new_address else current_token())
    try:
        with suppress(KeyboardInterrupt):
            publish(campaign)
            click.echo(server.url)
            click.echo("Open that address on the players’ devices. Ctrl+C stops sharing.")
            for changed in _later_versions(file, signature, server):
                publish(changed)
            raise Refused(STOPPED)
    finally:
        server.stop()


def _host(given: str | None) -> str:
    if given:
        return THIS_COMPUTER if given == "localhost" else given
    if addresses := network_addresses():
        return addresses[0].host
    raise Refused(f"{NO_NETWORK} For this computer alone, give --host {THIS_COMPUTER}.")


def _later_versions(file: Path, loaded: FileSignature, server: LiveServer) -> Iterator[Campaign]:
    """The campaign after each change to the file, while the server runs. A broken one is passed over."""
    signature = loaded
    while server.is_running:
        time.sleep(_POLL_SECONDS)
        previous, signature = signature, file_signature(file)
        if signature == previous != loaded:  # a file that is still changing is half written
            loaded = signature
            try:
                yield load(file).campaign
            except BadInput as error:
                click.echo(f"{error} The players keep the last view.", err=True)
