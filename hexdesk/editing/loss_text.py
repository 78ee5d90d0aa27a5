"""Words for what an edit would remove."""

from collections.abc import Iterator, Sequence

from hexdesk.identity_cache import not_in_both
from hexdesk.model.campaign import Campaign
from hexdesk.numbers import plural_of

_MAX_NAMED = 5


def count_line(names: Sequence[str], noun: str, prefix: str = "") -> str:
    """A line such as "2 sites: Oak, Ash", or "" if there are none."""
    if not names:
        return ""
    text = f"{prefix}{len(names):,} {plural_of(noun) if len(names) > 1 else noun}"
    named = [name for name in names if name][:_MAX_NAMED]
    if named:
        text += f": {', '.join(named)}"
        if len(named) < len(names):
            text += "…"
    return text


def lost_place_lines(before: Campaign, after: Campaign) -> Iterator[str]:
    """What `with_places_changed` took from a campaign, as a line for each kind of thing, or an empty one."""
    yield count_line([link.name for link in not_in_both(before.links, after.links)], "link")
    changed = dict.fromkeys(entry.name for entry in not_in_both(before.entries, after.entries))
    yield count_line(list(changed), "entry", "a place of ")
    staying = {mover.name for mover in after.movers}
    movers = dict.fromkeys(mover.name for mover in not_in_both(before.movers, after.movers))
    yield count_line([name for name in movers if name not in staying], "mover")
    yield count_line([name for name in movers if name in staying], "mover", "part of the way of ")
    for old, new in zip(before.parties, after.parties, strict=True):
        yield count_line([pin.text for pin in not_in_both(old.pins, new.pins)], "players’ pin")
