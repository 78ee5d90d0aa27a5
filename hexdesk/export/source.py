"""The data that an export is made from.

For the players that is only their view of the campaign, so no exporter has to check what is secret.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.knowledge.players_view import known_route, known_version, players_view
from hexdesk.knowledge.secret_maps import open_map_ids
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import FogState, OtherMap, Party
from hexdesk.model.route import Route

_STAND_IN_KEY = " strangers"  # a key that no party has


@dataclass(frozen=True)
class ExportSource:
    """A campaign and one of its maps, reduced to what the export's reader may see."""

    campaign: Campaign
    hex_map: Map
    party: Party | None  # the one that routes are planned for
    assets: Path
    edition: str = "GM’s edition"
    fogs: Mapping[str, ByteGrid] = field(default_factory=dict)  # by map id; a map without one has no fog
    has_secrets: bool = True
    first_map: str = ""  # the id that an empty one means in the GM's routes, as the players' order differs

    @classmethod
    def for_players(
        cls, campaign: Campaign, party: Party | None, assets: Path, hex_map: Map | None = None
    ) -> Self:
        """The source for an export of what `party` knows of a map, which by default is its own."""
        if party is None:
            raise BadInput(
                "A players’ export shows what a party knows, and this campaign has no party. Add one first."
            )
        view = players_view(campaign, party)
        known = view.parties[0]
        hex_map = hex_map or campaign.map_by_id(party.map)
        if (known_map := known_version(view, hex_map.id)) is None:
            raise BadInput(
                f"{known.name} knows nothing of {hex_map.display_name}. "
                "Reveal some of it first, or export it for anyone."
            )
        # A route's figures need the characters' speeds, which the players know.
        known_names = {transport.name for transport in known.transports}
        transports = tuple(transport for transport in party.transports if transport.name in known_names)
        travellers = replace(known, members=party.members, transports=transports, follow=party.follow)
        edition = f"As known to {known.name}"
        return cls(view, known_map, travellers, assets, edition, fogs_of(view), False, campaign.maps[0].id)

    def without_secrets(self) -> Self:
        """The source as known to a stand-in party that has seen every hex and found nothing hidden.

        Apart from the source's own map, it has not seen those that only secret links lead to.
        The stand-in travels at the real party's speeds.
        """
        party, open_ids = self.party or Party(), open_map_ids(self.campaign)
        others = (each for each in self.campaign.maps if each.id in open_ids and each is not self.hex_map)
        stand_in = Party(
            id=_STAND_IN_KEY,
            map=self.hex_map.id,
            fog=_all_explored(self.hex_map),
            other_maps=tuple(OtherMap(map=each.id, fog=_all_explored(each)) for each in others),
            members=party.members,
            follow=party.follow,
            transports=tuple(replace(transport, at=None) for transport in party.transports),
        )
        seen = self.for_players(self.campaign, stand_in, self.assets)
        # Fog is left only where a region hides its hexes.
        fogs = {map_id: fog for map_id, fog in seen.fogs.items() if not fog.array.all()}
        in_order = (known_version(seen.campaign, each.id) for each in self.campaign.maps)
        campaign = replace(seen.campaign, maps=tuple(filter(None, in_order)), parties=())
        return dataclasses.replace(seen, campaign=campaign, edition="Players’ edition", fogs=fogs)

    def on_map(self, hex_map: Map) -> Self:
        """The same edition's source for another map of `self.campaign`."""
        return dataclasses.replace(self, hex_map=hex_map)

    def visible_route(self, planned: Route) -> Route:
        """As much of the GM's route as this edition may see."""
        if self.has_secrets:
            return planned
        return replace(known_route(planned), map=planned.map or self.first_map)

    @property
    def fog(self) -> ByteGrid | None:
        return self.fogs.get(self.hex_map.id)

    @property
    def title(self) -> str:
        own_name = self.hex_map.name if len(self.campaign.maps) > 1 else ""
        return " ".join((self.hex_map.look.title or own_name or self.campaign.name).split()) or "Untitled"

    @property
    def parties(self) -> list[Party]:
        """The parties on this map."""
        return [
            party for party in self.campaign.parties if self.campaign.map_by_id(party.map) is self.hex_map
        ]


def _all_explored(hex_map: Map) -> ByteGrid:
    return ByteGrid.filled(hex_map.terrain.shape, FogState.EXPLORED)


def fogs_of(view: Campaign) -> dict[str, ByteGrid]:
    """The fog on each map of a players' view that has any, by the map's id."""
    party = view.parties[0]
    return {each.id: fog for each in view.maps if (fog := party_as_on_map(view, party, each.id).fog)}
