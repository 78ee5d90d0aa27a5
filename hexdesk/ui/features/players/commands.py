"""The menu entries for the players' screen, the fog, several parties and the recap."""

from functools import partial

from hexdesk.ui.core.command import Command
from hexdesk.ui.features.players.gm_fog_overlay import GmFogOverlay
from hexdesk.ui.features.players.party_dialogs import MergeDialog, SplitDialog, others_on_map
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.features.players.screen_controls import PlayerScreenControls
from hexdesk.ui.features.players.share_controller import ShareController
from hexdesk.ui.features.recap.session_button import RECAP_GROUP, show_recap
from hexdesk.ui.shell.window_context import WindowContext


def player_commands(context: WindowContext, controller: PlayerScreenController) -> list[Command]:
    return [
        *_screen_commands(context, controller),
        *_party_commands(context),
        *_fog_overlay_commands(context),
    ]


def _screen_commands(context: WindowContext, controller: PlayerScreenController) -> list[Command]:
    share = ShareController(context.window, controller, context.settings)

    def open_share_dialog() -> None:
        from hexdesk.ui.features.players.share_dialog import ShareDialog  # and with it, its libraries

        ShareDialog(context.window, share, controller).open()

    PlayerScreenControls(controller, share, open_share_dialog, context.session, context.view).hide()

    def command(text: str, option: str, shortcut: str) -> Command:
        def enabled() -> bool:
            return option == "preview" or controller.is_in_use

        def checked() -> bool:
            return bool(getattr(controller.options, option))

        toggle = partial(controller.toggle, option)
        return Command("Players", text, toggle, shortcut, enabled=enabled, group=1, checked=checked)

    return [
        Command(
            "Players",
            "Player &window",
            controller.open_window,
            "F9",
            "monitor-share",
            group=1,
            button="Players",
        ),
        Command("Players", "&Share with phones…", open_share_dialog, icon="cellphone-wireless", group=1),
        Command("Players", "&Full screen", controller.toggle_full_screen, "F11", group=1),
        command("&Preview the players’ screen", "preview", "Shift+F9"),
        command("&Blank the players’ screen", "blank", "Ctrl+B"),
        command("Free&ze the players’ screen", "frozen", "Ctrl+Shift+B"),
    ]


def _party_commands(context: WindowContext) -> list[Command]:
    session = context.session
    day_when_opened: dict[str, int] = {}

    def remember_days() -> None:
        day_when_opened.clear()
        day_when_opened.update({party.key: party.day for party in session.campaign.parties})

    def ask(dialog: type[SplitDialog | MergeDialog]) -> None:
        session.drafts.finish()
        assert session.party
        dialog(context.window, session, session.party).open()

    session.opened.connect(remember_days)
    return [
        Command(
            "Campaign",
            "Sp&lit the party…",
            partial(ask, SplitDialog),
            icon="call-split",
            enabled=lambda: bool(session.party and len(session.party.current_members) > 1),
            group=-2,
        ),
        Command(
            "Campaign",
            "&Merge parties…",
            partial(ask, MergeDialog),
            icon="call-merge",
            enabled=lambda: bool(session.party and others_on_map(session.campaign, session.party)),
            group=-2,
        ),
        Command(
            "Play",
            "Rec&ap…",
            partial(show_recap, context.window, session, day_when_opened),
            icon="script-text-outline",
            enabled=lambda: bool(session.campaign.parties),
            group=RECAP_GROUP,
        ),
    ]


def _fog_overlay_commands(context: WindowContext) -> list[Command]:
    overlay = GmFogOverlay(context.session, context.view)

    def playing() -> bool:
        return context.modes.mode.name == "Play"

    def switch(part: str, text: str, on: bool, shortcut: str = "") -> Command:
        def toggle() -> None:
            nonlocal on
            on = not on
            overlay.set_shown(part, on)

        overlay.set_shown(part, on)
        return Command("View", text, toggle, shortcut, enabled=playing, group=2, checked=lambda: on)

    context.modes.tool_changed.connect(lambda: overlay.set_shown("play", playing()))
    return [
        switch("fog", "&Fog", True),
        switch("states", "What the party &knows", False, "K"),
        switch("trail", "The party’s &trail", True),
    ]
