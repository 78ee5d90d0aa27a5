"""What the trials need to know of their situations, as one array that they can index."""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.knowledge.discoveries import knows_settlement
from hexdesk.model.fresh_water import beside_fresh_water
from hexdesk.model.map_links import MapHex
from hexdesk.planning.odds.encounters import encounter_chance
from hexdesk.planning.odds.situations import Situation, Situations
from hexdesk.rules.dice.encounter_tables import tables_at

OFF_ROUTE = -1


class _HexFacts(NamedTuple):
    in_settlement: bool
    by_water: bool
    by_day: float  # the chances of an encounter, were it not a settlement
    by_hex: float
    at_camp: float


_FIELDS = np.dtype(
    [
        ("kind", np.int32),
        ("numbers", np.int32),
        ("moves_left", np.int32),
        ("arrived", bool),
        ("lost", bool),
        ("stops_if_lost", bool),  # its step then goes elsewhere
        ("stops_if_found", bool),
        ("on_course", bool),  # it is lost, but its step leads where it means to go
        ("origin", np.int32),  # the index in `Facts.hexes` of the party's hex, or `OFF_ROUTE`
        ("target", np.int32),
        *_HexFacts.__annotations__.items(),
    ],
    align=True,
)


class Facts:
    """A row of facts for each situation."""

    def __init__(self, situations: Situations) -> None:
        self._situations, planner = situations, situations.planner
        self.hexes = {place: index for index, place in enumerate(dict.fromkeys(situations.route))}
        self._campaign, self._party = planner.campaign, planner.party
        self._by_hex: dict[MapHex, _HexFacts] = {}
        self._rows, self._filled = np.zeros(0, _FIELDS), 0

    def of(self, name: str, indexes: NDArray[np.intp]) -> NDArray[Any]:
        """One fact, for the situations with these indexes."""
        reached = self._situations.all
        if len(reached) > self._filled:
            if len(reached) > len(self._rows):
                self._rows = np.resize(self._rows, 2 * len(reached))
            self._rows[self._filled : len(reached)] = [self._row(each) for each in reached[self._filled :]]
            self._filled = len(reached)
        return self._rows[name].take(indexes)

    def _row(self, situation: Situation) -> tuple[object, ...]:
        place, step = situation.place, situation.step
        if place not in self._by_hex:
            self._by_hex[place] = self._hex_facts(situation)
        move = situation.moves[0] if step and step.do == "step" else None
        return (
            situation.kind,
            situation.numbers,
            len(situation.moves),
            situation.arrived,
            situation.believed is not None,
            bool(move and not move.intended and situation.state.strays_when_lost),
            bool(move and move.intended),
            bool(move and move.intended == move.to),
            self.hexes.get(place, OFF_ROUTE),
            self.hexes.get(place._replace(at=step.target), OFF_ROUTE) if step else OFF_ROUTE,
            *self._by_hex[place],
        )

    def _hex_facts(self, situation: Situation) -> _HexFacts:
        campaign, party, (map_id, at) = self._campaign, self._party, situation.place
        hex_map, checks = campaign.map_by_id(map_id), campaign.encounter_checks
        by_day, by_night = (tables_at(campaign, hex_map, at, time) for time in ("day", "night"))
        return _HexFacts(
            knows_settlement(hex_map, at, party),
            party.supplies is not None and beside_fresh_water(campaign, replace(party, map=map_id), at),
            encounter_chance(campaign, by_day, checks.by_day),
            encounter_chance(campaign, by_day, checks.by_hex),
            encounter_chance(campaign, by_night, checks.at_camp),
        )
