"""Says where a hex is as a traveller would: by a site, a road, a region, a river or the lie of the land."""

import math
from collections.abc import Container
from functools import cached_property
from itertools import pairwise

from hexdesk.export.facts import terrain_name
from hexdesk.export.recap.words import named
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import SETTLEMENTS, Crossing, Path, River, Site
from hexdesk.model.hexes_on_rivers import riverside_hexes
from hexdesk.model.map_links import Place
from hexdesk.model.river_sides import rivers_on_sides
from hexdesk.model.terrain import BLANK, Terrain

_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_LANDMARK_REACH = 3  # hexes
_OPEN_LAND = ("plains", "grassland", "tundra")


class MapNames:
    """The names on one map. Given a players' view, it can say nothing that they do not know."""

    def __init__(self, campaign: Campaign, map_id: str) -> None:
        self._campaign = campaign
        self.hex_map = campaign.map_by_id(map_id)

    def where(self, at: Hex, unfound: Container[str] = ()) -> str:
        """Such as "in Oakhollow", "on the Queen’s Road near Oakhollow" or "in the hills".

        It names no site or road among `unfound`.
        """
        if site := self.site(at, unfound):
            return f"{'in' if site.kind in SETTLEMENTS else 'at'} {named(site.name)}"
        if water := self.water_at(at):
            return f"on {named(water)}"
        if (road := self._road_names.get(at)) and road not in unfound:
            return f"on {named(road)} {self.bearings(at, unfound, brief=True)}".strip()
        if region := self.region(at):
            return f"in {named(region)}"
        if river := self._river_names.get(at):
            return f"by {named(river)} {self.bearings(at, unfound, brief=True)}".strip()
        return self.by_terrain(at, unfound)

    def by_terrain(self, at: Hex, unfound: Container[str] = ()) -> str:
        """Such as "in the hills north of Oakhollow", whatever region that is in."""
        terrain = self.terrain(at)
        if terrain.id == BLANK:
            return f"in hex {self.hex_map.hex_number(at)}"
        return f"{_on_terrain(terrain)} {self.bearings(at, unfound)}".strip()

    def what(self, at: Hex) -> str:
        """The place as a noun, such as "Oakhollow" or "the hills north of Oakhollow"."""
        return as_noun(self.where(at))

    def naming_region(self, at: Hex) -> str:
        """The region as `where` names it; empty if that names something else."""
        region = named(self.region(at))
        return region if region and not self.site(at) and self.where(at) == f"in {region}" else ""

    def is_in_region_of(self, at: Hex, other: Hex) -> bool:
        """Whether a hex lies in the smallest region that holds another."""
        return at in next((hexes for _, hexes in self._regions if other in hexes), ())

    def site(self, at: Hex, unfound: Container[str] = ()) -> Site | None:
        """The hex's named site; a settlement if there are several."""
        sites = [site for site in self.hex_map.sites_at(at) if site.name and site.name not in unfound]
        return min(sites, key=lambda site: site.kind not in SETTLEMENTS, default=None)

    def region(self, at: Hex) -> str:
        """The name of the smallest region that holds the hex."""
        return next((name for name, hexes in self._regions if at in hexes), "")

    def terrain(self, at: Hex) -> Terrain:
        return self._campaign.terrain_table[self.hex_map.terrain_at(at)]

    def path(self, origin: Hex, target: Hex) -> Path | None:
        return self._paths.get(frozenset((origin, target)))

    def crossing(self, origin: Hex, target: Hex) -> Crossing | None:
        return self._crossings.get(frozenset((origin, target)))

    def river_crossed(self, origin: Hex, target: Hex) -> River | None:
        return self._rivers_by_side.get(frozenset((origin, target)))

    def is_on_road_or_river(self, at: Hex) -> bool:
        return bool(self._road_names.get(at) or self.river_at(at))

    def river_at(self, at: Hex) -> str:
        return self._river_names.get(at, "")

    def water_at(self, at: Hex) -> str:
        """The label of the sea or lake that the hex is part of, if that is written close by."""
        layout, water = self.hex_map.layout, self.terrain(at).water
        for label in self.hex_map.labels if water else ():
            is_near = label.kind == "water" and layout.distance(at, label.at) <= _LANDMARK_REACH
            if is_near and all(self._is_water(each) for each in layout.line(at, label.at)):
                return label.text
        return ""

    def _is_water(self, at: Hex) -> bool:
        return at in self.hex_map.hex_rect and bool(self.terrain(at).water)

    def direction(self, origin: Hex, target: Hex) -> str:
        (x, y), (target_x, target_y) = map(self.hex_map.layout.centre, (origin, target))
        return _COMPASS[round(math.atan2(y - target_y, target_x - x) / (math.pi / 4)) % 8]

    def bearings(self, at: Hex, unfound: Container[str] = (), brief: bool = False) -> str:
        """Such as "north of Oakhollow", or briefly "near Oakhollow"; empty with no site or label near."""
        layout = self.hex_map.layout
        near = [each for each in layout.disc(at, _LANDMARK_REACH) if each in self._landmarks and each != at]
        if not (near := [each for each in near if self._landmarks[each] not in unfound]):
            return ""
        nearest = min(near, key=lambda each: layout.distance(at, each))
        name = named(self._landmarks[nearest])
        if brief or not self.site(nearest):
            return f"near {name}"
        return f"{self.direction(nearest, at)} of {name}"

    @cached_property
    def _landmarks(self) -> dict[Hex, str]:
        labels = {label.at: label.text for label in self.hex_map.labels if label.kind != "note"}
        sites = sorted(self.hex_map.sites, key=lambda site: site.kind in SETTLEMENTS)
        return labels | {site.at: site.name for site in sites if site.name}

    @cached_property
    def _regions(self) -> list[tuple[str, frozenset[Hex]]]:
        regions = sorted(self.hex_map.regions, key=lambda region: len(region.hexes))
        return [(region.name, frozenset(region.hexes)) for region in regions if region.name]

    @cached_property
    def _paths(self) -> dict[frozenset[Hex], Path]:
        paths = sorted(self.hex_map.paths, key=lambda path: (bool(path.name), path.kind == "road"))
        return {frozenset(step): path for path in paths for step in pairwise(path.hexes)}

    @cached_property
    def _road_names(self) -> dict[Hex, str]:
        """Not at a junction, where the party may have been on the other path."""
        names: dict[Hex, str] = {}
        for path in self.hex_map.paths:
            names |= {at: path.name if names.get(at, path.name) == path.name else "" for at in path.hexes}
        return names

    @cached_property
    def _crossings(self) -> dict[frozenset[Hex], Crossing]:
        return {frozenset(crossing.between): crossing for crossing in self.hex_map.crossings}

    @cached_property
    def _rivers_by_side(self) -> dict[frozenset[Hex], River]:
        return {frozenset(side): each.river for each in rivers_on_sides(self.hex_map) for side in each.sides}

    @cached_property
    def _river_names(self) -> dict[Hex, str]:
        courses = (each for each in rivers_on_sides(self.hex_map) if each.river.name)
        return {at: each.river.name for each in courses for at in riverside_hexes(each)}


def as_noun(where: str) -> str:
    """Makes "the hills" of "in the hills"."""
    noun = where.partition(" ")[2]
    return f"the {noun}" if noun.partition(" ")[0] == "sea" else noun


def _on_terrain(terrain: Terrain) -> str:
    if terrain.id == "sea":
        return "at sea"
    is_surface = terrain.water or terrain.base in _OPEN_LAND
    return f"{'on' if is_surface else 'in'} the {terrain_name(terrain).lower()}"


class PlaceNames:
    """The names on each of a campaign's maps."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._maps: dict[str, MapNames] = {}

    def on(self, map_id: str) -> MapNames:
        own_id = self._campaign.map_by_id(map_id).id
        if own_id not in self._maps:
            self._maps[own_id] = MapNames(self._campaign, own_id)
        return self._maps[own_id]

    def where(self, place: Place | None, unfound: Container[str] = ()) -> str:
        """Empty for no place, or for one that is no longer on its map."""
        return self.on(place.map).where(place.at, unfound) if place and self.has(place) else ""

    def what(self, place: Place) -> str:
        return self.on(place.map).what(place.at)

    def has(self, place: Place) -> bool:
        return self._campaign.has_map(place.map) and place.at in self._campaign.map_by_id(place.map).hex_rect
