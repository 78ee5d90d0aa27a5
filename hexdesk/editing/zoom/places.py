"""The sites, hex details, regions, labels and drawings of a child map."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexdesk.editing.crossings import slots_at
from hexdesk.editing.drawings import line_through, lines_within, symbol_at
from hexdesk.editing.zoom.enlargement import Enlargement, chance_at
from hexdesk.grid import Hex, Point
from hexdesk.model.cartography import Label, Region
from hexdesk.model.drawings import FreeLine, FreeSymbol, LinePoint
from hexdesk.model.features import SETTLEMENTS, HexDetail, Site
from hexdesk.model.map import Map

_ON_THE_SHORE = ("port", "lighthouse", "wreck")


def with_places(enlargement: Enlargement, child: Map) -> Map:
    parent = enlargement.parent
    return replace(
        child,
        sites=tuple(site for at in enlargement.parent_rect for site in _sites(enlargement, child, at)),
        hexes=dict(_details(enlargement)),
        regions=tuple(_regions(enlargement, child)),
        labels=tuple(_label(enlargement, x) for x in parent.labels if x.at in enlargement.nesting.hexes),
        symbols=tuple(_symbol(enlargement, x) for x in parent.symbols if x.at in enlargement.parent_rect),
        lines=tuple(
            _line(enlargement, x) for x in lines_within(parent, enlargement.parent_rect.__contains__)
        ),
    )


def _sites(enlargement: Enlargement, child: Map, parent_hex: Hex) -> Iterator[Site]:
    """A hex's sites: the chief one at the centre, where the paths meet, and the others spread round it."""
    sites = enlargement.parent.sites_at(parent_hex) if parent_hex in enlargement.parent.hex_rect else []
    if not sites:
        return
    layout, ground = enlargement.layout, _open_ground(enlargement, child, parent_hex)
    centre = ground[0]
    shore = [at for at in ground if _is_shore(enlargement, child, at)]
    on_a_path = any(centre in path.hexes for path in child.paths if path.visibility == "obvious")
    chance_at(parent_hex, "sites").shuffle(ground)
    taken: list[Hex] = []

    def room(at: Hex) -> tuple[int, int]:
        nearest = min((layout.distance(at, other) for other in taken), default=enlargement.across)
        return min(nearest, max(1, enlargement.across // 3)), -layout.distance(at, centre)

    # Those that players see are placed first, so that where they are tells nothing of the others.
    for site in sorted(sites, key=lambda site: (site.visibility != "obvious", importance(site))):
        free_shore = [at for at in shore if at not in taken]
        by_the_water = site.kind in _ON_THE_SHORE and free_shore and (taken or not on_a_path)
        taken.append(max(free_shore if by_the_water else ground, key=room))
        yield replace(site, at=taken[-1])


def importance(site: Site) -> int:
    """For sorting: the largest settlement first."""
    return SETTLEMENTS.index(site.kind) if site.kind in SETTLEMENTS else len(SETTLEMENTS)


def _is_shore(enlargement: Enlargement, child: Map, at: Hex) -> bool:
    wet = enlargement.is_water(child, at)
    return any(enlargement.is_water(child, other) != wet for other in enlargement.layout.neighbours(at))


def _open_ground(enlargement: Enlargement, child: Map, parent_hex: Hex) -> list[Hex]:
    """The centre of a parent's hex, then what can be reached in it with no coast, river or cliff to cross."""
    layout, nesting = enlargement.layout, enlargement.nesting
    reached = [nesting.centre_of(parent_hex)]
    wet = enlargement.is_water(child, reached[0])
    rest = {
        at
        for at in enlargement.hexes_in(parent_hex)[1:]
        if enlargement.is_water(child, at) == wet and nesting.parent_hexes_under(at) == [parent_hex]
    }
    for at in reached:
        onward = [
            other for other in layout.neighbours(at) if other in rest and not slots_at(child, at, other)
        ]
        rest.difference_update(onward)
        reached += onward
    return reached


def _details(enlargement: Enlargement) -> Iterator[tuple[Hex, HexDetail]]:
    """A hex's notes, vantage point and feature go to its centre. Its costs, DCs and a barrier fill it."""
    details = [
        (at, detail) for at, detail in enlargement.parent.hexes.items() if at in enlargement.parent_rect
    ]
    for parent_hex, detail in sorted(details):
        centre, *rest = enlargement.hexes_in(parent_hex)
        yield centre, detail
        barrier = detail.feature if detail.feature and detail.feature.barrier else None
        if barrier or detail.extra:
            spread = HexDetail(feature=barrier, extra=detail.extra)
            under = enlargement.nesting.parent_hexes_under
            yield from ((at, spread) for at in rest if under(at)[0] == parent_hex)


def _regions(enlargement: Enlargement, child: Map) -> Iterator[Region]:
    """The regions on the child. One that is fogged for the players also keeps its hexes whole."""
    owned = _hexes_by_owner(enlargement, child) if enlargement.parent.regions else {}
    stand_ins = {at: enlargement.stand_in(at) for at in enlargement.parent_rect}
    for region in enlargement.parent.regions:
        members = set(region.hexes)
        inside = [at for at, stand_in in stand_ins.items() if stand_in in members]
        hexes = {at for parent_hex in inside for at in owned.get(parent_hex, ())}
        if region.conceals:
            hexes.update(at for parent_hex in inside for at in enlargement.hexes_in(parent_hex))
        if hexes:
            yield replace(region, hexes=tuple(sorted(hexes)))


def _hexes_by_owner(enlargement: Enlargement, child: Map) -> dict[Hex, list[Hex]]:
    """Shares out the child's hexes among the parent's, so that a border on the coast follows the new coast.

    A headland goes to the nearest hex of land, and a bay to the nearest of water.
    """
    layout, centre_of = enlargement.layout, enlargement.nesting.centre_of

    def owner(at: Hex, under: Hex) -> Hex:
        wet = enlargement.is_water(child, at)
        if wet == bool(enlargement.terrain(under).water):
            return under
        alike = (other for other in layout.neighbours(under) if wet == bool(enlargement.terrain(other).water))
        return min(alike, key=lambda other: layout.distance(centre_of(other), at), default=under)

    under = {at: each for each in enlargement.parent_rect for at in enlargement.hexes_in(each)}
    owned: dict[Hex, list[Hex]] = {}
    for at in enlargement.child_rect:
        owned.setdefault(owner(at, under[at]), []).append(at)
    return owned


def _label(enlargement: Enlargement, label: Label) -> Label:
    """A label in the same place. It keeps its size against a hex, or it would cover the child."""
    at = enlargement.layout.hex_at(*_child_point(enlargement, label))
    if at not in enlargement.hexes_in(label.at):
        at = enlargement.nesting.centre_of(label.at)
    return replace(label, at=at, offset=(0.0, 0.0))


def _child_point(enlargement: Enlargement, placed: Label | FreeSymbol | LinePoint) -> Point:
    x, y = enlargement.layout.centre(enlargement.nesting.centre_of(placed.at))
    return x + placed.offset[0] * enlargement.across, y + placed.offset[1] * enlargement.across


def _symbol(enlargement: Enlargement, symbol: FreeSymbol) -> FreeSymbol:
    """A symbol in the same place. Like a label, it keeps its size against a hex."""
    return symbol_at(enlargement.hex_rect, symbol, _child_point(enlargement, symbol))


def _line(enlargement: Enlargement, line: FreeLine) -> FreeLine:
    return line_through(enlargement.hex_rect, line, (_child_point(enlargement, each) for each in line.points))
