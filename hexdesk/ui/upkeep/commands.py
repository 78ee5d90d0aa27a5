"""The upkeep's part of the Campaign menu. Each large dialog is imported when it is first opened."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.rules.listing import listed
from hexdesk.ui.mode import Command
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.fields import set_up
from hexdesk.ui.upkeep.stock import missing_parts, with_stock_upkeep
from hexdesk.ui.upkeep.supplies import ask_for_supplies

SET_UP = 0  # the menu's group


def import_character(window: QWidget, session: Session) -> None:
    from hexdesk.ui.upkeep.character import ask_for_character

    ask_for_character(window, session)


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

    def missing() -> list[str]:
        return missing_parts(session.campaign, session.party)

    def stock() -> None:
        added = listed(missing())
        set_up(session, "Add ready-made upkeep", with_stock_upkeep(session.campaign, session.party))
        session.say(f"Added {added}. Change each in the Campaign menu.")

    command, supplies = partial(Command, "Campaign", group=SET_UP), partial(ask_for_supplies, window, session)
    return [
        command(
            "&Import a character…", partial(import_character, window, session), icon="account-plus", group=-2
        ),
        command("&Add ready-made upkeep", stock, icon="auto-fix", enabled=lambda: bool(missing())),
        command("&Calendar and events…", calendar, icon="calendar-month"),
        command("&Weather…", weather, icon="weather-partly-rainy"),
        command("&Encounter tables…", tables, icon="dice-multiple"),
        command("&Supplies…", supplies, icon="food-apple", enabled=lambda: bool(session.party)),
    ]
