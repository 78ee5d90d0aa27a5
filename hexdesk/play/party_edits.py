"""Edits to a party's members and transports that keep names unique and references valid."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.knowledge.other_maps import all_transports
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.model.journal import with_lines
from hexdesk.model.party import JournalLine, Member, Party, Roller
from hexdesk.model.route import Route
from hexdesk.model.rulebook_data import Track
from hexdesk.play.members import fate_lines, one_level_up
from hexdesk.rules.registry import rulebook_of


def with_edited_party(
    campaign: Campaign,
    old: Party | None,
    new: Party,
    renamed: Mapping[str, str] = {},
    in_play: bool = False,
    renamed_members: Mapping[str, str] = {},
) -> Campaign:
    """The campaign with party `new` in place of `old`, or added if `old` is None.

    `renamed` gives transports' new names. Changes to the members go in the journal if it has begun,
    or if they are made `in_play`.
    """
    if new == old:
        return campaign
    _check_names(new)
    if old is None:
        campaign = party_choices.with_screen_fixed(campaign)
    if old is None and new.at is None:  # a new party joins the campaign at its latest day
        new = replace(new, day=max(party.day for party in (new, *campaign.parties)))
    before = {renamed_members.get(each.name, each.name): each for each in old.members} if old else {}
    for member in new.members:
        _check_vitals(campaign, before.get(member.name, member), member)
    members = {member.name for member in new.current_members}
    new = with_transports_renamed(new, renamed)
    lines = _override_lines(campaign, before, new, in_play) if old and (old.journal or in_play) else []
    if old and (in_play or _has_set_out(old)):
        for member in new.members:
            lines += fate_lines(rulebook_of(campaign), new.day, before.get(member.name), member)
    new = replace(
        new,
        id=_stable_id(campaign, old, new),
        follow=new.follow if new.follow in members else None,
        roles={role: name for role, name in new.roles.items() if name in members},
        using=new.using if new.transport(new.using) else None,
        order=None,
        journal=with_lines(campaign, new, lines).journal,
    )
    if renamed:
        campaign = replace(
            campaign,
            routes=tuple(_route_with_transports_renamed(route, renamed) for route in campaign.routes),
        )
    return campaign.with_party(new)


def _has_set_out(party: Party) -> bool:
    """Until then, the GM is only filling in the sheets."""
    return party.day > 1 or any(line.kind in ("step", "passage", "member", "death") for line in party.journal)


def _check_names(party: Party) -> None:
    for things, what in ((party.members, "members"), (all_transports(party), "transports")):
        names = Counter(thing.name for thing in things)
        if "" in names:
            raise Refused(f"Each of the {what} needs a name.")
        if twice := [name for name, count in names.items() if count > 1]:
            raise Refused(f"Two {what} are called {twice[0]}. Give them different names.")


def _route_with_transports_renamed(route: Route, renamed: Mapping[str, str]) -> Route:
    waypoints = (replace(each, using=renamed.get(each.using or "", each.using)) for each in route.waypoints)
    return replace(route, waypoints=tuple(waypoints))


def with_transports_renamed(party: Party, renamed: Mapping[str, str]) -> Party:
    """Brings the transport in use, and those in the plan, up to date with these new names."""
    plan = tuple(replace(move, using=renamed.get(move.using or "", move.using)) for move in party.plan)
    return replace(party, using=renamed.get(party.using or "", party.using), plan=plan)


def with_member(campaign: Campaign, party: Party, member: Member, in_play: bool = False) -> Campaign:
    members = tuple(member if other.name == member.name else other for other in party.members)
    return with_edited_party(campaign, party, replace(party, members=members), in_play=in_play)


def with_newcomer(campaign: Campaign, party: Party, member: Member) -> Campaign:
    member = replace(member, name=member.name.strip(), hp=member.max_hp if member.hp is None else member.hp)
    return with_edited_party(campaign, party, replace(party, members=(*party.members, member)), in_play=True)


def with_level_gained(campaign: Campaign, party: Party, member: Member) -> Campaign:
    raised = one_level_up(rulebook_of(campaign), member)
    if raised is not member:
        return with_member(campaign, party, raised, in_play=True)
    line = JournalLine(day=party.day, text=f"{member.name} gained a level.", kind="member", about=member.name)
    return campaign.with_party(with_lines(campaign, party, [line]))


def with_rollers(party: Party, rollers: Sequence[tuple[str, str, Roller]]) -> Party:
    """`rollers` is who, what kind of roll, and how it is to be made from now on."""
    members = (
        replace(member, rolls=member.rolls | {kind: how for who, kind, how in rollers if who == member.name})
        for member in party.members
    )
    return replace(party, members=tuple(members))


def with_vitals(campaign: Campaign, party: Party, member: Member) -> Campaign:
    """For a change of HP or the like, which leaves the rolls that the party is waiting for as they are."""
    changed = with_member(campaign, party, member, in_play=True)
    standing = not is_down(campaign, member)
    return (
        changed.with_party(replace(changed.party_by_key(party.key), order=party.order))
        if standing
        else changed
    )


def exhausted_vitals(campaign: Campaign, member: Member) -> list[str]:
    """Those of a member's vitals, such as "hp", that are low enough to put them down."""
    rulebook = rulebook_of(campaign)
    exhausted = ["hp"] if member.hp is not None and member.hp <= 0 else []
    for name in rulebook.vitals:
        value, full = (getattr(rulebook.section(member), key) for key in (name, f"max_{name}"))
        if value is not None and value <= rulebook.state_type.lowest_value(name, full or value):
            exhausted.append(name)
    return exhausted


def felling_tracks(campaign: Campaign, member: Member) -> list[Track]:
    """The tracks, such as exhaustion, that are high enough to put a member down."""
    rulebook = rulebook_of(campaign)
    sheet, own = rulebook.section(member), (track for track in rulebook.tracks if track.of == "member")
    return [track for track in own if track.down_at and getattr(sheet, track.id) >= track.down_at]


def is_down(campaign: Campaign, member: Member) -> bool:
    return bool(exhausted_vitals(campaign, member) or felling_tracks(campaign, member))


def _check_vitals(campaign: Campaign, old: Member, new: Member) -> None:
    """Refuses HP or the like that has been changed to less than the rulebook allows."""
    rulebook = rulebook_of(campaign)
    holders = {"hp": (old, new)} | dict.fromkeys(
        rulebook.vitals, (rulebook.section(old), rulebook.section(new))
    )
    for name, (was, now) in holders.items():
        value, before = getattr(now, name), getattr(was, name)
        lowest = rulebook.state_type.lowest_value(name, getattr(now, f"max_{name}") or before or 0)
        if value is not None and value != before and value < lowest:
            raise Refused(f"{new.name}’s {name.upper()} cannot go below {lowest}.")


def _stable_id(campaign: Campaign, old: Party | None, new: Party) -> str:
    """The id for `new`. Sites record who found them by key, so a renamed party keeps its old key."""
    if old:
        return old.id if old.name == new.name else old.key
    # A new party must not inherit the players' screen from one that was removed.
    taken = {campaign.party_on_screen, *(party.key for party in campaign.parties)}
    return next(key for n in range(len(taken) + 1) if (key := f"party-{n + 1}") not in taken)


def _override_lines(
    campaign: Campaign, before: Mapping[str, Member], new: Party, in_play: bool
) -> list[JournalLine]:
    """Journal lines for each member's changed HP, status and other vitals. HP lost in play is damage."""
    rulebook = rulebook_of(campaign)
    lines = []
    for member in new.members:
        if was := before.get(member.name):
            values: dict[str, tuple[object, object]] = {"HP": (was.hp, member.hp)}
            if in_play and was.hp is not None and member.hp is not None and member.hp < was.hp:
                del values["HP"]
                text = f"{member.name} took {was.hp - member.hp} damage ({member.hp} HP left)."
                lines.append(JournalLine(day=new.day, text=text, kind="harm", about=member.name))
            if not (was.has_left or member.has_left):  # those have lines of their own
                values["status"] = was.status, member.status
            sheets = rulebook.section(was), rulebook.section(member)
            values |= {
                name.upper(): (getattr(sheets[0], name), getattr(sheets[1], name)) for name in rulebook.vitals
            }
            values |= {
                track.title.lower(): (getattr(sheets[0], track.id), getattr(sheets[1], track.id))
                for track in rulebook.tracks
                if track.title and track.of == "member"
            }
            lines += [
                JournalLine(day=new.day, text=f"The GM set {member.name}’s {what} to {b}.", kind="upkeep")
                for what, (a, b) in values.items()
                if a != b
            ]
    return lines
