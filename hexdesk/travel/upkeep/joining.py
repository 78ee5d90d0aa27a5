"""An imported character joins a party."""

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Member, Party
from hexdesk.travel.sheets import with_member, with_sheet


def namesake(party: Party | None, member: Member) -> Member | None:
    return next((other for other in party.members if other.name == member.name), None) if party else None


def joined(campaign: Campaign, party: Party | None, member: Member, map_id: str = "") -> Campaign:
    """Starts a party if there is none. A member of the same name is brought up to date."""
    if party is None:
        return with_sheet(campaign, None, Party(map=map_id, members=(member,)))
    if not (old := namesake(party, member)):
        return with_sheet(campaign, party, replace(party, members=(*party.members, member)))
    return with_member(campaign, party, replace(member, rolls=old.rolls, extra=old.extra | member.extra))


def carrying_on(party: Party | None, member: Member) -> Member:
    """`member` with the status and the wounds of the namesake whom it replaces."""
    if not (old := namesake(party, member)):
        return member
    member = replace(member, status=old.status)
    if old.hp is None or old.full_hp is None or member.full_hp is None or old.hp >= old.full_hp:
        return member
    return replace(member, hp=min(old.hp, member.full_hp), max_hp=member.full_hp)
