"""Where a rulebook's rows use its names, so that renaming is followed and removing can be refused."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from hexdesk.editing.rulebook_draft.paths import Path, parts_of, value_at, with_value_at
from hexdesk.model.rulebook_data import RulebookData, Term
from hexdesk.rules.books.data.built_in import with_built_in
from hexdesk.rules.books.data.names import known_names

NAME = re.compile(r"\b[a-z][a-z0-9_]*(?:\.[a-z][a-z0-9_]*)?")
_ID = re.compile(r"\w+")
_WORD = re.compile(r"\b[a-z][\w-]*")


def unknown_references(data: RulebookData) -> Iterator[tuple[Path, str]]:
    """Each name, track or word that a row uses and the rulebook lacks, with where it is used."""
    names, tracks = known_names(with_built_in(data)), [track.id for track in data.tracks]
    for path, part in parts_of(data):
        if isinstance(part, Term):
            yield from ((path, name) for name in NAME.findall(part) if name not in names)
        elif path[-1:] == ("track",) and part and part not in tracks:
            yield path, part
        elif path[-1:] == ("condition",):
            for name, match in part.items():
                if name not in names:
                    yield path, name
                elif words := names[name].words:
                    used = _WORD.findall(match.removeprefix("not "))
                    yield from ((path, word) for word in used if word not in words)
                elif names[name].is_number:
                    yield from ((path, used) for used in NAME.findall(match) if used not in names)


def with_ids_changed(data: RulebookData, new_ids: Mapping[str, str]) -> RulebookData:
    """Changes ids wherever they are given or used. An old id must have no other meaning."""

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {changed(key): changed(item) for key, item in value.items()}
        if isinstance(value, str):
            return type(value)(_ID.sub(lambda id: new_ids.get(id[0], id[0]), value))
        return value

    for path, part in parts_of(data) if new_ids else ():
        holds_ids = isinstance(part, Term | dict) or (len(path) > 1 and path[-1] in ("id", "track"))
        if holds_ids and (new := changed(part)) != part:
            data = with_value_at(data, path, new)
    return data


def with_option_renamed(data: RulebookData, choice_path: Path, old: str, new: str) -> RulebookData:
    """Renames an option of a choice, also as its default and in conditions."""
    choice = value_at(data, choice_path)
    options = {new if name == old else name: number for name, number in choice.options.items()}
    data = with_value_at(data, (*choice_path, "options"), options)
    if choice.default == old:
        data = with_value_at(data, (*choice_path, "default"), new)
    for path, part in parts_of(data):
        if path[-1:] == ("condition",) and choice.id in part:
            match = _WORD.sub(lambda word: new if word[0] == old else word[0], part[choice.id])
            data = with_value_at(data, (*path, choice.id), Term(match))
    return data
