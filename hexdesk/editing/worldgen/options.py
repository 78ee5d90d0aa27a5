"""The options of world generation."""

from typing import Annotated

from msgspec import Meta

from hexdesk.grid import Orientation, Shifted
from hexdesk.model.campaign import GameChoice, Rules
from hexdesk.model.map import MAX_MAP_SIDE
from hexdesk.model.record import Record

SHORTEST_SIDE = 8
LAST_SEED = 999_999_999
Slider = Annotated[int, Meta(ge=0, le=100)]
SLIDERS = ("sea", "islands", "mountains", "rain", "warmth", "rivers", "people")


class WorldOptions(Record, frozen=True, kw_only=True):
    """All that decides a generated world. The same options always give the same world."""

    system: GameChoice = Rules().system
    seed: Annotated[int, Meta(title="Seed", ge=0, le=LAST_SEED)] = 1
    columns: Annotated[int, Meta(title="Columns", ge=SHORTEST_SIDE, le=MAX_MAP_SIDE)] = 60
    rows: Annotated[int, Meta(title="Rows", ge=SHORTEST_SIDE, le=MAX_MAP_SIDE)] = 40
    orientation: Annotated[Orientation, Meta(title="The top of a hex is")] = "flat"
    shifted: Annotated[Shifted, Meta(title="Shifted columns or rows")] = "even"
    sea: Annotated[Slider, Meta(title="Sea", description="From one coast to an ocean.")] = 40
    islands: Annotated[Slider, Meta(title="Islands", description="From one mainland to an archipelago.")] = 30
    mountains: Annotated[Slider, Meta(title="Mountains", description="From flat to alpine.")] = 50
    rain: Annotated[Slider, Meta(title="Rain", description="From desert to deep forest.")] = 50
    warmth: Annotated[Slider, Meta(title="Warmth", description="From arctic to tropical.")] = 50
    rivers: Annotated[Slider, Meta(title="Rivers", description="From none to many.")] = 50
    people: Annotated[Slider, Meta(title="People", description="From wilderness to settled land.")] = 50
