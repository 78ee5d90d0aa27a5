"""Builders of campaigns with several maps, and of routes across them."""

import json

from hexdesk.cli.campaigns import find_place
from hexdesk.files.campaign.load import loads
from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.journey import plan_journey
from tests.builders import LEGEND, planner_of, written


def link(start, end, cost=1, **more):
    """A link between two places such as "vale/3,1"."""
    ends = [dict(zip(("map", "at"), place.split("/"), strict=True)) for place in (start, end)]
    return {"from": ends[0], "to": ends[1], "cost": cost, **more}


def linked(maps, *links, **options):
    """`maps` has each map's rows by its id, as "ggg/gfg". The party starts at 1,1 of the first."""
    (first, rows), *others = maps.items()
    contents = written(*rows.split("/"), id=first, name=first.title(), top={"links": list(links)}, **options)
    contents["maps"] += [
        {
            "id": id,
            "name": id.title(),
            "legend": LEGEND,
            "terrain": [" ".join(row) for row in rows.split("/")],
        }
        for id, rows in others
    ]
    loaded = loads(json.dumps(contents).encode())
    assert not loaded.warnings
    return loaded.campaign


def route_of(game, *places, using=None, **options):
    stops = [find_place(game, place) for place in places]
    return Route(waypoints=tuple(Waypoint(map=map_id, at=at, using=using) for map_id, at in stops), **options)


def plan(game, *places, limit="all", **options):
    """The journey through these places, and its itinerary."""
    planner = planner_of(game, limit)
    journey = plan_journey(planner, route_of(game, *places, **options))
    return journey, build_itinerary(planner, journey.moves, journey.start)


def places_of(journey):
    return " ".join(f"{map_id}/{at}" for map_id, at in journey.places)
