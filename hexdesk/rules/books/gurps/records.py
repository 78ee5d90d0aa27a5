"""This rulebook's sections of the campaign's records."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.model.party import HitPoints, Speed
from hexdesk.model.record import Bonus, Count, Cover, Record, fraction_meta
from hexdesk.model.terrain import Terrain
from hexdesk.rules.core.steps import Step

KEY = "gurps"
NO_ROLL = -1  # stands for an `entry_margin` of None in the travel state, where it may be an array
Skill = Annotated[int, Meta(ge=-9, le=99)]
_Miles = Annotated[Fraction, fraction_meta("", 0, 10**9)]
# By how much Navigation was failed. Where a leg takes several rolls or parts of them, it is their mean.
_Margin = Annotated[Fraction, fraction_meta("", 0, 9999)]
Percent = Annotated[int, Meta(ge=0, le=200)]


class CharacterStats(Record, frozen=True, kw_only=True):
    """The parts of a character sheet that these rules use."""

    move: Annotated[Speed, Meta(title="Basic Move")] = 5
    encumbrance: Annotated[int, Meta(title="Encumbrance", ge=0, le=4)] = 0
    fp: Annotated[HitPoints | None, Meta(title="FP", extra={"running": True})] = None
    max_fp: Annotated[HitPoints | None, Meta(title="Maximum FP")] = None
    ht: Annotated[Skill | None, Meta(title="HT")] = None
    iq: Annotated[Skill | None, Meta(title="IQ")] = None
    will: Annotated[Skill | None, Meta(title="Will")] = None
    hiking: Annotated[Skill | None, Meta(title="Hiking")] = None
    navigation: Annotated[Skill | None, Meta(title="Navigation")] = None
    cartography: Annotated[Skill | None, Meta(title="Cartography")] = None
    leadership: Annotated[Skill | None, Meta(title="Leadership")] = None
    swimming: Annotated[Skill | None, Meta(title="Swimming")] = None
    climbing: Annotated[Skill | None, Meta(title="Climbing")] = None


class TerrainNumbers(Record, frozen=True, kw_only=True):
    """A terrain's pace. Left empty, it is the stock terrain's."""

    pace: Annotated[Fraction | None, fraction_meta("Pace", 0.01, 10)] = None


class HexNumbers(Record, frozen=True, kw_only=True):
    """One hex's own pace and Navigation modifier."""

    pace: Annotated[Fraction | None, fraction_meta("Pace", 0.01, 10)] = None
    navigation: Annotated[Bonus, Meta(title="Navigation modifier")] = 0


class LegProgress(Record, frozen=True, kw_only=True):
    """Progress on a walk within one hex, which started from the party's `side`."""

    to: Hex | None = None  # the neighbour whose side it ends at; otherwise the centre
    survey: bool = False
    walked: _Miles = Fraction(0)
    margin: _Margin = Fraction(0)
    astray: bool = False  # failed critically
    back: Annotated[Fraction | None, fraction_meta("", 0, 10**9)] = None  # its length, if a turning back


class DayRolls(Record, frozen=True, kw_only=True):
    """The day's rolls, which are cleared at the next camp. Members are identified by name."""

    hiked: tuple[str, ...] | None = None  # who made their Hiking roll, once it is rolled
    forced: tuple[str, ...] | None = None  # who made their forced march roll, once it is rolled
    percent: Percent = 0
    entry_margin: Count | None = None  # the entry roll, while it still serves for leaving the centre


class SavedState(Record, frozen=True, kw_only=True):
    """What is saved of a party's travel state."""

    hours: Annotated[Fraction, fraction_meta("Hours marched today", 0, 48)] = Fraction(0)
    miles: Annotated[Fraction, fraction_meta("Miles in all", 0, 10**9)] = Fraction(0)
    side: Hex | None = None  # the neighbour whose side the party stands at; otherwise the centre
    leg: LegProgress | None = None
    retries: Count = 0  # failed surveys of this hex in a row
    today: DayRolls = DayRolls()
    navigation_cover: Cover = Fraction(0)  # the rulebook's hexes that the last Navigation roll still covers
    navigation_margin: Count = 0  # by which that roll was failed


class MoveOptions(Record, frozen=True, kw_only=True):
    """What the GM can decide about one move."""

    waive: Annotated[bool, Meta(title="Waive the checks")] = False
    excused: Annotated[tuple[str, ...], Meta(title="Hauled or rescued", extra={"choices": "members"})] = ()
    take_across: Annotated[bool, Meta(title="Take mounts and wheels across")] = False
    percent: Annotated[Percent, Meta(title="Percent further")] = 0
    halt: Annotated[Count | None, Meta(title="Halt at mile")] = None
    end: Annotated[Hex | None, Meta(title="End at", extra={"choices": "sides"})] = None


class WaypointOptions(Record, frozen=True, kw_only=True):
    """What the GM can choose for one waypoint of a route."""

    force: Annotated[Percent, Meta(title="Forced march, percent further each day")] = 0
    survey: Annotated[bool, Meta(title="Survey this hex")] = False


_PACES = {
    "plains": Fraction(5, 4),
    **dict.fromkeys(("grassland", "farmland", "light-forest", "lake", "sea"), Fraction(1)),
    **dict.fromkeys(("dense-forest", "jungle", "swamp", "desert", "snow", "mountains"), Fraction(1, 5)),
}


def terrain_numbers(terrain: Terrain) -> TerrainNumbers:
    """With a blank filled in from the stock terrain that it is based on."""
    own: TerrainNumbers = terrain.extra.get(KEY, TerrainNumbers())
    return TerrainNumbers(pace=own.pace or _PACES.get(terrain.base, Fraction(1, 2)), extra=own.extra)


def options_of(step: Step) -> MoveOptions:
    """The step's move options, as this rulebook's type."""
    assert isinstance(step.options, MoveOptions)
    return step.options
