"""The data that an export is made from.

For the players that is only their view of the campaign, so no exporter has to check what is secret.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.knowledge.players_view import known_route, players_view
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import FogState, Party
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
    fog: ByteGrid | None = None
    has_secrets: bool = True

    @classmethod
    def for_players(cls, campaign: Campaign, party: Party | None, assets: Path) -> Self:
        """The source for an export of what `party` knows."""
        if party is None:
            raise BadInput(
                "A players’ export shows what a party knows, and this map has no party. Add one first."
            )
        view = players_view(campaign, party)
        known = view.parties[0]
        # A route's figures need the characters' speeds, which the players know.
        known_names = {transport.name for transport in known.transports}
        transports = tuple(transport for transport in party.transports if transport.name in known_names)
        travellers = replace(known, members=party.members, transports=transports, follow=party.follow)
        edition = f"As known to {known.name}"
        return cls(view, view.map_by_id(known.map), travellers, assets, edition, known.fog, has_secrets=False)

    def without_secrets(self) -> Self:
        """The source as known to a stand-in party that has seen every hex and found nothing hidden.

        The stand-in travels at the real party's speeds.
        """
        party = self.party or Party()
        stand_in = Party(
            id=_STAND_IN_KEY,
            map=self.hex_map.id,
            fog=ByteGrid.filled(self.hex_map.terrain.shape, FogState.EXPLORED),
            members=party.members,
            follow=party.follow,
            transports=tuple(replace(transport, at=None) for transport in party.transports),
        )
        seen = self.for_players(self.campaign, stand_in, self.assets)
        fog = seen.fog if seen.fog and not seen.fog.array.all() else None  # where a region hides its hexes
        campaign = replace(seen.campaign, parties=())
        edition = "Players’ edition"
        return type(self)(campaign, seen.hex_map, seen.party, self.assets, edition, fog, has_secrets=False)

    def visible_route(self, planned: Route) -> Route:
        """As much of the GM's route as this edition may see."""
        return planned if self.has_secrets else known_route(planned)

    @property
    def title(self) -> str:
        return " ".join((self.hex_map.look.title or self.campaign.name).split()) or "Untitled"

    @property
    def parties(self) -> list[Party]:
        """The parties on this map."""
        return [
            party for party in self.campaign.parties if self.campaign.map_by_id(party.map) is self.hex_map
        ]
