"""Sends text that is typed in Play, while no field has the focus, to the journal."""

from hexdesk.model.party import Known
from hexdesk.ui.mode import TextField
from hexdesk.ui.play.pages import Pages
from hexdesk.ui.players.tools import Rumour
from hexdesk.ui.tool import Tool


def note_field(pages: Pages, tool: Tool) -> TextField | None:
    """Returns a function that starts a secret journal note, or None if no party is on the map.

    After a click with the Rumour tool, the note begins by naming the hex.
    """
    party, world = tool.session.party, tool.session.world
    if not (party and party.at):
        return None
    at = tool.pointer.hex if isinstance(tool, Rumour) and tool.pointer else None
    prefix = ""
    if at is not None and at in world.frame and party.knows(at, world.frame.cell(at)) == Known.RUMOURED:
        prefix = f"Rumour about {world.number(at)}: "
    return lambda text: pages.start_secret_note(prefix + text)
