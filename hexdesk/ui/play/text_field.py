"""Where text goes that is typed in Play while no field has the keyboard."""

from hexdesk.model.party import Known
from hexdesk.ui.mode import TextField
from hexdesk.ui.play.pages import Pages
from hexdesk.ui.players.tools import Rumour
from hexdesk.ui.tool import Tool


def note_field(pages: Pages, tool: Tool) -> TextField | None:
    """A secret note in the journal. After a click with Rumour, it says which hex the rumour is about."""
    party, world = tool.session.party, tool.session.world
    if not (party and party.at):
        return None
    at = tool.pointer.hex if isinstance(tool, Rumour) and tool.pointer else None
    opening = ""
    if at is not None and at in world.frame and party.knows(at, world.frame.cell(at)) == Known.RUMOURED:
        opening = f"Rumour about {world.number(at)}: "
    return lambda text: pages.start_secret_note(opening + text)
