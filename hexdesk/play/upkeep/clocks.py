"""Clocks in play: the morning on which one fills, the GM's ticks, and how one stands in words."""

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.journal import with_lines
from hexdesk.model.note_links import without_links
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.record import with_item_replaced
from hexdesk.model.topics import link_to
from hexdesk.play.upkeep.context import UpkeepContext
from hexdesk.play.upkeep.spoken_days import how_far_off
from hexdesk.wording import sentence


def announce_full_clocks(context: UpkeepContext) -> None:
    day = context.party.day
    for clock in context.campaign.clocks:
        if clock.is_full_on(day) and not clock.is_full_on(day - 1):
            line = _full_line(clock, day)
            context.note(day, line.text, line.gm, kind=line.kind, about=line.about)
            context.stop(full_notice(clock), context.campaign.rules.stop_at_event)


def full_notice(clock: Clock) -> str:
    """For the GM, with the first line of their notes, which usually says what happens now."""
    what_happens = without_links(clock.gm_notes.strip().partition("\n")[0])
    return f"The clock “{clock.name}” is full." + (f" {sentence(what_happens)}" if what_happens else "")


def with_clock_ticked(campaign: Campaign, party: Party | None, clock: Clock, by: int) -> Campaign:
    """Fills steps or takes them back, on the party's day. Its journal says when that fills the clock."""
    day = party.day if party else 1
    ticked = clock.with_filled(day, clock.filled_on(day) + by)
    if ticked == clock:
        return campaign
    campaign = replace(campaign, clocks=with_item_replaced(campaign.clocks, clock, ticked))
    if not party or ticked.is_full_on(day) == clock.is_full_on(day):
        return campaign
    if ticked.is_full_on(day):
        return campaign.with_party(with_lines(campaign, party, [_full_line(clock, day)]))
    # Set back before anything else has happened: it was a slip, and the journal must not say otherwise.
    last = party.journal[-1] if party.journal else None
    if last and (last.day, last.kind, last.about) == (day, "clock", clock.name):
        return campaign.with_party(replace(party, journal=party.journal[:-1]))
    return campaign


def running_clocks(campaign: Campaign, day: int) -> list[Clock]:
    return [clock for clock in campaign.clocks if not clock.is_finished_on(day)]


def fullness_text(clock: Clock, day: int) -> str:
    return f"{clock.filled_on(day)} of {clock.steps}"


def outlook_text(clock: Clock, day: int) -> str:
    """What comes next, such as "full in 3 days" or "paused"."""
    if clock.is_finished_on(day):
        return "finished"
    if clock.is_full_on(day):
        return "full"
    if full_day := clock.full_day(day):
        return f"full {how_far_off(full_day, day)}"
    return "paused" if clock.every_days and clock.is_paused_on(day) else "by hand"


def status_text(clock: Clock, day: int) -> str:
    """Such as "2 of 6, full in 3 days"."""
    return f"{fullness_text(clock, day)}, {outlook_text(clock, day)}"


def _full_line(clock: Clock, day: int) -> JournalLine:
    """That a clock is full is progress, which players get only of an open one."""
    text = f"The clock {link_to(clock)} ran out."
    line = JournalLine(day=day, kind="clock", about=clock.name)
    return replace(line, text=text) if clock.visibility == "obvious" else replace(line, gm=text)
