"""Topics: the named records that belong to no hex, which links and the key can name all the same."""

from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry
from hexdesk.model.map import Map
from hexdesk.model.movers import Mover
from hexdesk.model.note_links import can_be_linked, folded_name

Topic = Entry | Mover | Clock
TOPIC_FIELDS: dict[type[Topic], str] = {Entry: "entries", Mover: "movers", Clock: "clocks"}  # of a campaign


def topics_of(campaign: Campaign) -> tuple[Topic, ...]:
    """The same tuple until one of them changes."""
    return _joined(campaign.entries, campaign.movers, campaign.clocks)


def topics_by_name(campaign: Campaign) -> dict[str, Topic]:
    """By folded name. Of those that share one, only the first is listed."""
    return _by_name(topics_of(campaign))


def topic_named(campaign: Campaign, name: str) -> Topic | None:
    return topics_by_name(campaign).get(folded_name(name))


def faction_named(campaign: Campaign, name: str) -> Entry | None:
    found = topic_named(campaign, name)
    return found if isinstance(found, Entry) and found.kind == "faction" else None


def kind_of(topic: Topic) -> str:
    """Such as "person" or "clock"."""
    return topic.kind if isinstance(topic, Entry) else type(topic).__name__.lower()


def link_to(topic: Topic) -> str:
    """A note link to it, or just its name if no link can hold that."""
    return f"[[{topic.name}]]" if can_be_linked(topic.name) else topic.name


def map_of_topic(campaign: Campaign, topic: Topic) -> Map:
    """The map that a bare hex number in its notes is on: that of its first place, or else the first map."""
    if isinstance(topic, Entry) and topic.places:
        return campaign.map_by_id(topic.places[0].map)
    return campaign.map_by_id(topic.map if isinstance(topic, Mover) else "")


@identity_cache(4)
def _joined(
    entries: tuple[Entry, ...], movers: tuple[Mover, ...], clocks: tuple[Clock, ...]
) -> tuple[Topic, ...]:
    return (*entries, *movers, *clocks)


@identity_cache(4)
def _by_name(topics: tuple[Topic, ...]) -> dict[str, Topic]:
    named = {folded_name(topic.name): topic for topic in reversed(topics)}
    named.pop("", None)
    return named
