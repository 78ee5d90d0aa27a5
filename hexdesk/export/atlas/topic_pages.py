"""The atlas's pages for people, factions, quests, rumours, notes, movers and clocks."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from hexdesk.export.atlas.ids import map_key
from hexdesk.export.atlas.markup import Html, element, facts_line, joined, link, page, row
from hexdesk.export.atlas.writer import Writer
from hexdesk.export.facts import clock_facts, entry_facts, mover_facts
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry
from hexdesk.model.movers import Mover
from hexdesk.model.note_images import without_images
from hexdesk.model.note_links import without_links
from hexdesk.model.topics import Topic, kind_of, map_of_topic, topics_of
from hexdesk.play.upkeep.clocks import fullness_text, running_clocks
from hexdesk.wording import join_facts

_MAX_DIALS = 4
_OPENING_LETTERS = 90
_MARKDOWN_SIGNS = re.compile(r"[*_`#>\[\\]|\](\([^)]*\))?")
_SIGNS = {"quest": "!", "rumour": "?"}


def topics_of_kind(writer: Writer, kind: str) -> list[Topic]:
    """By name, with a nearer deadline before that."""
    topics = (topic for topic in topics_of(writer.campaign) if kind_of(topic) == kind)
    return sorted(topics, key=lambda topic: (_deadline(topic), topic.name.casefold()))


def _deadline(topic: Topic) -> float:
    return (topic.deadline if isinstance(topic, Entry) else None) or float("inf")


def is_over(writer: Writer, topic: Topic) -> bool:
    if isinstance(topic, Clock):
        return topic.is_finished_on(_today(writer))
    if isinstance(topic, Entry) and topic.kind in ("quest", "rumour"):
        return not (topic.is_open_quest or topic.is_open_rumour)
    return False


def _today(writer: Writer) -> int:
    return writer.party.day if writer.party else 1


def _facts(writer: Writer, topic: Topic) -> list[str]:
    campaign = writer.campaign
    if isinstance(topic, Entry):
        return entry_facts(campaign, topic, writer.for_gm)
    if isinstance(topic, Mover):
        return mover_facts(campaign, topic) if writer.for_gm else ["In sight"]
    if writer.for_gm:
        return clock_facts(campaign, topic)
    if is_over(writer, topic):
        return ["Finished"]
    return [fullness_text(topic, _today(writer)) if topic.visibility == "obvious" else "Ticking"]


def _icon(writer: Writer, topic: Topic) -> Html:
    if isinstance(topic, Clock) and (writer.for_gm or topic.visibility == "obvious"):
        return _dial(topic.filled_on(_today(writer)), topic.steps)
    kind = kind_of(topic)
    initial = topic.name.strip().removeprefix("The ")[:1].upper()
    sign = "?" if isinstance(topic, Clock) else _SIGNS.get(kind, initial)
    over = " over" if is_over(writer, topic) else ""
    return element("i", class_=f"icon sign {kind}{over}", data_sign=sign, aria_hidden="true")


def _dial(filled: int, steps: int) -> Html:
    """A ring with a segment for each step."""
    segments = (
        element(
            "circle",
            r=15,
            pathLength=steps,
            stroke_dasharray=f"0 {step + 0.06} 0.88 {steps}",
            class_="filled" if step < filled else None,
        )
        for step in range(steps)
    )
    return element("svg", segments, viewBox="-20 -20 40 40", class_="icon dial", aria_hidden="true")


def _opening_words(note: str) -> str:
    words = _MARKDOWN_SIGNS.sub("", without_links(without_images(note)))
    return textwrap.shorten(words[: 2 * _OPENING_LETTERS], _OPENING_LETTERS, placeholder="…")


def topic_rows(writer: Writer, topics: Iterable[Topic]) -> Iterator[Html]:
    for topic in topics:
        detail = join_facts(*_facts(writer, topic)) or _opening_words(topic.notes)
        yield row(writer.ids.of_topic(topic), topic.name or "Unnamed", detail, _icon(writer, topic))


def dials_html(writer: Writer) -> Html:
    """The running clocks that the players see over their map. Those whose steps they can count come first."""
    clocks = [] if writer.for_gm else running_clocks(writer.campaign, _today(writer))
    return joined(
        link(writer.ids.of_topic(clock), _icon(writer, clock), element("span", clock.name))
        for clock in sorted(clocks, key=lambda clock: clock.visibility == "named")[:_MAX_DIALS]
    )


def topic_pages(writer: Writer, topics: Iterable[Topic]) -> Iterator[tuple[str, Html]]:
    for topic in topics:
        page_id, hex_map = writer.ids.of_topic(topic), map_of_topic(writer.campaign, topic)
        kind = topic.kind if isinstance(topic, Mover) else kind_of(topic)
        at = topic.places[0].at if isinstance(topic, Entry) and topic.places else None
        yield (
            page_id,
            page(
                page_id,
                topic.name or "Unnamed",
                facts_line(kind.capitalize(), *_facts(writer, topic)),
                writer.notes(topic, hex_map),
                writer.relations(hex_map, topic) if isinstance(topic, Entry) else "",
                icon=_icon(writer, topic),
                data_view=map_key(hex_map.id) if at else None,
                data_hex=f"{at.column},{at.row}" if at else None,
            ),
        )
