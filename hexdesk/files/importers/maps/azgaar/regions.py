"""Turns states into realms, and named lakes into regions."""

import numpy as np

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.note_text import join_notes
from hexdesk.files.importers.maps.azgaar.notes import Notes
from hexdesk.files.importers.maps.azgaar.places import SECRET
from hexdesk.files.importers.maps.azgaar.records import SEA_LEVEL, AzgaarFile, Ints
from hexdesk.files.importers.maps.azgaar.terrain import HexCells, source_colour
from hexdesk.grid import Hex, HexRect
from hexdesk.grid.address import ROW_STEP
from hexdesk.model.cartography import Region

_NO_HEX = "Realms and lakes with no hex on this map"
_BORDER_SHADE = 0.7  # the generator's colours are pale fills


def add_realms(source: AzgaarFile, hex_cells: HexCells, notes: Notes, draft: MapDraft) -> None:
    cells = source.cells
    states = np.where(cells.height >= SEA_LEVEL, cells.state, 0)
    hexes_of = _hexes_by_value(states[hex_cells.array], draft.hex_rect)
    burg_names = {burg.i: burg.name for burg in source.burgs if not burg.hidden}
    for state in source.states:
        note = notes.take(state, "stateLabel", "state")
        if not (hexes := hexes_of.pop(state.i, ())):
            draft.report.add(_NO_HEX, note.name)
            continue
        facts = {"Full name": state.full_name, "Capital": burg_names.get(state.capital)}
        summary = " ".join(f"{title}: {value}." for title, value in facts.items() if value)
        if state.hidden:
            draft.report.add(SECRET, note.name)
        region = Region(
            name=note.name,
            colour=_border_colour(state.color),
            realm=True,
            visibility="secret" if state.hidden else "obvious",
            gm_notes=join_notes(summary, notes.markdown(note)),
            hexes=hexes,
        )
        draft.regions.append(region)


def add_lakes(source: AzgaarFile, hex_cells: HexCells, notes: Notes, draft: MapDraft) -> None:
    cells = source.cells
    features = np.where(cells.height < SEA_LEVEL, cells.feature, 0)
    lakes = [feature for feature in source.features if feature.type == "lake"]
    features[~np.isin(features, [lake.i for lake in lakes])] = 0
    hexes_of = _hexes_by_value(features[hex_cells.array], draft.hex_rect)
    for lake in lakes:
        note = notes.take(lake, "lake_", "feature_")
        if not (hexes := hexes_of.pop(lake.i, ())):
            draft.report.add(_NO_HEX, note.name)
        elif note.name or note.legend:
            region = Region(name=note.name, shown_as="name", gm_notes=notes.markdown(note), hexes=hexes)
            draft.regions.append(region)


def _hexes_by_value(values: Ints, hex_rect: HexRect) -> dict[int, tuple[Hex, ...]]:
    """The hexes that have each value above 0, in reading order."""
    rows, columns = np.nonzero(values > 0)
    found = values[rows, columns]
    order = np.argsort(found, kind="stable")
    packed = (int(hex_rect.hex(0, 0)) + rows * ROW_STEP + columns)[order]
    keys, starts = np.unique(found[order], return_index=True)
    groups = np.split(packed, starts)[1:]
    return {
        key: tuple(map(Hex.from_packed, group.tolist()))
        for key, group in zip(keys.tolist(), groups, strict=True)
    }


def _border_colour(fill: str) -> str:
    if not source_colour(fill):
        return Region().colour
    return "#" + bytes(round(channel * _BORDER_SHADE) for channel in bytes.fromhex(fill[1:])).hex()
