"""The GM's changes to a rulebook's tracks, such as exhaustion."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.rulebook_data import Track
from hexdesk.play.gm_overrides import add_journal_line
from hexdesk.play.party_edits import with_vitals
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values


def track_values(rulebook: Rulebook, party: Party, track: Track) -> dict[str | None, int]:
    """By the name of each current member, or under None for a track of the party's."""
    if track.of == "party":
        return {None: getattr(rulebook.section(party), track.id)}
    return {member.name: getattr(rulebook.section(member), track.id) for member in party.current_members}


def set_track(campaign: Campaign, party: Party, track: Track, member: str | None, value: int) -> Campaign:
    rulebook, values = rulebook_of(campaign), {track.id: min(value, track.max)}
    if member is None:
        text = f"The GM set the party’s {track.title.lower()} to {values[track.id]}."
        return add_journal_line(campaign, with_values(rulebook, party, values), text, kind="upkeep")
    named = next(each for each in party.members if each.name == member)
    return with_vitals(campaign, party, with_values(rulebook, named, values))
