"""Which party is in play, and which one's map the players' screen shows. The GM chooses each separately."""

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party


def find(campaign: Campaign, key: str) -> Party | None:
    return next((party for party in campaign.parties if party.key == key), None)


def in_play(campaign: Campaign) -> Party | None:
    """The one chosen, or else the first."""
    return find(campaign, campaign.party_in_play) or next(iter(campaign.parties), None)


def on_screen(campaign: Campaign) -> Party | None:
    """The one chosen, or the only one. Otherwise None, since a guess could show players another's map."""
    if not campaign.party_on_screen and len(campaign.parties) == 1:
        return campaign.parties[0]
    return find(campaign, campaign.party_on_screen)


def with_in_play(campaign: Campaign, key: str) -> Campaign:
    """A version of the campaign that lacks this party keeps the one that it had."""
    party = find(campaign, key)
    if party is None or party is in_play(campaign):
        return campaign
    return replace(campaign, party_in_play="" if party is campaign.parties[0] else key)


def with_on_screen(campaign: Campaign, key: str) -> Campaign:
    """Also for a version that lacks this party, or undo would show its players another's map."""
    return campaign if campaign.party_on_screen == key else replace(campaign, party_on_screen=key)


def with_screen_fixed(campaign: Campaign) -> Campaign:
    """The screen keeps the party that it has now, once there are others."""
    party = on_screen(campaign)
    return with_on_screen(campaign, party.key) if party else campaign


def after_merging(campaign: Campaign, absorbed: str, survivor: str) -> Campaign:
    """Either choice passes from the party that is absorbed to the one that it joins."""
    if campaign.party_on_screen == absorbed:
        campaign = with_on_screen(campaign, survivor)
    if (party := in_play(campaign)) and party.key == absorbed:
        campaign = replace(campaign, party_in_play=survivor)
    return campaign


def carried_over(current: Campaign, loaded: Campaign) -> Campaign:
    """Another version of the same campaign, with the GM's present choices."""
    if party := in_play(current):
        loaded = with_in_play(loaded, party.key)
    if current.party_on_screen:
        return with_on_screen(loaded, current.party_on_screen)
    if len(current.parties) == 1 and len(loaded.parties) > 1 and not loaded.party_on_screen:
        return with_on_screen(loaded, current.parties[0].key)
    return loaded
