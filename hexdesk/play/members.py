"""Members' levels and pace, and what the journal says when one joins, dies, retires or gains a level."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import MAX_LEVEL, JournalLine, LineKind, Member, Party
from hexdesk.model.record import with_section
from hexdesk.play.round import Round
from hexdesk.rules.core.rulebook import Rulebook


def has_own_level(rulebook: Rulebook) -> bool:
    """Whether the rulebook's section of a sheet has a level, which then stands for the member's own."""
    return "level" in rulebook.sections[Member].__struct_fields__


def level_of(rulebook: Rulebook, member: Member) -> int | None:
    level: int | None = rulebook.section(member).level if has_own_level(rulebook) else member.level
    return level


def one_level_up(rulebook: Rulebook, member: Member) -> Member:
    """A sheet that gives no level stays as it is."""
    level = level_of(rulebook, member)
    if level is None or level >= MAX_LEVEL:
        return member
    if has_own_level(rulebook):
        return with_section(member, rulebook.id, replace(rulebook.section(member), level=level + 1))
    return replace(member, level=level + 1)


def pace_summary(campaign: Campaign, party: Party) -> str:
    """What the party's sheets come to, such as the MP that it recovers. Empty if nobody is active."""
    anywhere = replace(party, at=campaign.map_by_id(party.map).origin)
    try:
        return Round(campaign, anywhere).state.pace_summary()
    except Refused:
        return ""


def fate_lines(rulebook: Rulebook, day: int, old: Member | None, new: Member) -> Iterator[JournalLine]:
    """The lines that tell how `old` became `new`. `old` is None for a newcomer."""

    def line(what: str, kind: LineKind = "member") -> JournalLine:
        return JournalLine(day=day, text=f"{new.name} {what}.", kind=kind, about=new.name)

    if old is None:
        if not new.has_left:
            yield line("joined the party")
        return
    before, after = level_of(rulebook, old), level_of(rulebook, new)
    if before is not None and after is not None and after > before:
        yield line(f"reached level {after}")
    if new.status == old.status:
        return
    if new.status == "dead":
        yield line("died", "death")
    elif new.status == "retired":
        yield line("retired")
    elif old.has_left:
        yield line("came back from the dead" if old.status == "dead" else "rejoined the party")
