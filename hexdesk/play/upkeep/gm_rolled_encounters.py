"""Encounter checks that the GM rolls with real dice."""

from collections.abc import Sequence

from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import HandCheck
from hexdesk.model.party import Party
from hexdesk.play.upkeep.context import UpkeepContext


def record_hand_checks(
    campaign: Campaign, party: Party, rolls: Sequence[tuple[HandCheck, int]]
) -> tuple[Campaign, str]:
    """Writes how these checks came out in the journal, and also returns that."""
    context, messages = UpkeepContext(campaign, party), []
    for check, rolled in rolls:
        figures = f"{check.dice}: {rolled}, against {check.chance}"
        if rolled > check.chance:
            messages.append(f"No encounter {check.occasion} ({figures}).")
        else:
            messages.append(f"An encounter {check.occasion} ({figures}): roll on {check.table}.")
        context.note(party.day, gm=messages[-1], kind="check")
    return context.close()[0], " ".join(messages)
