"""Passes a file that is no map or key to the dialog for its kind."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from hexdesk.files.importers.common.map_draft import Kind
from hexdesk.model.encounters import RandomTable
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.new_tables import with_tables
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.importing.calendar_dialog import open_calendar_import
from hexdesk.ui.features.upkeep.character_dialog import review_character
from hexdesk.ui.features.upkeep.table_import_dialog import TableImportDialog
from hexdesk.ui.shell.window_context import WindowContext


def _open_tables(context: WindowContext, file: Path) -> None:
    session = context.session
    dialog = TableImportDialog(
        context.window, session, lambda: session.campaign.tables, partial(_add_tables, session)
    )
    dialog.setWindowTitle(f"Import tables from {file.name}")
    dialog.show_file(file)
    dialog.open()


def _add_tables(session: Session, tables: Sequence[RandomTable]) -> None:
    session.edit("Import tables", with_tables(session.campaign, tables))
    session.show_message(
        f"Added {count_text(len(tables), 'table')}. They are under Campaign > Encounter tables."
    )


def _open_character(context: WindowContext, file: Path) -> None:
    review_character(context.window, context.session, file)


OPENERS: dict[Kind, Callable[[WindowContext, Path], None]] = {
    "tables": _open_tables,
    "calendar": open_calendar_import,
    "character": _open_character,
}
