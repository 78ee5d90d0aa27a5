"""Tries `day` and `step` on sample steps, to refuse a rulebook that cannot work."""

from collections.abc import Iterator
from itertools import islice

from hexdesk.errors import BadInput
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.map import Map
from hexdesk.model.party import Party, Transport
from hexdesk.model.record import Record
from hexdesk.model.sides import OPEN_SIDE, Side
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain
from hexdesk.model.weather import WEATHERS, weather_text
from hexdesk.numbers import precise_text
from hexdesk.rules.books.data.book import Book, Rung
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.pace import sample_step
from hexdesk.rules.books.data.prices import DEAREST_STEP
from hexdesk.rules.books.data.state import DataState
from hexdesk.rules.books.data.ticks import MAX_TICKS
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.steps import Step, is_ship
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.core.trial_arithmetic import SLACK, PerTrial, single
from hexdesk.wording import capitalised

TERRAINS = [terrain for terrain in STOCK_TERRAINS.values() if terrain.id != BLANK]
PATHS = {"": "across country", "trail": "by trail", "road": "by road"}
_MAX_ROWS_TRIED = 40_000  # so that a huge rulebook is still checked quickly; play bars whatever is missed


class _StrictFacts(Facts):
    """Facts that refuse a division by 0."""

    def _applied(self, rung: Rung, value: PerTrial) -> PerTrial:
        if rung.operation == "per" and self.term(rung.term) == 0:
            id, rungs = next(each for each in self.book.ladders.items() if any(r is rung for r in each[1]))
            number = next(number for number, each in enumerate(rungs, 1) if each is rung)
            raise ValueError(f"values.{id}, row {number}: it divides by 0")
        return super()._applied(rung, value)


def stock_transports(book: Book) -> tuple[Transport, ...]:
    return tuple(
        Transport(name=capitalised(id), kind=row.kind, waters=row.waters)
        for row in book.data.transport.rows
        if row.kind
        for id in row.ids
    )


def check_samples(state_type: type[DataState]) -> None:
    """Raises BadInput unless the day and every step come to something, for a party with default sheets."""
    state, book = sample_state(state_type), state_type.book
    rows = sum(len(rung.row.condition) + 1 for rungs in book.ladders.values() for rung in rungs)
    _check_day(state)
    for step, case in islice(_sample_steps(state), _MAX_ROWS_TRIED // (rows + 1)):
        try:
            _check_step(_StrictFacts(state, step))
        except ValueError as error:
            raise BadInput(f"{error}, for {case}.") from None


def sample_state(state_type: type[DataState], settings: Record | None = None) -> DataState:
    hex_map = Map.new(1, 1, terrain="plains")
    party = Party(at=hex_map.origin)
    campaign = Campaign(maps=(hex_map,), rules=Rules(extra={state_type.key: settings} if settings else {}))
    return state_type(campaign, party, TravelMap(hex_map, campaign.terrain_table, party), BestCaseDice())


def _check_day(state: DataState) -> None:
    facts = _StrictFacts(state)
    try:
        day = single(facts["day"])
    except ValueError as error:
        raise BadInput(f"{error}.") from None
    if not SLACK < day <= DEAREST_STEP:
        raise BadInput(f"values.day: a day on foot comes to {state.cost_text(day)}, which cannot be.")
    for rule in state.book.rules.get("every", ()):
        if single(Facts(state).term(str(rule.every))) * MAX_TICKS < day:
            raise BadInput(f"rules.{rule.id}: it would fire more than {MAX_TICKS} times a day.")


def _check_step(facts: Facts) -> None:
    rungs, culprit = facts.book.ladders["step"], 0
    cost: PerTrial = 0
    for rung, value in facts.climb("step"):
        if rung.operation == "bar":
            return
        if not culprit or (value > SLACK) != (cost > SLACK):
            culprit = next(number for number, each in enumerate(rungs, 1) if each is rung)
        cost = value
    if cost <= SLACK:
        where = f"values.step, row {culprit}" if culprit else "values.step"
        raise ValueError(
            f"{where}: a step must cost more than 0, and this gives {precise_text(single(cost))}"
        )


def _sample_steps(state: DataState) -> Iterator[tuple[Step, str]]:
    """Steps of each kind that `step` tells apart. Each choice and each weather is varied by itself."""
    book = state.book
    reads = book.reads("step")
    terrains = TERRAINS
    if "terrain" not in reads:
        alike = {
            (bool(each.water), *book.terrain_numbers(each).values()): each for each in reversed(TERRAINS)
        }
        terrains = [each for each in TERRAINS if each in alike.values()]
    transports = [Transport(name=kind, kind=kind) for kind in ("mount", "vehicle", "ship")]
    steps = [each for using in (None, *transports) for each in _steps_by(state, using, terrains)]
    yield from steps
    for using in stock_transports(book):
        yield from _steps_by(state, using, terrains[:1])
    usual = state.choices
    for id in reads & book.choices.keys():
        for option in book.choices[id].options.keys() - {usual[id]}:
            state.choices = usual | {id: option}
            yield from ((step, f"{case}, with {id} {option}") for step, case in steps)
    state.choices = usual
    for weather in WEATHERS[1:] if any(name.startswith("weather") for name in reads) else ():
        state.change_weather(weather, True)
        yield from ((step, f"{case}, in {weather_text(weather)}") for step, case in steps)


def _steps_by(
    state: DataState, using: Transport | None, terrains: list[Terrain]
) -> Iterator[tuple[Step, str]]:
    means = f"by {using.name.lower()}" if using else "on foot"
    for terrain in terrains:
        sides = {text: Side(path=path) for path, text in PATHS.items()}
        if terrain.water:
            sides = {"": OPEN_SIDE} if is_ship(using) else {}
        elif is_ship(using):
            sides = {"downstream": Side(channel="river"), "upstream": Side(channel="river", upstream=True)}
        for text, side in sides.items():
            yield sample_step(state, terrain, side, using), f"{terrain.name.lower()} {means} {text}".strip()
