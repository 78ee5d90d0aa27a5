"""The menu entries for the players' screen, the fog, several parties and the recap."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command
from hexdesk.ui.players.party_dialogs import MergeDialog, SplitDialog
from hexdesk.ui.players.projector import Projector
from hexdesk.ui.players.recap_dialog import RecapDialog
from hexdesk.ui.players.remote import Remote
from hexdesk.ui.players.veil import Veil

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def player_commands(window: "MainWindow") -> list[Command]:
    return [*_screen_commands(window), *_party_commands(window), *_veil_commands(window)]


def _screen_commands(window: "MainWindow") -> list[Command]:
    projector = Projector.of(window.session, window.view)
    Remote(projector, window.view).hide()

    def command(text: str, choice: str, shortcut: str) -> Command:
        def enabled() -> bool:
            return choice == "preview" or projector.is_open or projector.choices.preview

        return Command("Play", text, partial(projector.toggle, choice), shortcut, enabled=enabled, group=20)

    return [
        Command(
            "Play", "Player &window", projector.open_window, "F9", "monitor-share", group=20, button="Players"
        ),
        Command("Play", "Player window: f&ull screen", projector.toggle_full_screen, "F11", group=20),
        command("&Preview the players’ screen", "preview", "Shift+F9"),
        command("&Blank or show the players’ screen", "blank", "Ctrl+B"),
        command("Free&ze or thaw the players’ screen", "frozen", "Ctrl+Shift+B"),
    ]


def _party_commands(window: "MainWindow") -> list[Command]:
    session = window.session
    began: dict[str, int] = {}

    def note_days() -> None:
        began.clear()
        began.update({party.key: party.day for party in session.campaign.parties})

    def ask(dialog: type[SplitDialog | MergeDialog]) -> None:
        assert session.party
        dialog(window, session, session.party).open()

    def recap() -> None:
        party = session.party
        assert party
        since = began.get(party.key, 1)
        RecapDialog(window, session, party, since if since < party.day else 1).open()

    session.opened.connect(note_days)
    return [
        Command(
            "Play",
            "Sp&lit the party…",
            partial(ask, SplitDialog),
            icon="call-split",
            enabled=lambda: bool(session.party and len(session.party.members) > 1),
            group=21,
        ),
        Command(
            "Play",
            "&Merge parties…",
            partial(ask, MergeDialog),
            icon="call-merge",
            enabled=lambda: len(session.parties) > 1,
            group=21,
        ),
        Command(
            "Play",
            "Rec&ap…",
            recap,
            icon="script-text-outline",
            enabled=lambda: bool(session.party),
            group=22,
        ),
    ]


def _veil_commands(window: "MainWindow") -> list[Command]:
    veil = Veil(window.session, window.view)

    def playing() -> bool:
        return window.modes.mode.name == "Play"

    window.modes.tool_changed.connect(lambda: veil.set("play", playing()))
    return [
        Command(
            "View", f"Show or hide {text}", partial(veil.toggle, part), shortcut, enabled=playing, group=2
        )
        for part, text, shortcut in (
            ("veil", "the &fog", ""),
            ("states", "what the party &knows", "K"),
            ("trail", "the party’s &trail", ""),
        )
    ]
