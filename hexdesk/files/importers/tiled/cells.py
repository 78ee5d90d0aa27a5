"""Tile layers: the lowest tile of a hex is its terrain, and those above may be places, roads or rivers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hexdesk.errors import BadInput
from hexdesk.files.importers.draft import NO_GROUND, Draft
from hexdesk.files.importers.snapping import NO_LENGTH, add_run, spend, style_of
from hexdesk.files.importers.terrains import is_open, is_terrain
from hexdesk.files.importers.tiled.layers import Block, Layer
from hexdesk.files.importers.tiled.tilesets import Tilesets
from hexdesk.files.importers.vocabulary import LineKind, line_kind, place_kind
from hexdesk.grid import Hex, Layout
from hexdesk.model.features import Site
from hexdesk.numbers import counted

_MOST_SITES = 2000  # a tile that is used more often than this is scenery
_SCENERY = ("tree", "stones")
_MOST_TILES = 20_000


def read_cells(draft: Draft, layer: Layer, blocks: list[Block], tilesets: Tilesets) -> None:
    frame = draft.frame
    gids = np.zeros(draft.cells.shape, np.uint32)
    for left, top, block in blocks:
        part = frame.clip(left, top, left + block.shape[1] - 1, top + block.shape[0] - 1)
        if len(part):
            gids[frame.slices(part)] = block[part.top - top :, part.left - left :][
                : part.rows, : part.columns
            ]
    flat, cells = gids.ravel(), draft.cells.ravel()
    order = np.flatnonzero(flat)
    order = order[np.argsort(flat[order], kind="stable")]
    used, starts = np.unique(flat[order], return_index=True)
    if len(used) > _MOST_TILES:
        raise BadInput(f"the layer “{layer.name}” uses more than {_MOST_TILES:,} different tiles.")
    open_ground = np.array([*map(is_open, draft.grounds), True])  # the last is NO_GROUND's
    lines: dict[LineKind, set[Hex]] = {}
    for gid, where in zip(used.tolist(), np.split(order, starts[1:]), strict=False):
        ground = tilesets.ground(gid)
        says = ground.means or ground.name
        kind = "" if place_kind(says) in _SCENERY else place_kind(says)
        line = line_kind(says) or (None if kind or is_terrain(says) else line_kind(layer.name))
        line = line if style_of(line) else None
        site = bool(kind) and len(where) <= _MOST_SITES
        if site:
            sites = (
                Site(at=at, kind=kind, visibility="obvious" if layer.visible else "secret")
                for at in _hexes(draft, where)
            )
            draft.sites.extend(sites)
        if line and layer.visible:
            lines.setdefault(line, set()).update(_hexes(draft, where))
        below = cells[where]
        bare = where[open_ground[below] if is_terrain(says) else below == NO_GROUND]
        if not layer.visible:
            bare = where[:0]
        cells[bare] = draft.code(ground)
        if len(bare) < len(where) and not site and not (line and layer.visible):
            cause = "Tiles that lie over others" if layer.visible else "Tiles on hidden layers"
            draft.report.add(cause, f"{ground.name} ({counted(len(where) - len(bare), 'hex', 'hexes')})")
    for line, hexes in lines.items():
        draft.report.add("Road and river tiles are only pictures: neighbouring ones were joined", line)
        for run in _runs(frame.layout, hexes):
            if not (style := style_of(line)) or not add_run(
                draft, style, tuple(map(frame.layout.hex_node, run))
            ):
                draft.report.add(NO_LENGTH, f"{line} at {draft.number(run[0])}")


def _hexes(draft: Draft, where: NDArray[np.intp]) -> Iterator[Hex]:
    spend(draft, len(where))
    return (draft.frame.hex(*divmod(index, draft.frame.columns)) for index in where.tolist())


def _runs(layout: Layout, hexes: set[Hex]) -> Iterator[list[Hex]]:
    """Lines that join every two neighbours, but for the third side of a triangle."""
    links: dict[Hex, set[Hex]] = {at: set() for at in sorted(hexes)}
    for at, own in links.items():
        for other in layout.neighbours(at):
            if other in links and not own & links[other]:
                own.add(other)
                links[other].add(at)
    yield from ([at] for at, own in links.items() if not own)
    for start in sorted(links, key=lambda at: len(links[at]) % 2 == 0):
        while links[start]:
            run = [start]
            while links[run[-1]]:
                run.append(min(links[run[-1]]))
                links[run[-2]].remove(run[-1])
                links[run[-1]].remove(run[-2])
            yield run
