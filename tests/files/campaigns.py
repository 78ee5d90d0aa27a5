"""Small campaigns for the tests of files."""

import json
from pathlib import Path

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map

FORMAT_1 = Path(__file__).parent / "formats" / "1.hexdesk.json"


def campaign_named(name, size=3):
    return Campaign(name=name, maps=(Map.new(size, size),))


def handwritten_file(hex_map=None, **keys):
    """The bytes of a 2×2 campaign, as a person might write it."""
    hex_map = {"legend": {"g": "grassland", "f": "forest"}, "terrain": ["g g", "g f"], **(hex_map or {})}
    return json.dumps({"format": "hexdesk", "version": 1, "maps": [hex_map], **keys}, indent=2).encode()
