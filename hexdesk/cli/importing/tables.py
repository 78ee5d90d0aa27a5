"""`hexdesk import` of random tables."""

from typing import get_args

from hexdesk.cli.importing.request import Outcome, Request, parse_pairs
from hexdesk.cli.printing import aligned
from hexdesk.errors import BadInput
from hexdesk.files.importers.tables import read_tables
from hexdesk.files.importers.tables.table_draft import TableRole
from hexdesk.files.importers.tables.usage import Setting, usage_text
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.new_tables import checks_notice, with_tables

_ROLES: dict[str, TableRole] = {role: role for role in get_args(TableRole)}


def import_tables(request: Request) -> Outcome:
    source, existing = request.source, request.existing
    setting = Setting.of(existing) if existing else Setting()
    found = read_tables(source, setting)
    if chosen := parse_pairs("--column", request.columns, found.roles, _ROLES):
        found = read_tables(source, setting, chosen)
    if not existing:
        raise BadInput("it holds random tables, and no hex numbers. Add them to a campaign with --merge.")
    campaign = with_tables(existing, found.tables)
    lines = [f"Added {count_text(len(found.tables), 'random table')}:"]
    for table in found.tables:
        lines.append(
            f"- {table.name}: {table.dice}, {count_text(len(table.rows), 'row')}, {usage_text(table)}"
        )
    if notice := checks_notice(existing.encounter_checks, existing.tables, found.tables):
        lines.append(notice)
    if found.roles:
        lines += ["", *aligned([("Column", "Read as"), *found.roles.items()])]
    if found.warnings:
        lines += ["", "Not carried over, or guessed:", *(f"- {warning}" for warning in found.warnings)]
    report = {
        "format": "Random tables",
        "tables": [table.name for table in found.tables],
        "roles": found.roles,
        "report": {warning: [] for warning in found.warnings},
    }
    return campaign, report, lines
