"""Which of the campaign's tables give the encounters in a hex."""

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable, Time
from hexdesk.model.map import Map
from hexdesk.rules.dice.random_tables import name_key


def tables_at(campaign: Campaign, hex_map: Map, at: Hex, time: Time) -> list[RandomTable]:
    """The encounter tables that fit most closely: by region first, then by terrain, then by time."""
    if not campaign.tables:
        return []
    terrain = campaign.terrain_table[hex_map.terrain_at(at)]
    regions = {name_key(region.name) for region in hex_map.regions if at in region.hexes}
    fitting: dict[tuple[bool, bool, bool, bool], list[RandomTable]] = {}
    for table in campaign.tables:
        terrains = {name_key(name).replace(" ", "-") for name in table.terrains}
        if (
            table.wandering
            and table.rows
            and table.time in ("any", time)
            and (not terrains or terrains.intersection(terrain.lineage))
            and (not table.regions or regions & set(map(name_key, table.regions)))
        ):
            closeness = (bool(table.regions), terrain.id in terrains, bool(terrains), table.time == time)
            fitting.setdefault(closeness, []).append(table)
    return fitting[max(fitting)] if fitting else []
