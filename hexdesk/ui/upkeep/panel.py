"""The Play dock's strip: the date, the next event, the supplies, and what can be done about them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable, Time
from hexdesk.model.party import Party
from hexdesk.numbers import counted
from hexdesk.travel.upkeep.dates import date_text, next_event, season_on
from hexdesk.travel.upkeep.encounters import roll_encounter
from hexdesk.travel.upkeep.supplies import forage, stores
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.commands import upkeep_commands
from hexdesk.ui.upkeep.supplies import SuppliesDialog, lasting
from hexdesk.ui.widgets import STRETCH, button, caption, column, icon, label, menu_button, row, say, tooltip


class UpkeepPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._news_of: Campaign | None = None  # the news stays until something else happens
        self._date, self._news = label(wrap=True), label(wrap=True)
        self._plenty, self._short = label(wrap=True), label(role="warning", wrap=True)
        self._forage = button("Forage", partial(self._act, "Forage", forage))
        self._resupply = button("Resupply", self._ask_supplies)
        self._roll = QToolButton()
        self._roll.setText("Roll an encounter")
        self._roll.setToolTip("By day, on the table for this hex. The arrow offers night, and any table.")
        self._roll.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self._roll.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._roll.clicked.connect(partial(self._roll_on, "day"))
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_tables)
        self._roll.setMenu(self._menu)
        buttons = row(self._forage, self._resupply, self._roll, STRETCH)
        offers = QMenu(self)
        for command in upkeep_commands(self, session):
            if command.group == 0:
                offers.addAction(icon(command.icon), command.text, command.run)
        self._set_up = menu_button("Add a calendar, weather, encounters or supplies", offers, "plus")
        self._set_up.setFlat(True)
        layout = column(self._date, self._plenty, self._short, buttons, self._news, self._set_up)
        layout.setSpacing(3)
        self.setLayout(layout)

    def refresh(self) -> None:
        campaign, party = self._session.campaign, self._session.party
        if party is None:
            return
        found = stores(campaign, party)
        say(self._date, _today(campaign, party.day))
        say(self._plenty, " · ".join(lasting(store) for store in found if store.days != 0))
        short = " or ".join(store.kind for store in found if store.days == 0)
        say(self._short, short and f"Not enough {short} for tonight")
        self._plenty.setToolTip(tooltip("\n".join(f"{s.stock} {s.kind}, at {s.daily} a day" for s in found)))
        self._forage.setToolTip(f"Takes {campaign.provisioning.forage_percent}% of a day’s travel.")
        self._forage.setVisible(bool(found))
        self._resupply.setVisible(bool(found))
        self._roll.setVisible(bool(campaign.tables))
        self._news.setVisible(campaign is self._news_of)
        self._set_up.setVisible(
            not (found or campaign.tables or campaign.calendar or campaign.weather_tables)
        )

    def _act(self, name: str, act: Callable[[Campaign, Party], tuple[Campaign, str]]) -> None:
        session = self._session
        if session.party:
            try:
                campaign, news = act(session.campaign, session.party)
            except Refused as error:
                news = str(error)
            else:
                session.edit(name, campaign)
            self._news.setText(news)
            self._news_of = session.campaign
            self.refresh()

    def _ask_supplies(self) -> None:
        if self._session.party:
            SuppliesDialog(self.window(), self._session, self._session.party).open()

    def _roll_on(self, table: RandomTable | Time, *_: object) -> None:
        self._act("Roll an encounter", partial(roll_encounter, table=table))

    def _list_tables(self) -> None:
        self._menu.clear()
        self._menu.addAction("Here, by day", partial(self._roll_on, "day"))
        self._menu.addAction("Here, by night", partial(self._roll_on, "night"))
        self._menu.addSeparator()
        for table in self._session.campaign.tables:
            self._menu.addAction(caption(table.name), partial(self._roll_on, table))


def _today(campaign: Campaign, day: int) -> str:
    parts = [date_text(campaign, day), season_on(campaign, day)] if campaign.calendar else []
    if coming := next_event(campaign, day):
        wait, event = coming[0] - day, coming[1]
        when = ("today", "tomorrow")[wait] if wait < 2 else f"in {counted(wait, 'day')}"
        parts.append(f"{event.name}{' (secret)' * event.secret} {when}")
    return " · ".join(filter(None, parts))
