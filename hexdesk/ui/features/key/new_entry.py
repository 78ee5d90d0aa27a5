"""Adds a person, a faction, a quest, a rumour, a note or a clock, and opens it."""

from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.editing.topics import with_entry_added
from hexdesk.model.entries import ENTRY_KINDS, EntryKind
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.clocks.actions import add_clock
from hexdesk.ui.widgets import escape_mnemonics, icon

TOPIC_ICONS = {
    "person": "account-outline",
    "faction": "shield-outline",
    "quest": "flag-checkered",
    "rumour": "chat-question-outline",
    "note": "note-text-outline",
    "mover": "walk",
    "clock": "clock-outline",
}


def add_entry(session: Session, kind: EntryKind, name: str = "") -> None:
    session.edit(f"Add {kind}", with_entry_added(session.campaign, kind, name))
    entry = session.campaign.entries[-1]
    session.topic_requested.emit(entry)
    session.entry_added.emit(entry, bool(name))


def new_entry_text(kind: str, name: str = "") -> str:
    return f"New {kind} “{name}”" if name else f"New {kind}"


def new_entry_menu(parent: QWidget, session: Session, name: str = "") -> QMenu:
    """A menu of the kinds."""
    menu = QMenu(parent)
    for kind in ENTRY_KINDS:
        action = menu.addAction(icon(TOPIC_ICONS[kind]), escape_mnemonics(new_entry_text(kind, name)))
        action.triggered.connect(lambda _=False, kind=kind: add_entry(session, kind, name))
    text = escape_mnemonics(new_entry_text("clock", name))
    menu.addAction(icon(TOPIC_ICONS["clock"]), text, lambda: add_clock(session, name))
    return menu
