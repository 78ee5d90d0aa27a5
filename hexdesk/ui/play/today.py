"""The header of the Play dock."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from hexdesk.model.campaign import Campaign, Weather
from hexdesk.model.party import Party
from hexdesk.numbers import counted
from hexdesk.travel import decrees
from hexdesk.travel.upkeep.dates import date_text, next_event, season_on
from hexdesk.ui.forms.choices import worded
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.gauge import Gauge
from hexdesk.ui.widgets import Chooser, Elided, column, icon, label, row, say

_WEATHERS = [(weather, worded(weather)) for weather in get_args(Weather)]
_UPCOMING_EVENT_DAYS = 30
_WEATHER_ICONS = {
    "clear": "weather-sunny",
    "light-rain": "weather-rainy",
    "heavy-rain": "weather-pouring",
    "light-snow": "weather-snowy",
    "heavy-snow": "weather-snowy-heavy",
    "light-fog": "weather-hazy",
    "heavy-fog": "weather-fog",
}


class Today(QWidget):
    """The header with the day and date, drop-downs for the weather and transport, and the day gauge."""

    def __init__(self, controller: Conductor) -> None:
        super().__init__()
        self._controller = controller
        self._day, self._date = label(role="headline"), Elided("quiet")
        self._weather, self._transport = (
            Chooser("Weather", self._set_weather),
            Chooser("Transport", self._set_transport),
        )
        self._weather.offer(_WEATHERS, "clear")
        for index, (weather, _) in enumerate(_WEATHERS):
            self._weather.setItemIcon(index, icon(_WEATHER_ICONS[weather]))
        self._weather.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self._transport.setMinimumContentsLength(7)
        self._transport.setMaximumWidth(10 * self.fontMetrics().height())
        self.gauge = Gauge()
        head = row(self._day, self._weather, self._transport)
        head.insertStretch(1, 1)
        head.setStretch(3, 20)
        layout = column(head, self._date, self.gauge)
        layout.setSpacing(3)
        self.setLayout(layout)

    def show_party(self, party: Party) -> None:
        campaign, number = self._controller.session.campaign, self._controller.session.world.number
        self._day.setText(f"Day {party.day}")
        say(self._date, _date_line(campaign, party.day))
        self._weather.offer(_WEATHERS, campaign.weather_on(party.day))
        transports = [
            (each.name, f"{each.name} (at {number(each.at)})" if each.at else each.name)
            for each in party.transports
        ]
        self._transport.offer([(None, "On foot"), *transports], party.using)
        self._transport.setVisible(bool(transports))
        self._transport.view().setMinimumWidth(self._transport.view().sizeHintForColumn(0) + 8)

    def _set_weather(self, weather: Weather) -> None:
        change = partial(decrees.set_weather, weather=weather)
        self._controller.attempt(partial(self._controller.edit_party, "Set the weather", change))

    def _set_transport(self, name: str | None) -> None:
        self._controller.attempt(
            partial(self._controller.set_transport, self._controller.party.transport(name))
        )


def _date_line(campaign: Campaign, day: int) -> str:
    """The date and the season. An upcoming event is shown in place of the season."""
    date, detail = "", ""
    if campaign.calendar:
        date, detail = date_text(campaign, day), season_on(campaign, day)
    if upcoming := next_event(campaign, day):
        event_day, event = upcoming
        if event_day - day <= _UPCOMING_EVENT_DAYS:
            detail = f"{_when_text(event_day - day)}: {event.name}"
            if event.secret:
                detail += " (secret)"
    return " · ".join(filter(None, (date, detail)))


def _when_text(days_ahead: int) -> str:
    if days_ahead == 0:
        return "Today"
    if days_ahead == 1:
        return "Tomorrow"
    return f"In {counted(days_ahead, 'day')}"
