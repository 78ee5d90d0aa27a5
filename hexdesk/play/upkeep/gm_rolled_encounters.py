"""Encounter checks that the GM rolls with real dice."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import JournalLine, Party
from hexdesk.play.upkeep.context import UpkeepContext

# How `encounters` asks for one in the journal.
_REQUEST = re.compile(r"Check (.+?): roll (.+?)\. On (-?\d+) or less, roll on (.+)\.")


class HandCheck(NamedTuple):
    """An encounter check that the GM is asked to roll."""

    occasion: str
    dice: str
    chance: int  # this roll, or a lower one, is an encounter
    table: str


def hand_checks_in(lines: Sequence[JournalLine]) -> tuple[HandCheck, ...]:
    """The checks that these journal lines ask the GM for."""
    matches = filter(None, (_REQUEST.fullmatch(line.gm) for line in lines if line.kind == "check"))
    return tuple(HandCheck(match[1], match[2], int(match[3]), match[4]) for match in matches)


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
