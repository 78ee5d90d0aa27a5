"""What importing does with a file that is a Hexdesk campaign."""

from pathlib import Path

from hexdesk.errors import HexdeskError
from hexdesk.files.storage.borrowed_maps import with_maps_from_file
from hexdesk.numbers import count_text
from hexdesk.ui.core.session import AddMaps
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import message_box


def open_or_add_campaign(context: WindowContext, file: Path, add_maps: AddMaps | None) -> None:
    """Opens the campaign or, given `add_maps`, adds its maps to the open one."""
    session = context.session
    if add_maps is None:
        context.open_file(file)
        return
    try:
        campaign = with_maps_from_file(session.campaign, session.assets, file)
    except HexdeskError as error:
        message_box(context.window, f"{file.name} could not be imported.", str(error))
        return
    added = count_text(len(campaign.maps) - len(session.campaign.maps), "map")
    add_maps(f"Import {file.name}", campaign)
    session.show_message(f"Added {added} from {file.name}.")
