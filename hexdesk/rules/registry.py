"""The rulebooks that a campaign can choose from."""

from hexdesk.model.campaign import Campaign
from hexdesk.rules import gurps, pf2e
from hexdesk.rules.rulebook import Rulebook

RULEBOOKS = {book.id: book for book in (pf2e.BOOK, gurps.BOOK)}


def rulebook(campaign: Campaign) -> Rulebook:
    return RULEBOOKS[campaign.rules.system]
