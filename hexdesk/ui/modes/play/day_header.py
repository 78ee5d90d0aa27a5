"""The header of the Play dock."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.map_weather import weather_over
from hexdesk.model.moons import moon_phases, moons_text
from hexdesk.model.party import Party
from hexdesk.model.seasons import season_on
from hexdesk.model.weather import Weather
from hexdesk.play import gm_overrides
from hexdesk.play.upkeep.dates import date_text, events_between
from hexdesk.play.upkeep.spoken_days import how_far_off
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.modes.play.choice_boxes import ChoiceBoxes
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.day_gauge import DayGauge
from hexdesk.ui.widgets import DropDown, ElidedLabel, column, icon, label, row, set_text_or_hide
from hexdesk.ui.widgets.moon_glyph import MoonGlyphs
from hexdesk.wording import join_facts

_WEATHERS = [(weather, display_name(weather)) for weather in get_args(Weather)]
_UPCOMING_EVENT_DAYS = 30
_MAX_MOONS_DRAWN = 5
_WEATHER_ICONS = {
    "clear": "weather-sunny",
    "light-rain": "weather-rainy",
    "heavy-rain": "weather-pouring",
    "light-snow": "weather-snowy",
    "heavy-snow": "weather-snowy-heavy",
    "light-fog": "weather-hazy",
    "heavy-fog": "weather-fog",
}


class DayHeader(QWidget):
    """The header with the day and date, drop-downs for the weather, transport and pace, and the day gauge."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self._day, self._date = label(role="headline"), ElidedLabel("quiet")
        self._weather, self._transport = (
            DropDown("Weather", self._set_weather),
            DropDown("Transport", self._set_transport),
        )
        self._weather.set_choices(_WEATHERS, "clear")
        for index, (weather, _) in enumerate(_WEATHERS):
            self._weather.setItemIcon(index, icon(_WEATHER_ICONS[weather]))
        self._weather.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._transport.setMinimumContentsLength(7)
        self._transport.setMaximumWidth(10 * self.fontMetrics().height())
        self._moons, self._sky = MoonGlyphs(), ElidedLabel("quiet")
        self.gauge, self._choices = DayGauge(), ChoiceBoxes(controller)
        head = row(self._day, self._weather, self._transport)
        head.insertStretch(1, 1)
        head.setStretch(3, 20)
        foot = row(self._choices, self.gauge)
        foot.setStretch(1, 1)
        layout = column(head, self._date, row(self._moons, self._sky), foot)
        layout.setSpacing(3)
        self.setLayout(layout)

    def show_party(self, party: Party) -> None:
        campaign, number = self._controller.session.campaign, self._controller.session.party_map.hex_number
        self._day.setText(f"Day {party.day}")
        self._show_date(campaign, party.day)
        weather = weather_over(campaign, campaign.map_by_id(party.map), party.day)
        self._weather.set_choices(_WEATHERS, weather or "clear")
        self._weather.setVisible(weather is not None)
        transports = [
            (each.name, f"{each.name} (at {number(each.at)})" if each.at else each.name)
            for each in party.transports
        ]
        self._choices.refresh()
        ship = self._controller.chosen_ship
        self._transport.set_choices([(None, "On foot"), *transports], ship.name if ship else party.using)
        self._transport.setVisible(bool(transports))
        self._transport.view().setMinimumWidth(self._transport.view().sizeHintForColumn(0) + 8)

    def _show_date(self, campaign: Campaign, day: int) -> None:
        """The date, and the season or in its place an event that is near. Moons get a line of their own."""
        date = date_text(campaign, day) if campaign.calendar else ""
        detail = _upcoming_event_text(campaign, day) or season_on(campaign, day)
        set_text_or_hide(self._date, join_facts(date, detail))
        phases = moon_phases(campaign.calendar, day)
        self._moons.show_ages([phase.age for phase in phases[:_MAX_MOONS_DRAWN]])
        set_text_or_hide(self._sky, moons_text(phases))

    def _set_weather(self, weather: Weather) -> None:
        change = partial(gm_overrides.set_weather, weather=weather)
        self._controller.attempt(partial(self._controller.edit_party, "Set the weather", change))

    def _set_transport(self, name: str | None) -> None:
        self._controller.attempt(
            partial(self._controller.set_transport, self._controller.party.transport(name))
        )


def _upcoming_event_text(campaign: Campaign, day: int) -> str:
    upcoming = events_between(campaign, day, day + _UPCOMING_EVENT_DAYS)
    if not upcoming:
        return ""
    event_day, event = upcoming[0]
    return f"{how_far_off(event_day, day).capitalize()}: {event.name}" + (" (secret)" if event.secret else "")
