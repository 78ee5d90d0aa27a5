"""Small campaigns for the tests of files."""

import json
from pathlib import Path

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map

FORMAT_1 = Path(__file__).parent / "formats" / "1.hexdesk.json"


def called(name, size=3):
    return Campaign(name=name, maps=(Map.new(size, size),))


def typed(world=None, **keys):
    """The bytes of a 2×2 campaign, as a person might write it."""
    world = {"legend": {"g": "grassland", "f": "forest"}, "terrain": ["g g", "g f"], **(world or {})}
    return json.dumps({"format": "hexdesk", "version": 1, "maps": [world], **keys}, indent=2).encode()
