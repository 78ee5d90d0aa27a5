"""This rulebook's sections of the campaign's records."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.model.party import Speed
from hexdesk.model.record import Bonus, Count, Cover, Dc, Record, fraction_meta
from hexdesk.model.terrain import Terrain
from hexdesk.rules.books.pf2e.settings import Mp, Positive
from hexdesk.rules.core.steps import Step

KEY = "pf2e"
Rank = Literal["untrained", "trained", "expert", "master", "legendary"]
_PartPaid = Annotated[Fraction, fraction_meta("", 0, 10**9)]  # MP paid so far, for a hex of a coarse map
_MEMBERS = {"choices": "members"}


class Ranks(Record, frozen=True, kw_only=True):
    """A character's proficiency ranks."""

    athletics: Annotated[Rank, Meta(title="Athletics")] = "trained"
    survival: Annotated[Rank, Meta(title="Survival")] = "trained"
    nature: Rank = "trained"


class CharacterStats(Record, frozen=True, kw_only=True):
    """The parts of a character sheet that these rules use."""

    speed: Annotated[Speed, Meta(title="Speed")] = 30
    level: Annotated[Mp, Meta(title="Level")] = 1
    con: Annotated[Bonus, Meta(title="Constitution modifier")] = 0
    athletics: Annotated[Bonus | None, Meta(title="Athletics")] = None
    survival: Annotated[Bonus | None, Meta(title="Survival")] = None
    nature: Annotated[Bonus | None, Meta(title="Nature")] = None
    lore: Annotated[Bonus | None, Meta(title="Local Lore")] = None
    heavy_armor: Annotated[bool, Meta(title="Heavy armour")] = False
    climbing_kit: Annotated[bool, Meta(title="Climbing kit")] = False
    ranks: Annotated[Ranks, Meta(title="Proficiency")] = Ranks()
    untrained_level: Annotated[
        Mp | None,
        Meta(
            title="Level in untrained skills",
            description="What Untrained Improvisation or the like already adds. "
            "Left empty: that feat’s, if untrained Athletics is above +5.",
        ),
    ] = None


class TerrainNumbers(Record, frozen=True, kw_only=True):
    """A terrain's cost and checks. An empty field takes the stock terrain's value."""

    mp: Annotated[Positive | None, Meta(title="MP to enter")] = None
    survival: Annotated[bool | None, Meta(title="Survival on each entry")] = None
    climb: Annotated[bool | None, Meta(title="Climb checks")] = None
    soft: Annotated[bool | None, Meta(title="Softens a fall")] = None


class HexNumbers(Record, frozen=True, kw_only=True):
    """One hex's overrides of its terrain's and the campaign's numbers."""

    mp: Annotated[Positive | None, Meta(title="MP to enter")] = None
    survival_dc: Annotated[Dc | None, Meta(title="Survival DC")] = None
    climb_dc: Annotated[Dc | None, Meta(title="Climb DC")] = None
    swim_dc: Annotated[Dc | None, Meta(title="Swim DC")] = None
    fall_feet: Annotated[Count | None, Meta(title="Fall, in feet")] = None


class TransportPool(Record, frozen=True, kw_only=True):
    """A transport's own pool of movement points."""

    recovery: Annotated[Positive | None, Meta(title="MP a day, if not by Speed")] = None
    adds: Annotated[Bonus | None, Meta(title="Or: adds to the party’s")] = None
    mp: Annotated[Fraction | None, fraction_meta("MP left", 0, 9999)] = None


class EntryProgress(Record, frozen=True, kw_only=True):
    """How far the party has got with entering one hex. Members are identified by name."""

    to: Hex
    checked: bool = False  # the guide has rolled for this step
    feet: dict[str, int] = {}  # of a cliff
    over: tuple[str, ...] = ()  # past the cliff
    successes: dict[str, int] = {}
    rounds: Annotated[int, Meta(ge=0)] = 0
    lifting: tuple[str, ...] = ()  # critically succeeded in the last round
    part_paid: _PartPaid = Fraction(0)
    paid: bool = False
    washed: dict[str, int] = {}
    landed: tuple[str, ...] = ()

    @property
    def under_way(self) -> bool:
        return bool(self.rounds or self.feet or self.over or self.part_paid or self.paid)


class WaysBackTried(Record, frozen=True, kw_only=True):
    """The ways of finding itself that a lost party has tried on one day, and the hex of the first."""

    at: Hex
    day: int
    ways: tuple[str, ...] = ()


class SavedState(Record, frozen=True, kw_only=True):
    """What is saved of a party's travel state."""

    mp: Annotated[Fraction | None, fraction_meta("MP left on foot", 0, 9999)] = None
    checked_on: int = 0  # the last day on which the guide rolled Survival
    attempt: EntryProgress | None = None
    tries: WaysBackTried | None = None
    explored: _PartPaid = Fraction(0)  # towards exploring the party's hex
    survival_cover: Cover = Fraction(0)  # the rulebook's hexes of thick terrain that are already rolled for
    climb_cover: Cover = Fraction(0)  # the part of a success that the last climb had to spare


class MoveOptions(Record, frozen=True, kw_only=True):
    """What the GM can decide about one move."""

    waive: Annotated[bool, Meta(title="Waive the checks")] = False
    excused: Annotated[tuple[str, ...], Meta(title="Hauled or rescued", extra=_MEMBERS)] = ()
    take_across: Annotated[bool, Meta(title="Take mounts and wheels across")] = False
    armor_off: Annotated[bool, Meta(title="Take heavy armour off first")] = False
    means: Annotated[str, Meta(title="Easier skill", description="With a rope or a raft, say.")] = ""
    means_dc: Annotated[Dc | None, Meta(title="Easier DC")] = None
    cliff: Annotated[Literal["climb", "jump"], Meta(title="Pass the cliff by a")] = "climb"
    gap: Annotated[Count, Meta(title="Gap to jump, in feet")] = 0
    bonus: Annotated[Bonus, Meta(title="Bonus for a familiar or famous landmark")] = 0


class WaypointOptions(Record, frozen=True, kw_only=True):
    """What the GM can choose for one waypoint of a route."""

    explore: Annotated[bool, Meta(title="Explore this hex")] = False


_STOCK_MP = {"plains": 1, "grassland": 1, "farmland": 1, "lake": 1, "sea": 1, "mountains": 3}
_THICK = ("forest", "forested-hills", "dense-forest", "jungle")


def terrain_numbers(terrain: Terrain) -> TerrainNumbers:
    """With every blank filled in from the stock terrain that it is based on."""
    own: TerrainNumbers = terrain.extra.get(KEY, TerrainNumbers())
    base = terrain.base
    return TerrainNumbers(
        mp=own.mp or _STOCK_MP.get(base, 2),
        survival=base in _THICK if own.survival is None else own.survival,
        climb=base == "mountains" if own.climb is None else own.climb,
        soft=(base == "snow" or bool(terrain.water)) if own.soft is None else own.soft,
        extra=own.extra,
    )


def options_of(step: Step) -> MoveOptions:
    """The step's move options, as this rulebook's type."""
    assert isinstance(step.options, MoveOptions)
    return step.options
