"""Validation of the campaign that an upkeep dialog is about to apply."""

from collections import deque

from hexdesk.model.campaign import Campaign
from hexdesk.rules.validate_upkeep import validate_upkeep

# An open dialog's draft is validated repeatedly for autosave, and many tables are slow to check.
_last_valid: deque[Campaign] = deque(maxlen=1)


def validated(campaign: Campaign) -> Campaign:
    """Returns the campaign, or raises BadInput if its upkeep would keep its file from opening."""
    if campaign not in _last_valid:
        validate_upkeep(campaign)
        _last_valid.append(campaign)
    return campaign
