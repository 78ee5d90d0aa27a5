"""Pace: how terrain, weather and load change a party's speed."""

from fractions import Fraction

from hexdesk.model.party import Transport
from hexdesk.model.sides import Side
from hexdesk.model.weather import Weather, weather_text
from hexdesk.numbers import precise_text, rounded
from hexdesk.rules.books.gurps.records import KEY, CharacterStats, HexNumbers, terrain_numbers
from hexdesk.rules.books.gurps.settings import PaceRules, Settings
from hexdesk.rules.core.rulebook import ReferenceTable
from hexdesk.rules.core.scale import Scale
from hexdesk.rules.core.steps import is_ship
from hexdesk.rules.core.travel_map import HexKind

_NO_OVERRIDES = HexNumbers()
_SPEED_PER_MOVE = 6


def loaded_move(stats: CharacterStats, rules: PaceRules) -> int:
    """Basic Move, reduced for encumbrance."""
    shares = (Fraction(1), rules.light, rules.medium, rules.heavy, rules.extra_heavy)
    return max(1, int(stats.move * shares[stats.encumbrance]))


def hex_overrides(kind: HexKind) -> HexNumbers:
    found: HexNumbers = kind.detail.extra.get(KEY, _NO_OVERRIDES)
    return found


def pace(
    kind: HexKind, side: Side, transport: Transport | None, weather: Weather, settings: Settings
) -> tuple[Fraction, str]:
    """The speed multiplier between a hex's centre and one of its sides, with the reason."""
    rules, weather_factor = settings.pace, settings.weather.effect(weather)[1]
    factor = hex_overrides(kind).pace or terrain_numbers(kind.terrain).pace or Fraction(1)
    why = kind.terrain.name.lower()
    if is_ship(transport):
        if not kind.terrain.water:
            factor, why = (rules.upstream, "upstream") if side.upstream else (rules.downstream, "by river")
    elif side.path:
        factor, why = max(factor, rules.road if side.path == "road" else rules.trail), f"{why} {side.path}"
        if side.path == "road" and weather.endswith("rain"):
            weather_factor = max(weather_factor, Fraction(1))
    slowed = f", {weather_text(weather)} ×{rounded(weather_factor)}" if weather_factor != 1 else ""
    return factor * weather_factor, f"{why} ×{rounded(factor)}{slowed}"


def move_from_speed(speed: int) -> int:
    return max(1, speed // _SPEED_PER_MOVE)


def speed_from_move(move: int) -> int:
    return move * _SPEED_PER_MOVE


def pace_table(settings: Settings, scale: Scale) -> ReferenceTable:
    """The reference table of miles and hours for each daily distance."""
    day, rules = settings.pace.day, settings.legs
    legs = [miles * scale.ratio for miles in (rules.half, rules.across, rules.survey)]
    hours = sorted({1, *range(2, day + 1, 2), day})
    header = [
        "Miles a day",
        *(f"Miles in {n} h" for n in hours),
        *(f"Hours for {precise_text(miles)} mi" for miles in legs),
    ]
    rows = [
        [daily, *(rounded(daily * n / day) for n in hours), *(rounded(day * miles / daily) for miles in legs)]
        for daily in (*range(2, 20, 2), *range(20, 80, 5), 80, 90, 100)
    ]
    title = (
        f"The {day}-hour day" if scale.is_usual else f"The {day}-hour day, with the legs of {scale.hex_text}"
    )
    return ReferenceTable(title, header, [[str(cell) for cell in row] for row in rows])
