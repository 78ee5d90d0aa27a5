"""The GM's corrections to a party's journal, and what became of each encounter."""

import re
from collections.abc import Collection

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.identity_cache import cached_per_record
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import JournalLine, LineKind, Party
from hexdesk.play.upkeep.context import sentence

ENCOUNTER_KINDS: frozenset[LineKind] = frozenset({"encounter", "met", "dismissed"})
_DICE_ROLLED = re.compile(r"(?<=\d) \(\d*d[\d%][^()]*\)")  # as in "5 (1d4+1) bandits"


def open_encounters(party: Party) -> tuple[int, ...]:
    """The places in the journal of the encounters that are neither met nor dismissed, oldest first."""
    return tuple(np.flatnonzero(_are_open_encounters(party.journal)).tolist())


@cached_per_record
def _are_open_encounters(journal: tuple[JournalLine, ...]) -> NDArray[np.bool_]:
    return np.array([line.kind == "encounter" for line in journal], dtype=bool)


def index_of(party: Party, line: JournalLine) -> int | None:
    """Where this very line is. Two lines may be equal, and an undo may have moved it."""
    journal = party.journal
    return next((index for index in reversed(range(len(journal))) if journal[index] is line), None)


def with_line(campaign: Campaign, party: Party, index: int, line: JournalLine | None) -> Campaign:
    """Replaces a line. None, or a line with no words, deletes it."""
    new = (line,) if line and (line.text or line.gm) else ()
    journal = party.journal[:index] + new + party.journal[index + 1 :]
    return campaign.with_party(replace(party, journal=journal))


def reworded(line: JournalLine, text: str, gm: str) -> JournalLine:
    """An encounter that is given words for the players counts as met."""
    text, gm = text.strip(), gm.strip()
    return replace(line, text=text, gm=gm, kind="met" if text and line.kind in ENCOUNTER_KINDS else line.kind)


def made_secret(line: JournalLine) -> JournalLine:
    return replace(line, text="", gm=f"{line.text} {line.gm}".strip())


def made_public(line: JournalLine) -> JournalLine:
    """For a line that is wholly secret."""
    return reworded(line, line.gm, "")


def usual_account(encounter: JournalLine) -> str:
    """What players read of an encounter unless the GM says more. A row's later sentences may be secrets."""
    what = _DICE_ROLLED.sub("", encounter.about.partition(". ")[0]).strip()
    return f"Encounter: {sentence(what)}" if what else "There was an encounter."


def met(encounter: JournalLine, account: str, secret: bool = False) -> JournalLine:
    """The encounter as met, with how it went. The roll stays secret."""
    account = account.strip() or usual_account(encounter)
    line = replace(encounter, kind="met", text=account)
    return made_secret(line) if secret else line


def dismissed(encounter: JournalLine) -> JournalLine:
    return replace(made_secret(encounter), kind="dismissed")


def with_dismissed(campaign: Campaign, party: Party, indexes: Collection[int]) -> Campaign:
    journal = list(party.journal)
    for index in indexes:
        journal[index] = dismissed(journal[index])
    return campaign.with_party(replace(party, journal=tuple(journal)))
