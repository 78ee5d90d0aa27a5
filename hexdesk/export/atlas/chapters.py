"""Puts the atlas's pages in order, under the tabs that lead to them."""

from collections.abc import Iterator, Mapping

from hexdesk.export.atlas.ids import map_key
from hexdesk.export.atlas.markup import Content, Html, element, joined, link, page, row, row_list
from hexdesk.export.atlas.party_page import party_page
from hexdesk.export.atlas.pictures import SizedPicture
from hexdesk.export.atlas.place_pages import PlacePages
from hexdesk.export.atlas.story_pages import Story
from hexdesk.export.atlas.topic_pages import is_over, topic_pages, topic_rows, topics_of_kind
from hexdesk.export.atlas.writer import Writer

Pages = Iterator[tuple[str, Html]]

_TABS = {"places": "Places", "story": "Story", "quests": "Quests", "people": "People", "party": "Party"}
_QUEST_LISTS = {"quest": "To do", "rumour": "Rumours", "clock": "Clocks"}
_PEOPLE_LISTS = {"person": "", "faction": "Factions", "mover": "On the move"}


def all_pages(writer: Writer, story: Story, overviews: Mapping[str, SizedPicture]) -> Pages:
    """Each with its id, in the order of a printed atlas. `overviews` go by map id."""
    yield from _places(writer, overviews)
    yield from _story(writer, story)
    yield from _topics(writer, "quests", _QUEST_LISTS)
    yield from _topics(writer, "people", _PEOPLE_LISTS)
    if writer.party:
        yield "party", party_page(writer, writer.party)


def tabs_html(pages: Mapping[str, str]) -> Html:
    """A link for each tab that has something to show."""
    return joined(
        link(tab, element("svg", element("use", href=f"#{tab}-icon"), aria_hidden="true"), title)
        for tab, title in _TABS.items()
        if tab in pages
    )


def _places(writer: Writer, overviews: Mapping[str, SizedPicture]) -> Pages:
    if not writer.maps:
        return
    places = {hex_map.id: PlacePages(writer, hex_map) for hex_map in writer.maps}
    maps = (row(map_key(each.id), writer.map_name(each)) for each in writer.maps)
    home, lists = writer.source.hex_map, list[Content]()
    if len(writer.campaign.maps) > 1:
        lists.append(row_list("Maps", maps))
    if home.id in places:
        heading = element("h3", writer.map_name(home), class_="part") if lists else ""
        lists += [heading, places[home.id].lists()]
    yield "places", page("places", "Places", lists, class_="contents")
    for map_id in sorted(places, key=lambda map_id: map_id != home.id):
        yield from places[map_id].pages(overviews[map_id])


def _story(writer: Writer, story: Story) -> Pages:
    sessions, notes = [], topics_of_kind(writer, "note")
    for each in story.pages(writer):
        writer.checkpoint()
        sessions.append(each)
    if sessions or notes:
        latest_first = row_list("", (each.row for each in reversed(sessions)))
        lists = latest_first, row_list("Notes", topic_rows(writer, notes))
        yield "story", page("story", "Story", lists, class_="chapter")
    yield from ((each.page_id, each.page) for each in sessions)
    yield from topic_pages(writer, notes)


def _topics(writer: Writer, tab: str, headings: Mapping[str, str]) -> Pages:
    lists = {heading: topics_of_kind(writer, kind) for kind, heading in headings.items()}
    over = [topic for topics in lists.values() for topic in topics if is_over(writer, topic)]
    lists = {
        heading: [each for each in topics if not is_over(writer, each)] for heading, topics in lists.items()
    }
    lists["Over and done"] = over
    if any(lists.values()):
        written = (row_list(heading, topic_rows(writer, topics)) for heading, topics in lists.items())
        yield tab, page(tab, _TABS[tab], written, class_="chapter")
    for topics in lists.values():
        yield from topic_pages(writer, topics)
