"""`MapSnapshot`: all that a painter is given."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hexdesk.grid import Hex, HexRect
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import LayerName, NumberPlace
from hexdesk.model.map import Map
from hexdesk.model.terrain import Terrain
from hexdesk.render.core.link_marks import LinkMark, link_marks
from hexdesk.rules.registry import rulebook_of


class PrintLook(NamedTuple):
    """What an export may draw otherwise than the screen does."""

    grid_weight: float = 1.0
    numbers: NumberPlace = "top"
    number_scale: float = 1.0  # of keyed hexes' numbers
    largest_margin_unit: float = math.inf


_AS_ON_SCREEN = PrintLook()


@dataclass(frozen=True, eq=False)
class MapSnapshot:
    """An immutable map with its terrains, its assets' folder, its scale and its links' ends.

    Painters draw everything in it, so a snapshot for the players must be built without the secrets.
    """

    hex_map: Map
    terrains: dict[str, Terrain]
    assets: Path
    hex_miles: float
    links: tuple[LinkMark, ...] = ()
    with_labels: "MapSnapshot | None" = None  # whose labels will be painted over this one, if not its own
    print_look: PrintLook = _AS_ON_SCREEN
    part: HexRect | None = None  # the hexes that an export shows, inside which its names are placed

    def is_water(self, at: Hex) -> bool:
        return self.terrains[self.hex_map.terrain_at(at)].water is not None

    def shows(self, layer: LayerName) -> bool:
        return layer not in self.hex_map.look.hidden


def snapshot_of(campaign: Campaign, hex_map: Map, assets: Path) -> MapSnapshot:
    """A snapshot of one of a campaign's maps. For the players, `campaign` must be the players' view."""
    miles = float(rulebook_of(campaign).map_miles(campaign, hex_map))
    return MapSnapshot(hex_map, campaign.terrain_table, assets, miles, link_marks(campaign, hex_map))
