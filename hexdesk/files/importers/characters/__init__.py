"""Imports party members from the files of Pathbuilder 2e, GCS and Foundry VTT."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.campaign.decode import Decoder
from hexdesk.files.importers.characters import (
    foundry_5e,
    foundry_actor,
    foundry_pf2e,
    gcs,
    pathbuilder,
    pf2e_rules,
)
from hexdesk.files.importers.characters.gcs_file import GcsFile
from hexdesk.files.importers.common.json_records import to_record
from hexdesk.files.importers.common.limits import read_file, reporting_damage
from hexdesk.files.importers.common.text_decoding import read_text
from hexdesk.files.size_limits import naming_file
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import record_fields
from hexdesk.model.party import MAX_LEVEL, Member
from hexdesk.play.members import has_own_level
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import HOUSE_RULEBOOKS, rulebook_by_id, rulebook_of
from hexdesk.rules.sheets import section_from
from hexdesk.wording import join_words


class Character(NamedTuple):
    """An imported party member, with the rulebook that it is for and notes for the GM."""

    member: Member
    rulebook: Rulebook  # the one whose section the file fills in
    notes: list[str]  # what the GM should check
    kept: tuple[str, ...] = ()  # the fields of that section which a namesake in the party keeps


def load_character(file: Path, campaign: Campaign | None = None) -> Character:
    with naming_file(file):
        return read_character(read_file(file), file.stem, campaign)


def read_character(data: bytes, unnamed: str = "Traveller", campaign: Campaign | None = None) -> Character:
    """Fills in the sheet of the campaign's rulebook if that shares numbers with the file's own game."""
    notes: list[str] = []
    rulebook_id, fields = _read_fields(data, notes)
    notes = list(dict.fromkeys(notes))
    numbers = fields.pop(rulebook_id)
    fields["name"] = " ".join(fields["name"].split()) or unnamed
    rulebook = rulebook_by_id(campaign, rulebook_id)
    if rulebook.id in HOUSE_RULEBOOKS:
        fields[rulebook.id] = _numbers_for(rulebook, numbers)
    # Decoded like a campaign's member, so that the campaign is sure to load again once saved.
    member = Decoder().record(fields, Member, "the character")
    in_use = rulebook_of(campaign) if campaign else rulebook
    if in_use.id not in HOUSE_RULEBOOKS and _numbers_for(in_use, numbers):
        rulebook = in_use
    if rulebook.id in HOUSE_RULEBOOKS:
        return Character(member, rulebook, notes)
    kind, tracks = rulebook.sections[Member], [track.id for track in rulebook.tracks if track.of == "member"]
    level = None if has_own_level(rulebook) else min(numbers.get("level", 0), MAX_LEVEL) or None
    member = replace(member, level=level, extra={**member.extra, rulebook.id: section_from(numbers, kind)})
    missing = [field for field in record_fields(kind) if field.key not in (*numbers, *tracks)]
    if missing:
        notes.append(f"The file does not give: {join_words([field.title for field in missing])}.")
    return Character(member, rulebook, notes, (*tracks, *(field.name for field in missing)))


def _numbers_for(rulebook: Rulebook, numbers: dict[str, Any]) -> dict[str, Any]:
    keys = {field.key for field in record_fields(rulebook.sections[Member])}
    return {key: value for key, value in numbers.items() if key in keys}


def is_character(raw: dict[str, Any]) -> bool:
    return "build" in raw or "success" in raw or "profile" in raw or foundry_actor.is_actor(raw)


def _read_fields(data: bytes, notes: list[str]) -> tuple[str, dict[str, Any]]:
    """The id of the rulebook of the file's game, and the member's fields with its numbers under that id."""
    text = read_text(data).strip() if data else ""
    if not text:
        raise BadInput("the file is empty.")
    if text.startswith("<"):
        raise BadInput("it is XML, as old GCS files are. Open it in a current GCS and save it again.")
    with reporting_damage("the file", ValueError, ArithmeticError, TypeError, LookupError):
        raw = json.loads(text, object_hook=_with_trimmed_keys) if text.startswith("{") else {}
        if "build" in raw or "success" in raw:
            file = to_record(raw, pathbuilder.PathbuilderFile, "the file")
            return pf2e_rules.RULEBOOK, pathbuilder.read_member(file, notes)
        if "profile" in raw:
            return gcs.RULEBOOK, gcs.read_member(to_record(raw, GcsFile, "the file"), notes)
        if not foundry_actor.is_actor(raw):
            raise BadInput("it is not a character from Pathbuilder 2e (Export JSON), GCS or Foundry VTT.")
        game, actor = foundry_actor.read_actor(raw)
        if game == "pf2e":
            return pf2e_rules.RULEBOOK, foundry_pf2e.read_member(actor, notes)
        if game == "dnd5e":
            return foundry_5e.RULEBOOK, foundry_5e.read_member(actor, notes)
        raise BadInput(f"it is a Foundry actor for “{game}”, and only those for dnd5e and pf2e can be read.")


def _with_trimmed_keys(members: dict[str, Any]) -> dict[str, Any]:
    """Some versions of Pathbuilder write a key with a space after it."""
    return {key.strip(): value for key, value in members.items()}
