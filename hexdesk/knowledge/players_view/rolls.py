"""The rolls that the players are asked for, reduced to what their journal will tell of them."""

from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.party import Party
from hexdesk.rules.core.checks import Check


class AskedRoll(NamedTuple):
    """One member's roll."""

    who: str
    skill: str
    terms: str  # the open numbers, such as "+7, following Pim +2"


def known_rolls(campaign: Campaign, party: Party, checks: Sequence[Check]) -> tuple[AskedRoll, ...]:
    """None for a lost party or in a concealed region, since even a skill would tell what lies there."""
    hexes = {party.at, *(move.to for move in party.plan[:1])}
    if party.lost or hexes & concealed_hexes(campaign.map_by_id(party.map).regions):
        return ()
    members = {member.name for member in party.members}
    return tuple(
        AskedRoll(
            check.who, check.skill, check.public_and_secret_text()[0].removeprefix(check.skill).strip(", ")
        )
        for check in checks
        if check.secret in ("", "difficulty") and check.who in members and not check.automatic
    )
