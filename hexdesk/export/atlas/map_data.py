"""What the page's script knows of a map besides its tiles: the grid, the known hexes and the markers."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hexdesk.export.atlas.ids import hex_page_id
from hexdesk.export.atlas.shapes import trail_path
from hexdesk.export.atlas.writer import Writer
from hexdesk.export.facts import terrain_name
from hexdesk.grid import ACROSS, Hex, Point
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.knowledge.players_view import public_state
from hexdesk.model.map import Map
from hexdesk.model.movers import Mover
from hexdesk.model.party import FogState, Party
from hexdesk.planning.movers.whereabouts import place_of
from hexdesk.planning.time_of_day import present_moment
from hexdesk.render.core.hex_arrays import corner_offsets
from hexdesk.render.overlays.entry_marks import EntryMarks, entry_marks
from hexdesk.render.overlays.tokens import beside_site, token_point
from hexdesk.rules.registry import rulebook_of

Marker = dict[str, Any]

_FIRST_LETTER = 0x100  # stands for the first terrain; the 256 from here need no escaping
_USUAL_SCALE = 0.5
STATE_WORDS = {
    FogState.UNKNOWN: "Unknown",
    FogState.RUMOURED: "Rumoured",
    FogState.SEEN: "Seen",
    FogState.VISITED: "Visited",
    FogState.EXPLORED: "Explored",
}


def marker(kind: str, point: Point, text: str, page_id: str, **more: object) -> Marker:
    return {"kind": kind, "x": round(point[0]), "y": round(point[1]), "text": text, "page": page_id, **more}


def hex_miles(writer: Writer, hex_map: Map) -> float:
    return float(rulebook_of(writer.campaign).map_miles(writer.campaign, hex_map))


def marks_on(writer: Writer, hex_map: Map) -> EntryMarks:
    marks = entry_marks(writer.campaign, hex_map, writer.party)
    return {at: here for at, here in marks.items() if at in hex_map.hex_rect}


def map_data(writer: Writer, hex_map: Map) -> dict[str, Any]:
    layout = hex_map.layout
    party = writer.party and party_as_on_map(writer.campaign, writer.party, hex_map.id)
    data = {
        "name": writer.map_name(hex_map),
        "grid": {
            "flat": layout.flat,
            "shift": layout.centre_node(0, 0)[1 if layout.flat else 0],
            "unit": list(layout.unit),
            "corners": (corner_offsets(layout) * layout.unit).round(1).tolist(),
            "numbering": hex_map.look.numbering,
            "miles": hex_miles(writer, hex_map),
        },
        "edges": [round(edge) for edge in hex_map.hex_rect.bounds()],
        "hexes": _known_hexes(writer, hex_map),
        "trail": trail_path(layout, party.trail) if party else "",
        "markers": list(_markers(writer, hex_map)),
    }
    if party and party.at:
        data["party"] = [party.at.column, party.at.row]
    return data


def _known_hexes(writer: Writer, hex_map: Map) -> dict[str, Any]:
    """Each row that has any: its first column, a letter for each hex's terrain, and a digit for its state."""
    hex_rect, fog = hex_map.hex_rect, writer.source.fogs.get(hex_map.id)
    states = fog.array if fog else np.full(hex_map.terrain.shape, FogState.SEEN, np.uint8)
    letters = {}
    rows = {}
    for y in np.flatnonzero(states.any(1)).tolist():
        known = np.flatnonzero(states[y])
        part = slice(int(known[0]), int(known[-1]) + 1)
        terrain = hex_map.terrain.rows[y][part]
        letters.update({byte: chr(_FIRST_LETTER + byte) for byte in sorted(set(terrain))})
        digits = (states[y, part] + ord("0")).tobytes().decode() if fog and writer.party else ""
        rows[str(hex_rect.top + y)] = [
            hex_rect.left + part.start,
            terrain.decode("latin-1").translate(letters),
            digits,
        ]
    table = writer.campaign.terrain_table
    terrains = {letter: terrain_name(table[hex_map.terrain_ids[byte]]) for byte, letter in letters.items()}
    return {"rows": rows, "terrains": terrains, "states": list(STATE_WORDS.values())}


def _markers(writer: Writer, hex_map: Map) -> Iterator[Marker]:
    """Later ones are drawn over earlier ones."""
    centre = hex_map.layout.centre
    for at, here in marks_on(writer, hex_map).items():
        more = f" and {len(here) - 1} more" if len(here) > 1 else ""
        yield marker(here[0].kind, centre(at), here[0].text + more, hex_page_id(hex_map, at))
    placed: list[Hex] = []
    for mover, at in _movers_on(writer, hex_map):
        x, y = centre(at)
        point = x, y + 0.3 * ACROSS
        page_id = writer.ids.of_topic(mover)
        yield marker("mover", point, mover.name, page_id, colour=mover.colour, row=placed.count(at))
        placed.append(at)
    for party in writer.campaign.parties:
        yield from _party_markers(writer, hex_map, party_as_on_map(writer.campaign, party, hex_map.id))


def _movers_on(writer: Writer, hex_map: Map) -> Iterator[tuple[Mover, Hex]]:
    campaign = writer.campaign
    for mover in campaign.movers:
        if not campaign.same_map(mover.map, hex_map.id):
            continue
        if not writer.for_gm:
            yield mover, mover.waypoints[0]
        elif place := place_of(campaign, mover, present_moment(campaign)):
            yield mover, place.at


def _party_markers(writer: Writer, hex_map: Map, party: Party) -> Iterator[Marker]:
    layout, at = hex_map.layout, party.at
    for transport in party.transports:
        if where := transport.at or (at if transport.name == party.using else None):
            point = beside_site(_USUAL_SCALE, layout.centre(where), layout.centre(where), 1)
            picture = writer.pictures.add_mark(transport.kind)
            yield marker("transport", point, transport.name, hex_page_id(hex_map, where), picture=picture)
    if at:
        place = public_state(party)
        start, end = (
            None if side is None else layout.neighbour(at, side) for side in (place.start, place.end)
        )
        point = token_point(layout, at, start, end, place.along)
        if hex_map.sites_at(at):
            point = beside_site(_USUAL_SCALE, layout.centre(at), point)
        picture = writer.pictures.add_mark("party")
        in_play = bool(writer.party and writer.party.key == party.key)
        yield marker("party", point, party.name, hex_page_id(hex_map, at), picture=picture, inPlay=in_play)
