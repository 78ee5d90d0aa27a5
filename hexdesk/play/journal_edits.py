"""The GM's corrections to a party's journal, and what became of each encounter."""

import re
from collections.abc import Collection

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.identity_cache import cached_per_record
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import JournalLine, LineKind, Party
from hexdesk.wording import sentence

ENCOUNTER_KINDS: frozenset[LineKind] = frozenset({"encounter", "met", "dismissed"})
USUAL_LEAD = "Encounter: "  # of an account that the GM has not reworded
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…][”\"])\s+")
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
    line = replace(line, text=text, gm=gm, added=_added_sentences(line, text, gm))
    return replace(line, kind="met") if text and line.kind in ENCOUNTER_KINDS else line


def _added_sentences(line: JournalLine, *new_parts: str) -> tuple[str, ...]:
    """Those that are not the app's. A note or an encounter is told word for word, and needs none."""
    if line.kind == "note" or line.kind in ENCOUNTER_KINDS:
        return ()
    the_apps = {*_sentences_of(line.text, line.gm)} - {*line.added}
    return tuple(each for each in _sentences_of(*new_parts) if each not in the_apps)


def _sentences_of(*texts: str) -> list[str]:
    return [each for text in texts for each in _SENTENCE_END.split(text.strip()) if each]


def made_secret(line: JournalLine) -> JournalLine:
    return replace(
        line,
        text="",
        gm=f"{sentence(line.text)} {line.gm}" if line.text and line.gm else line.text or line.gm,
    )


def made_public(line: JournalLine) -> JournalLine:
    """For a line that is wholly secret."""
    return reworded(line, line.gm, "")


def usual_account(encounter: JournalLine) -> str:
    """What players read of an encounter unless the GM says more. A row's later sentences may be secrets."""
    what = _DICE_ROLLED.sub("", encounter.about.partition(". ")[0]).strip()
    return USUAL_LEAD + sentence(what) if what else "There was an encounter."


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
