"""The fog and the terrain in the players' view.

Rows are cached by their bytes, so after a move only the few rows that changed are worked out again.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex, HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge import discoveries
from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.map import MAX_MAP_SIDE, Map
from hexdesk.model.party import FogState, Party
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain

_CACHED_ROWS = 2 * MAX_MAP_SIDE


def known_fog(campaign: Campaign, party: Party, believed: bool) -> ByteGrid:
    if not party.lost:
        fog: ByteGrid | None = discoveries.true_fog(campaign, party)
    elif believed:
        fog = party.fog
    else:
        fog = None
    hex_map = campaign.map_by_id(party.map)
    return reuse_if_equal(
        "fog", without_concealed_hexes(hex_map, fog or ByteGrid.filled(hex_map.terrain.shape))
    )


def are_seen(hexes: Iterable[Hex] | NDArray[np.int64], hex_rect: HexRect, fog: ByteGrid) -> NDArray[np.bool_]:
    """False for a hex that is off the map."""
    ys, xs = hex_rect.cells(hexes)
    inside = (ys >= 0) & (ys < hex_rect.rows) & (xs >= 0) & (xs < hex_rect.columns)
    ys, xs = np.where(inside, ys, 0), np.where(inside, xs, 0)
    return inside & (fog.array[ys, xs] >= FogState.SEEN.value)


def without_concealed_hexes(hex_map: Map, fog: ByteGrid) -> ByteGrid:
    """The fog over the hexes that a region conceals too, and with no sign of which are mischarted."""
    rows = fog.rows
    if mask := _concealment_mask(hex_map.regions, hex_map.hex_rect):
        rows = tuple(map(_mask_row, rows, mask.rows))
    return ByteGrid(tuple(map(_mischarted_as_explored, rows)))


@identity_cache(2)
def _concealment_mask(regions: tuple[Region, ...], hex_rect: HexRect) -> ByteGrid | None:
    """0 where a region hides the hex, and 1 elsewhere. None if no region does."""
    cells = hex_rect.cells(chain.from_iterable(region.hexes for region in regions if region.conceals))
    return (
        ByteGrid.filled((hex_rect.rows, hex_rect.columns), 1).with_cells(cells, 0) if len(cells[0]) else None
    )


@lru_cache(_CACHED_ROWS)
def _mask_row(row: bytes, mask: bytes) -> bytes:
    return (np.frombuffer(row, np.uint8) * np.frombuffer(mask, np.uint8)).tobytes()


@lru_cache(_CACHED_ROWS)
def _mischarted_as_explored(row: bytes) -> bytes:
    return row.replace(bytes([FogState.MISCHARTED]), bytes([FogState.EXPLORED]))


@identity_cache(2)
def known_terrain_grid(
    terrain: ByteGrid, legend: dict[str, str], fog: ByteGrid
) -> tuple[dict[str, str], ByteGrid]:
    """The legend and the terrain grid, with unseen hexes blank.

    The legend's codes and order are made anew, since the GM's would tell what else is on the map.
    """
    ids = list(legend.values())
    seen = {ids[byte] for byte in set(b"".join(map(_seen_codes, terrain.rows, fog.rows)))}
    legend_map = Map(legend={".": BLANK}, terrain=terrain)
    for name in [*(name for name in STOCK_TERRAINS if name in seen), *sorted(seen - STOCK_TERRAINS.keys())]:
        legend_map = legend_map.with_legend_for(name)[0]
    translation = bytes(legend_map.terrain_ids.index(name) if name in seen else 0 for name in ids).ljust(
        256, b"\0"
    )
    rows = tuple(map(_recode_row, terrain.rows, fog.rows, repeat(translation)))
    return reuse_if_equal("legend", legend_map.legend), reuse_if_equal("terrain", ByteGrid(rows))


@lru_cache(_CACHED_ROWS)
def _seen_codes(row: bytes, fog: bytes) -> bytes:
    return bytes(
        set(np.frombuffer(row, np.uint8)[np.frombuffer(fog, np.uint8) >= FogState.SEEN.value].tobytes())
    )


@lru_cache(_CACHED_ROWS)
def _recode_row(row: bytes, fog: bytes, translation: bytes) -> bytes:
    """A row of terrain in the new legend's codes, with 0 for each unseen hex."""
    seen = np.frombuffer(fog, np.uint8) >= FogState.SEEN.value
    return (np.frombuffer(row.translate(translation), np.uint8) * seen).tobytes()


def known_terrains(campaign: Campaign, known: Iterable[Map]) -> tuple[Terrain, ...]:
    """The looks of the terrains on the known maps, where they differ from the stock ones."""
    ids = dict.fromkeys(chain.from_iterable(hex_map.terrain_ids for hex_map in known))
    own = (campaign.terrain_table[name] for name in ids)
    looks = (
        copy_fields(terrain, "id", "name", "like", "colour", "image", "tiles", "water") for terrain in own
    )
    return tuple(terrain for terrain in looks if terrain != STOCK_TERRAINS.get(terrain.id))
