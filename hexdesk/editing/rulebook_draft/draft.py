"""A rulebook being edited, which need not work yet. Each edit returns a new draft."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from hexdesk.editing.rulebook_draft.labels import part_title
from hexdesk.editing.rulebook_draft.paths import Path, is_within, parts_of, value_at, with_value_at
from hexdesk.editing.rulebook_draft.references import (
    unknown_references,
    with_ids_changed,
    with_option_renamed,
)
from hexdesk.editing.rulebook_draft.tables import as_grid, from_grid
from hexdesk.editing.sections import Renamed
from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import record_fields
from hexdesk.model.record import SET_ASIDE
from hexdesk.model.rulebook_data import MAX_ROWS, TABLES, RulebookData
from hexdesk.model.unique_names import numbered
from hexdesk.rules.books.data.built_in import with_built_in
from hexdesk.rules.books.data.validate import REQUIRED_VALUES, RESERVED_IDS
from hexdesk.rules.registry import rulebook_ids, rulebook_of
from hexdesk.wording import join_words

_LONGEST_STEM = 34  # of an id, which leaves room for a number


class Mistyped(NamedTuple):
    """Text that a field cannot hold, such as a word for a number. It is kept until it is corrected."""

    text: str
    problem: str


class RulebookDraft(Struct, frozen=True):
    """A rulebook with its tables as grids, and with stand-in ids for new parts until it is `finished`."""

    data: RulebookData
    original: RulebookData
    is_new: bool = False  # its id is to be made from its name
    copy_of: str = ""  # the rulebook whose sheets and tracks it takes over
    stand_ins: tuple[str, ...] = ()
    mistyped: Mapping[Path, Mistyped] = {}
    renamed: Renamed = {}

    @classmethod
    def of(cls, data: RulebookData, is_new: bool = False, copy_of: str = "") -> Self:
        grids = {name: as_grid(name, getattr(data, name)) for name in TABLES}
        return cls(replace(data, **grids), data, is_new, copy_of)

    def __getitem__(self, path: Path) -> Any:
        return value_at(self.data, path)

    def with_value(self, path: Path, value: Any) -> Self:
        return replace(self, data=with_value_at(self.data, path, value))

    def with_mistyped(self, path: Path, mistyped: Mistyped | None) -> Self:
        others = {other: each for other, each in self.mistyped.items() if other != path}
        return replace(self, mistyped=others | {path: mistyped} if mistyped else others)

    def with_added(self, path: Path, item: Any) -> Self:
        """Appends to a list. An item with an empty id gets a stand-in."""
        if len(self[path]) >= MAX_ROWS:
            raise Refused(f"This list can have {MAX_ROWS} entries at most.")
        draft = self
        if getattr(item, "id", None) == "":
            written = repr(self.data)
            id = next(id for n in count(1) if (id := f"new_{n}") not in written and id not in self.stand_ins)
            item, draft = replace(item, id=id), replace(self, stand_ins=(*self.stand_ins, id))
        return draft.with_value(path, (*self[path], item))

    def with_option_named(self, choice_path: Path, old: str, new: str) -> Self:
        """Renames an option, and notes that for the parties and legs that have picked it."""
        id = self[choice_path].id
        first = next((key for key, name in self.renamed.items() if (key[0], name) == (id, old)), (id, old))
        data = with_option_renamed(self.data, choice_path, old, new)
        return replace(self, data=data, renamed={**self.renamed, first: new})

    def with_order(self, path: Path, order: Sequence[int]) -> Self:
        """Keeps these entries of a list or a dictionary, in this order."""
        old = self[path]
        items = list(old.items() if isinstance(old, dict) else old)
        mistyped = {}
        for where, each in self.mistyped.items():
            if not is_within(where, path):
                mistyped[where] = each
            elif (index := int(where[len(path)])) in order:
                mistyped[(*path, order.index(index), *where[len(path) + 1 :])] = each
        return replace(self, mistyped=mistyped).with_value(path, type(old)(items[index] for index in order))

    def without(self, path: Path, index: int) -> Self:
        """Removes an entry of a list. Raises Refused, naming what uses it, if anything does."""
        if path == ("values",) and self.data.values[index].id in REQUIRED_VALUES:
            raise Refused("Every rulebook needs this value. Change its rows instead.")
        after = self.with_order(path, [other for other in range(len(self[path])) if other != index])
        unknown = {name for _, name in unknown_references(self.data)}
        users = [where for where, name in unknown_references(after.data) if name not in unknown]
        if titles := list(dict.fromkeys(f"“{part_title(after.data, where)}”" for where in users)):
            raise Refused(f"This cannot be removed while it is used by {join_words(titles)}.")
        if path[-1] == "columns":
            for row in range(len(self[path[0], "rows"])):
                cell = path[0], "rows", row, "numbers", self[path][index].id
                after = after.with_value(cell, None).with_mistyped(cell, None)
        if path[-1] == "options" and after[default := (*path[:-1], "default")] not in after[path]:
            after = after.with_value(default, "")
        return after

    def finished(self, campaign: Campaign) -> RulebookData:
        """The rulebook as it is saved. Its lists are in the draft's order, except for its tables' rows."""
        tables = {name: from_grid(name, self[name,], getattr(self.original, name)) for name in TABLES}
        data = replace(self.data, **tables)
        if self.is_new:
            data = replace(data, id=_unused(as_id(data.name, "-") or "own", _taken_keys(campaign), "-"))
        if not self.stand_ins:
            return data
        # A part that is built in keeps its id, or it would come back under the new part's.
        parts = [part for path, part in parts_of(with_built_in(data)) if path and hasattr(part, "id")]
        taken, new_ids = {*RESERVED_IDS, *(part.id for part in parts)}, {}
        for part in parts:
            if part.id in self.stand_ins:
                new_ids[part.id] = _unused(as_id(part.title) or "untitled", taken, "_")
                taken.add(new_ids[part.id])
        return with_ids_changed(data, new_ids)


def as_id(title: str, separator: str = "_") -> str:
    """ "Hazard die" as "hazard_die". It is empty for a title with no Latin letter."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    id = separator.join(re.findall(r"[a-z0-9]+", re.sub(r"^[^a-z]+|\(.*\)", "", plain)))
    id = id[:_LONGEST_STEM].rstrip(separator)
    return f"{id}{separator}die" if re.fullmatch(r"d\d+", id) else id  # or it would be read as dice


def _unused(stem: str, taken: Collection[str], separator: str) -> str:
    return next(id for id in numbered(stem, separator) if id not in taken)


def _taken_keys(campaign: Campaign) -> set[str]:
    """A rulebook's id is the key of its sections, so it must differ from their records' own keys."""
    fields = (field.key for record in rulebook_of(campaign).sections for field in record_fields(record))
    return {*rulebook_ids(campaign), *fields, "extra", SET_ASIDE}
