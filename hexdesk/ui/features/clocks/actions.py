"""What the GM does to a clock, each as one undo step."""

from msgspec.structs import replace

from hexdesk.editing.topics import free_topic_name, with_topic_changed
from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.topics import Topic
from hexdesk.play.upkeep.clocks import full_notice, with_clock_ticked
from hexdesk.ui.core.session import Session


def add_clock(session: Session, name: str = "") -> None:
    """Adds a clock that starts today, and opens it."""
    campaign = session.campaign
    clock = Clock(name=free_topic_name(campaign, name or "New clock"), from_day=session.today)
    session.edit("Add clock", replace(campaign, clocks=(*campaign.clocks, clock)))
    session.topic_requested.emit(clock)
    session.entry_added.emit(clock, bool(name))


def tick_clock(session: Session, clock: Clock, by: int) -> None:
    ticked = with_clock_ticked(session.campaign, session.party, clock, by)
    if ticked is not session.campaign:
        session.edit(f"Tick {clock.name}" if by > 0 else f"Set back {clock.name}", ticked)
    if clock.filled_on(session.today) + by >= clock.steps:
        session.show_message(full_notice(clock))


def with_rate(today: int, every_days: int | None, campaign: Campaign, clock: Topic) -> Campaign:
    assert isinstance(clock, Clock)
    return with_topic_changed(campaign, clock, clock.with_rate(today, every_days))
