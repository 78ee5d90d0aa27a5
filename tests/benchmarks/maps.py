"""A campaign of 200 maps: opening it, and going from one map to another."""

import random

from msgspec.structs import replace

from hexdesk.files.storage.save import save
from hexdesk.knowledge.discoveries import true_fog
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.map import MapParent
from hexdesk.model.map_ids import with_explicit_map_ids
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import OtherMap
from tests.benchmarks import worlds
from tests.benchmarks.timing import p95, timed, within
from tests.benchmarks.window import frame, rest, until, window

MAPS = 200
_CHANGES = 40


def many_maps(seed):
    """A 300×300 world, and a tree of 60×60 maps under it. Each has a link, and the party has been on each."""
    rng, campaign = random.Random(seed), with_explicit_map_ids(worlds.campaign(300, seed))
    maps, links, known = list(campaign.maps), [], []
    fog = worlds.campaign(60, seed).parties[0].fog
    for number in range(1, MAPS):
        parent, child = rng.choice(maps), worlds.country(60, seed + number)
        child = replace(child, id=f"map-{number}", name=worlds.name(rng), parent=MapParent(map=parent.id))
        start, end = (Place(map=each.id, at=worlds.anywhere(each.hex_rect, rng)) for each in (parent, child))
        maps.append(child)
        links.append(MapLink(start=start, end=end))
        known.append(OtherMap(map=child.id, fog=fog))
    party = replace(campaign.parties[0], other_maps=tuple(known))
    return replace(campaign.with_party(party), maps=tuple(maps), links=tuple(links))


def players_view_rows(campaign):
    """What the players' view costs at first, and after each step, with every map known and with one."""
    party = campaign.parties[0]
    yield within(f"the players' view of {MAPS} known maps, at first", timed(players_view, campaign, party))
    walk = worlds.wander(campaign.maps[0].hex_rect, random.Random(0), _CHANGES)
    alone = replace(campaign, maps=campaign.maps[:1], links=()), replace(party, other_maps=())
    for what, (game, walker) in ((f"{MAPS} known maps", (campaign, party)), ("one map", alone)):
        times = []
        for at in walk:
            walker = replace(walker, at=at, fog=true_fog(game, walker))
            times.append(timed(players_view, game, walker))
        yield within(f"the players' view after a step, with {what}, 95th percentile", p95(times))


def rows(run):
    rng, file = random.Random(run.seed), run.folder / "maps.hexdesk.json"
    campaign = many_maps(run.seed)
    save(campaign, file)
    yield from players_view_rows(campaign)
    with window(run.folder) as gm:

        def open_file():
            gm.window.files.open(file)
            until(lambda: len(gm.campaign.maps) == MAPS and gm.view.sharp)
            frame()

        def view(map_id):
            frame(gm.session.view_map, map_id)
            until(lambda: gm.view.sharp)

        yield within(
            f"opening {file.stat().st_size / 1e6:.1f} MB, to the finished picture", timed(open_file), 1000
        )
        rest(gm)
        for key, mode in (("F1", "Design"), ("F2", "Plan"), ("F3", "Play")):
            gm.key(key)
            times = [timed(view, hex_map.id) for hex_map in rng.sample(gm.campaign.maps[1:], _CHANGES)]
            yield within(f"changing to a 60×60 map in {mode}, 95th percentile", p95(times), 100)
            yield within(f"changing to the 300×300 map in {mode}", timed(view, gm.campaign.maps[0].id), 100)
        gm.key("F9")
        until(lambda: gm.window.player_screen.is_up_to_date)

        def view_with_players(map_id):
            view(map_id)
            until(lambda: gm.window.player_screen.is_up_to_date)

        times = [timed(view_with_players, each.id) for each in rng.sample(gm.campaign.maps[1:], _CHANGES)]
        yield within("changing map with the player window open, 95th percentile", p95(times), 100)
