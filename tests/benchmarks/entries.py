"""Searching, typing and camping in a campaign with 5,000 entries."""

import random
import statistics

from msgspec.structs import replace

from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.grid import Hex
from hexdesk.model.entries import ENTRY_KINDS, Entry
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from tests.benchmarks.timing import timed, within
from tests.benchmarks.window import rest, window
from tests.players.campaigns import grassland_campaign, new_party_at

ENTRIES = 5_000


def with_entries(campaign, seed):
    """Each has a place and three links, and the party knows of half."""
    rng, hexes = random.Random(seed), list(campaign.maps[0].hex_rect)
    models = generate(WorldOptions(seed=seed)).maps[0].sites
    names = [f"{rng.choice(models).name} {number}" for number in range(ENTRIES)]
    entries = tuple(
        Entry(
            name=name,
            kind=rng.choice(ENTRY_KINDS),
            found_by=rng.choice([(), (campaign.parties[0].key,)]),
            notes=f"{rng.choice(models).notes * 4} [[{rng.choice(names)}]], [[{rng.choice(names)}|another]].",
            gm_notes=f"See [[{rng.choice(names)}]].",
            places=(Place(at=rng.choice(hexes)),),
            deadline=rng.randint(100, 999),
        )
        for name in names
    )
    return replace(campaign, entries=entries)


def rows(run):
    party = new_party_at(Hex(100, 100))
    plain = replace(grassland_campaign(party=party), maps=(Map.new(200, 200, terrain="grassland"),))
    campaign = with_entries(plain, run.seed)

    def slowest_key(text):
        return max(timed(gm.type, character) for character in text)

    with window(run.folder) as gm:
        gm.open(campaign)
        rest(gm)
        yield within("opening the search box", timed(gm.key, "Ctrl+K"))
        yield within("the slowest key press in the search box", slowest_key("e the known for its"), 50)
        gm.fill("Search for", campaign.entries[0].name)
        yield within("opening the Key tab at an entry", timed(gm.key, "Enter"))
        gm.fill("Filter the key", "")
        yield within("the slowest key press in the Key tab", slowest_key("e the known for its"), 50)
        gm.button("Edit")
        yield within("the slowest key press in a note", slowest_key(" and so on"), 50)
        yield within("the slowest key press in a link", slowest_key(" [[the old]]"), 50)
        gm.fill("Name", "A")
        yield within("the slowest key press in a name", slowest_key(" new name"), 50)
        gm.button("Done")
        for case, each in (("no entries", plain), (f"{ENTRIES:,} entries", campaign)):
            gm.open(each)
            gm.key("F3")
            gm.button("Camp")
            for _ in range(3):  # while autosave first writes the whole campaign
                rest(gm)
            camps = [timed(gm.button, "Camp") for _ in range(9)]
            yield within(f"Camp, with {case}", statistics.median(camps), 50)
