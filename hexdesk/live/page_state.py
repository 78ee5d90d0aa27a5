"""Turns the content of the players' screen into what the page is sent."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hexdesk.export.atlas.build import AtlasBuilder
from hexdesk.export.atlas.ids import map_key
from hexdesk.knowledge.players_view.rolls import AskedRoll
from hexdesk.live.merge_patch import JsonObject
from hexdesk.play.players_feed import ScreenContent


class PageState(NamedTuple):
    """Everything that the server may give out at one moment."""

    data: JsonObject  # read by resources/live/live.js
    pictures: Mapping[str, Callable[[], bytes]]  # each is painted when it is first asked for


BLANK = PageState({}, {})


def page_state(content: ScreenContent, builder: AtlasBuilder) -> PageState:
    if content.view is None:
        return BLANK
    atlas = builder.build(content.view, content.assets, content.slide)
    data: JsonObject = {"atlas": atlas.data, "rolls": _roll_cards(content.rolls)}
    if content.other_map:
        data["map"] = map_key(content.other_map.id)
    return PageState(data, atlas.pictures)


def _roll_cards(rolls: tuple[AskedRoll, ...]) -> list[JsonObject]:
    """A card for each skill, with who rolls it."""
    lines: dict[str, list[str]] = {}
    for roll in rolls:
        lines.setdefault(roll.skill, []).append(f"{roll.who} {roll.terms}".strip())
    return [{"title": f"Roll {skill}", "lines": each} for skill, each in lines.items()]
