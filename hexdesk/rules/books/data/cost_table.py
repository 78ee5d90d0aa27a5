"""A rulebook's table of costs by terrain, for the GM to look up."""

from fractions import Fraction

from hexdesk.model.record import Record
from hexdesk.model.sides import Side
from hexdesk.model.terrain import Terrain
from hexdesk.numbers import plural_of, precise_text
from hexdesk.rules.books.data.pace import sample_step
from hexdesk.rules.books.data.samples import PATHS, TERRAINS, sample_state
from hexdesk.rules.books.data.state import DataState
from hexdesk.rules.core.rulebook import ReferenceTable
from hexdesk.rules.core.scale import Scale
from hexdesk.rules.core.steps import Price


def cost_table(state_type: type[DataState], settings: Record, scale: Scale) -> ReferenceTable:
    """What each terrain costs on foot, for a party with default sheets."""
    state = sample_state(state_type, settings)

    def cost(terrain: Terrain, path: str) -> str:
        price = state.price(sample_step(state, terrain, Side(path=path)))
        return precise_text(price.cost * Fraction(scale.ratio)) if isinstance(price, Price) else "barred"

    rows = [[each.name, *(cost(each, path) for path in PATHS)] for each in TERRAINS if not each.water]
    hex_text = "a hex" if scale.is_usual else scale.hex_text
    day = precise_text(state.usual_day(None))
    title = f"{plural_of(state.unit).capitalize()} to enter {hex_text}, of {day} a day"
    for id in sorted(state.book.reads("step") & state.choices.keys()):
        title += f" ({state.book.names[id].title.lower()}: {state.choices[id]})"
    return ReferenceTable(title, ["Terrain", *(text.capitalize() for text in PATHS.values())], rows)
