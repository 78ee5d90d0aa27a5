"""The atlas's recaps: a page for each game session, with the way that the party took."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from hexdesk.export.atlas.ids import map_key
from hexdesk.export.atlas.markup import Content, Html, element, labelled, link, page, row
from hexdesk.export.atlas.shapes import way_path
from hexdesk.export.atlas.writer import Writer
from hexdesk.export.recap.build import AS_THINGS_STAND, Recap, build_recap, recap_of_view
from hexdesk.export.recap.stages import MOVES, runs_by_map
from hexdesk.export.report import ReportBlock, ReportLine, ReportNote
from hexdesk.export.report_html import block_html
from hexdesk.model.game_sessions import GameSession, real_date_text
from hexdesk.model.note_images import find_images
from hexdesk.model.party import JournalLine, Party
from hexdesk.play.journal_span import JournalSpan
from hexdesk.wording import join_facts


class SessionPage(NamedTuple):
    """A recap's page, and its row in the list."""

    page_id: str
    page: Html
    row: Html


class Story:
    """The recaps of one build after another. Telling years of them again at each step would take seconds."""

    def __init__(self) -> None:
        self._told: dict[int, tuple[object, SessionPage]] = {}  # by number, each after what it was made from
        self._names: set[str] = set()

    def pages(self, writer: Writer) -> Iterator[SessionPage]:
        """The earliest first."""
        if not (party := writer.party):
            return
        names = _names_in(writer)
        # A name that is new was found too late for an old recap, but one that is gone must go from them all.
        earlier = self._told if self._names <= names else {}
        self._told, self._names = {}, names
        lines: defaultdict[int, list[JournalLine]] = defaultdict(list)
        for line in party.journal:
            lines[line.session].append(line)
        sessions: dict[int, GameSession | None] = {each.number: each for each in writer.campaign.sessions}
        untitled = "Before the first session" if sessions else "The story so far"
        if any(line.kind in MOVES for line in lines[0]):
            sessions = {0: None, **sessions}
        for number, session in sessions.items():
            made_from = (
                session,
                untitled,
                lines[number],
                party.name,
                writer.campaign.name,
                writer.campaign.calendar,
            )
            has_pictures = bool(session and any(find_images(session.notes)))  # which each build must ask for
            if number in earlier and earlier[number][0] == made_from and not has_pictures:
                written = earlier[number][1]
            else:
                title = session.name if session else untitled
                written = _session_page(writer, party, JournalSpan(session=number), title)
            self._told[number] = made_from, written
            yield written


def _names_in(writer: Writer) -> set[str]:
    things: list[Any] = [*writer.campaign.entries, *writer.campaign.links, *writer.maps]
    for each in writer.maps:
        things += [*each.sites, *each.regions, *each.paths, *each.rivers, *each.crossings]
    return {thing.name for thing in things}


def _session_page(writer: Writer, party: Party, span: JournalSpan, title: str) -> SessionPage:
    campaign, page_id = writer.campaign, f"session-{span.session}"
    recap = build_recap(campaign, party, span, True) if writer.for_gm else recap_of_view(campaign, span)
    runs = runs_by_map(recap.view, recap.stages)
    travelled = [hex_map for hex_map in writer.maps if hex_map.id in runs]
    travelled.sort(key=lambda hex_map: -sum(map(len, runs[hex_map.id])))
    ways = {map_key(each.id): way_path(each.layout, runs[each.id]) for each in travelled}
    map_links = (link(f"{page_id}/{map_key(each.id)}", writer.map_name(each)) for each in travelled)
    written = page(
        page_id,
        title,
        _text(writer, recap),
        element("div", labelled("See the way on", map_links), class_="contents")
        if len(travelled) > 1
        else "",
        class_="session",
        data_view=next(iter(ways), None),
        data_ways=json.dumps(ways),
    )
    # Its first line says when it was, and its second where they went.
    summary = [block.text for block in recap.report.opening if isinstance(block, ReportLine)][1:]
    played = real_date_text(session.date) if (session := span.session_in(campaign)) else ""
    return SessionPage(page_id, written, row(page_id, title, join_facts(played, *summary)))


def _text(writer: Writer, recap: Recap) -> Iterator[Content]:
    yield (_block(writer, block) for block in recap.report.opening)
    for section in recap.report.sections:
        if section.heading != AS_THINGS_STAND:  # the party's page tells that
            yield element("h3", section.heading), (_block(writer, block) for block in section.blocks)


def _block(writer: Writer, block: ReportBlock) -> Html:
    if isinstance(block, ReportNote):
        return writer.note(block.markdown, writer.campaign.maps[0], block.private)
    return Html(block_html(block))
