"""`hexdesk recap`: prints a game session, or the last week, as prose."""

from pathlib import Path

import click

from hexdesk.cli.campaigns import find_party, open_campaign
from hexdesk.cli.options import file_argument
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput
from hexdesk.export.readers import usual_party
from hexdesk.export.recap.build import build_recap
from hexdesk.export.recap.day_log import day_log
from hexdesk.export.report_markdown import markdown_text
from hexdesk.model.campaign import Campaign
from hexdesk.play.journal_span import JournalSpan, usual_span


@click.command("recap")
@file_argument
@click.option("--session", type=int, metavar="N", help="A session other than the latest.")
@click.option(
    "--days", type=(click.IntRange(1), click.IntRange(1)), metavar="FIRST LAST", help="Days instead."
)
@click.option("--party", "party_name", metavar="NAME", help="A party other than the players' screen's.")
@click.option("--gm", is_flag=True, help="Add the GM's secrets, marked.")
@click.option("--log", is_flag=True, help="Print the journal day by day, with every roll.")
@version_option
def command(
    file: Path, session: int | None, days: tuple[int, int] | None, party_name: str | None, gm: bool, log: bool
) -> None:
    """Print the latest game session's recap, as Markdown. With no sessions, it is the last week's."""
    campaign = open_campaign(file)
    if not campaign.parties:
        raise BadInput(f"{file} has no party, and so no journal.")
    party = find_party(campaign, party_name) if party_name else usual_party(campaign, gm)
    if party is None:
        names = ", ".join(each.name for each in campaign.parties)
        raise BadInput(f"Say whose recap it is, with --party ({names}).")
    span = _chosen_span(campaign, session, days) or usual_span(campaign, party)
    if log:
        click.echo(day_log(campaign, party, span, gm), nl=False)
    else:
        click.echo(markdown_text(build_recap(campaign, party, span, gm).report, []), nl=False)


def _chosen_span(campaign: Campaign, session: int | None, days: tuple[int, int] | None) -> JournalSpan | None:
    if session is None:
        return JournalSpan(min(days), max(days)) if days else None
    if days:
        raise BadInput("Give --session or --days, not both.")
    numbers = [each.number for each in campaign.sessions]
    if session not in numbers:
        known = f"the latest is {numbers[-1]}" if numbers else "the campaign has none"
        raise BadInput(f"There is no session {session} ({known}).")
    return JournalSpan(session=session)
