"""The fog and the terrain that players see. Rows are cached by their bytes, so a step costs a few rows."""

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

_ROWS = 2 * LONGEST_SIDE


def known_fog(campaign: Campaign, party: Party, believed: bool) -> Layer:
    old = party.fog if believed else None
    fog = old if party.lost else knowledge.true_fog(campaign, party)
    world = campaign.map_called(party.map)
    rows = (fog or Layer.filled(world.terrain.shape)).rows
    if mask := _unconcealed(world.regions, world.frame):
        rows = tuple(map(_masked, rows, mask.rows))
    return steady("fog", Layer(tuple(map(_as_charted, rows))))


@by_identity(2)
def _unconcealed(regions: tuple[Region, ...], frame: Frame) -> Layer | None:
    """0 where a region hides its land, and 1 elsewhere. None if no region does."""
    cells = frame.cells(chain.from_iterable(region.hexes for region in regions if region.conceals))
    return Layer.filled((frame.rows, frame.columns), 1).painted(cells, 0) if len(cells[0]) else None


@lru_cache(_ROWS)
def _masked(row: bytes, mask: bytes) -> bytes:
    return (np.frombuffer(row, np.uint8) * np.frombuffer(mask, np.uint8)).tobytes()


@lru_cache(_ROWS)
def _as_charted(row: bytes) -> bytes:
    return row.replace(bytes([Known.MISCHARTED]), bytes([Known.EXPLORED]))


@by_identity(2)
def known_ground(terrain: Layer, legend: dict[str, str], fog: Layer) -> tuple[dict[str, str], Layer]:
    """The legend's codes and order are made anew, since the GM's would tell what else is on the map."""
    ids = list(legend.values())
    seen = {ids[byte] for byte in set(b"".join(map(_kinds_seen, terrain.rows, fog.rows)))}
    key = Map(legend={".": BLANK}, terrain=terrain)
    for name in [*(name for name in STOCK if name in seen), *sorted(seen - STOCK.keys())]:
        key = key.with_legend_for(name)[0]
    table = bytes(key.terrain_ids.index(name) if name in seen else 0 for name in ids).ljust(256, b"\0")
    rows = tuple(map(_recoded, terrain.rows, fog.rows, repeat(table)))
    return steady("legend", key.legend), steady("terrain", Layer(rows))


@lru_cache(_ROWS)
def _kinds_seen(row: bytes, fog: bytes) -> bytes:
    return bytes(
        set(np.frombuffer(row, np.uint8)[np.frombuffer(fog, np.uint8) >= Known.SEEN.value].tobytes())
    )


@lru_cache(_ROWS)
def _recoded(row: bytes, fog: bytes, table: bytes) -> bytes:
    seen = np.frombuffer(fog, np.uint8) >= Known.SEEN.value
    return (np.frombuffer(row.translate(table), np.uint8) * seen).tobytes()


def known_terrains(campaign: Campaign, known: Map) -> tuple[Terrain, ...]:
    own = (campaign.terrain_table[name] for name in known.terrain_ids)
    looks = (only(terrain, "id", "name", "like", "colour", "image", "water") for terrain in own)
    return tuple(terrain for terrain in looks if terrain != STOCK.get(terrain.id))
