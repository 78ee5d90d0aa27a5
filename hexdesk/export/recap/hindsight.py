"""Takes from a players' view what the party found only later, which an old recap must not name."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import JournalLine


def without_later_finds(view: Campaign, lines: Sequence[JournalLine]) -> Campaign:
    """`lines` are a part of the view's journal. A party that passed a hidden camp did not visit it."""
    later = []
    for line in reversed(view.parties[0].journal) if lines else ():
        if line is lines[-1]:
            break
        later.append(line)
    if not (found := {line.about for line in later if line.kind == "discovery" and line.about}):
        return view
    maps = (
        replace(
            hex_map,
            **{
                field: tuple(thing for thing in getattr(hex_map, field) if thing.name not in found)
                for field in ("sites", "paths", "crossings")
            },
        )
        for hex_map in view.maps
    )
    return replace(view, maps=tuple(maps))
