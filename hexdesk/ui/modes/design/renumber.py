"""Renumbers the map in view from 0101, and says so."""

from hexdesk.editing.renumbering import FIRST_HEX, renumber_map
from hexdesk.model.campaign import Campaign
from hexdesk.ui.modes.design.controller import DesignController


def renumber(
    controller: DesignController, name: str = "Renumber map", edited: Campaign | None = None
) -> None:
    """One undo step called `name`, which includes the changes in `edited`."""
    session = controller.session
    campaign = edited or session.campaign
    old = campaign.map_by_id(session.hex_map.id)
    controller.select(None)
    session.edit(name, renumber_map(campaign, old))
    controller.view.fit()
    session.show_message(
        f"Hex {old.hex_number(old.origin)} is now {old.hex_number(FIRST_HEX)}. "
        "Links in notes follow; plain text and journals keep the old numbers."
    )
