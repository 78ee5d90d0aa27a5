"""The upkeep's part of the Campaign menu. Each dialog is imported when it is first opened."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.mode import Command
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.supplies import SuppliesDialog


def upkeep_commands(window: QWidget, session: Session) -> list[Command]:
    def calendar() -> None:
        from hexdesk.ui.upkeep.calendar import CalendarDialog

        CalendarDialog(window, session).open()

    def weather() -> None:
        from hexdesk.ui.upkeep.weather import WeatherDialog

        WeatherDialog(window, session).open()

    def tables() -> None:
        from hexdesk.ui.upkeep.tables import TablesDialog

        TablesDialog(window, session).open()

    def supplies() -> None:
        if session.party:
            SuppliesDialog(window, session, session.party).open()

    def character() -> None:
        from hexdesk.ui.upkeep.character import ask_for_character

        ask_for_character(window, session)

    return [
        Command("Campaign", "&Import a character…", character, icon="account-plus", group=-2),
        Command("Campaign", "&Calendar and events…", calendar, icon="calendar-month"),
        Command("Campaign", "&Weather…", weather, icon="weather-partly-rainy"),
        Command("Campaign", "&Encounter tables…", tables, icon="dice-multiple"),
        Command("Campaign", "&Supplies…", supplies, icon="food-apple", enabled=lambda: bool(session.party)),
    ]
