"""The Campaign menu."""

from PySide6.QtWidgets import QWidget

from hexdesk.travel import parties
from hexdesk.ui.campaign.house_rules import HouseRules
from hexdesk.ui.campaign.party_sheet import PartySheet
from hexdesk.ui.campaign.reference import show_reference
from hexdesk.ui.campaign.terrains import Terrains
from hexdesk.ui.mode import Command
from hexdesk.ui.session import Session


def campaign_commands(window: QWidget, session: Session) -> list[Command]:
    def show_pace_table() -> None:
        show_reference(window, session.book.reference(session.book.section(session.campaign.rules)))

    def remove_party() -> None:
        if party := session.party:
            session.edit(f"Remove {party.name}", parties.without(session.campaign, party))
            session.say(f"{party.name} is gone, with its map and journal. Undo brings it back.")

    def view_next_map() -> None:
        maps = session.campaign.maps
        current = next(index for index, world in enumerate(maps) if world is session.world)
        session.view_map((current + 1) % len(maps))

    return [
        Command(
            "Campaign",
            "&Party sheet…",
            lambda: PartySheet(window, session).open(),
            "Ctrl+Shift+P",
            "account-group",
            group=-2,
        ),
        Command("Campaign", "&New party…", lambda: PartySheet(window, session, new=True).open(), group=-2),
        Command("Campaign", "Re&move the party", remove_party, enabled=lambda: bool(session.party), group=-2),
        Command(
            "Campaign",
            "&House rules…",
            lambda: HouseRules(window, session).open(),
            "Ctrl+,",
            "tune",
            group=-1,
        ),
        Command("Campaign", "Te&rrains…", lambda: Terrains(window, session).open(), group=-1),
        Command("Campaign", "Pace ta&ble…", show_pace_table, icon="table", group=-1),
        Command("View", "&Next map", view_next_map, enabled=lambda: len(session.campaign.maps) > 1, group=1),
    ]
