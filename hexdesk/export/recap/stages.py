"""Cuts a journal into the stages of a journey: legs, stays, changes of map and spells of being lost."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from hexdesk.export.recap.places import PlaceNames
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import Place
from hexdesk.model.party import JournalLine, Party

StageKind = Literal["leg", "stay", "passage", "jump", "lost"]
MOVES = ("step", "camp", "passage", "placing", "found")  # the lines whose place is the party's own
_ASIDES = ("sighting", "exploring", "foraging")
_LONGEST_LEG = 14  # hexes, beyond which one sentence cannot tell the way


@dataclass
class Stage:
    """One part of the way, which a sentence or two can tell."""

    kind: StageKind
    first_day: int
    last_day: int
    start: Place | None  # None where the players do not know it
    end: Place | None
    hexes: list[Hex] = field(default_factory=list)  # of a leg, from its start to its end
    about: str = ""  # a leg's transport, or the link of a passage
    nights: int = 0  # spent at its end
    turns_back: bool = False  # from the leg before
    is_over: bool = True  # False for a party that is still lost
    asides: list[JournalLine] = field(default_factory=list)

    @property
    def is_long_stay(self) -> bool:
        return self.kind == "stay" and self.nights > 1


def stages_of(party: Party, lines: Sequence[JournalLine], names: PlaceNames) -> list[Stage]:
    """`lines` are a part of the party's journal."""
    splitter = _StageSplitter(names, *_start_of(party, lines, names))
    for line in lines:
        if not line.by:
            splitter.read(line)
    return splitter.stages


def runs_by_map(view: Campaign, stages: Sequence[Stage]) -> dict[str, list[list[Hex]]]:
    """The unbroken runs of hexes that were travelled, by their map's id."""
    runs: dict[str, list[list[Hex]]] = {}
    for stage in stages:
        if len(stage.hexes) > 1 and stage.end:
            on_map = runs.setdefault(view.map_by_id(stage.end.map).id, [])
            if on_map and on_map[-1][-1] == stage.hexes[0]:
                on_map[-1] += stage.hexes[1:]
            else:
                on_map.append(list(stage.hexes))
    return runs


def _start_of(party: Party, lines: Sequence[JournalLine], names: PlaceNames) -> tuple[Place | None, bool]:
    """Where the party was before these lines, and whether it was lost."""
    if not lines:
        return None, False
    first = next(index for index, line in enumerate(party.journal) if line is lines[0])
    for line in reversed(party.journal[:first]):
        if not line.by and (line.kind in MOVES or line.kind == "lost"):
            return line.place, line.kind == "lost"
    first_place = next((line.place for line in lines if line.kind in MOVES and line.place), None)
    return first_place and _trail_start(party, first_place, names), False


def _trail_start(party: Party, first_place: Place, names: PlaceNames) -> Place | None:
    """Where the party first set out from, which only its trail records."""
    on_map = names.on(first_place.map)
    for map_id, trail in ((party.map, party.trail), *((each.map, each.trail) for each in party.other_maps)):
        if (
            trail
            and names.on(map_id) is on_map
            and on_map.hex_map.layout.distance(trail[0], first_place.at) <= 1
        ):
            return Place(map=first_place.map, at=trail[0])
    return None


class _StageSplitter:
    """Reads a journal line by line, and adds each to the last stage or starts another."""

    def __init__(self, names: PlaceNames, here: Place | None, is_lost: bool) -> None:
        self.stages: list[Stage] = []
        self._names, self._here, self._was_lost = names, here, is_lost
        self._waiting_asides: list[JournalLine] = []

    def read(self, line: JournalLine) -> None:
        if self._was_lost:
            self._was_lost = False
            self._add("lost", line, None).is_over = False
        last = self.stages[-1] if self.stages else None
        if line.kind in _ASIDES:
            (last.asides if last else self._waiting_asides).append(line)
        elif last and not last.is_over:
            self._read_while_lost(last, line)
        elif line.kind == "lost":
            self._add("lost", line, None).is_over = False
        elif line.kind == "passage":
            self._add("passage", line, line.place).about = line.about
        elif line.place and line.kind == "camp":
            self._camp(line, line.place)
        elif line.place and line.kind in ("step", "placing"):
            self._step(line, line.place)

    def _read_while_lost(self, lost: Stage, line: JournalLine) -> None:
        lost.last_day = line.day
        if line.kind == "passage":
            lost.is_over = True
            self._add("passage", line, line.place).about = line.about
        elif line.kind == "found":
            lost.is_over, lost.end, self._here = True, line.place, line.place

    def _add(self, kind: StageKind, line: JournalLine, end: Place | None) -> Stage:
        stage = Stage(kind, line.day, line.day, self._here, end, asides=self._waiting_asides)
        self.stages.append(stage)
        self._here, self._waiting_asides = end, []
        return stage

    def _camp(self, line: JournalLine, place: Place) -> None:
        if self._distance_to(place) != 0:
            self._step(line, place)
        last = self.stages[-1] if self.stages else self._add("stay", line, place)
        if last.kind != "stay" and last.nights:  # a second night makes it a stay
            last.nights = 0
            last = self._add("stay", line, place)
            last.first_day, last.nights = line.day - 1, 1
        last.nights += 1
        if last.kind == "stay":
            last.last_day = line.day

    def _step(self, line: JournalLine, place: Place) -> None:
        last, distance = self.stages[-1] if self.stages else None, self._distance_to(place)
        if self._here is None and last is None:
            self._here, distance = place, 0
        if distance not in (0, 1):
            if last and last.kind == "jump" and last.last_day == line.day:  # the GM corrected a slip
                last.end = self._here = place
            else:
                self._add("jump", line, place)
            return
        if line.kind != "step" and distance == 0:
            return
        about = line.about if line.kind == "step" else ""
        if not (last and self._goes_on(last, place, about)):
            assert self._here
            start = self._here.at
            turns_back = bool(last and last.kind == "leg" and self._turns_back(last, place))
            last = self._add("leg", line, place)
            last.turns_back = turns_back
            last.about, last.hexes = about, [start]
        if distance:
            last.hexes.append(place.at)
        last.end, last.last_day, last.nights, self._here = place, line.day, 0, place

    def _goes_on(self, leg: Stage, place: Place, transport: str) -> bool:
        """A leg ends at a named site, and where the party changes transport or turns back."""
        if leg.kind != "leg":
            return False
        if len(leg.hexes) == 1:
            leg.about = transport
            return True
        if place.at == leg.hexes[-1]:
            return True
        is_done = self._names.on(place.map).site(leg.hexes[-1]) or len(leg.hexes) > _LONGEST_LEG
        return transport == leg.about and not (is_done or self._turns_back(leg, place))

    def _turns_back(self, leg: Stage, place: Place) -> bool:
        distance = self._names.on(place.map).hex_map.layout.distance
        return distance(leg.hexes[0], place.at) < distance(leg.hexes[0], leg.hexes[-1])

    def _distance_to(self, place: Place) -> int | None:
        """None from an unknown place, or from another map."""
        names = self._names.on(place.map)
        if self._here is None or self._names.on(self._here.map) is not names:
            return None
        return names.hex_map.layout.distance(self._here.at, place.at)
