"""Random use of the whole window raises nothing, always saves, and can always be undone.

For a longer walk: HEXDESK_WALK_EVENTS=5000 HEXDESK_WALK_SEED=7 pytest tests/ui/test_random_walk.py
Background work finishes at varying times, so a failed walk prints its last steps.
"""

import os

import pytest

from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from tests.editing.test_maps import three_maps
from tests.ui.plan_steps import sample
from tests.ui.walker import Walker

EVENTS = int(os.environ.get("HEXDESK_WALK_EVENTS", "80"))  # on each map
SEED = os.environ.get("HEXDESK_WALK_SEED", "1")


@pytest.mark.timeout(120 + EVENTS)
@pytest.mark.parametrize(
    "start", [0, 1, None, "maps"], ids=["first sample", "second sample", "blank", "three maps"]
)
def test_a_random_walk(gm, qtbot, start):
    if start == "maps":
        gm.open(loads(dumps(three_maps())).campaign)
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
    gm.view.setFocus()
    while gm.session.document.undo_name:
        before = gm.campaign
        gm.key("Ctrl+Z")
        assert gm.campaign is not before, f"Ctrl+Z did not undo {gm.session.document.undo_name}"
    assert dumps(gm.campaign).splitlines() == first_bytes.splitlines()
