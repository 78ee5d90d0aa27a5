"""A rulebook's rules, actions and values as sentences."""

import re

from hexdesk.editing.rulebook_draft.labels import Labels, labels_of
from hexdesk.model.rulebook_data import (
    EFFECTS,
    Action,
    Condition,
    Effect,
    LadderRow,
    Procedure,
    Rule,
    RulebookData,
    RuleRoll,
    Term,
    Value,
)
from hexdesk.model.weather import weather_text
from hexdesk.numbers import plural_of
from hexdesk.rules.books.data.book import rung_of
from hexdesk.rules.books.data.names import title_of
from hexdesk.wording import capitalised, join_words

_NOTHING = "nothing happens"
MOMENT_WORDS = {
    "dawn": "at dawn",
    "move": "on setting off for a hex",
    "every": "as time passes",
    "enter": "on arriving in a hex",
    "cliff": "at a cliff",
    "rapids": "at rapids",
    "dusk": "at dusk",
    "camp": "overnight",
}
OPERATION_WORDS = {
    "set": "make it",
    "add": "add",
    "minus": "take away",
    "times": "multiply by",
    "per": "divide by",
    "at_least": "raise to at least",
    "at_most": "hold to at most",
    "round": "round",
    "bar": "bar the way, for",
}
ROUNDING_WORDS = {"down": "down", "up": "up", "nearest": "to the nearest"}
ROLLER_WORDS = {"gm": "roll", "best": "the best member rolls", "each": "each member rolls"}
_PLAIN_CLAUSES = {
    ("path", "none"): "off any path",
    ("path", "road"): "on a road",
    ("path", "not road"): "off the road",
    ("by", "foot"): "on foot",
    ("by", "not foot"): "not on foot",
    ("by", "mount"): "mounted",
    ("by", "ship"): "afloat",
    ("by", "not ship"): "not afloat",
    ("crossing", "cliff"): "crossing a cliff",
    ("crossing", "rapids"): "crossing rapids",
    ("flow", "down"): "going downstream",
    ("flow", "up"): "going upstream",
    ("left", "0"): "the day is spent",
}
# How a condition writes each comparison around its term.
COMPARISONS = {
    "is": "{}",
    "is not": "not {}",
    "is at least": "{}..",
    "is at most": "..{}",
    "is less than": "not {}..",
    "is more than": "not ..{}",
}


def comparison_of(match: str) -> tuple[str, str]:
    """A key of `COMPARISONS`, and what is compared with."""
    for words, form in reversed(COMPARISONS.items()):
        inner = "([^,]*)" if ".." in form else "(.*)"
        if found := re.fullmatch(re.escape(form).replace(r"\{\}", inner), match, re.DOTALL):
            return words, found[1]
    raise AssertionError("“is” matches anything")


def compares_words(labels: Labels, name: str, match: str) -> bool:
    """A choice may be compared by its options or by their numbers."""
    known = labels[name].known
    return not known.is_number or bool(known.words and not re.search(r"\.\.|(^|[ ,])-?\d", match))


def words_in(match: str) -> list[str]:
    return [word.strip() for word in match.removeprefix("not ").split(",") if word.strip()]


def effect_kind(effect: Effect) -> str:
    return next(kind for kind in EFFECTS if getattr(effect, kind) not in (None, False))


class Sentences:
    """Words the parts of one rulebook, even one that does not work yet."""

    def __init__(self, data: RulebookData) -> None:
        self._data, self._labels = data, labels_of(data)

    def of(self, part: Value | Procedure) -> str:
        if isinstance(part, Value):
            return "\n".join(_sentence(self._ladder_row(row)) for row in part.rows) or "It is 0."
        start = [self._when(part) if isinstance(part, Rule) else self._cost(part)]
        start += ["for each member"] if part.each else []
        start += [self._condition(part.condition)] if part.condition else []
        doing = [*map(self._effect_if, part.do), *([self._roll(part.roll)] if part.roll else [])]
        results = [
            ("on a pass", part.on_pass),
            ("on a failure", part.on_fail),
            ("on a critical pass", part.critical_pass),
            ("on a critical failure", part.critical_fail),
            *((f"on {self._term(row.on)}", row.do) for row in part.rows),
        ]
        steps = (
            "".join(f"\n  • {text}" for text in doing) if len(doing) > 1 else f" {''.join(doing) or _NOTHING}"
        )
        texts = [f"{', '.join(start)}:{steps}"]
        texts += [f"{result}: {self._effects(effects)}" for result, effects in results if effects]
        return "\n".join(map(_sentence, texts))

    def _term(self, term: str | None) -> str:
        return self._labels.shown(term, self._labels.quoted) or "…"

    def _time(self, term: Term | None) -> str:
        text, unit = self._term(term), self._data.unit
        if not re.fullmatch(r"[\d./d+]+", text):
            return text
        return f"{text} {unit if text == '1' else plural_of(unit)}"

    def _when(self, rule: Rule) -> str:
        every = f"every {self._time(rule.every).removeprefix('1 ')}"
        moments = [every if moment == "every" else MOMENT_WORDS[moment] for moment in rule.when]
        return (join_words(moments) or "never") + (", once a day at most" if rule.once else "")

    def _cost(self, action: Procedure) -> str:
        assert isinstance(action, Action)
        return f"taking {self._time(action.cost)}" if action.cost else "taking no time"

    def _condition(self, condition: Condition) -> str:
        return f"if {join_words([self._clause(name, match) for name, match in condition.items()])}"

    def _clause(self, name: str, match: str) -> str:
        if plain := _PLAIN_CLAUSES.get((name, match)):
            return plain
        labels = self._labels
        if name.startswith("today.") and match == "0":
            return labels.text_of(name).replace("how often ", "").replace(" has been ", " has not been ")
        comparison, other = comparison_of(match)
        if name in labels:
            if (yes_no := labels[name].yes_no) and match in ("1", "0"):
                return yes_no[match == "0"]
            if compares_words(labels, name, match):
                words = [labels.word_text(name, word) for word in words_in(match)]
                return f"{labels[name].text} {comparison} {join_words(words, 'or')}"
        return f"{labels.quoted(name)} {comparison} {self._term(other)}"

    def _with_condition(self, text: str, condition: Condition) -> str:
        return f"{text}, {self._condition(condition)}" if condition else text

    def _ladder_row(self, row: LadderRow) -> str:
        _, operation, term = rung_of(row)
        other = {"round": ROUNDING_WORDS.get(term), "bar": term}.get(operation) or self._term(term)
        return self._with_condition(f"{OPERATION_WORDS[operation]} {other}", row.condition)

    def _roll(self, roll: RuleRoll) -> str:
        shown = self._term
        text = f"{ROLLER_WORDS[roll.who]} {' + '.join([roll.dice, *map(shown, roll.add)])}"
        text += " in secret" if roll.secret else ""
        if roll.over is not None:
            return f"{text}, for at least {shown(roll.over)}"
        return text if roll.under is None else f"{text}, for at most {shown(roll.under)}"

    def _effects(self, effects: tuple[Effect, ...]) -> str:
        return "; ".join(map(self._effect_if, effects))

    def _effect_if(self, effect: Effect) -> str:
        return self._with_condition(self._effect(effect), effect.condition)

    def _effect(self, effect: Effect) -> str:
        amount = self._term(effect.amount)
        change = f"−{amount[1:]}" if amount.startswith("-") else f"+{amount}"
        change = change if amount[-1:].isdigit() else f"+ {amount}"
        match effect_kind(effect):
            case "track":
                titles = (
                    title_of(each.id, each.title) for each in self._data.tracks if each.id == effect.track
                )
                title = next(titles, effect.track)
                return f"{title} {change}" if effect.set is None else f"{title} becomes {amount}"
            case "store":
                return f"{effect.store} {change}{' for each member' if effect.each else ''}"
            case "encounter":
                return "an encounter" if amount == "1" else f"{amount} encounters"
            case kind:
                return {
                    "spend": f"lose {self._time(effect.spend)}",
                    "gain": f"gain {self._time(effect.gain)}",
                    "end_day": "the day ends",
                    "hp": f"HP {change}",
                    "lost": "the party is lost",
                    "found": "the party finds its way",
                    "table": f"roll on “{effect.table}”",
                    "weather": f"the weather becomes {weather_text(effect.weather)}",
                    "reveal": "the hex is explored",
                    "mark": f"the hex is {effect.mark}",
                    "note": f"note “{effect.note}”",
                    "stop": f"stop with “{effect.stop}”",
                }[kind]


def _sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith(".”") else ".")
