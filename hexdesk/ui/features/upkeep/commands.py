"""The upkeep's part of the Campaign menu. Each large dialog is imported when it is first opened."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.ready_made import missing_parts, with_stock_upkeep
from hexdesk.ui.features.upkeep.supplies_dialog import ask_for_supplies
from hexdesk.ui.features.upkeep.validation import validated
from hexdesk.wording import join_words

SETUP_GROUP = 0  # the group of the menu whose commands set up upkeep


def import_character(window: QWidget, session: Session) -> None:
    from hexdesk.ui.features.upkeep.character_dialog import ask_for_character

    ask_for_character(window, session)


def upkeep_commands(window: QWidget, session: Session) -> list[Command]:
    def edit_calendar() -> None:
        from hexdesk.ui.features.upkeep.calendar_dialog import CalendarDialog

        CalendarDialog(window, session).open()

    def edit_weather() -> None:
        from hexdesk.ui.features.upkeep.weather_dialog import WeatherDialog

        WeatherDialog(window, session).open()

    def edit_tables() -> None:
        from hexdesk.ui.features.upkeep.tables_dialog import TablesDialog

        TablesDialog(window, session).open()

    def missing() -> list[str]:
        return missing_parts(session.campaign, session.party)

    def add_ready_made() -> None:
        added = join_words(missing())
        campaign = validated(with_stock_upkeep(session.campaign, session.party))
        if campaign != session.campaign:
            session.edit("Add ready-made upkeep", campaign)
        session.show_message(f"Added {added}. Change each in the Campaign menu.")

    edit_supplies = partial(ask_for_supplies, window, session)
    command = partial(Command, "Campaign", group=SETUP_GROUP)
    return [
        command(
            "&Import a character…", partial(import_character, window, session), icon="account-plus", group=-2
        ),
        command("&Add ready-made upkeep", add_ready_made, icon="auto-fix", enabled=lambda: bool(missing())),
        command("&Calendar and events…", edit_calendar, icon="calendar-month"),
        command("&Weather…", edit_weather, icon="weather-partly-rainy"),
        command("&Encounter tables…", edit_tables, icon="dice-multiple"),
        command("&Supplies…", edit_supplies, icon="food-apple", enabled=lambda: bool(session.party)),
    ]
