"""Which of the campaign's tables give the encounters in a hex."""

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable, Time
from hexdesk.model.map import Map
from hexdesk.model.region_nesting import is_inside, regions_at
from hexdesk.rules.dice.random_tables import name_key


def tables_at(campaign: Campaign, hex_map: Map, at: Hex, time: Time) -> list[RandomTable]:
    """The encounter tables that fit most closely: by region first, then by terrain, then by time.

    A region's tables give way to those of a region inside it.
    """
    if not campaign.tables:
        return []
    terrain = campaign.terrain_table[hex_map.terrain_at(at)]
    here = regions_at(hex_map.regions, at)
    depths = {
        name_key(each.name): 1 + sum(is_inside(each, other) for other in here) for each in reversed(here)
    }
    fitting: dict[tuple[int, bool, bool, bool], list[RandomTable]] = {}
    for table in campaign.tables:
        terrains = {name_key(name).replace(" ", "-") for name in table.terrains}
        depth = max((depths.get(name_key(name), 0) for name in table.regions), default=0)
        if (
            table.wandering
            and table.rows
            and table.time in ("any", time)
            and (not terrains or terrains.intersection(terrain.lineage))
            and (not table.regions or depth)
        ):
            closeness = (depth, terrain.id in terrains, bool(terrains), table.time == time)
            fitting.setdefault(closeness, []).append(table)
    return fitting[max(fitting)] if fitting else []
