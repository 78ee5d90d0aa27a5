"""Changing which rulebook a campaign uses, putting a new or edited one into it, and deleting one."""

from msgspec.structs import replace

from hexdesk.editing.child_scales import with_children_rescaled
from hexdesk.editing.sections import Renamed, with_sections_fitted, with_sections_from, without_sections
from hexdesk.model.campaign import Campaign
from hexdesk.model.journal import with_lines
from hexdesk.model.party import JournalLine, Member, Party
from hexdesk.model.record import with_item_replaced, with_section
from hexdesk.model.rulebook_data import RulebookData
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import built, own_copy, rulebook_of, with_own_copy
from hexdesk.rules.sheets import section_from, values_of

_TRAVEL_MOVES = ("step", "arrive", "camp", "link")


def with_rulebook(
    campaign: Campaign, data: RulebookData, copy_of: str = "", renamed: Renamed | None = None
) -> Campaign:
    """The campaign under this rulebook, which replaces any with its id. Raises BadInput for a faulty one.

    A rulebook that is a `copy_of` another starts with all that the campaign holds for that one.
    """
    rulebook, old = built(data), own_copy(campaign, data.id)
    if data == old and data.id == campaign.rules.system:
        return campaign
    rulebooks = with_item_replaced(campaign.rulebooks, old, data) if old else (*campaign.rulebooks, data)
    after = with_sections_from(replace(campaign, rulebooks=rulebooks), copy_of or data.id, rulebook, renamed)
    after = with_sections_fitted(after)
    if campaign.rules.system not in (data.id, copy_of):
        return with_rulebook_chosen(after, data.id)
    parties = tuple(_with_plan_fitted(party, rulebook) for party in after.parties)
    after = replace(after, rules=replace(after.rules, system=data.id), parties=parties)
    return with_children_rescaled(campaign, after)


def without_rulebook(campaign: Campaign, data: RulebookData) -> Campaign:
    """Deletes one of the campaign's rulebooks, which is not the one in use, and its sheets and tracks."""
    assert data.id != campaign.rules.system
    rulebooks = with_item_replaced(campaign.rulebooks, data, None)
    return replace(without_sections(campaign, built(data)), rulebooks=rulebooks)


def _with_plan_fitted(party: Party, rulebook: Rulebook) -> Party:
    """Calls off the awaited rolls, and drops planned actions that the rulebook no longer has."""
    plan = tuple(move for move in party.plan if move.do in _TRAVEL_MOVES or move.do in rulebook.actions)
    return replace(party, plan=plan, order=None)


def with_rulebook_chosen(campaign: Campaign, id: str) -> Campaign:
    """Another rulebook ends what the parties were doing. Their old sheets and tracks are kept."""
    if id == campaign.rules.system:
        return campaign
    after = with_sections_fitted(with_own_copy(replace(campaign, rules=replace(campaign.rules, system=id))))
    old, new = rulebook_of(campaign), rulebook_of(after)
    parties = tuple(_under_another_rulebook(after, party, old, new) for party in after.parties)
    return with_children_rescaled(campaign, replace(after, parties=parties))


def _under_another_rulebook(campaign: Campaign, party: Party, old: Rulebook, new: Rulebook) -> Party:
    for rulebook in (old, new):
        party = _without_progress(party, rulebook)
    note = JournalLine(day=party.day, text=f"The rules are now: {new.name}.", kind="upkeep")
    return replace(
        party,
        members=tuple(_with_numbers_carried(member, old, new) for member in party.members),
        plan=(),
        order=None,
        link_progress=None,
        journal=with_lines(campaign, party, [note]).journal if party.journal else (),
    )


def _without_progress(party: Party, rulebook: Rulebook) -> Party:
    """The party with a whole day ahead and no move begun, but with its tracks, choices and marked hexes."""
    lasting = {"marks", *rulebook.choices, *(track.id for track in rulebook.tracks)}
    values = {key: value for key, value in values_of(rulebook.section(party)).items() if key in lasting}
    return with_section(party, rulebook.id, section_from(values, rulebook.sections[Party]))


def _with_numbers_carried(member: Member, old: Rulebook, new: Rulebook) -> Member:
    """A member's first sheet under a rulebook starts with the numbers that both rulebooks have."""
    if new.id in member.extra or old.id not in member.extra:
        return member
    return with_section(member, new.id, section_from(values_of(old.section(member)), new.sections[Member]))
