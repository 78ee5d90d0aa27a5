"""The Campaign menu."""

from PySide6.QtWidgets import QWidget

from hexdesk.play import split_merge
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.campaign.party_sheet import PartySheetDialog
from hexdesk.ui.features.campaign.reference_tables import show_reference


def edit_terrains(parent: QWidget, session: Session) -> None:
    from hexdesk.ui.features.campaign.terrains_dialog import TerrainsDialog

    TerrainsDialog(parent, session).open()


def campaign_commands(window: QWidget, session: Session) -> list[Command]:
    def show_pace_table() -> None:
        rulebook, campaign = session.rulebook, session.campaign
        scale = rulebook.scale(campaign, session.hex_map)
        show_reference(window, rulebook.reference(rulebook.section(campaign.rules), scale))

    def edit_house_rules() -> None:
        from hexdesk.ui.features.campaign.house_rules_dialog import HouseRulesDialog

        HouseRulesDialog(window, session, edit_rulebook).open()

    def edit_rulebook() -> None:
        from hexdesk.ui.features.campaign.rulebook_editor.dialog import RulebookEditor

        RulebookEditor(window, session).open()

    def remove_party() -> None:
        session.drafts.finish()
        if party := session.party:
            session.edit(f"Remove {party.name}", split_merge.remove_party(session.campaign, party))
            session.show_message(f"{party.name} is gone, with its map and journal. Undo brings it back.")

    return [
        Command(
            "Campaign",
            "&Party sheet…",
            lambda: PartySheetDialog(window, session).open(),
            "Ctrl+Shift+P",
            "account-group",
            group=-2,
        ),
        Command(
            "Campaign", "&New party…", lambda: PartySheetDialog(window, session, new=True).open(), group=-2
        ),
        Command("Campaign", "Re&move the party", remove_party, enabled=lambda: bool(session.party), group=-2),
        Command("Campaign", "&House rules…", edit_house_rules, "Ctrl+,", "tune", group=-1),
        Command("Campaign", "Edit the r&ulebook…", edit_rulebook, icon="book-edit-outline", group=-1),
        Command("Campaign", "Te&rrains…", lambda: edit_terrains(window, session), group=-1),
        Command("Campaign", "Pace ta&ble…", show_pace_table, icon="table", group=-1),
    ]
