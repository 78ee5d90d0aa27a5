"""Checks that a campaign's records agree with each other, such as that every site is on its map."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from hexdesk.errors import BadInput
from hexdesk.files.campaign.hex_lists import LONG_LIST
from hexdesk.grid import Hex
from hexdesk.grid.address import MAX_COORDINATE
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import River
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.movers import Mover, MoverChange
from hexdesk.model.party import Party
from hexdesk.model.places import places_in
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.rules.registry import rulebook_ids
from hexdesk.rules.validate_upkeep import validate_upkeep


def validate(campaign: Campaign) -> None:
    _check_one_of(campaign.rules.system, rulebook_ids(campaign), "rules.system", "a rulebook")
    _check_distinct((terrain.id for terrain in campaign.terrains), "terrains", "id")
    _check_distinct((hex_map.id for hex_map in campaign.maps if hex_map.id), "maps", "id")
    _check_distinct((party.key for party in campaign.parties), "parties", "id or name")
    _check_distinct((str(session.number) for session in campaign.sessions), "sessions", "number")
    for index, terrain in enumerate(campaign.terrains):
        if terrain.like:
            _check_one_of(terrain.like, STOCK_TERRAINS, f"terrains[{index}].like", "a stock terrain")
    for index, hex_map in enumerate(campaign.maps):
        for code, name in hex_map.legend.items():
            _check_one_of(name, campaign.terrain_table, f'maps[{index}].legend["{code}"]', "a terrain")
        _check_map(hex_map, f"maps[{index}]")
    for index, party in enumerate(campaign.parties):
        _check_party(party, _find_map(campaign, party.map, f"parties[{index}]"), f"parties[{index}]")
        _check_plan(campaign, party, f"parties[{index}]")
        _check_other_maps(campaign, party, f"parties[{index}]")
    _check_parents(campaign)
    _check_distinct((mover.name for mover in campaign.movers), "movers", "name")
    for index, mover in enumerate(campaign.movers):
        _check_mover(mover, _find_map(campaign, mover.map, f"movers[{index}]"), f"movers[{index}]")
    for where, place in places_in(campaign):
        if not campaign.has_map(place.map) or place.at not in campaign.map_by_id(place.map).hex_rect:
            _check_on_map(_find_map(campaign, place.map, where), (place.at,), where)
    for index, link in enumerate(campaign.links):
        _check_link(campaign, link, f"links[{index}]")
    for index, route in enumerate(campaign.routes):
        hex_map = _find_map(campaign, route.map, f"routes[{index}]")
        _check_on_map(hex_map, route.avoid, f"routes[{index}]")
        for waypoint in route.waypoints:
            where = f"routes[{index}]"
            _check_on_map(_find_map(campaign, route.map_of(waypoint), where), (waypoint.at,), where)
    validate_upkeep(campaign)


def _check_map(hex_map: Map, where: str) -> None:
    last = hex_map.hex_rect.hex(hex_map.hex_rect.rows, hex_map.hex_rect.columns)
    if max(last.column, last.row, 1 - hex_map.origin.column, 1 - hex_map.origin.row) > MAX_COORDINATE:
        raise BadInput(f"{where}.origin: the map reaches past column or row {MAX_COORDINATE}.")
    for index, path in enumerate(hex_map.paths):
        _check_run(hex_map, path.hexes, f"{where}.paths[{index}]")
    for index, river in enumerate(hex_map.rivers):
        _check_river(hex_map, river, f"{where}.rivers[{index}]")
    for index, cliff in enumerate(hex_map.cliffs):
        _check_run(hex_map, (cliff.high, cliff.low), f"{where}.cliffs[{index}]")
    for index, crossing in enumerate(hex_map.crossings):
        _check_run(hex_map, crossing.between, f"{where}.crossings[{index}]")
    for index, site in enumerate(hex_map.sites):
        _check_on_map(hex_map, (site.at,), f"{where}.sites[{index}]")
    for index, label in enumerate(hex_map.labels):
        _check_on_map(hex_map, (label.at,), f"{where}.labels[{index}]")
    for index, symbol in enumerate(hex_map.symbols):
        _check_on_map(hex_map, (symbol.at,), f"{where}.symbols[{index}]")
    for index, line in enumerate(hex_map.lines):
        _check_on_map(hex_map, [point.at for point in line.points], f"{where}.lines[{index}]")
    for index, region in enumerate(hex_map.regions):
        _check_on_map(hex_map, region.hexes, f"{where}.regions[{index}]")
    _check_on_map(hex_map, hex_map.hexes, f"{where}.hexes")


def _check_river(hex_map: Map, river: River, where: str) -> None:
    if len({bool(point.corner) for point in river.points}) > 1:
        raise BadInput(f"{where}: a river's points must be all corners or all centres.")
    if len(river.points) < 2 or river.through_centres:
        _check_run(hex_map, [point.hex for point in river.points], where)
        return
    layout = hex_map.layout
    for point in river.points:
        if point.corner not in layout.compass:
            what = f"a corner of a {hex_map.orientation} hex"
            raise _unknown_name_error(point.corner, layout.compass, f"{where}, at {point}", what)
        if point.hex not in hex_map.hex_rect and not any(
            at in hex_map.hex_rect for at in layout.hexes_at(layout.node(point))
        ):
            raise BadInput(f"{where}: {point} is off the map.")
    for (a, start), (b, end) in pairwise(zip(river.points, map(layout.node, river.points), strict=True)):
        if end not in layout.corners_beside(start):
            raise BadInput(f"{where}: it jumps from {a} to {b}, which are not the two ends of one side.")


def _check_party(party: Party, hex_map: Map, where: str) -> None:
    members = [member.name for member in party.members]
    transports = [transport.name for transport in party.transports]
    _check_distinct(members, f"{where}.members", "name")
    _check_distinct(transports, f"{where}.transports", "name")
    places = [party.at, *(transport.at for transport in party.transports)]
    if party.lost:
        places += [party.lost.believed, *party.lost.learned]
    _check_on_map(hex_map, [at for at in places if at is not None], where)
    if party.follow is not None:
        _check_one_of(party.follow, members, f"{where}.follow", "a member")
    for role, name in party.roles.items():
        _check_one_of(name, members, f'{where}.roles["{role}"]', "a member")
    if party.using is not None:
        _check_one_of(party.using, transports, f"{where}.using", "one of its transports")
    _check_fog(party.fog, hex_map, where)


def _check_plan(campaign: Campaign, party: Party, where: str) -> None:
    hex_map = campaign.map_by_id(party.map)
    for index, move in enumerate(party.plan):
        if move.do == "link":
            hex_map = _find_map(campaign, move.map, f"{where}.plan[{index}]")
        if move.to is not None:
            _check_on_map(hex_map, (move.to,), where)


def _check_other_maps(campaign: Campaign, party: Party, where: str) -> None:
    map_ids = [campaign.map_by_id(party.map).id]
    transports = [transport.name for transport in party.transports]
    for index, other in enumerate(party.other_maps):
        place = f"{where}.other_maps[{index}]"
        hex_map = _find_map(campaign, other.map, place)
        if hex_map.id in map_ids:
            raise BadInput(f'{place}: the party is on the map "{hex_map.id}", or lists it twice.')
        map_ids.append(hex_map.id)
        for transport in other.transports:
            if transport.at is None:
                raise BadInput(f'{place}: "{transport.name}" needs the hex that it is `at`.')
            _check_on_map(hex_map, (transport.at,), place)
            transports.append(transport.name)
        _check_fog(other.fog, hex_map, place)
    _check_distinct(transports, f"{where}.other_maps", "transport")


def _check_mover(mover: Mover, hex_map: Map, where: str) -> None:
    records: dict[str, Mover | MoverChange] = {where: mover}
    records |= {f"{where}.changes[{index}]": change for index, change in enumerate(mover.changes)}
    for place, record in records.items():
        _check_on_map(hex_map, record.waypoints, f"{place}.waypoints")
        for wait in record.waits:
            if wait.at not in record.waypoints:
                raise BadInput(f"{place}.waits: {wait.at} is not one of its waypoints.")
        if isinstance(record, MoverChange) and record.put_at:
            _check_on_map(hex_map, [record.put_at], f"{place}.put_at")
    for index, way in enumerate(mover.kept_ways):
        _check_on_map(hex_map, [visit.at for visit in way.visits], f"{where}.kept_ways[{index}]")


def _check_parents(campaign: Campaign) -> None:
    for index, hex_map in enumerate(campaign.maps):
        if parent := hex_map.parent:
            where = f"maps[{index}].parent"
            _check_on_map(_find_map(campaign, parent.map, where), parent.hexes, f"{where}.hexes")
    for index, hex_map in enumerate(campaign.maps):
        line = [hex_map.id]
        while hex_map.parent:
            hex_map = campaign.map_by_id(hex_map.parent.map)
            if hex_map.id in line:
                circle = " → ".join([*line[line.index(hex_map.id) :], hex_map.id])
                raise BadInput(f"maps[{index}].parent: the maps’ parents go round in a circle: {circle}.")
            line.append(hex_map.id)


def _check_link(campaign: Campaign, link: MapLink, where: str) -> None:
    if link.start.at == link.end.at and campaign.same_map(link.start.map, link.end.map):
        raise BadInput(f"{where}: both its ends are at {link.start.at}, so it leads nowhere.")


def _check_fog(fog: ByteGrid | None, hex_map: Map, where: str) -> None:
    if fog and fog.shape != hex_map.terrain.shape:
        rows, columns = hex_map.terrain.shape
        raise BadInput(f"{where}.fog: it must have {rows} rows of {columns} hexes, as its map has.")


def _check_run(hex_map: Map, hexes: Sequence[Hex], where: str) -> None:
    """Checks that the hexes are on the map and that each is next to the one before."""
    if len(hexes) < 2:
        raise BadInput(f"{where}: it needs two points at least.")
    _check_on_map(hex_map, hexes, where)
    for a, b in pairwise(hexes):
        if not hex_map.layout.adjacent(a, b):
            raise BadInput(f"{where}: {a} and {b} are not neighbours.")


def _check_on_map(hex_map: Map, hexes: Collection[Hex], where: str) -> None:
    hex_rect = hex_map.hex_rect
    if len(hexes) >= LONG_LIST:
        ys, xs = hex_rect.cells(hexes)
        if min(ys.min(), xs.min()) >= 0 and ys.max() < hex_rect.rows and xs.max() < hex_rect.columns:
            return
    for at in hexes:
        if at not in hex_rect:
            raise BadInput(f"{where}: {at} is off the map, which runs {hex_rect.range_text}.")


def _find_map(campaign: Campaign, id: str, where: str) -> Map:
    if id:
        _check_one_of(id, [hex_map.id for hex_map in campaign.maps], f"{where}.map", "a map's id")
    return campaign.map_by_id(id)


def _check_one_of(name: str, names: Iterable[str], where: str, what: str) -> None:
    if name not in names:
        raise _unknown_name_error(name, names, where, what)


def _unknown_name_error(name: str, names: Iterable[str], where: str, what: str) -> BadInput:
    return BadInput(f'{where}: "{name}" is not {what} ({", ".join(names) or "there are none"}).')


def _check_distinct(names: Iterable[str], where: str, what: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadInput(f'{where}: two have the {what} "{name}".')
