"""What a party has seen and found."""

import sys
from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.memo import by_identity
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import SETTLEMENTS, Crossing, Feature, Findable, Path, Site
from hexdesk.model.layer import Layer
from hexdesk.model.map import Map
from hexdesk.model.party import Known, KnownName, Lost, Party, Transport

F = TypeVar("F", Path, Crossing, Site, Feature)


def is_known(thing: Findable, party: Party) -> bool:
    return _is_noticed(thing, party.key)


def _is_noticed(thing: Findable, key: str) -> bool:
    """Whether the party with this key would notice it, given sight of its hex."""
    return thing.visibility == "obvious" or key in thing.found_by


class Finder(NamedTuple):
    """A filter for the discoveries that a party may be shown.

    One made while it is lost is held back, because it would tell the party where it really is.
    """

    key: str
    only: frozenset[str] | None  # while it is lost, the ids of what it knew before

    @staticmethod
    def of(party: Party) -> "Finder":
        return Finder(party.key, frozenset(party.lost.knew) if party.lost else None)

    def notices(self, thing: Findable) -> bool:
        return thing.visibility == "obvious" or (self.key in thing.found_by and self._knew(thing))

    def understands(self, feature: Feature, at: Hex) -> bool:
        return not feature.understand_skill or (self.key in feature.found_by and self._knew(feature, at))

    def can_place(self, transport: Transport) -> bool:
        return transport.at is None or self._knew(transport, transport.at)

    def _knew(self, thing: Findable | Feature | Transport, at: Hex | None = None) -> bool:
        return self.only is None or _id_of(thing, at) in self.only


def _id_of(thing: Findable | Feature | Transport, at: Hex | None = None) -> str:
    """A text that identifies a thing in `LostState.knew`."""
    if isinstance(thing, Feature | Transport):
        return f"{type(thing).__name__.lower()} {at} {thing.name}"
    return f"{thing.kind} {hexes_of(thing)[0]} {thing.name}"


def newly_lost(world: Map, party: Party, believed: Hex) -> Lost:
    """The state of a party that has just got lost, which lists what it had found until then."""
    things: list[Findable] = [*world.sites, *world.paths, *world.crossings]
    key = party.key
    ids = [_id_of(thing) for thing in things if key in thing.found_by]
    ids += [
        _id_of(detail.feature, at)
        for at, detail in world.hexes.items()
        if detail.feature and key in detail.feature.found_by
    ]
    ids += [_id_of(transport, transport.at) for transport in party.transports if transport.at]
    return Lost(believed=believed, knew=tuple(ids))


def knows_settlement(world: Map, at: Hex, party: Party) -> bool:
    return any(site.kind in SETTLEMENTS and is_known(site, party) for site in world.sites_at(at))


def found(thing: F, party: Party) -> F:
    """The thing, marked as found by the party."""
    return thing if party.key in thing.found_by else replace(thing, found_by=(*thing.found_by, party.key))


def hexes_of(thing: Findable) -> tuple[Hex, ...]:
    if isinstance(thing, Site):
        return (thing.at,)
    return thing.hexes if isinstance(thing, Path) else thing.between


def things_at(world: Map, at: Hex) -> list[Findable]:
    """A hex's sites, and those of its paths and crossings that have to be found."""
    return [
        *world.sites_at(at),
        *(way for way in _hidden_ways(world.paths, world.crossings) if at in hexes_of(way)),
    ]


def with_found(world: Map, party: Party, things: Collection[Findable]) -> Map:
    wanted = set(map(id, things))
    changes = {
        key: tuple(found(thing, party) if id(thing) in wanted else thing for thing in getattr(world, key))
        for key, kind in (("sites", Site), ("paths", Path), ("crossings", Crossing))
        if any(isinstance(thing, kind) for thing in things)
    }
    return replace(world, **changes) if changes else world


def with_known_ways(world: Map, party: Party) -> Map:
    """The map without the paths and crossings that the party has not found."""
    if not _hidden_ways(world.paths, world.crossings):
        return world
    paths, crossings = _known_ways(world.paths, world.crossings, sys.intern(party.key))
    return _with_ways(world, paths, crossings)


@by_identity(4)
def _hidden_ways(paths: tuple[Path, ...], crossings: tuple[Crossing, ...]) -> list[Path | Crossing]:
    """The paths and crossings that have to be found."""
    ways: list[Path | Crossing] = [*paths, *crossings]
    return [way for way in ways if way.visibility != "obvious"]


@by_identity(4)
def _known_ways(
    paths: tuple[Path, ...], crossings: tuple[Crossing, ...], key: str
) -> tuple[tuple[Path, ...], tuple[Crossing, ...]]:
    return tuple(p for p in paths if _is_noticed(p, key)), tuple(c for c in crossings if _is_noticed(c, key))


@by_identity(4)
def _with_ways(world: Map, paths: tuple[Path, ...], crossings: tuple[Crossing, ...]) -> Map:
    return replace(world, paths=paths, crossings=crossings)


def in_sight(campaign: Campaign, party: Party) -> dict[Hex, Known]:
    """The fog states that looking round from the party's hex would raise."""
    if party.at is None:
        return {}
    world = campaign.map_called(party.map)
    detail = world.hexes.get(party.at)
    radius = campaign.rules.sight + party.sight + campaign.terrain_table[world.terrain_at(party.at)].sight
    around = world.layout.disc(party.at, radius + (detail.sight if detail else 0))
    seen = {at: Known.VISITED if at == party.at else Known.SEEN for at in around if at in world.frame}
    return {at: state for at, state in seen.items() if party.knows(at, world.frame.cell(at)) < state}


def taught(party: Party, world: Map, states: Mapping[Hex, int]) -> Party:
    """The party with these fog states. While it is lost, they are kept apart from the players' fog."""
    if not states:
        return party
    if party.lost:
        names = {at: cast(KnownName, Known(state).name.lower()) for at, state in states.items() if state}
        return replace(party, lost=replace(party.lost, learned=party.lost.learned | names))
    fog = party.fog or Layer.filled(world.terrain.shape)
    return replace(party, fog=fog.painted(world.frame.cells(states), list(states.values())))


def found_again(party: Party, world: Map) -> Party:
    """The party no longer lost, with what it learned meanwhile added to its fog."""
    learned = party.lost.learned if party.lost else {}
    return taught(replace(party, lost=None), world, {at: Known[name.upper()] for at, name in learned.items()})


def true_fog(campaign: Campaign, party: Party) -> Layer:
    """All that the party knows, as the GM sees it."""
    world = campaign.map_called(party.map)
    not_lost = found_again(party, world)
    return taught(not_lost, world, in_sight(campaign, not_lost)).fog or Layer.filled(world.terrain.shape)
