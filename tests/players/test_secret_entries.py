"""What the players are given of entries."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.cartography import Region
from hexdesk.model.entries import ENTRY_KINDS, Entry
from hexdesk.model.map_links import Place
from hexdesk.model.party import JournalLine, PlayerPin
from hexdesk.render.overlays.entry_marks import EntryMark, entry_marks
from tests.benchmarks import worlds
from tests.players.campaigns import SECRET, grassland_campaign, half_explored, with_other_secrets


def view_of(campaign):
    return players_view(campaign, campaign.parties[0])


def with_known_entries(campaign, rng):
    (hex_map,), (party,) = campaign.maps, campaign.parties
    places = (Place(at=worlds.anywhere(hex_map.hex_rect, rng)),)
    entries = tuple(
        Entry(name=f"A {kind}", kind=kind, found_by=("us",), notes="Ask him.", places=places, deadline=9)
        for kind in ENTRY_KINDS
    )
    party = replace(
        party,
        pins=(PlayerPin(at=places[0].at, text="Here"),),
        journal=(*party.journal, JournalLine(day=1, text="Ask him.", added=("Ask him.",))),
    )
    return replace(campaign.with_party(party), entries=entries)


def with_secret_entries(campaign, rng):
    """For a campaign from `with_other_secrets`, which has a map and a party that are secrets."""
    hex_map, party = campaign.maps[0], campaign.parties[0]
    somewhere = Place(at=worlds.anywhere(hex_map.hex_rect, rng))
    below, link = Place(map=SECRET, at=hex_map.origin), f"Ask [[{SECRET} person|him]]."

    def with_secrets(entry):
        entry = replace(
            entry,
            visibility=rng.choice(("obvious", "hidden", "secret")),
            found_by=(SECRET, "us"),
            notes=link,
            gm_notes=SECRET,
            places=(below, *entry.places),
            faction=rng.choice(("A faction", SECRET)),
            truth=rng.choice(("true", "false", "misplaced")),
            true_place=somewhere,
            extra={"x": SECRET},
        )
        if entry.kind != "quest":
            entry = replace(entry, status=rng.choice((SECRET, "false")), deadline=rng.randint(1, 9))
        return entry if entry.kind in ("quest", "rumour") else replace(entry, places=(somewhere,))

    unknown = (
        Entry(
            name=f"{SECRET} {kind}", kind=kind, found_by=(SECRET,), notes="[[A quest]]", places=(somewhere,)
        )
        for kind in ENTRY_KINDS
    )
    entries = [*map(with_secrets, campaign.entries), *unknown]
    rng.shuffle(entries)
    regions = tuple(replace(region, held_by=f"{SECRET} faction") for region in hex_map.regions)
    party = replace(
        party,
        pins=(*party.pins, PlayerPin(map=SECRET, at=hex_map.origin, text=SECRET)),
        journal=tuple(
            replace(line, text=link, added=(link,)) if line.text == "Ask him." else line
            for line in party.journal
        ),
    )
    campaign = campaign.with_map(hex_map, replace(hex_map, regions=regions)).with_party(party)
    return replace(campaign, entries=tuple(entries))


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.booleans())
def test_nothing_unknown_of_an_entry_changes_the_view(seed, lost):
    rng = random.Random(seed)
    campaign = with_known_entries(half_explored(seed, lost=lost), rng)
    other = replace(with_other_secrets(campaign, seed), entries=campaign.entries)
    written = dumps(view_of(with_secret_entries(other, rng)))
    assert written == dumps(view_of(campaign)) and SECRET.encode() not in written
    assert len(loads(written).campaign.entries) == len(ENTRY_KINDS)


def test_a_heard_rumour_is_marked_where_it_was_told_to_be_until_it_is_settled():
    said, real = Place(at=Hex(11, 9)), Place(at=Hex(1, 1))
    rumour = Entry(name="Gold", kind="rumour", places=(said,), truth="misplaced", true_place=real)

    def marks(**changes):
        view = view_of(replace(grassland_campaign(), entries=(replace(rumour, **changes),)))
        return entry_marks(view, view.maps[0], view.parties[0])

    assert marks() == {}
    assert marks(found_by=("us",)) == {said.at: [EntryMark("rumour", "Gold")]}
    assert marks(found_by=("us",), status="disproved") == {}


def test_the_players_learn_who_holds_a_region_only_if_they_know_both():
    def holders(at, found_by):
        campaign = grassland_campaign(regions=(Region(name="March", held_by="wardens", hexes=(at,)),))
        faction = Entry(name="Wardens", kind="faction", found_by=found_by)
        return [region.held_by for region in view_of(replace(campaign, entries=(faction,))).maps[0].regions]

    assert holders(Hex(3, 3), ("us",)) == ["Wardens"]
    assert holders(Hex(3, 3), ()) == [""]
    assert holders(Hex(11, 9), ("us",)) == []
