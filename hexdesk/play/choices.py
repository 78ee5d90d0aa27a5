"""A party's choices under its rulebook, such as its pace, as they are changed in play."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Party
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values


def next_choice(rulebook: Rulebook, party: Party, moves: Sequence[Move], name: str) -> str:
    """The option that the next step is taken with: its leg's, or else the party's."""
    step = next((move for move in moves if move.to), Move())
    option: str = getattr(rulebook.section(step), name) or getattr(rulebook.section(party), name)
    return option


def without_choice(rulebook: Rulebook, moves: Sequence[Move], name: str) -> tuple[Move, ...]:
    """Leaves the choice to the party, up to the first leg that is planned with another option."""
    options = [getattr(rulebook.section(move), name) for move in moves]
    first = next(filter(None, options), None)
    count = len(list(takewhile(lambda option: option in (None, first), options)))
    return (*(with_values(rulebook, move, {name: None}) for move in moves[:count]), *moves[count:])


def choose(campaign: Campaign, party: Party, name: str, option: str) -> Campaign:
    """The choice holds from now on, also for the journey that is under way."""
    rulebook = rulebook_of(campaign)
    party = replace(party, plan=without_choice(rulebook, party.plan, name), order=None)
    return campaign.with_party(with_values(rulebook, party, {name: option}))
