"""The head of the Play dock: the day, its weather, the party's transport and what is left of the day."""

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
_NEAR = 30  # days
_SKIES = {
    "clear": "weather-sunny",
    "light-rain": "weather-rainy",
    "heavy-rain": "weather-pouring",
    "light-snow": "weather-snowy",
    "heavy-snow": "weather-snowy-heavy",
    "light-fog": "weather-hazy",
    "heavy-fog": "weather-fog",
}


class Today(QWidget):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self._conductor = conductor
        self._day, self._date = label(role="headline"), Elided("quiet")
        self._weather, self._using = Chooser("Weather", self._set_weather), Chooser("Transport", self._ride)
        self._weather.offer(_WEATHERS, "clear")
        for index, (weather, _) in enumerate(_WEATHERS):
            self._weather.setItemIcon(index, icon(_SKIES[weather]))
        self._weather.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self._using.setMinimumContentsLength(7)
        self._using.setMaximumWidth(10 * self.fontMetrics().height())
        self.gauge = Gauge()
        head = row(self._day, self._weather, self._using)
        head.insertStretch(1, 1)
        head.setStretch(3, 20)
        layout = column(head, self._date, self.gauge)
        layout.setSpacing(3)
        self.setLayout(layout)

    def show_party(self, party: Party) -> None:
        campaign, number = self._conductor.session.campaign, self._conductor.session.world.number
        self._day.setText(f"Day {party.day}")
        say(self._date, _date_line(campaign, party.day))
        self._weather.offer(_WEATHERS, campaign.weather_on(party.day))
        transports = [(t.name, f"{t.name} (at {number(t.at)})" if t.at else t.name) for t in party.transports]
        self._using.offer([(None, "On foot"), *transports], party.using)
        self._using.setVisible(bool(transports))
        self._using.view().setMinimumWidth(self._using.view().sizeHintForColumn(0) + 8)

    def _set_weather(self, weather: Weather) -> None:
        change = partial(decrees.set_weather, weather=weather)
        self._conductor.attempt(partial(self._conductor.decree, "Set the weather", change))

    def _ride(self, name: str | None) -> None:
        self._conductor.attempt(partial(self._conductor.ride, self._conductor.party.transport(name)))


def _date_line(campaign: Campaign, day: int) -> str:
    """The season gives its place to an event that is near."""
    parts = [date_text(campaign, day), season_on(campaign, day)] if campaign.calendar else []
    if (coming := next_event(campaign, day)) and (wait := coming[0] - day) <= _NEAR:
        when = ("Today", "Tomorrow")[wait] if wait < 2 else f"In {counted(wait, 'day')}"
        parts[1:] = [f"{when}: {coming[1].name}{' (secret)' * coming[1].secret}"]
    return " · ".join(filter(None, parts))
