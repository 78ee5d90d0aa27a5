"""What a step costs, explained from the rows that make up its cost."""

from fractions import Fraction

from hexdesk.numbers import precise_text
from hexdesk.rules.books.data.book import Rung
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.terms import read_term
from hexdesk.rules.core.steps import Barrier, Price, Step
from hexdesk.rules.core.trial_arithmetic import SLACK, PerTrial, maximum, single

DEAREST_STEP = 9999
_MIN_COST = Fraction(1, 10**6)
_SIGNS = {
    "set": "",
    "add": "+",
    "minus": "−",
    "times": "×",
    "per": "÷",
    "at_least": "at least ",
    "at_most": "at most ",
}


def step_cost(facts: Facts, step: Step) -> PerTrial:
    """The cost of the step at the map's scale, with its custom feature's."""
    scale, feature = facts.state.scale, step.there.feature
    cost = facts["step"] if scale.is_usual else facts["step"] * facts.number(scale.ratio)
    return maximum(cost + (feature.cost if feature else 0), facts.number(_MIN_COST))


def step_price(facts: Facts, step: Step, overtime: bool = False) -> Price | Barrier:
    """The price for one journey, at the start of a day or in its overtime."""
    state, terrain = facts.state, step.there.terrain.name
    facts.known["overtime"] = int(overtime)
    parts: list[str] = []
    before: PerTrial = 0
    for rung, value in facts.climb("step"):
        if rung.operation == "bar":
            return Barrier(
                f"{terrain.lower()} ({rung.term.rstrip('.')})", "go another way, or by other means"
            )
        if rung.operation == "set" or not parts:
            parts = [_row_text(facts, rung, f"{terrain}, {rung.row.why}" if rung.row.why else terrain)]
        elif value != before or (rung.operation in ("times", "per") and not rung.row.condition):
            parts.append(_row_text(facts, rung, rung.row.why or _condition_words(facts, rung)))
        before = value
    if not SLACK < before <= DEAREST_STEP:
        what = f"{terrain.lower()}, where a step would cost {state.cost_text(single(before))}"
        return Barrier(what, "check the party’s sheets and the rulebook’s step")
    if step.side.crossing:
        parts.append(step.side.crossing)
    if not state.scale.is_usual:
        parts.append(f"×{precise_text(state.scale.ratio)} for {state.scale.hex_text}")
    if (feature := step.there.feature) and feature.cost:
        parts.append(f"{feature.name or 'feature'} +{feature.cost}")
    checks = sum(map(bool, (step.side.rapids, step.side.cliff, feature and feature.skill)))
    facts.known["step"] = before
    return Price(single(step_cost(facts, step)), ", ".join(parts), checks)


def _row_text(facts: Facts, rung: Rung, label: str) -> str:
    """Such as "Mountains 3", "road −1" or "÷3 mph (held to the terrain's pace)"."""
    if rung.operation == "round":
        return f"{label} rounded {'off' if rung.term == 'nearest' else rung.term}".strip()
    name = read_term(rung.term).name
    text = _SIGNS[rung.operation] + precise_text(single(facts.term(rung.term)))
    if name and (not label or name == "hex_miles"):
        text += f" {facts.book.names[name].title.lower()}"
    reasons = ", ".join(dict.fromkeys(_reasons(facts, name, set()))) if name else ""
    return " ".join(filter(None, (label, text, reasons and f"({reasons})")))


def _condition_words(facts: Facts, rung: Rung) -> str:
    """For a row with no `why`: the words that its condition found, such as "road"."""
    names = (name for name in rung.row.condition if name not in ("terrain", "weather", "season"))
    words = (facts.word(name) for name in names if facts.book.matches_words(name, rung.row.condition[name]))
    return " ".join(word for word in words if word != "none")


def _reasons(facts: Facts, name: str, seen: set[str]) -> list[str]:
    """The `why` of each row that made a difference to a value, or to those that it uses."""
    if name not in facts.book.ladders or name in seen:
        return []
    seen.add(name)
    reasons: list[str] = []
    before: PerTrial = 0
    for rung, value in facts.climb(name):
        if value != before:
            own = [rung.row.why] if rung.row.why else []
            reasons = own if rung.operation == "set" else reasons + own
        for used in facts.book.names_in_rung(rung):
            reasons += _reasons(facts, used, seen)
        before = value
    return reasons
