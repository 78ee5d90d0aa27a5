"""Assembles Play mode."""

from functools import cache, partial
from typing import TYPE_CHECKING

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import Mode
from hexdesk.ui.features.campaign.party_tokens import PlacePartyTool
from hexdesk.ui.features.players.fog_tools import fog_tools
from hexdesk.ui.features.players.pin_tool import PinTool
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.features.recap.session_button import session_commands
from hexdesk.ui.modes.play.commands import PAGES_GROUP, TRAVEL_GROUP, play_commands
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.look_up_tool import LookUpTool
from hexdesk.ui.modes.play.stray_typing import note_field
from hexdesk.ui.modes.play.travel_tool import TravelTool

if TYPE_CHECKING:
    from hexdesk.ui.modes.play.dock import PlayDock


def play_mode(controller: PlayController, view: MapView, projector: PlayerScreenController) -> Mode:
    session = controller.session

    @cache
    def dock() -> "PlayDock":
        from hexdesk.ui.modes.play.dock import PlayDock
        from hexdesk.ui.modes.play.plan_overlay import add_plan_overlay

        built = PlayDock(controller, view)
        add_plan_overlay(controller, built, view)
        return built

    session.open_encounters_requested.connect(lambda: dock().review_encounters())
    tools = [
        TravelTool(controller, lambda: dock().confirm()),
        LookUpTool(session),
        PlacePartyTool(session),
        *fog_tools(session, projector),
        PinTool(session, view),
    ]
    command = partial(Command, "Play", enabled=lambda: controller.party_is_placed, group=TRAVEL_GROUP)
    commands = [
        command(
            "Travel a ro&ute…",
            controller.make_slot(lambda: dock().open_route_list()),
            "Shift+F5",
            "map-marker-path",
        ),
        command("Cho&ices for this move", lambda: dock().card.open_options(), "Alt+0", "tune-variant"),
        *play_commands(controller),
        *session_commands(view, session, controller.game_sessions),
        command("S&how the party", session.show_party, "Alt+Home", "crosshairs-gps", group=PAGES_GROUP),
        command("The &key of this hex", lambda: dock().pages.focus_key(), "Alt+K", group=PAGES_GROUP),
        command(
            "Edit the key",
            lambda: dock().pages.edit_key(),
            "Alt+Shift+K",
            "pencil-outline",
            group=PAGES_GROUP,
        ),
        command("Add a &journal note", lambda: dock().pages.focus_note(), "Alt+J", group=PAGES_GROUP),
        command(
            "Search the journal",
            lambda: dock().pages.search_journal(),
            "Alt+Shift+J",
            "magnify",
            group=PAGES_GROUP,
        ),
        command("Mark an encounter as met…", lambda: dock().encounters.review(), "Alt+N", group=PAGES_GROUP),
        command(
            "Record an encounter of your own…",
            lambda: dock().encounters.invent(),
            "Alt+Shift+N",
            group=PAGES_GROUP,
        ),
    ]
    return Mode(
        "Play",
        "dice-d20",
        tools,
        dock,
        commands,
        text_field=lambda tool: note_field(dock().pages, tool),
        number_field=lambda: dock().number_field(),
    )
