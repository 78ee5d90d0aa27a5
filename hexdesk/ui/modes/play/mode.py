"""Assembles Play mode."""

from functools import partial

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import Mode
from hexdesk.ui.features.campaign.party_tokens import PlacePartyTool
from hexdesk.ui.features.players.fog_tools import fog_tools
from hexdesk.ui.features.players.pin_tool import PinTool
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.modes.play.commands import PAGES_GROUP, TRAVEL_GROUP
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.dock import PlayDock
from hexdesk.ui.modes.play.look_up_tool import LookUpTool
from hexdesk.ui.modes.play.plan_overlay import add_plan_overlay
from hexdesk.ui.modes.play.stray_typing import note_field
from hexdesk.ui.modes.play.travel_tool import TravelTool


def play_mode(controller: PlayController, view: MapView, projector: PlayerScreenController) -> Mode:
    session = controller.session
    dock = PlayDock(controller, view)
    add_plan_overlay(controller, dock, view)
    tools = [
        TravelTool(controller, dock.confirm),
        LookUpTool(session),
        PlacePartyTool(session),
        *fog_tools(session, projector),
        PinTool(session, view),
    ]
    command = partial(Command, "Play", enabled=lambda: controller.party_is_placed, group=TRAVEL_GROUP)
    commands = [
        command(
            "Travel a ro&ute…", controller.make_slot(dock.open_route_list), "Shift+F5", "map-marker-path"
        ),
        command("Cho&ices for this move", dock.card.open_options, "Alt+0", "tune-variant"),
        *dock.buttons.commands,
        *dock.session_button.commands,
        command("S&how the party", session.show_party, "Alt+Home", "crosshairs-gps", group=PAGES_GROUP),
        command("The &key of this hex", dock.pages.focus_key, "Alt+K", group=PAGES_GROUP),
        command("Edit the key", dock.pages.edit_key, "Alt+Shift+K", "pencil-outline", group=PAGES_GROUP),
        command("Add a &journal note", dock.pages.focus_note, "Alt+J", group=PAGES_GROUP),
        command("Search the journal", dock.pages.search_journal, "Alt+Shift+J", "magnify", group=PAGES_GROUP),
        command("Mark an encounter as met…", dock.encounters.review, "Alt+N", group=PAGES_GROUP),
        command("Record an encounter of your own…", dock.encounters.invent, "Alt+Shift+N", group=PAGES_GROUP),
    ]
    return Mode("Play", "dice-d20", tools, dock, commands, partial(note_field, dock.pages))
