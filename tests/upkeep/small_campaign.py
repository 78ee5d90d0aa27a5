"""Helpers that build a small campaign for the upkeep tests, and play it."""

import json

from hexdesk.cli.play_actions import ActionRunner
from hexdesk.files.campaign.load import loads
from hexdesk.rules.core.live_dice import scripted_policy

MEMBERS = [{"name": name, "hp": 20, "pf2e": {"survival": 30}} for name in ("Ana", "Bo")]


def campaign_with(party=(), hex_map=(), **keys):
    raw = {
        "format": "hexdesk",
        "version": 1,
        "dice": {"seed": 1},
        "maps": [{"legend": {"g": "grassland", "f": "forest", "d": "desert"}, "terrain": ["g g g f d"] * 2}],
        "parties": [{"name": "One", "at": "1,1", "members": MEMBERS, **dict(party)}],
        **keys,
    }
    raw["maps"][0].update(hex_map)
    return loads(json.dumps(raw).encode()).campaign


def table(name, *texts, **keys):
    rows = [{"low": n, "high": n, "text": text} for n, text in enumerate(texts, 1)]
    return {"name": name, "dice": f"1d{len(texts)}", "rows": rows, **keys}


def played(campaign, words, party="One"):
    """The campaign after these actions of `hexdesk play`."""
    player = ActionRunner(campaign, party, scripted_policy({"survival": [15], "navigation": [5]}))
    player.play(words.split())
    return player.campaign


def public(campaign, party="One"):
    """The party's journal as the players see it."""
    return " ".join(entry.text for entry in campaign.party_by_key(party).journal)


def secret(campaign, party="One"):
    """The GM's part of the party's journal."""
    return " ".join(entry.gm for entry in campaign.party_by_key(party).journal)
