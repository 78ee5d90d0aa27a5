"""The Weather dialog."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSpinBox, QTabWidget, QWidget

from hexdesk.files.bundled_tables import starter_weather
from hexdesk.model.campaign import Campaign
from hexdesk.model.weather import Weather, WeatherSpell, WeatherTable
from hexdesk.numbers import percent_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.validation import validated
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.widgets import column, escape_mnemonics, label, panel


class WeatherDialog(CampaignEditor):
    """The dialog that edits the weather table of each season."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        calendar, tables = session.campaign.calendar, session.campaign.weather_tables
        by_season = {table.season.casefold(): table for table in tables}
        seasons = {"": ""}
        if calendar:
            seasons = {name.casefold(): name for name in calendar.season_names}
        seasons |= {key: table.season for key, table in by_season.items()}
        self._pages: list[_SeasonPage] = []
        for key, name in seasons.items():
            table = by_season.get(key)
            if not table:
                table = replace(by_season.get("") or starter_weather(name), season=name)
            self._pages.append(_SeasonPage(table))
        tabs = QTabWidget()
        for page in self._pages:
            tabs.addTab(page, escape_mnemonics(page.season) or "Any season")
        self._enabled_box = QCheckBox("Roll the weather each morning")
        self._enabled_box.toggled.connect(tabs.setEnabled)
        self._enabled_box.setChecked(bool(tables))
        tabs.setEnabled(bool(tables))
        hint = "When a spell ends, the next is drawn by weight. Each of the calendar’s seasons has a table."
        body = panel(column(self._enabled_box, tabs, label(hint, "quiet", wrap=True)))
        super().__init__(parent, "Weather", body, session, "Weather tables")
        self.setMinimumWidth(460)

    def edited_campaign(self) -> Campaign:
        tables = tuple(page.table() for page in self._pages) if self._enabled_box.isChecked() else ()
        return validated(replace(self._session.campaign, weather_tables=tables))


class _SeasonPage(QWidget):
    """One season's tab: a weight and a duration for each kind of weather."""

    def __init__(self, table: WeatherTable) -> None:
        super().__init__()
        self._table, self.season = table, table.season
        order, present = get_args(Weather), {spell.weather for spell in table.spells}
        spells = [
            *table.spells,
            *(WeatherSpell(weather=kind, weight=0) for kind in order if kind not in present),
        ]
        self._rows = [
            (spell, QSpinBox(), label(), QLineEdit(spell.days))
            for spell in sorted(spells, key=lambda spell: order.index(spell.weather))
        ]
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        for index, title in enumerate(("Weather", "Weight", "Chance", "Lasts, in days")):
            grid.addWidget(label(title, "heading"), 0, index)
        for index, (spell, weight, chance, days) in enumerate(self._rows, 1):
            name = display_name(spell.weather)
            weight.setRange(0, 9999)
            weight.setValue(spell.weight)
            weight.setAccessibleName(f"{name}: weight")
            weight.valueChanged.connect(self._show_chances)
            days.setAccessibleName(f"{name}: days")
            for column_index, widget in enumerate((label(name), weight, chance, days)):
                grid.addWidget(widget, index, column_index)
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
            chance.setText(percent_text(weight.value() / total) if weight.value() else "never")
