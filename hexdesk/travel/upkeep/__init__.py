"""The day's upkeep."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party


def after_camp(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    return campaign, party, ""


def after_step(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    return campaign, party, ""


def shortfall(campaign: Campaign, party: Party, nights: int) -> str:
    return ""
