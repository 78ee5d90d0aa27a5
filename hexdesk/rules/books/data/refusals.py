"""Why an action is not allowed now."""

from hexdesk.model.rulebook_data import Action
from hexdesk.numbers import precise_text
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.terms import bounds_of, read_match
from hexdesk.rules.core.trial_arithmetic import any_, single

_AGGREGATES = {"least": "the party’s lowest ", "most": "the party’s highest ", "sum": "the party’s total "}


def _unmet(facts: Facts, action: Action) -> list[str]:
    """The names in the action's condition that are not as it needs, for its first member."""
    own = facts.of(facts.state.present[0])
    return [name for name, text in action.condition.items() if not any_(own.holds({name: text}))]


def waits_for_tomorrow(facts: Facts, action: Action) -> bool:
    """Whether nothing but what has been done today can stand in its way."""
    return all(name in ("spent", "left") or name.startswith("today.") for name in _unmet(facts, action))


def refusal_text(facts: Facts, action: Action) -> str:
    title, own = title_of(action.id, action.title), facts.of(facts.state.present[0])
    reasons = []
    for name in _unmet(facts, action):
        what = _AGGREGATES.get(name.partition(".")[0], "") + facts.book.names[name].title
        needed = action.condition[name]
        if name == "lost":
            reasons.append("the party is lost" if own[name] else "the party is not lost")
        elif name == f"today.{action.id}":
            reasons.append("it has been done often enough today")
        elif facts.book.matches_words(name, needed):
            reasons.append(f"{what} must be {_in_words(needed)}")
        else:
            reasons.append(f"{what} is {precise_text(single(own[name]))}, and must be {_in_words(needed)}")
    return f"“{title}” is not allowed now: {'; '.join(reasons) or 'no member meets its condition'}."


def _in_words(match: str) -> str:
    items, negated = read_match(match)
    if negated and len(items) == 1:
        low, high = bounds_of(items[0])
        if bool(low) != bool(high):
            return f"less than {low}" if low else f"more than {high}"
    return ("not " if negated else "") + " or ".join(map(_item_in_words, items))


def _item_in_words(item: str) -> str:
    low, high = bounds_of(item)
    if low == high:
        return low
    if low and high:
        return f"{low} to {high}"
    return f"at least {low}" if low else f"at most {high}"
