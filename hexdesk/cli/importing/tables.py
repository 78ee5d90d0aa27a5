"""`hexdesk import` of random tables."""

from hexdesk.cli.importing.request import Outcome, Request
from hexdesk.errors import BadInput
from hexdesk.files.importers.tables import read_tables
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.new_tables import with_tables


def import_tables(request: Request) -> Outcome:
    source, existing = request.source, request.existing
    existing_tables = existing.tables if existing else ()
    tables, warnings = read_tables(source.data, source.path.name, existing_tables, request.options.encoding)
    if not existing:
        raise BadInput("it holds random tables, and no hex numbers. Add them to a campaign with --merge.")
    names = [table.name for table in tables]
    lines = [f"Added {count_text(len(names), 'random table')}: {', '.join(names)}.", *warnings]
    report = {"format": "Random tables", "tables": names, "report": {warning: [] for warning in warnings}}
    return with_tables(existing, tables), report, lines
