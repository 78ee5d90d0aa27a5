"""Helpers that set up a map and draw lines on it."""

from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.line_draft import LineDraft
from hexdesk.grid import GridPoint, Hex
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map

ROAD = Path(hexes=())
TRAIL = Path(kind="trail", hexes=())
RIVER = River(points=(GridPoint(Hex(0, 0), "ne"),))
RAPIDS = replace(RIVER, rapid=True)
CENTRE_RIVER = River(points=(GridPoint(Hex(0, 0)),))
CLIFF = Cliff(high=Hex(0, 0), low=Hex(0, 1))

LAYOUTS = [(orientation, shifted) for orientation in ("flat", "pointy") for shifted in ("even", "odd")]


def grassland(columns=12, rows=10, orientation="flat", shifted="even"):
    return Map.new(columns, rows, orientation, shifted, "grassland")


@st.composite
def maps(draw):
    origin = Hex(draw(st.integers(-3, 2)), draw(st.integers(-3, 2)))
    return replace(grassland(7, 6, *draw(st.sampled_from(LAYOUTS))), origin=origin)


def draft_line(hex_map, template, *spots):
    first, *rest = (hex_map.layout.node(GridPoint.parse(spot)) for spot in spots)
    draft = LineDraft.begin(hex_map, template, first)
    for node in rest:
        draft = draft.extend_to(node)
    return draft


def draw(hex_map, template, *spots):
    return draft_line(hex_map, template, *spots).apply().hex_map


def hexes(text):
    return tuple(map(Hex.parse, text.split()))


def crossings(hex_map):
    return [(crossing.kind, *map(str, sorted(crossing.between))) for crossing in hex_map.crossings]
