"""Random edits to a campaign's maps and links, mixed with play on them."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.editing import map_links
from hexdesk.editing.maps import arranging
from hexdesk.editing.maps.adding import with_map_copied
from hexdesk.editing.maps.removing import MapRemoval
from hexdesk.editing.renumbering import renumber_map
from hexdesk.editing.resizing import grow_rect, resize_map
from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.errors import Refused
from hexdesk.knowledge.other_maps import all_transports
from hexdesk.model.map import Map
from hexdesk.model.map_ids import with_map_added
from hexdesk.model.map_links import MapHex, MapLink, Place
from hexdesk.model.party import TravelOrder
from hexdesk.model.route import Route, Waypoint
from hexdesk.play import gm_overrides, party_plan, split_merge
from hexdesk.play.run import run_plan
from hexdesk.rules.core.live_dice import RollPolicy

MAP_EDITS = ("add", "zoom", "copy", "rename", "reorder", "adopt", "scale", "resize", "renumber", "remove")
LINK_EDITS = ("link", "link", "change_link", "save_route")
PLAY = ("place", "leave_transport", "lose", "split", "merge", *["travel", "pass_through", "go_on"] * 2)
ACTS = (*MAP_EDITS, *LINK_EDITS, *PLAY)


class RandomGm:
    """Each public method gives the campaign after one act of `ACTS`, or raises Refused."""

    def __init__(self, campaign, rng):
        self.campaign, self.rng = campaign, rng
        self.party = rng.choice(campaign.parties)
        self.hex_map = rng.choice((campaign.map_by_id(self.party.map), rng.choice(campaign.maps)))
        self.name = f"Name {rng.randrange(10**8, 10**9)}"

    def _place(self):
        """Often the party's own hex or one near it, so that things meet."""
        hex_map = self.rng.choice((self.hex_map, self.rng.choice(self.campaign.maps)))
        hexes = list(hex_map.hex_rect)
        if self.party.at and self.campaign.same_map(self.party.map, hex_map.id):
            near = hex_map.layout.disc(self.party.at, self.rng.choice((0, 2)))
            hexes = [at for at in near if at in hex_map.hex_rect]
        return Place(map=hex_map.id, at=self.rng.choice(hexes))

    def add(self):
        hex_map = Map.new(5, 4, terrain=self.rng.choice(("grassland", "forest", "mountains")))
        return with_map_added(self.campaign, replace(hex_map, name=self.name))

    def zoom(self):
        place = self._place()
        parent = self.campaign.map_by_id(place.map)
        return with_child_map(self.campaign, parent, [place.at], self.name, self.rng.choice((3, 4)))

    def copy(self):
        campaign = with_map_copied(self.campaign, self.hex_map)
        return campaign.with_map(campaign.maps[-1], arranging.renamed(campaign.maps[-1], self.name))

    def rename(self):
        return self.campaign.with_map(self.hex_map, arranging.renamed(self.hex_map, self.name))

    def reorder(self):
        return arranging.with_map_moved(self.campaign, self.hex_map, self.rng.choice((-1, 1)))

    def adopt(self):
        return arranging.with_parent(
            self.campaign, self.hex_map, self.rng.choice((None, *self.campaign.maps))
        )

    def scale(self):
        miles = self.rng.choice((None, Fraction(1, 2), Fraction(30)))
        return arranging.with_scale(self.campaign, self.hex_map, miles)

    def resize(self):
        hex_rect = grow_rect(self.hex_map.hex_rect, *(self.rng.randint(-2, 1) for _ in range(4)))
        return resize_map(self.campaign, self.hex_map, hex_rect, "grassland")

    def renumber(self):
        return renumber_map(self.campaign, self.hex_map)

    def remove(self):
        return MapRemoval(self.campaign, self.hex_map).result()

    def link(self):
        link = MapLink(
            name=self.name,
            kind=self.rng.choice(("cave", "stair", "portal", "ferry")),
            start=self._place(),
            end=self._place(),
            cost=Fraction(self.rng.choice((0, 1, 30))),
        )
        return map_links.add_link(self.campaign, link)

    def change_link(self):
        link = self._one_of(self.campaign.links)
        changed = (None, replace(link, end=self._place()), replace(link, cost=Fraction(1), one_way=True))
        return map_links.change_link(self.campaign, link, self.rng.choice(changed))

    def save_route(self):
        start, end = self._place(), self._place()
        waypoints = (Waypoint(at=start.at), Waypoint(at=end.at, map=end.map))
        route = Route(name=self.name, map=start.map, waypoints=waypoints)
        return replace(self.campaign, routes=(*self.campaign.routes, route))

    def place(self):
        place = self._place()
        return gm_overrides.place_party(self.campaign, self.party, place.at, place.map)

    def leave_transport(self):
        transport, place = self._one_of(all_transports(self.party)), self._place()
        return gm_overrides.place_transport(self.campaign, self.party, transport, place.at, place.map)

    def lose(self):
        return gm_overrides.set_lost(self.campaign, self.party, not self.party.lost)

    def split(self):
        transports = [each.name for each in all_transports(self.party) if self.rng.random() < 0.5]
        members = [self.party.members[0].name]
        return split_merge.split_party(self.campaign, self.party, self.name, members, transports)

    def merge(self):
        return split_merge.merge_parties(self.campaign, self.party, self.rng.choice(self.campaign.parties))

    def travel(self):
        place = self._place()
        return self._play(party_plan.moves_to(self.campaign, self.party, MapHex(place.map, place.at)))

    def pass_through(self):
        passage = self._one_of(party_plan.passages_here(self.campaign, self.party))
        return self._play(party_plan.moves_through(self.campaign, self.party, passage))

    def go_on(self):
        return self._play(self.party.plan)

    def _play(self, moves):
        campaign, party = self.campaign, replace(self.party, plan=moves)
        order = TravelOrder(until=self.rng.choice(("step", "day")))
        for step in run_plan(campaign, party, order, RollPolicy(gm=self.rng.random() < 0.3)):
            campaign = step.campaign
        return campaign

    def _one_of(self, choices):
        if not choices:
            raise Refused("There is none.")
        return self.rng.choice(choices)
