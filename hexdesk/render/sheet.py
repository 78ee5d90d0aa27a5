"""All that a painter may see."""

from dataclasses import dataclass
from pathlib import Path

from hexdesk.grid import Hex
from hexdesk.model.cartography import LayerName
from hexdesk.model.map import Map
from hexdesk.model.terrain import Terrain


@dataclass(frozen=True, eq=False)
class Sheet:
    """Everything on a sheet is drawn: a map for the players is a sheet with the secrets left off."""

    world: Map
    terrains: dict[str, Terrain]
    assets: Path
    hex_miles: float

    def is_water(self, at: Hex) -> bool:
        return self.terrains[self.world.terrain_at(at)].water is not None

    def shows(self, layer: LayerName) -> bool:
        return layer not in self.world.look.hidden
