"""Reads Tiled's tile layers. A hex's lowest tile is its terrain; higher ones may be sites or lines."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import NO_TERRAIN, MapDraft
from hexdesk.files.importers.common.snapping import NO_LENGTH, add_run, count_traced, line_template
from hexdesk.files.importers.common.terrain_matching import is_open, is_terrain
from hexdesk.files.importers.common.vocabulary import LineKind, line_kind, site_kind
from hexdesk.files.importers.maps.tiled.layers import TileChunk, TiledLayer
from hexdesk.files.importers.maps.tiled.tilesets import Tilesets
from hexdesk.grid import Hex, Layout
from hexdesk.model.features import Site
from hexdesk.model.record import Visibility
from hexdesk.numbers import count_text

_MAX_SITES = 2000  # a tile that is used more often than this is scenery
_SCENERY = ("tree", "stones")
_MAX_TILES = 20_000


def read_cells(draft: MapDraft, layer: TiledLayer, chunks: list[TileChunk], tilesets: Tilesets) -> None:
    """Adds one tile layer's terrain, sites and lines to the draft. Call it from the bottom layer up."""
    cells = draft.cells.ravel()
    is_open_code = np.array([*map(is_open, draft.source_terrains), True])  # the last is NO_TERRAIN's
    lines: dict[LineKind, set[Hex]] = {}
    for gid, indices in _indices_by_tile(_join_chunks(draft, chunks), layer):
        terrain = tilesets.terrain(gid)
        name = terrain.match_words or terrain.name
        kind = "" if site_kind(name) in _SCENERY else site_kind(name)
        is_site = bool(kind) and len(indices) <= _MAX_SITES
        if is_site:
            visibility: Visibility = "obvious" if layer.visible else "secret"
            draft.sites.extend(Site(at=at, kind=kind, visibility=visibility) for at in _hexes(draft, indices))
        line = _tile_line_kind(name, kind, layer)
        if line:
            lines.setdefault(line, set()).update(_hexes(draft, indices))
        if not layer.visible:
            painted = indices[:0]
        elif is_terrain(name):
            painted = indices[is_open_code[cells[indices]]]
        else:
            painted = indices[cells[indices] == NO_TERRAIN]
        cells[painted] = draft.terrain_code(terrain)
        left_out = len(indices) - len(painted)
        if left_out and not is_site and not line:
            cause = "Tiles that lie over others" if layer.visible else "Tiles on hidden layers"
            draft.report.add(cause, f"{terrain.name} ({count_text(left_out, 'hex', 'hexes')})")
    for line, hexes in lines.items():
        _add_lines(draft, line, hexes)


def _join_chunks(draft: MapDraft, chunks: list[TileChunk]) -> NDArray[np.uint32]:
    """The layer's tile id for each hex of the map, 0 where it has none."""
    gids = np.zeros(draft.cells.shape, np.uint32)
    for left, top, chunk in chunks:
        part = draft.hex_rect.clip(left, top, left + chunk.shape[1] - 1, top + chunk.shape[0] - 1)
        if len(part):
            y, x = part.top - top, part.left - left
            gids[draft.hex_rect.slices(part)] = chunk[y : y + part.rows, x : x + part.columns]
    return gids


def _indices_by_tile(gids: NDArray[np.uint32], layer: TiledLayer) -> Iterator[tuple[int, NDArray[np.intp]]]:
    """Each tile id in use, with the flat indices of the hexes that have it."""
    flat = gids.ravel()
    order = np.flatnonzero(flat)
    order = order[np.argsort(flat[order], kind="stable")]
    used, starts = np.unique(flat[order], return_index=True)
    if len(used) > _MAX_TILES:
        raise BadInput(f"the layer “{layer.name}” uses more than {_MAX_TILES:,} different tiles.")
    return zip(used.tolist(), np.split(order, starts[1:]), strict=False)


def _tile_line_kind(name: str, site: str, layer: TiledLayer) -> LineKind | None:
    """The kind of road or river that a visible tile shows, by its own name or else by its layer's."""
    kind = line_kind(name)
    if not kind and not site and not is_terrain(name):
        kind = line_kind(layer.name)
    return kind if layer.visible and line_template(kind) else None


def _add_lines(draft: MapDraft, kind: LineKind, hexes: set[Hex]) -> None:
    draft.report.add("Road and river tiles are only pictures: neighbouring ones were joined", kind)
    layout, template = draft.hex_rect.layout, line_template(kind)
    for run in _join_neighbours(layout, hexes):
        if not template or not add_run(draft, template, tuple(map(layout.hex_node, run))):
            draft.report.add(NO_LENGTH, f"{kind} at {draft.number(run[0])}")


def _hexes(draft: MapDraft, indices: NDArray[np.intp]) -> Iterator[Hex]:
    count_traced(draft, len(indices))
    return (draft.hex_rect.hex(*divmod(index, draft.hex_rect.columns)) for index in indices.tolist())


def _join_neighbours(layout: Layout, hexes: set[Hex]) -> Iterator[list[Hex]]:
    """Lines that join every two neighbouring hexes, leaving out the third side of each triangle."""
    links: dict[Hex, set[Hex]] = {at: set() for at in sorted(hexes)}
    for at, linked in links.items():
        for other in layout.neighbours(at):
            if other in links and not linked & links[other]:
                linked.add(other)
                links[other].add(at)
    yield from ([at] for at, linked in links.items() if not linked)
    # Starting at hexes with an odd number of links gives the fewest lines.
    for start in sorted(links, key=lambda at: len(links[at]) % 2 == 0):
        while links[start]:
            run = [start]
            while links[run[-1]]:
                run.append(min(links[run[-1]]))
                links[run[-2]].remove(run[-1])
                links[run[-1]].remove(run[-2])
            yield run
