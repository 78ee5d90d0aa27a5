"""The fog and the terrain in the players' view.

Rows are cached by their bytes, so after a move only the few rows that changed are worked out again.
"""

from functools import lru_cache
from itertools import chain, repeat

import numpy as np

from hexdesk.grid import Frame
from hexdesk.memo import by_identity
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.layer import Layer
from hexdesk.model.map import LONGEST_SIDE, Map
from hexdesk.model.party import Known, Party
from hexdesk.model.terrain import BLANK, STOCK, Terrain
from hexdesk.travel import knowledge
from hexdesk.travel.players_view.keeping import only, steady

_CACHED_ROWS = 2 * LONGEST_SIDE


def known_fog(campaign: Campaign, party: Party, believed: bool) -> Layer:
    if not party.lost:
        fog: Layer | None = knowledge.true_fog(campaign, party)
    elif believed:
        fog = party.fog
    else:
        fog = None
    world = campaign.map_called(party.map)
    rows = (fog or Layer.filled(world.terrain.shape)).rows
    if mask := _concealment_mask(world.regions, world.frame):
        rows = tuple(map(_mask_row, rows, mask.rows))
    return steady("fog", Layer(tuple(map(_mischarted_as_explored, rows))))


@by_identity(2)
def _concealment_mask(regions: tuple[Region, ...], frame: Frame) -> Layer | None:
    """0 where a region hides the hex, and 1 elsewhere. None if no region does."""
    cells = frame.cells(chain.from_iterable(region.hexes for region in regions if region.conceals))
    return Layer.filled((frame.rows, frame.columns), 1).painted(cells, 0) if len(cells[0]) else None


@lru_cache(_CACHED_ROWS)
def _mask_row(row: bytes, mask: bytes) -> bytes:
    return (np.frombuffer(row, np.uint8) * np.frombuffer(mask, np.uint8)).tobytes()


@lru_cache(_CACHED_ROWS)
def _mischarted_as_explored(row: bytes) -> bytes:
    return row.replace(bytes([Known.MISCHARTED]), bytes([Known.EXPLORED]))


@by_identity(2)
def known_terrain_grid(terrain: Layer, legend: dict[str, str], fog: Layer) -> tuple[dict[str, str], Layer]:
    """The legend and the terrain grid, with unseen hexes blank.

    The legend's codes and order are made anew, since the GM's would tell what else is on the map.
    """
    ids = list(legend.values())
    seen = {ids[byte] for byte in set(b"".join(map(_seen_codes, terrain.rows, fog.rows)))}
    legend_map = Map(legend={".": BLANK}, terrain=terrain)
    for name in [*(name for name in STOCK if name in seen), *sorted(seen - STOCK.keys())]:
        legend_map = legend_map.with_legend_for(name)[0]
    translation = bytes(legend_map.terrain_ids.index(name) if name in seen else 0 for name in ids).ljust(
        256, b"\0"
    )
    rows = tuple(map(_recode_row, terrain.rows, fog.rows, repeat(translation)))
    return steady("legend", legend_map.legend), steady("terrain", Layer(rows))


@lru_cache(_CACHED_ROWS)
def _seen_codes(row: bytes, fog: bytes) -> bytes:
    return bytes(
        set(np.frombuffer(row, np.uint8)[np.frombuffer(fog, np.uint8) >= Known.SEEN.value].tobytes())
    )


@lru_cache(_CACHED_ROWS)
def _recode_row(row: bytes, fog: bytes, translation: bytes) -> bytes:
    """A row of terrain in the new legend's codes, with 0 for each unseen hex."""
    seen = np.frombuffer(fog, np.uint8) >= Known.SEEN.value
    return (np.frombuffer(row.translate(translation), np.uint8) * seen).tobytes()


def known_terrains(campaign: Campaign, known: Map) -> tuple[Terrain, ...]:
    """The looks of the terrains on the known map, where they differ from the stock ones."""
    own = (campaign.terrain_table[name] for name in known.terrain_ids)
    looks = (only(terrain, "id", "name", "like", "colour", "image", "water") for terrain in own)
    return tuple(terrain for terrain in looks if terrain != STOCK.get(terrain.id))
