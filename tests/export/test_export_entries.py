"""Entries in the gazetteer, and on the players' maps."""

import pytest
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry
from hexdesk.model.features import Site
from hexdesk.model.map_links import Place
from hexdesk.model.movers import Mover
from tests.players.campaigns import grassland_campaign

MILL = Site(at=Hex(3, 3), name="Mill", notes="Ask [[Odo]], or [[The king|the beggar]].")
RUMOUR = Entry(name="Gold", kind="rumour", found_by=("us",), notes="Heaps.", places=(Place(at=Hex(11, 9)),))


def story(*more):
    entries = (
        Entry(name="Odo", kind="person", found_by=("us",), faction="Wardens", places=(Place(at=MILL.at),)),
        Entry(name="The king", kind="person", notes="Hides at the [[Mill]]."),
        Entry(name="Wardens", kind="faction", found_by=("us",)),
    )
    march = Region(name="March", held_by="Wardens", hexes=(MILL.at,))
    return replace(grassland_campaign(sites=(MILL,), regions=(march,)), entries=(*entries, *more))


def test_the_gms_gazetteer_links_places_and_entries_both_ways(run):
    text = run(story(RUMOUR), "key.md")[0].read_text("utf-8")
    for part in (
        "Ask [Odo](#odo), or [the beggar](#the-king).",
        "**People here:** [Odo](#odo)",
        "## Rumours",
    ):
        assert part in text
    assert "**Held by:** [Wardens](#wardens)" in text and "**Holds:** [March](#march)" in text


def test_the_players_gazetteer_has_only_what_they_were_told(run):
    text = run(story(), "key.md", "--player")[0].read_text("utf-8")
    assert "Ask [Odo](#odo), or the beggar." in text and "**Held by:** [Wardens](#wardens)" in text
    assert "king" not in text and "People here" not in text and "**Faction:**" not in text


@pytest.mark.parametrize("name", ["map.png", "key.html"])
def test_a_heard_rumour_is_exported_and_a_false_one_is_the_same(run, name):
    def exported(*rumours):
        return run(story(*rumours), name, "--player", "--hex-size", "30")[0].read_bytes()

    false = replace(RUMOUR, truth="misplaced", true_place=Place(at=Hex(1, 1)), gm_notes="A lie.")
    assert exported(false) == exported(RUMOUR) != exported()


def test_only_the_gms_gazetteer_lists_movers_and_clocks(run):
    carts = Mover(name="Carts", waypoints=(MILL.at, Hex(9, 3)), repeat="loop", gm_notes="See [[Flood]].")
    flood = Clock(name="Flood", every_days=2, visibility="obvious")
    game = replace(story(), movers=(carts,), clocks=(flood,))
    text = run(game, "key.md")[0].read_text("utf-8")
    for part in ("## Movers", "Round a loop: Mill (0303), 0903", "See [Flood](#flood).", "Full on Day 9"):
        assert part in text
    assert "Carts" not in run(game, "theirs.md", "--player")[0].read_text("utf-8")
