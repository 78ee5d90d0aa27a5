"""Random use of the whole window raises nothing, always saves, and can always be undone.

For a longer walk: HEXDESK_WALK_EVENTS=5000 HEXDESK_WALK_SEED=7 pytest tests/ui/test_random_walk.py
Background work finishes at varying times, so a failed walk prints its last steps.
"""

import os
import random

import pytest
from msgspec.structs import replace

from hexdesk.editing.maps.adding import with_maps_of
from hexdesk.editing.rulebooks import with_rulebook_chosen
from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.pins import Pin
from hexdesk.play.split_merge import split_party
from hexdesk.rules.registry import shipped_ids
from tests.editing.test_maps import three_maps
from tests.ui.picture_steps import plain_picture
from tests.ui.plan_steps import sample
from tests.ui.walker import Walker

EVENTS = int(os.environ.get("HEXDESK_WALK_EVENTS", "80"))  # on each map
SEED = os.environ.get("HEXDESK_WALK_SEED", "1")


def open_deep_coast(gm):
    """The second sample with more maps, links, two parties and pictures, and the players' window open."""
    campaign = sample(1)
    home = campaign.parties[0].at
    campaign = with_child_map(campaign, campaign.maps[0], [home], "Harbour")
    campaign = with_maps_of(campaign, three_maps())
    start, far_map = Place(map=campaign.maps[0].id, at=home), campaign.maps[-1]
    stair = MapLink(name="Long stair", kind="stair", cost=30, start=start, end=campaign.links[-1].end)
    gate = replace(stair, name="Gate", kind="portal", cost=0, end=Place(map=far_map.id, at=Hex(4, 3)))
    campaign = replace(campaign, links=(*campaign.links, stair, gate))
    party = campaign.parties[0]
    campaign = split_party(campaign, party, "Scouts", [party.members[-1].name])
    file = gm.folder / "coast.hexdesk.json"
    gm.session.open(loads(dumps(campaign)).campaign, file)
    picture = gm.session.add_image(plain_picture(gm.folder / "plan.png", "#c0a070"))
    pins = (Pin(name="Gate", x=0.2), Pin(name="Vault", x=0.8, visibility="secret"))
    sites = tuple(replace(site, picture=picture, pins=pins) for site in gm.hex_map.sites)
    gm.session.open(gm.campaign.with_map(gm.hex_map, replace(gm.hex_map, sites=sites)), file)
    gm.key("F3")
    gm.button("Players")


@pytest.mark.timeout(120 + EVENTS)
@pytest.mark.parametrize(
    "start",
    [0, 1, None, "maps", "deep", "data"],
    ids=["first sample", "second sample", "blank", "three maps", "maps, links and pictures", "data rulebook"],
)
def test_a_random_walk(gm, qtbot, start):
    if start == "maps":
        gm.open(loads(dumps(three_maps())).campaign)
    elif start == "deep":
        open_deep_coast(gm)
    elif start == "data":
        gm.open(with_rulebook_chosen(sample(0), random.Random(SEED).choice(shipped_ids())))
        gm.key("F3")
    elif start is not None:
        gm.open(sample(start))
    first = checked = gm.campaign
    first_bytes, walker = dumps(first), Walker(gm, f"{SEED} {start}")
    try:
        with qtbot.captureExceptions() as raised:
            for _ in range(EVENTS):
                walker.step()
                if raised:
                    raise raised[0][1]
                if gm.campaign is not checked:
                    checked, saved = gm.campaign, dumps(gm.campaign)
                    loaded = loads(saved).campaign
                    assert loaded == checked and dumps(loaded) == saved
    except BaseException as error:
        print(f"{error!r} after {len(walker.log)} events, ending with", *walker.log[-25:], sep="\n")
        raise
    finally:
        walker.close_all()

    assert gm.session.document.undo_name or gm.session.document.redo_name, "the walk changed nothing"
    gm.session.drafts.finish()  # a half-typed note would be one more step
    gm.view.setFocus()
    while gm.session.document.undo_name:
        before = gm.campaign
        gm.key("Ctrl+Z")
        assert gm.campaign is not before, f"Ctrl+Z did not undo {gm.session.document.undo_name}"
    # Which party is in play, and which on the screen, is not undone.
    undone = replace(gm.campaign, party_in_play=first.party_in_play, party_on_screen=first.party_on_screen)
    assert dumps(undone).splitlines() == first_bytes.splitlines()
