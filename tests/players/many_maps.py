"""Campaigns with several maps and links, and a way of changing only their secrets."""

import random

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.features import Site
from hexdesk.model.map import Map, MapParent
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import FogState, OtherMap, Transport
from tests.benchmarks import worlds
from tests.players.campaigns import SECRET, grassland_campaign, half_explored, with_other_secrets

CAVE = MapLink(name="The cave", start=Place(map="vale", at=Hex(3, 4)), end=Place(map="deep", at=Hex(2, 2)))


def vale_and_deep(system="pf2e", links=(CAVE,), **things):
    """The party is in the Vale at 3,3, beside a cave that leads down to 2,2 of the Underroad."""
    campaign = grassland_campaign(system, **things)
    vale = replace(campaign.maps[0], id="vale", name="The Vale")
    deep = replace(
        Map.new(16, 6, terrain="grassland"),
        id="deep",
        name="The Underroad",
        sites=(Site(at=Hex(14, 3), name="Forge"),),
    )
    party = replace(campaign.parties[0], map="vale")
    return replace(campaign, maps=(vale, deep), links=links, parties=(party,))


def three_half_explored(seed, system="pf2e", lost=False):
    """The party is on "home", and knows parts of two more maps. Of its links, one has an unseen far end."""
    rng, campaign = random.Random(seed), half_explored(seed, system, lost)
    maps, others = [replace(campaign.maps[0], id="home", name="Home")], []
    for number, name in enumerate(("Isles", "Deep"), 1):
        part = half_explored(seed + number)
        maps.append(replace(part.maps[0], id=name.lower(), name=name))
        (visitor,) = part.parties
        boat = Transport(name=f"Boat {number}", kind="ship", at=visitor.at)
        others.append(OtherMap(map=name.lower(), fog=visitor.fog, trail=(visitor.at,), transports=(boat,)))
    party = replace(campaign.parties[0], map="home", other_maps=tuple(others))
    campaign = replace(campaign, maps=tuple(maps), parties=(party,))
    home, isles, deep = (_places(campaign, each, FogState.VISITED, FogState.EXPLORED) for each in maps)
    links = (
        MapLink(
            name="Ferry",
            kind="ferry",
            notes="To the isles.",
            start=rng.choice(home),
            end=rng.choice(isles),
            cost=2,
        ),
        MapLink(name="Chute", start=rng.choice(isles), end=rng.choice(deep), one_way=True),
        MapLink(name="Cave", start=rng.choice(home), end=rng.choice(_unknown_places(campaign, maps[2]))),
    )
    return replace(campaign, links=links)


def with_other_secret_maps(campaign, seed):
    """Changes all that the party of a `three_half_explored` campaign does not know, and nothing else."""
    rng, party = random.Random(seed), campaign.parties[0]
    changed = [_with_other_secrets_on(campaign, hex_map, seed) for hex_map in campaign.maps]
    unknown = [
        replace(Map.new(5, 5, terrain="hills"), id=f"{SECRET}-{number}", name=f"{rng.choice('AZ')} {SECRET}")
        for number in range(rng.randint(2, 4))
    ]
    unknown[0] = replace(unknown[0], parent=MapParent(map="home", hexes=(party.at,)))
    home, isles, deep = (each.maps[0] for each in changed)
    isles = replace(isles, parent=MapParent(map=unknown[1].id, hexes=(Hex(2, 2),)))
    deep = replace(
        deep, parent=MapParent(map="home", hexes=(rng.choice(_unknown_places(campaign, home)).at,))
    )
    covered_again = OtherMap(
        map=unknown[1].id,
        fog=ByteGrid.filled((5, 5)),
        trail=(Hex(1, 1),),
        transports=(Transport(name=f"{SECRET} cart", at=Hex(1, 1)),),
    )
    changed_party = replace(
        changed[0].parties[0], other_maps=_shuffled(rng, *party.other_maps, covered_again)
    )
    return replace(
        changed[0],
        maps=_shuffled(rng, home, isles, deep, *unknown),
        links=_other_links(campaign, unknown, rng),
        parties=(changed_party, replace(changed[0].parties[1], map="home")),
        routes=(),
    )


def _with_other_secrets_on(campaign, hex_map, seed):
    party = replace(party_as_on_map(campaign, campaign.parties[0], hex_map.id), other_maps=())
    return with_other_secrets(replace(campaign, maps=(hex_map,), parties=(party,)), seed)


def _other_links(campaign, unknown_maps, rng):
    seen = [place for each in campaign.maps for place in _places(campaign, each, FogState.SEEN)]
    unseen = [place for each in campaign.maps[1:] for place in _unknown_places(campaign, each)]
    beyond = [Place(map=each.id, at=worlds.anywhere(each.hex_rect, rng)) for each in unknown_maps]
    ferry, chute, cave = (replace(link, gm_notes=SECRET, extra={"x": SECRET}) for link in campaign.links)
    target = rng.choice((SECRET, f"{SECRET}-0/0101"))
    ferry = replace(ferry, notes=f"To [[{target}|the isles]].")
    start, end = _shuffled(rng, cave.start, rng.choice(rng.choice((unseen, beyond))))
    cave = replace(cave, start=start, end=end, cost=rng.randrange(9), one_way=rng.random() < 0.5)
    unnoticed = (
        MapLink(name=SECRET, start=start, end=end, visibility=visibility, found_by=(SECRET,))
        for visibility in ("hidden", "secret")
        for start, end in (rng.sample(seen, 2), (rng.choice(seen), rng.choice(beyond)))
    )
    out_of_sight = MapLink(name=SECRET, start=rng.choice(unseen), end=rng.choice(beyond))
    return _shuffled(rng, ferry, chute, cave, *unnoticed, out_of_sight)


def _places(campaign, hex_map, *states):
    fog = party_as_on_map(campaign, campaign.parties[0], hex_map.id).fog
    hex_rect = hex_map.hex_rect
    return [Place(map=hex_map.id, at=at) for at in hex_rect if fog[hex_rect.cell(at)] in states]


def _unknown_places(campaign, hex_map):
    """Those that the party cannot see from where it stands, either."""
    near = set(hex_map.layout.disc(campaign.parties[0].at, 4))
    return [place for place in _places(campaign, hex_map, FogState.UNKNOWN) if place.at not in near]


def _shuffled(rng, *items):
    return tuple(rng.sample(items, len(items)))
