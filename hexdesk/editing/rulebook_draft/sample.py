"""The journey on which the editor tries a rulebook."""

import numpy as np
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.features import Path
from hexdesk.model.map import Map
from hexdesk.model.party import Member, Party
from hexdesk.model.party_choices import in_play
from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import plan_journey
from hexdesk.planning.own_way import route_planner
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.rules.registry import own_copy

_BY_ROAD = ("farmland", "grassland", "forested-hills")
_ACROSS_COUNTRY = ("plains", "forest", "swamp", "hills", "mountains", "desert", "jungle", "snow")


def working_route(campaign: Campaign) -> Route | None:
    return next((route for route in campaign.routes if not route.name and len(route.waypoints) > 1), None)


def sample_journey(campaign: Campaign) -> tuple[Campaign, Route]:
    """One traveller under the campaign's rulebook, along a road and then over each common terrain."""
    terrains = (*_BY_ROAD, *_ACROSS_COUNTRY)
    blank = Map.new(len(terrains), 1)
    hexes = [Hex.parse(f"{number},1") for number in range(1, len(terrains) + 1)]
    hex_map = replace(
        blank,
        terrain=ByteGrid.from_array(np.array([[blank.terrain_ids.index(id) for id in terrains]], np.uint8)),
        paths=(Path(hexes=tuple(hexes[: len(_BY_ROAD)])),),
    )
    data = own_copy(campaign, campaign.rules.system)
    sample = Campaign(
        maps=(hex_map,),
        parties=(Party(at=hexes[0], members=(Member(name="A traveller"),)),),
        rules=Rules(system=campaign.rules.system),
        rulebooks=(data,) if data else (),
    )
    return sample, Route(waypoints=(Waypoint(at=hexes[0]), Waypoint(at=hexes[-1])))


def itinerary_of(campaign: Campaign, route: Route, checkpoint: Checkpoint = never_cancel) -> Itinerary:
    """For the party in play, by the ways that Plan lets it use. Raises Refused."""
    planner = route_planner(campaign, in_play(campaign), route)
    journey = plan_journey(planner, route, checkpoint)
    return build_itinerary(planner, journey.moves, journey.start, checkpoint)
