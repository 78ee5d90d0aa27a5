"""Adds an imported character to a party, or updates the member of the same name."""

from collections.abc import Collection

from msgspec.structs import asdict, replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Member, Party
from hexdesk.model.record import Record
from hexdesk.play.members import has_own_level
from hexdesk.play.party_edits import with_edited_party, with_member
from hexdesk.rules.registry import rulebook_of, shipped_ids, with_own_copy


def member_with_same_name(party: Party | None, member: Member) -> Member | None:
    return next((other for other in party.members if other.name == member.name), None) if party else None


def with_imported_member(
    campaign: Campaign, party: Party | None, member: Member, map_id: str = ""
) -> Campaign:
    """The campaign with `member` in the party, or in a new one. A member of the same name is updated."""
    for id in member.extra:
        campaign = with_own_copy(campaign, id) if id in shipped_ids() else campaign
    if member.level is None and not has_own_level(rulebook_of(campaign)):
        member = replace(member, level=_level_on_any_sheet(member, member_with_same_name(party, member)))
    if party is None:
        return with_edited_party(campaign, None, Party(map=map_id, members=(member,)))
    if not (old := member_with_same_name(party, member)):
        return with_edited_party(campaign, party, replace(party, members=(*party.members, member)))
    return with_member(campaign, party, replace(member, rolls=old.rolls, extra=old.extra | member.extra))


def _level_on_any_sheet(member: Member, old: Member | None) -> int | None:
    """The level in another rulebook's section of the imported sheet, or else the one that the member had."""
    levels = (getattr(sheet, "level", None) for sheet in member.extra.values())
    return next(filter(None, levels), old.level if old else None)


def with_current_condition(party: Party | None, member: Member, kept: Collection[str] = ()) -> Member:
    """`member` with its namesake's status, damage and `kept` fields, and what its own sheet leaves empty."""
    if not (old := member_with_same_name(party, member)):
        return member
    sheets = {
        rulebook: _filled_in(sheet, old.extra.get(rulebook), kept) for rulebook, sheet in member.extra.items()
    }
    member = replace(member, status=old.status, extra=sheets)
    if old.hp is None or old.full_hp is None or member.full_hp is None or old.hp >= old.full_hp:
        return member
    damage = old.full_hp - old.hp
    hp = max(1, member.full_hp - damage) if old.hp > 0 else old.hp  # a new level neither fells nor revives
    return replace(member, hp=hp, max_hp=member.full_hp)


def _filled_in(sheet: Record, old: Record | None, kept: Collection[str]) -> Record:
    """`sheet`, with the old one's values where it has none."""
    if old is None:
        return sheet
    empty = [name for name, value in asdict(sheet).items() if value is None or name in kept]
    return replace(sheet, **{name: getattr(old, name) for name in empty})
