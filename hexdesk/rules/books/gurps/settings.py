"""Every number of the miles-and-hours rules, as a house rule that a campaign can change."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from hexdesk.model.record import Bonus, Record, fraction_meta

Positive = Annotated[int, Meta(ge=1, le=99)]
Hours = Annotated[int, Meta(ge=1, le=24)]
Small = Annotated[int, Meta(ge=0, le=99)]


class PaceRules(Record, frozen=True, kw_only=True):
    """Settings for the party's speed and the length of its day."""

    miles_per_move: Annotated[Positive, Meta(title="Miles a day for each point of Move")] = 10
    day: Annotated[Hours, Meta(title="Hours in a day’s march")] = 12
    hiking_bonus: Annotated[Fraction, fraction_meta("A Hiking success adds", 0, 5)] = Fraction(1, 5)
    leadership: Annotated[Positive, Meta(title="Leadership for one shared Hiking roll")] = 12
    road: Annotated[Fraction, fraction_meta("Least pace on a road", 0.01, 10)] = Fraction(1)
    trail: Annotated[Fraction, fraction_meta("Least pace on a trail", 0.01, 10)] = Fraction(1, 2)
    downstream: Annotated[Fraction, fraction_meta("A boat’s pace downstream", 0.01, 10)] = Fraction(1)
    upstream: Annotated[Fraction, fraction_meta("A boat’s pace upstream", 0.01, 10)] = Fraction(1, 2)
    light: Annotated[Fraction, fraction_meta("Move at encumbrance 1", 0, 1)] = Fraction(4, 5)
    medium: Annotated[Fraction, fraction_meta("Move at encumbrance 2", 0, 1)] = Fraction(3, 5)
    heavy: Annotated[Fraction, fraction_meta("Move at encumbrance 3", 0, 1)] = Fraction(2, 5)
    extra_heavy: Annotated[Fraction, fraction_meta("Move at encumbrance 4", 0, 1)] = Fraction(1, 5)
    night_hp: Annotated[Small, Meta(title="HP restored by a night")] = 1


class LegRules(Record, frozen=True, kw_only=True):
    """Settings for the length of each kind of leg, and the miles that failed Navigation adds."""

    half: Annotated[Positive, Meta(title="Miles between a side and the centre")] = 5
    across: Annotated[Positive, Meta(title="Miles from side to side")] = 10
    survey: Annotated[Positive, Meta(title="Miles in a survey")] = 20
    half_added: Annotated[Fraction, fraction_meta("Added for each point missed: centre", 0, 99)] = Fraction(
        1, 2
    )
    across_added: Annotated[Fraction, fraction_meta("Added for each point missed: across", 0, 99)] = Fraction(
        1
    )
    survey_added: Annotated[Fraction, fraction_meta("Added for each point missed: survey", 0, 99)] = Fraction(
        2
    )
    turning_back: Annotated[Small, Meta(title="Most miles for turning back")] = 5


class RollRules(Record, frozen=True, kw_only=True):
    """Settings for Navigation and Cartography rolls."""

    roads_exempt: Annotated[bool, Meta(title="No Navigation roll on a road")] = False
    unexplored: Annotated[Bonus, Meta(title="Navigation in an unexplored hex")] = -2
    mischarted: Annotated[Bonus, Meta(title="And further, if mischarted")] = -3
    retry: Annotated[Bonus, Meta(title="Each further survey")] = 2
    from_attribute: Annotated[Bonus, Meta(title="Default from HT or IQ")] = -5
    from_sister_skill: Annotated[Bonus, Meta(title="Navigation and Cartography, from each other")] = -4
    critical_margin: Annotated[Positive, Meta(title="Margin for a critical failure")] = 10


class ForcedMarchRules(Record, frozen=True, kw_only=True):
    """Settings for forced marches."""

    percent_per_penalty: Annotated[Positive, Meta(title="Percent further for each −1")] = 5
    fp: Annotated[Small, Meta(title="FP paid")] = 2
    hp: Annotated[Small, Meta(title="HP paid on a critical failure")] = 2
    longest_day: Annotated[Hours, Meta(title="Most hours in a day")] = 24


class WeatherEffect(Record, frozen=True, kw_only=True):
    """What one kind of weather does to Navigation and to pace."""

    navigation: Annotated[Bonus | None, Meta(title="Navigation")] = None
    pace: Annotated[Fraction | None, fraction_meta("Pace", 0.01, 10)] = None


def _effect(navigation: int, pace: str) -> WeatherEffect:
    return WeatherEffect(navigation=navigation, pace=Fraction(pace))


class WeatherRules(Record, frozen=True, kw_only=True, rename="kebab"):
    """The effect of each kind of weather. Where a campaign gives half of one, the rest is as here."""

    clear: Annotated[WeatherEffect, Meta(title="Clear")] = _effect(0, "1")
    light_rain: Annotated[WeatherEffect, Meta(title="Light rain")] = _effect(-2, "1/2")
    heavy_rain: Annotated[WeatherEffect, Meta(title="Heavy rain")] = _effect(-4, "1/2")
    light_snow: Annotated[WeatherEffect, Meta(title="Light snow")] = _effect(-2, "1/2")
    heavy_snow: Annotated[WeatherEffect, Meta(title="Heavy snow")] = _effect(-4, "1/4")
    light_fog: Annotated[WeatherEffect, Meta(title="Light fog")] = _effect(-2, "1")
    heavy_fog: Annotated[WeatherEffect, Meta(title="Heavy fog")] = _effect(-4, "1")

    def effect(self, weather: str) -> tuple[int, Fraction]:
        """The Navigation modifier and the pace."""
        own, stock = (getattr(rules, weather.replace("-", "_")) for rules in (self, _STOCK_WEATHER))
        return stock.navigation if own.navigation is None else own.navigation, own.pace or stock.pace


_STOCK_WEATHER = WeatherRules()


class Settings(Record, frozen=True, kw_only=True):
    """A campaign's settings for the miles-and-hours rules."""

    hex_miles: Annotated[Fraction, fraction_meta("Miles across a hex", 0.1, 999)] = Fraction(52, 5)
    pace: Annotated[PaceRules, Meta(title="Pace")] = PaceRules()
    legs: Annotated[LegRules, Meta(title="Legs")] = LegRules()
    rolls: Annotated[RollRules, Meta(title="Navigation and Cartography")] = RollRules()
    forced_march: Annotated[ForcedMarchRules, Meta(title="Forced march")] = ForcedMarchRules()
    weather: Annotated[WeatherRules, Meta(title="Weather")] = WeatherRules()
