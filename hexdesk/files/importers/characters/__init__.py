"""Imports party members from the files of Pathbuilder 2e and GCS."""

import json
from pathlib import Path
from typing import NamedTuple

import msgspec

from hexdesk.errors import BadInput
from hexdesk.files.campaign.decode import Decoder
from hexdesk.files.importers.characters import gcs, pathbuilder
from hexdesk.files.importers.common.limits import read_file, reporting_damage
from hexdesk.files.importers.common.text_decoding import read_text
from hexdesk.files.size_limits import naming_file
from hexdesk.model.party import Member
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import RULEBOOKS


class Character(NamedTuple):
    """An imported party member, with the rulebook that it is for and notes for the GM."""

    member: Member
    rulebook: Rulebook  # the one whose section the file fills in
    notes: list[str]  # what the GM should check


def load_character(file: Path) -> Character:
    with naming_file(file):
        return read_character(read_file(file), file.stem)


def read_character(data: bytes, unnamed: str = "Traveller") -> Character:
    text = read_text(data).strip() if data else ""
    if not text:
        raise BadInput("the file is empty.")
    if text.startswith("<"):
        raise BadInput("it is XML, as old GCS files are. Open it in a current GCS and save it again.")
    with reporting_damage("the file", ValueError, ArithmeticError):
        raw = json.loads(text) if text.startswith("{") else {}
        notes: list[str] = []
        if "build" in raw or "success" in raw:
            rulebook_id = pathbuilder.RULEBOOK
            fields = pathbuilder.read_member(
                msgspec.convert(raw, pathbuilder.PathbuilderFile, strict=False), notes
            )
        elif "profile" in raw:
            rulebook_id = gcs.RULEBOOK
            fields = gcs.read_member(msgspec.convert(raw, gcs.GcsFile, strict=False), notes)
        else:
            raise BadInput("it is not a character from Pathbuilder 2e (Export JSON) or GCS.")
    fields["name"] = " ".join(fields["name"].split()) or unnamed
    # Decoded like a campaign's member, so that the campaign is sure to load again once saved.
    return Character(Decoder().record(fields, Member, "the character"), RULEBOOKS[rulebook_id], notes)
