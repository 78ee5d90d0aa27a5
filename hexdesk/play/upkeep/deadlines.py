"""Quests' deadlines."""

from hexdesk.model.topics import link_to
from hexdesk.play.upkeep.context import UpkeepContext


def announce_deadlines(context: UpkeepContext) -> None:
    """On the morning of an open quest's last day. Only the GM is told of one that the party does not know."""
    campaign, party = context.campaign, context.party
    for quest in campaign.entries:
        if quest.deadline == party.day and quest.is_open_quest:
            text = f"The last day came for the quest {link_to(quest)}."
            if quest.is_known_to(party.key):
                context.note(party.day, text, kind="quest", about=quest.name)
            else:
                context.note(party.day, gm=text, kind="quest", about=quest.name)
            context.stop(f"Today is the last day for the quest {quest.name}.", campaign.rules.stop_at_event)
