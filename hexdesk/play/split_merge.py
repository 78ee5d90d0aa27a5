"""Splitting a party in two, merging two into one, and removing one."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.knowledge import discoveries
from hexdesk.knowledge.fog_edits import merge_fog
from hexdesk.knowledge.other_maps import all_transports
from hexdesk.model import party_choices
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.found_by import with_found_by_changed
from hexdesk.model.party import JournalLine, LineKind, Member, OtherMap, Party, Transport
from hexdesk.model.terrain import BLANK
from hexdesk.model.unique_names import numbered
from hexdesk.numbers import count_text
from hexdesk.play import upkeep
from hexdesk.play.gm_overrides import teleport
from hexdesk.play.party_edits import with_edited_party, with_transports_renamed
from hexdesk.play.party_plan import true_position
from hexdesk.play.pursuit import with_quarry_replaced
from hexdesk.play.round import Round
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.rules.core.steps import is_afloat, is_ship
from hexdesk.wording import join_words, mid_sentence

N = TypeVar("N", Member, Transport)
_MAX_REST_NIGHTS = 400  # nights; more would change nothing


def split_party(
    campaign: Campaign,
    party: Party,
    name: str,
    members: Collection[str],
    transports: Collection[str] = (),
    at: Hex | None = None,
) -> Campaign:
    """Splits these members and transports off as the campaign's last party, at `at` or where they are."""
    hex_map, name = campaign.map_by_id(party.map), name.strip()
    everyone = {member.name for member in party.current_members}
    home = true_position(party)
    if not set() < set(members) < everyone:
        raise Refused("Choose at least one member to leave, and at least one to stay.")
    if not name or any(other.name == name for other in campaign.parties):
        raise Refused("Give the new party a name that no other has.")
    at = at or home
    if at not in hex_map.hex_rect:
        raise Refused(f"{hex_map.hex_number(at)} is off the map.")
    kept, taken = upkeep.split_supplies(party, Fraction(len(members), len(everyone)), transports)
    staying = _subset(
        party,
        {member.name for member in party.members} - set(members),
        {t.name for t in all_transports(party)} - set(transports),
    )
    leaving = replace(_subset(party, members, transports), name=name, supplies=taken, plan=(), idle_days=0)
    names = join_words([member.name for member in leaving.members])
    campaign = with_edited_party(campaign, None, replace(leaving, journal=()))
    leaving = campaign.parties[-1]
    campaign = with_found_by_changed(
        campaign, lambda keys: (*keys, leaving.key) if party.key in keys else keys
    )
    went_off, parted = (
        f"{names} went off as {leaving.name}.",
        f"{names} parted from {mid_sentence(party.name)}.",
    )
    campaign = _place_after_split(campaign, replace(staying, supplies=kept), home, went_off, "split", leaving)
    return _place_after_split(campaign, leaving, at, parted, "parting", party)


def _was_split_from(party: Party, origin: Party) -> bool:
    """Whether either journal tells of that split."""
    return any(line.kind == "parting" and line.about == origin.key for line in party.journal) or any(
        line.kind == "split" and line.about == party.key for line in origin.journal
    )


def washed_to(campaign: Campaign, party: Party, members: Collection[str]) -> Hex | None:
    """In the middle of a swim: where the river has carried these members, if anywhere."""
    if party.plan and members:
        with suppress(Refused):
            state = Round(campaign, _subset(party, members, [t.name for t in party.transports])).state
            return next((at for at, _ in state.task(resolve_move(state, party.plan[0])).swept_to()), None)
    return None


def _subset(party: Party, members: Collection[str], transports: Collection[str]) -> Party:
    """The party with only these members and transports."""
    return replace(
        party,
        members=tuple(member for member in party.members if member.name in members),
        transports=tuple(transport for transport in party.transports if transport.name in transports),
        other_maps=tuple(
            replace(other, transports=tuple(each for each in other.transports if each.name in transports))
            for other in party.other_maps
        ),
        using=party.using if party.using in transports else None,
        follow=party.follow if party.follow in members else None,
        roles={role: name for role, name in party.roles.items() if name in members},
        plan=party.plan if all(not move.using or move.using in transports for move in party.plan) else (),
        order=None,
    )


def _place_after_split(
    campaign: Campaign, party: Party, at: Hex, text: str, kind: LineKind, other: Party
) -> Campaign:
    """Puts one half of a split in its hex, aboard a ship if that is water, and writes in its journal."""
    play_round = Round(campaign, party)
    state, place = play_round.state, play_round.hex_map.hex_number(at)
    hex_kind = state.travel_map.kind_at(at)
    if hex_kind.terrain.water and not (
        state.using and is_ship(state.using) and is_afloat(state.using, hex_kind)
    ):
        ships = (
            each for each in state.transports_with_party() if is_ship(each) and is_afloat(each, hex_kind)
        )
        if (ship := next(ships, None)) is None:
            raise Refused(f"{party.name} would be on open water at {place}, with no ship.")
        state.using = ship
    if at != state.at:
        if hex_kind.terrain.id == BLANK:
            raise Refused(f"{place} has no terrain.")
        teleport(state, at)
    state.dice.note(text, kind=kind, about=other.key)
    return play_round.close()[0]


def merge_parties(campaign: Campaign, party: Party, other: Party, keep: str | None = None) -> Campaign:
    """Merges two parties in `party`'s hex. Whichever is behind rests until the other's day.

    The party whose key is `keep`, or else the usual survivor, keeps its name and its journal.
    The other's entries are signed with its name.
    """
    hex_map = campaign.map_by_id(party.map)
    if party.key == other.key or campaign.map_by_id(other.map) is not hex_map:
        raise Refused("Only two parties on the same map can merge.")
    true_position(party)
    keep = keep or usual_survivor(campaign, party, other).key
    day = max(party.day, other.day)
    campaign, party, left = _rest_until(campaign, party, day)
    campaign, other, other_left = _rest_until(campaign, other, day)
    if party.lost and other.lost:
        learned, knew = other.lost.learned | party.lost.learned, sorted({*party.lost.knew, *other.lost.knew})
        party = replace(party, lost=replace(party.lost, learned=learned, knew=tuple(knew)))
    else:
        party, other = (
            discoveries.with_lost_ended(party, hex_map),
            discoveries.with_lost_ended(other, hex_map),
        )
    host = party
    if keep == other.key:
        party, other = other, party
    united = _combined(campaign, party, other, host)
    campaign = with_found_by_changed(
        campaign, lambda keys: tuple(dict.fromkeys(party.key if key == other.key else key for key in keys))
    )
    campaign = with_quarry_replaced(campaign, other.key, party.key)
    campaign = party_choices.after_merging(campaign, other.key, party.key)
    play_round = Round(remove_party(campaign, other), united)
    play_round.state.set_day_budget(min([play_round.state.day_budget().full, *left, *other_left]))
    play_round.dice.note(f"{other.name} joined {mid_sentence(party.name)}.", kind="merge")
    return play_round.close(order=None)[0]


def _combined(campaign: Campaign, party: Party, other: Party, host: Party) -> Party:
    """One party with `party`'s name. `host` is the one of the two whose hex and plan it keeps."""
    members = _join_with_unique_names(party.members, other.members, other.name)
    renamed = _new_names(other.members, members[len(party.members) :])
    journal = [*party.journal, *(_with_party_name(entry, other.name) for entry in other.journal)]
    everywhere = _join_with_unique_names(all_transports(party), all_transports(other), other.name)
    new_names = _new_names(all_transports(other), everywhere[len(all_transports(party)) :])
    if host is other:  # the transport that it rides, and will ride, may have been renamed
        host = with_transports_renamed(host, new_names)
    return replace(
        host,
        id=party.id,
        name=party.name,
        members=members,
        transports=(*party.transports, *_renamed(other.transports, new_names)),
        other_maps=_combined_other_maps(campaign, party, other, new_names),
        follow=party.follow or renamed.get(other.follow or ""),
        roles={role: renamed[name] for role, name in other.roles.items()} | party.roles,
        compass=party.compass or other.compass,
        encounter_day=max(party.encounter_day, other.encounter_day),
        encounter_night=max(party.encounter_night, other.encounter_night),
        sight=max(party.sight, other.sight),
        supplies=upkeep.merged_supplies(party.supplies, other.supplies),
        fog=_combined_fog(party.fog, other.fog),
        pins=(*party.pins, *(pin for pin in other.pins if pin not in party.pins)),
        trail=other.trail + party.trail if host is party else party.trail + other.trail,
        journal=tuple(sorted(journal, key=lambda entry: entry.day)),
    )


def _combined_fog(ours: ByteGrid | None, theirs: ByteGrid | None) -> ByteGrid | None:
    return merge_fog(ours, theirs) if ours and theirs else ours or theirs


def _combined_other_maps(
    campaign: Campaign, party: Party, other: Party, new_names: dict[str, str]
) -> tuple[OtherMap, ...]:
    """What either party knows of the maps that they are not on. `new_names` are for `other`'s transports."""
    by_map = {campaign.map_by_id(each.map).id: each for each in party.other_maps}
    for theirs in other.other_maps:
        map_id = campaign.map_by_id(theirs.map).id
        ours = by_map.get(map_id, OtherMap(map=map_id))
        by_map[map_id] = replace(
            ours,
            transports=(*ours.transports, *_renamed(theirs.transports, new_names)),
            trail=ours.trail if theirs.trail == ours.trail else theirs.trail + ours.trail,
            fog=_combined_fog(ours.fog, theirs.fog),
        )
    return tuple(by_map.values())


def _renamed(transports: tuple[Transport, ...], new_names: dict[str, str]) -> tuple[Transport, ...]:
    return tuple(replace(each, name=new_names[each.name]) for each in transports)


def _new_names(before: Sequence[N], after: Sequence[N]) -> dict[str, str]:
    return {old.name: new.name for old, new in zip(before, after, strict=True)}


def usual_survivor(campaign: Campaign, a: Party, b: Party) -> Party:
    """The one on the players' screen, unless it was split off from the other; otherwise the older."""
    keys = [party.key for party in campaign.parties]
    older, newer = sorted((a, b), key=lambda party: keys.index(party.key))
    if newer.key == campaign.party_on_screen and not _was_split_from(newer, older):
        return newer
    return older


def remove_party(campaign: Campaign, party: Party) -> Campaign:
    """Its discoveries and its pursuers would otherwise pass to a later party with the same key."""
    campaign = with_quarry_replaced(campaign, party.key, "")
    others = tuple(each for each in campaign.parties if each.key != party.key)
    return with_found_by_changed(
        replace(campaign, parties=others), lambda keys: tuple(key for key in keys if key != party.key)
    )


def _rest_until(campaign: Campaign, party: Party, day: int) -> tuple[Campaign, Party, list[Fraction]]:
    """Rests a party until `day`. The list holds what is left of its day; it is empty if nobody can travel."""
    try:
        play_round = Round(campaign, party)
    except Refused:
        return campaign, replace(party, day=day), []
    if nights := day - party.day:
        play_round.dice.note(f"Waited {count_text(nights, 'day')}.")
    for _ in range(min(nights, _MAX_REST_NIGHTS)):
        play_round.state.rest_overnight(True)
    return *play_round.close(day=day), [Fraction(play_round.state.day_budget().left)]


def _join_with_unique_names(ours: Sequence[N], theirs: Sequence[N], origin: str) -> tuple[N, ...]:
    """Both lists. A newcomer whose name is taken gets the name of its party, `origin`, in brackets."""
    clashing = {each.name for each in ours}
    taken, joined = clashing | {each.name for each in theirs}, list(ours)
    for each in theirs:
        name = each.name
        if name in clashing:
            candidates = (f"{each.name} ({suffix})" for suffix in numbered(origin))
            name = next(candidate for candidate in candidates if candidate not in taken)
        taken.add(name)
        joined.append(replace(each, name=name))
    return tuple(joined)


def _with_party_name(entry: JournalLine, name: str) -> JournalLine:
    if entry.text:
        return replace(entry, text=f"{name}: {entry.text}", by=entry.by or name)
    return replace(entry, gm=f"{name}: {entry.gm}", by=entry.by or name)
