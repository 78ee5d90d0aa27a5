"""A party: who is in it, where it is, what it knows and what it is doing."""

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.encounters import HandCheck
from hexdesk.model.map_links import MAX_LINK_COST, Place
from hexdesk.model.moments import TimeOfDay
from hexdesk.model.record import Count, Cover, Name, Record, fraction_meta
from hexdesk.model.supplies import Supplies
from hexdesk.model.terrain import Sight

LAST_DAY = 999_999
FogStateName = Literal["rumoured", "seen", "visited", "explored", "mischarted"]
Water = Literal["stream", "river", "lake", "sea"]
Roller = Literal["app", "face", "total"]
MemberStatus = Literal["active", "carried", "absent", "dead", "retired"]
Outcome = Literal["critical-failure", "failure", "success", "critical-success"]
LineKind = Literal[
    "note",  # typed by the GM
    "roll",
    "check",  # for an encounter, when none came of it or the GM is to roll it
    "upkeep",  # what was spent, used up or corrected
    "step",
    "camp",
    "passage",
    "placing",  # the GM put the party somewhere
    "exploring",
    "foraging",
    "action",  # something else done on the way
    "transport",
    "lost",
    "found",  # no longer lost
    "sighting",
    "discovery",
    "encounter",  # rolled, and neither met nor dismissed yet
    "met",
    "dismissed",
    "harm",
    "death",
    "member",  # joined, retired or gained a level
    "shortage",
    "weather",
    "event",
    "rumour",
    "quest",
    "learned",  # of a person, a faction or the like
    "meeting",  # with a mover or a person
    "clock",
    "split",  # some left this party
    "parting",  # this party began by leaving another
    "merge",
]
MAX_POINTS = 9999  # the most HP or FP, positive or negative
HitPoints = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Speed = Annotated[int, Meta(ge=1, le=999)]
MAX_LEVEL = 99
Level = Annotated[int, Meta(ge=0, le=MAX_LEVEL)]


class FogState(IntEnum):
    """What a party knows of a hex: the bytes of its fog."""

    UNKNOWN = 0
    RUMOURED = 1
    SEEN = 2
    VISITED = 3
    EXPLORED = 4
    MISCHARTED = 5


class Member(Record, frozen=True, kw_only=True):
    """A character in a party. Their numbers are in each rulebook's section."""

    name: Name
    status: Annotated[
        MemberStatus, Meta(title="Status", description="Only the active roll, set the pace and hold roles.")
    ] = "active"
    level: Annotated[Level | None, Meta(title="Level")] = None  # unless the rulebook's section has its own
    hp: Annotated[HitPoints | None, Meta(title="HP", extra={"running": True})] = None
    max_hp: Annotated[HitPoints | None, Meta(title="Maximum HP")] = None
    rolls: dict[str, Roller] = {}  # how each kind of roll was last made for this member

    @property
    def has_left(self) -> bool:
        """The dead and the retired keep their sheets, and take no other part."""
        return self.status in ("dead", "retired")

    @property
    def full_hp(self) -> int | None:
        return self.hp if self.max_hp is None else self.max_hp


class Transport(Record, frozen=True, kw_only=True):
    """A mount, a vehicle or a ship."""

    name: Name
    kind: Annotated[Literal["mount", "vehicle", "ship"], Meta(title="Kind")] = "mount"
    speed: Annotated[
        Speed | None,
        Meta(title="Speed", description="Left empty: the stock speed, or a vehicle's slowest animal."),
    ] = None
    move: Annotated[Speed | None, Meta(title="Move", description="Left empty: a sixth of its Speed.")] = None
    waters: Annotated[tuple[Water, ...], Meta(title="Waters", description="Where a ship can go.")] = ()
    by_night: Annotated[bool, Meta(title="Sails by night", description="For twice the day.")] = False
    tended: Annotated[bool, Meta(title="Tended at camp")] = True
    animals: Annotated[Count, Meta(title="Animals", description="How many mounts this is, to feed.")] = 1
    at: Hex | None = None  # where it was left; otherwise it is with the party


class LostState(Record, frozen=True, kw_only=True):
    """Where a lost party believes it is, and what is kept from its players meanwhile."""

    believed: Hex
    learned: dict[Hex, FogStateName] = {}  # kept from the players until the party is found
    knew: tuple[str, ...] = ()  # the hidden things and waiting transports that it knew of when it got lost


class JournalLine(Record, frozen=True, kw_only=True):
    """A line of the journal. Players may read `text`, and never `gm`."""

    day: int
    text: str = ""
    gm: str = ""
    kind: LineKind = "note"
    about: str = ""  # the name of whom or what it tells of; for a step, the transport; for a split, a key
    place: Place | None = None
    lost: bool = False  # the party was lost, so that players may not know the place
    by: str = ""  # the name of the party that wrote it, if that has since merged into this one
    session: Annotated[int, Meta(ge=0)] = 0  # the game session's number; 0 before the first
    added: Annotated[
        tuple[str, ...],
        Meta(description="The sentences of `text` and `gm` that the GM has added or reworded."),
    ] = ()
    asks: HandCheck | None = None


class Move(Record, frozen=True, kw_only=True):
    """One thing that a party is to do. The GM's choices for it are in the rulebook's section."""

    do: str = "step"  # "step", "arrive", "camp", "link" or one of the rulebook's actions
    to: Hex | None = None
    map: str = ""  # for a "link": the id of the map that `to`, and the moves after it, are on
    using: str | None = None
    intended: Hex | None = None  # where a lost party thinks that this step leads


class RollAnswer(Record, frozen=True, kw_only=True):
    """What was said at the table for one roll: a natural result, an outcome, or neither (the app rolls)."""

    natural: int | None = None
    outcome: Outcome | None = None


class TravelOrder(Record, frozen=True, kw_only=True):
    """The GM's order to carry out the plan. It is saved while travel waits for a roll."""

    until: Literal["step", "day", "end"] = "end"
    auto: bool = False  # the app rolls whatever else the present move needs
    answers: tuple[RollAnswer, ...] = ()


class LinkProgress(Record, frozen=True, kw_only=True):
    """How far a party has got through a link that outlasts its day. It stays at the entrance meanwhile."""

    cost: Annotated[Fraction, fraction_meta("The link’s cost", 0, MAX_LINK_COST)]
    paid: Annotated[Fraction, fraction_meta("Paid so far", 0, MAX_LINK_COST)]


class LastMeeting(Record, frozen=True, kw_only=True):
    """When a party last met a mover, and the movers that it has met and not yet parted from."""

    day: Annotated[int, Meta(ge=1, le=LAST_DAY)]
    time: TimeOfDay = 0
    alongside: tuple[str, ...] = ()  # their names


class OtherMap(Record, frozen=True, kw_only=True):
    """What a party knows of a map that it is not on, and the transports that it left there."""

    map: str
    transports: tuple[Transport, ...] = ()
    trail: tuple[Hex, ...] = ()
    fog: ByteGrid | None = None


class PlayerPin(Place, frozen=True, kw_only=True):
    """A few words that the players have put on their map."""

    text: str = ""


class Party(Record, frozen=True, kw_only=True):
    """A group that travels together, with its own day, fog and journal."""

    id: str = ""
    name: Name = "The party"
    map: str = ""
    at: Hex | None = None
    day: Annotated[int, Meta(ge=1, le=LAST_DAY)] = 1
    using: str | None = None
    follow: str | None = None
    roles: dict[str, str] = {}
    compass: Annotated[bool, Meta(title="Has a compass")] = True
    sight: Annotated[Sight, Meta(title="Extra sight", description="Hexes seen further.")] = 0
    members: tuple[Member, ...] = ()
    transports: tuple[Transport, ...] = ()
    supplies: Supplies | None = None
    encounter_day: Annotated[int, Meta(ge=0)] = 0  # the last day whose daily encounter check is made
    encounter_night: Annotated[int, Meta(ge=0)] = 0  # the last day whose check at camp is made
    encounter_cover: Cover = Fraction(0)  # the rulebook's hexes still covered by the last check by hex
    lost: LostState | None = None
    met: LastMeeting | None = None
    idle_days: Count = 0  # days of the present journey without a step
    plan: tuple[Move, ...] = ()
    order: TravelOrder | None = None
    link_progress: LinkProgress | None = None
    trail: tuple[Hex, ...] = ()  # where it has knowingly been, in order
    fog: ByteGrid | None = None
    other_maps: tuple[OtherMap, ...] = ()  # `trail`, `fog` and `transports` are of its own map
    pins: tuple[PlayerPin, ...] = ()
    journal: tuple[JournalLine, ...] = ()

    @property
    def key(self) -> str:
        """What other records call this party."""
        return self.id or self.name

    @property
    def current_members(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if not member.has_left)

    @property
    def in_the_night(self) -> bool:
        """Whether tonight's encounter check is made, and the night's rest is still to come."""
        return self.encounter_night == self.day

    @property
    def transports_elsewhere(self) -> list[Transport]:
        """Those that it has left on other maps."""
        return [transport for other in self.other_maps for transport in other.transports]

    def fog_state(self, at: Hex, cell: tuple[int, int]) -> int:
        """What the party knows of a hex, including what it has learned while lost."""
        if self.lost and at in self.lost.learned:
            return FogState[self.lost.learned[at].upper()].value
        return self.fog[cell] if self.fog else FogState.UNKNOWN.value

    def moves_by_map(self) -> Iterator[tuple[str, Move]]:
        """Each move of its plan, after the id of the map that the move's hexes are on."""
        map_id = self.map
        for move in self.plan:
            if move.do == "link":
                map_id = move.map
            yield map_id, move

    def transport(self, name: str | None) -> Transport | None:
        return next((transport for transport in self.transports if transport.name == name), None)
