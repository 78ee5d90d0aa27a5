"""Helpers that set up a map and draw lines on it."""

from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.sketch import Sketch
from hexdesk.grid import Hex, Spot
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map

ROAD = Path(hexes=())
TRAIL = Path(kind="trail", hexes=())
RIVER = River(points=(Spot(Hex(0, 0), "ne"),))
RAPIDS = replace(RIVER, rapid=True)
CENTRE_RIVER = River(points=(Spot(Hex(0, 0)),))
CLIFF = Cliff(high=Hex(0, 0), low=Hex(0, 1))

LAYOUTS = [(orientation, shifted) for orientation in ("flat", "pointy") for shifted in ("even", "odd")]


def grassland(columns=12, rows=10, orientation="flat", shifted="even"):
    return Map.new(columns, rows, orientation, shifted, "grassland")


@st.composite
def maps(draw):
    origin = Hex(draw(st.integers(-3, 2)), draw(st.integers(-3, 2)))
    return replace(grassland(7, 6, *draw(st.sampled_from(LAYOUTS))), origin=origin)


def draft_line(world, template, *spots):
    first, *rest = (world.layout.node(Spot.parse(spot)) for spot in spots)
    draft = Sketch.begun(world, template, first)
    for node in rest:
        draft = draft.to(node)
    return draft


def draw(world, template, *spots):
    return draft_line(world, template, *spots).drawn().world


def hexes(text):
    return tuple(map(Hex.parse, text.split()))


def crossings(world):
    return [(crossing.kind, *map(str, sorted(crossing.between))) for crossing in world.crossings]
