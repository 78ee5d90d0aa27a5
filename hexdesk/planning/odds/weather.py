"""Each trial's own weather, rolled from the campaign's tables as play rolls it."""

import numpy as np
from numpy.typing import NDArray

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.weather import WEATHERS
from hexdesk.planning.weather_ahead import LONGEST_SPELL, last_settled_day, spells_on
from hexdesk.rules.dice import notation

_DAYS_AT_A_TIME = 16


class TrialWeather:
    """The weather of each day in each trial. Days are rolled when a trial first reaches them."""

    def __init__(self, campaign: Campaign, party: Party, trials: int, random: np.random.Generator) -> None:
        self._campaign, self._first_day, self._random = campaign, party.day, random
        self.changes = bool(campaign.weather_tables) or max(campaign.weather_from_day, default=0) > party.day
        self._by_day = np.full((1, trials), WEATHERS.index(campaign.weather_on(party.day)), np.int8)
        self._spell_ends = np.full(trials, last_settled_day(campaign, party))

    def on(self, days: NDArray[np.integer], trials: NDArray[np.intp]) -> NDArray[np.int8]:
        """The index in `WEATHERS` for each of these trials, on its own day."""
        rows = days - self._first_day
        while rows.max() >= len(self._by_day):
            next_day, rolled = self._first_day + len(self._by_day), [self._by_day[-1]]
            for day in range(next_day, next_day + _DAYS_AT_A_TIME):
                rolled.append(self._roll(day, rolled[-1]))
            self._by_day = np.vstack([self._by_day, *rolled[1:]])
        return self._by_day[rows, trials]

    def _roll(self, day: int, yesterday: NDArray[np.int8]) -> NDArray[np.int8]:
        campaign, today = self._campaign, yesterday.copy()
        if day in campaign.weather_from_day:
            today[:] = WEATHERS.index(campaign.weather_from_day[day])
        elif campaign.weather_tables:
            spells, due = spells_on(campaign, day), np.flatnonzero(self._spell_ends < day)
            weights = np.cumsum([spell.weight for spell in spells])
            drawn = np.searchsorted(weights, self._random.random(len(due)) * weights[-1], side="right")
            for index, spell in enumerate(spells):
                if len(trials := due[drawn == index]):
                    lengths = notation.roll_many(spell.days, self._random, len(trials))
                    today[trials] = WEATHERS.index(spell.weather)
                    self._spell_ends[trials] = day - 1 + np.clip(lengths, 1, LONGEST_SPELL)
        return today
