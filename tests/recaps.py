"""A recap and a day-by-day log as text."""

from hexdesk.export.recap.build import build_recap
from hexdesk.export.recap.day_log import day_log
from hexdesk.export.report_markdown import markdown_text
from hexdesk.play.journal_span import JournalSpan

EVERY_DAY = JournalSpan()


def prose(campaign, span=EVERY_DAY, gm=False, party=None):
    return markdown_text(build_recap(campaign, party or campaign.parties[0], span, gm).report, [])


def log(campaign, span=EVERY_DAY, gm=False, party=None):
    return day_log(campaign, party or campaign.parties[0], span, gm)


def all_that_players_read(campaign, party=None):
    return prose(campaign, party=party) + log(campaign, party=party)
