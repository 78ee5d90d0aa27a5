"""The weather table of each season."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSpinBox, QTabWidget, QWidget

from hexdesk.files.starters import starter_weather
from hexdesk.model.campaign import Campaign
from hexdesk.model.weather import Spell, Weather, WeatherTable
from hexdesk.numbers import percent
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.choices import worded
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.fields import checked
from hexdesk.ui.widgets import caption, column, label, panel


class WeatherDialog(CampaignEditor):
    def __init__(self, parent: QWidget, session: Session) -> None:
        calendar, tables = session.campaign.calendar, session.campaign.weather_tables
        own = {table.season.casefold(): table for table in tables}
        seasons = (
            {month.season.casefold(): month.season for month in calendar.months} if calendar else {"": ""}
        )
        seasons |= {key: table.season for key, table in own.items()}
        self._pages = [
            _Season(own.get(key) or replace(own.get("") or starter_weather(name), season=name))
            for key, name in seasons.items()
        ]
        tabs = QTabWidget()
        for page in self._pages:
            tabs.addTab(page, caption(page.season) or "Any season")
        self._rolled = QCheckBox("Roll the weather each morning")
        self._rolled.toggled.connect(tabs.setEnabled)
        self._rolled.setChecked(bool(tables))
        tabs.setEnabled(bool(tables))
        hint = "When a spell ends, the next is drawn by weight. Each of the calendar’s seasons has a table."
        body = panel(column(self._rolled, tabs, label(hint, "quiet", wrap=True)))
        super().__init__(parent, "Weather", body, session, "Weather tables")
        self.setMinimumWidth(460)

    def edited(self) -> Campaign:
        tables = tuple(page.table() for page in self._pages) if self._rolled.isChecked() else ()
        return checked(replace(self._session.campaign, weather_tables=tables))


class _Season(QWidget):
    def __init__(self, table: WeatherTable) -> None:
        super().__init__()
        self._table, self.season = table, table.season
        order, listed = get_args(Weather), {spell.weather for spell in table.spells}
        spells = [*table.spells, *(Spell(weather=kind, weight=0) for kind in order if kind not in listed)]
        self._rows = [
            (spell, QSpinBox(), label(), QLineEdit(spell.days))
            for spell in sorted(spells, key=lambda spell: order.index(spell.weather))
        ]
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        for index, title in enumerate(("Weather", "Weight", "Chance", "Lasts, in days")):
            grid.addWidget(label(title, "heading"), 0, index)
        for index, (spell, weight, chance, days) in enumerate(self._rows, 1):
            name = worded(spell.weather)
            weight.setRange(0, 9999)
            weight.setValue(spell.weight)
            weight.setAccessibleName(f"{name}: weight")
            weight.valueChanged.connect(self._show_chances)
            days.setAccessibleName(f"{name}: days")
            for place, widget in enumerate((label(name), weight, chance, days)):
                grid.addWidget(widget, index, place)
        self._show_chances()

    def table(self) -> WeatherTable:
        spells = [
            replace(spell, weight=weight.value(), days=days.text().strip() or "1")
            for spell, weight, _, days in self._rows
        ]
        return replace(self._table, spells=tuple(spell for spell in spells if spell.weight))

    def _show_chances(self) -> None:
        total = sum(weight.value() for _, weight, _, _ in self._rows)
        for _, weight, chance, _ in self._rows:
            chance.setText(percent(weight.value() / total) if weight.value() else "never")
