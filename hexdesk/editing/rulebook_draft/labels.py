"""What the editor calls a rulebook's names, and how it turns what a GM types back into them."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import NamedTuple

from hexdesk.editing.rulebook_draft.paths import Path, value_at
from hexdesk.editing.rulebook_draft.references import NAME
from hexdesk.identity_cache import identity_cache
from hexdesk.model.rulebook_data import TABLES, RulebookData, Term, Value
from hexdesk.model.supply_levels import SUPPLIES
from hexdesk.rules.books.data.book import rung_of
from hexdesk.rules.books.data.built_in import ASK, with_built_in
from hexdesk.rules.books.data.names import AGGREGATES, Known, known_names, title_of
from hexdesk.wording import capitalised

ASK_LABEL = "A skill that you are asked about"
# The facts that are yes or no, each with how a sentence says either.
_YES_NO = {
    "by_night": ("sailing by night", "not sailing by night"),
    "compass": ("the party has a compass", "the party has no compass"),
    "explored": ("the hex is explored", "the hex is unexplored"),
    "overtime": ("past the ordinary day", "within the ordinary day"),
    "visited": ("the hex has been visited", "the hex is new to the party"),
    "coast": ("in sight of land", "out of sight of land"),
    "settlement": ("in a settlement", "outside a settlement"),
    "lost": ("the party is lost", "the party is not lost"),
    "weather_set": ("the campaign has set today’s weather", "the campaign has not set today’s weather"),
    **{f"short.{kind}": (f"short of {kind}", f"not short of {kind}") for kind in ("rations", "water")},
    **{
        f"counted.{kind}": (f"the party counts {kind}", f"the party does not count {kind}")
        for kind in SUPPLIES
    },
}
_TITLES = {
    "hex_miles": "miles across a hex",
    "members": "the number of members",
    "by": "the way of travelling",
    "transport.speed": "the transport’s Speed",
    **{f"share.{kind}": f"the share of its {kind} that the party has" for kind in SUPPLIES},
}
_BY_PREFIX = {
    "me": "the member’s {}",
    "least": "the party’s lowest {}",
    "most": "the party’s highest {}",
    "sum": "the party’s total {}",
    **{table: f"the {table}’s {{}}" for table in TABLES},
}
# A menu's groups, each with the names or prefixes that it lists. The party's own go with "The party".
GROUPS = {
    "The ground": ("terrain", "path", "flow", "crossing", "cliff_feet", "dc", "explored"),
    "The place": ("settlement", "visited", "coast", "region", "marked"),
    "The sky": ("weather", "season", "weather_set"),
    "The day": ("spent", "left", "overtime", "doing", "lost"),
    "Done today": ("today",),
    "The party": (),
    "One member": ("me", "short"),
    "Lowest in the party": ("least",),
    "Highest in the party": ("most",),
    "Total of the party": ("sum",),
    "Supplies": ("share", "counted"),
    "Values": (),
}


class Label(NamedTuple):
    """How one name is shown."""

    text: str  # as in the middle of a sentence
    group: str  # empty for one that no menu offers
    known: Known
    yes_no: tuple[str, str] | None = None


class Labels(dict[str, Label]):
    """A label for each name. No two have the same text, so that text can be read back."""

    def __init__(self, data: RulebookData) -> None:
        self._data, self._names = data, {folded(ASK_LABEL): ASK}
        names, self._personal = known_names(with_built_in(data)), _personal_values(data)
        for name in sorted(names, key=lambda name: names[name].scope == "value"):
            label = self._label(name, names[name])
            texts = chain([label.text], (f"{label.text} ({number})" for number in count(2)))
            text = next(text for text in texts if folded(text) not in self._names)
            self[name], self._names[folded(text)] = label._replace(text=text), name

    def _label(self, name: str, known: Known) -> Label:
        prefix, dot, id = name.partition(".")
        group = next((group for group, starts in GROUPS.items() if prefix in starts), "The party")
        if known.scope == "value" and prefix not in AGGREGATES:
            group = "" if dot else "Values"
        elif known.scope == "value" and id not in self._personal:
            group = ""
        if name in _YES_NO:
            return Label(_YES_NO[name][0], group, known, _YES_NO[name])
        if prefix == "marked" and dot:
            return Label(known.title, group, known, (known.title, f"the hex is not {id}"))
        title = split_title(known.title)[0]
        is_own = dot and prefix in _BY_PREFIX and known.title != _TITLES.get(name)
        text = _BY_PREFIX[prefix].format(title) if is_own else _TITLES.get(name, known.title)
        if prefix == "me" and any(each.id == id and each.yes_no for each in self._data.sheet):
            return Label(text, group, known, (f"{text} is ticked", f"{text} is not ticked"))
        return Label(text, group, known)

    def text_of(self, name: str) -> str:
        return self[name].text if name in self else name

    def quoted(self, name: str) -> str:
        """For a sentence, in which a value's title would otherwise read as part of it."""
        is_value = name in self and self[name].group == "Values"
        return f"“{self[name].text}”" if is_value else self.text_of(name)

    def word_text(self, name: str, word: str) -> str:
        """One of the words that a name can be, such as a terrain or an action."""
        if name == "doing":
            actions = {each.id: title_of(each.id, each.title) for each in with_built_in(self._data).actions}
            return {"move": "travelling", "rest": "resting", **actions}.get(word, word)
        return word.replace("-", " ")

    def shown(self, term: str | None, text_of: Callable[[str], str] | None = None) -> str:
        """A term, or a list of terms and ranges, with labels for its names."""
        if term == ASK:
            return ASK_LABEL
        text = re.sub(r"(?<=[^ ,])\.\.(?=[^ ,])", " to ", term or "")
        text = NAME.sub(lambda name: (text_of or self.text_of)(name[0]), text)
        return f"minus {text[1:]}" if re.match(r"-[^\d.]", text) else text

    def read(self, text: str) -> Term:
        """The reverse of `shown`. What is not understood is left as it is, for the checks to name."""
        text = text.strip().replace("'", "’")
        if name := self._names.get(folded(text)):
            return Term(name)
        labels = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        text = re.sub(rf"(?i)(?<![\w.])({labels})(?![\w])", self._name_for, text)
        text = re.sub(r"(?i)^(minus\s+|−)", "-", text)
        text = re.sub(r"\s+to\s+|(?<=\d)\s*–\s*", "..", re.sub(r"^(\d+)\s*-\s*(\d+)$", r"\1..\2", text))
        return Term(re.sub(r"^(-?\d*)D(?=\d)", r"\1d", text))

    def _name_for(self, label: re.Match[str]) -> str:
        return self._names.get(folded(label[0]), label[0])


def _personal_values(data: RulebookData) -> set[str]:
    """The values that can differ between members, of which alone the lowest or the total is of use."""
    reads = {value.id: set(NAME.findall(" ".join(_texts_in(value)))) for value in data.values}
    found = {id for id, names in reads.items() if any(name.startswith(("me.", "short.")) for name in names)}
    while more := {id for id, names in reads.items() if names & found} - found:
        found |= more
    return found


def _texts_in(value: Value) -> Iterator[str]:
    for row in value.rows:
        yield from (rung_of(row).term, *row.condition, *row.condition.values())


labels_of = identity_cache(2)(Labels)


def folded(text: str) -> str:
    """For comparing what is typed, which has a keyboard's apostrophe."""
    return text.casefold().replace("'", "’")


def split_title(title: str) -> tuple[str, str]:
    """A title, and the explanation in brackets that it may end with."""
    found = re.fullmatch(r"(.+?)\s*\((.*)\)", title)
    return (found[1], found[2]) if found else (title, "")


def part_title(data: RulebookData, path: Path) -> str:
    """The title of the rule, the value or the like that a path leads into; or else nothing."""
    if path[:1] in (("skill_dice",), ("skill_add",), ("skill_edge",)):
        return "A custom feature’s check"
    for length in (2, 3):
        if len(path) >= length and isinstance(path[length - 1], int):
            part = value_at(data, path[:length])
            return title_of(part.id, part.title) if hasattr(part, "id") else capitalised(part.ids[0])
    return ""
