"""`hexdesk import-character`: reads a character file, and adds the character to a party."""

from pathlib import Path
from typing import Any

import click

from hexdesk.cli.campaigns import find_party, open_campaign, save_campaign
from hexdesk.cli.options import json_option, party_option
from hexdesk.cli.printing import aligned, print_json, readable
from hexdesk.cli.version import version_option
from hexdesk.files.campaign.encode import to_json_value
from hexdesk.files.importers.characters import load_character
from hexdesk.files.storage.save import fingerprint
from hexdesk.model.fields import record_fields
from hexdesk.model.record import Record
from hexdesk.play.imported_members import member_with_same_name, with_current_condition, with_imported_member


@click.command("import-character")
@click.argument("source", type=click.Path(path_type=Path))
@click.argument("file", required=False, type=click.Path(path_type=Path))
@party_option
@json_option
@version_option
def command(source: Path, file: Path | None, party_name: str | None, as_json: bool) -> None:
    """Read a Pathbuilder 2e, GCS or Foundry VTT character, and add it to the party in FILE."""
    old_fingerprint = fingerprint(file) if file else None
    campaign = open_campaign(file) if file else None
    member, rulebook, notes, kept = load_character(source, campaign)
    outcome = []
    if file and campaign:
        party = find_party(campaign, party_name)
        member = with_current_condition(party, member, kept)
        save_campaign(with_imported_member(campaign, party, member), file, old_fingerprint)
        verb = "is brought up to date in" if member_with_same_name(party, member) else "joins"
        outcome = [f"{member.name} {verb} {party.name if party else 'a new party'}."]
        if rulebook.id != campaign.rules.system:
            notes.append(f"These numbers are for {rulebook.name}, which the campaign does not use.")
    if as_json:
        print_json(_as_json(member) | {rulebook.id: _as_json(rulebook.section(member))})
    else:
        click.echo("\n".join([*aligned(_as_rows(member) + _as_rows(rulebook.section(member))), *outcome]))
    for note in notes:
        click.echo(note, err=True)


def _as_json(record: Record) -> dict[str, Any]:
    """Every field of a record, including those at their defaults."""
    values = {field.key: getattr(record, field.name) for field in record_fields(type(record))}
    return {
        key: _as_json(each) if isinstance(each, Record) else to_json_value(each)
        for key, each in values.items()
    }


def _as_rows(record: Record) -> list[list[str]]:
    """A title and a value for each titled field that is set."""
    rows = []
    for field in record_fields(type(record)):
        value = getattr(record, field.name)
        if isinstance(value, Record):
            value = ", ".join(map(" ".join, _as_rows(value)))
        if field.title and value is not None:
            rows.append([field.title, readable(value)])
    return rows
