"""Removes a map and all that refers to it, and says beforehand what that is."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from hexdesk.editing.loss_text import count_line, lost_place_lines
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.knowledge.other_maps import party_as_on_map, party_moved_to_map
from hexdesk.model import map_tree
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map, MapParent
from hexdesk.model.map_ids import with_explicit_map_ids
from hexdesk.model.map_nesting import nesting_of
from hexdesk.model.party import Party
from hexdesk.model.places import with_places_changed
from hexdesk.model.route import Route
from hexdesk.rules.core.live_dice import LiveDice, RollPolicy
from hexdesk.rules.core.passage_task import can_stand
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.registry import rulebook_of


class MapRemoval:
    """The removal of one map from a campaign: what it would take with it, and the campaign afterwards."""

    def __init__(self, campaign: Campaign, hex_map: Map) -> None:
        if len(campaign.maps) == 1:
            raise Refused("A campaign needs at least one map.")
        self._campaign = with_explicit_map_ids(campaign)
        self._hex_map = self._campaign.maps[campaign.index_of_map(hex_map)]
        self._parent = map_tree.parent_of(self._campaign, self._hex_map)
        self._others = [each for each in self._campaign.maps if each is not self._hex_map]
        self._without_places = with_places_changed(
            self._campaign, new_map=lambda map_id: None if map_id == self._hex_map.id else map_id
        )

    def result(self) -> Campaign:
        campaign = self._without_places
        return replace(
            campaign,
            maps=tuple(map(self._map, self._others)),
            parties=tuple(map(self._party, campaign.parties)),
            routes=tuple(self._route(route) for route in campaign.routes if route.map != self._hex_map.id),
        )

    def losses(self) -> list[str]:
        """What goes with the map, as a line of text for each kind of thing."""
        return [line for line in self._loss_lines() if line]

    def consequences(self) -> list[str]:
        """What stays but is changed, in sentences."""
        sentences = []
        for party in self._campaign.parties:
            if party.map == self._hex_map.id and party.at is not None:
                hex_map, at = self._new_place(party)
                if at is None:
                    sentences.append(f"{party.name} is on it, and you will have to put them on another map.")
                else:
                    place = f"{hex_map.hex_number(at)} of {hex_map.display_name}"
                    sentences.append(f"{party.name} is on it, and moves to {place}.")
        if children := map_tree.children(self._campaign, self._hex_map):
            under = f"under {self._parent.display_name}" if self._parent else "with no parent"
            kept = count_line([each.display_name for each in children], "map")
            sentences.append(f"What is under it stays, {under} ({kept}).")
        return sentences

    def _loss_lines(self) -> Iterator[str]:
        campaign, hex_map = self._campaign, self._hex_map
        yield count_line([site.name for site in hex_map.sites], "site")
        yield count_line([region.name for region in hex_map.regions], "region")
        yield count_line([hex_map.hex_number(at) for at in hex_map.hexes], "hex note")
        yield from lost_place_lines(campaign, self._without_places)
        if self._parent and nesting_of(campaign, hex_map):
            yield f"the way into it from {self._parent.display_name}"
        yield count_line([route.name for route in campaign.routes if route.map == hex_map.id], "route")
        shortened = [
            route
            for route, after in zip(campaign.routes, self._without_places.routes, strict=True)
            if route.map != hex_map.id and self._route(after) != route
        ]
        yield count_line([route.name for route in shortened], "route", "part of ")
        for party in campaign.parties:
            here = party_as_on_map(campaign, party, hex_map.id)
            if here.fog or here.trail:
                yield f"what {party.name} knows of it"
            if party.plan and self._is_in_plan(party):
                yield f"the journey that {party.name} has planned"
            yield count_line([each.name for each in here.transports if each.at is not None], "transport")

    def _is_in_plan(self, party: Party) -> bool:
        return self._hex_map.id in (party.map, *(map_id for map_id, _ in party.moves_by_map()))

    def _map(self, other: Map) -> Map:
        if not other.parent or other.parent.map != self._hex_map.id:
            return other
        return replace(other, parent=self._parent and MapParent(map=self._parent.id))

    def _route(self, route: Route) -> Route:
        kept = (each for each in route.waypoints if route.map_of(each) != self._hex_map.id)
        return replace(route, waypoints=tuple(kept))

    def _party(self, party: Party) -> Party:
        if party.map == self._hex_map.id:
            hex_map, at = self._new_place(party)
            party = party_moved_to_map(self._campaign, self._without_progress(party), hex_map.id, at)
            party = replace(party, plan=(), order=None, link_progress=None)
        elif self._is_in_plan(party):
            party = replace(party, plan=(), order=None)
        return replace(
            party, other_maps=tuple(each for each in party.other_maps if each.map != self._hex_map.id)
        )

    def _new_place(self, party: Party) -> tuple[Map, Hex | None]:
        """For a party on the map: the parent's hex that it is in, if it can stand there, or else no hex."""
        nesting = nesting_of(self._campaign, self._hex_map)
        at = nesting.parent_hex(party.at) if nesting and party.at is not None else None
        hex_map = self._parent or self._others[0]
        if at is not None and not can_stand(self._campaign, party.transport(party.using), hex_map, at):
            return hex_map, None
        return hex_map, at

    def _without_progress(self, party: Party) -> Party:
        """The party with no move under way, such as a climb."""
        if party.at is not None:
            campaign = self._campaign
            travel_map = TravelMap(self._hex_map, campaign.terrain_table, party)
            with suppress(Refused):  # a party that cannot travel has none
                dice = LiveDice(party, campaign.dice, RollPolicy())  # a state with other dice holds floats
                state = rulebook_of(campaign).state_type(campaign, party, travel_map, dice)
                state.forget_progress()
                return state.with_saved_state(party)
        return party
