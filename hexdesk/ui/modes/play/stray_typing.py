"""Sends text that is typed in Play, while no field has the focus, to the journal."""

from typing import TYPE_CHECKING

from hexdesk.model.party import FogState
from hexdesk.ui.core.mode import TextField
from hexdesk.ui.core.tool import Tool
from hexdesk.ui.features.players.fog_tools import RumourTool
from hexdesk.ui.modes.play.travel_tool import TravelTool

if TYPE_CHECKING:
    from hexdesk.ui.modes.play.key_and_journal import KeyAndJournal


def note_field(pages: "KeyAndJournal", tool: Tool) -> TextField | None:
    """Returns a function that starts a secret journal note, or None if no party is on the map.

    After a click with the Rumour tool, a new note begins, by naming the hex.
    """
    session = tool.session
    party, hex_map = session.party_as_in_view, session.hex_map
    if not (party and session.party and session.party.at):
        return None
    at = tool.pointer.hex if isinstance(tool, RumourTool) and tool.pointer else None
    prefix = ""
    if (
        at is not None
        and at in hex_map.hex_rect
        and party.fog_state(at, hex_map.hex_rect.cell(at)) == FogState.RUMOURED
    ):
        of_map = "" if session.party_here else f" of {hex_map.display_name}"
        prefix = f"Rumour about {hex_map.hex_number(at)}{of_map}: "

    def start_note(text: str) -> None:
        if isinstance(tool, TravelTool) and any(map(str.isdecimal, text)):
            tool.take_back_digit()
        if prefix:
            pages.journal.finish_note()
        pages.start_secret_note(prefix + text)

    return start_note
