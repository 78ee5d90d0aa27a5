"""The rulebooks that a campaign can choose from."""

from hexdesk.model.campaign import Campaign
from hexdesk.rules.books import gurps, pf2e
from hexdesk.rules.core.rulebook import Rulebook

RULEBOOKS = {rulebook.id: rulebook for rulebook in (pf2e.RULEBOOK, gurps.RULEBOOK)}


def rulebook_of(campaign: Campaign) -> Rulebook:
    return RULEBOOKS[campaign.rules.system]
