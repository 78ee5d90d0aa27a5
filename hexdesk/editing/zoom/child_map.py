"""Makes a child map of some hexes, and adds it to the campaign."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from hexdesk.editing.lettering import with_automatic_names
from hexdesk.editing.renumbered_note_links import with_links_to_parent
from hexdesk.editing.renumbering import Renumbering
from hexdesk.editing.resizing import resized_map
from hexdesk.editing.zoom.enlargement import Enlargement, child_rect
from hexdesk.editing.zoom.lines import with_lines
from hexdesk.editing.zoom.places import importance, with_places
from hexdesk.editing.zoom.terrain import with_blended_terrain
from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import CoarseGrid, concealed_hexes
from hexdesk.model.map import MAX_MAP_SIDE, MIN_MILES, USUAL_ACROSS, Map, MapParent
from hexdesk.model.map_ids import unused_map_id, with_first_map_named, with_map_added
from hexdesk.rules.registry import rulebook_of

MIN_ACROSS, MAX_ACROSS = 3, 60
_MAX_HEXES = 100_000
_TOO_LARGE = f"The new map would have over {_MAX_HEXES:,} hexes. Select less, or choose fewer hexes across."


def with_child_map(
    campaign: Campaign,
    parent: Map,
    hexes: Iterable[Hex],
    name: str = "",
    across: int = USUAL_ACROSS,
    id: str = "",
) -> Campaign:
    """The campaign with a child of these hexes as its last map. The same parent gives the same child."""
    shown = tuple(sorted(set(hexes)))
    miles = child_scale(campaign, parent, shown, across)[1]
    parent_index = campaign.index_of_map(parent)
    campaign = with_first_map_named(campaign)
    if not campaign.maps[0].id:  # it is about to get an id, which must not be the one asked for
        first_id = unused_map_id(campaign.maps[0].display_name, {id, *(each.id for each in campaign.maps)})
        campaign = campaign.with_map(campaign.maps[0], replace(campaign.maps[0], id=first_id))
    parent = campaign.maps[parent_index]
    child = with_automatic_names(_draw_child(Enlargement(parent, campaign.terrain_table, shown, across)))
    name = name.strip() or suggested_name(parent, shown)
    look = replace(child.look, title=name if parent.look.title else "")
    child = replace(child, id=id, name=name, hex_miles=miles, underground=parent.underground, look=look)
    return with_map_added(campaign, child)


def child_scale(
    campaign: Campaign, parent: Map, hexes: tuple[Hex, ...], across: int
) -> tuple[HexRect, Fraction]:
    """A rectangle of the size that the child would be, and the miles across its hexes. It may be refused."""
    if not hexes:
        raise Refused("Choose a hex to zoom into.")
    if not MIN_ACROSS <= across <= MAX_ACROSS:
        raise Refused(f"A hex can be from {MIN_ACROSS} to {MAX_ACROSS} hexes across, not {across}.")
    miles = rulebook_of(campaign).map_miles(campaign, parent) / across
    if miles < MIN_MILES:
        raise Refused("Its hexes would be under a hundredth of a mile across. Choose fewer hexes across.")
    if len(hexes) * across**2 > _MAX_HEXES:  # before measuring, which is slow for a vast selection
        raise Refused(_TOO_LARGE)
    hex_rect = child_rect(parent, hexes, across)
    if len(hex_rect) > _MAX_HEXES:
        raise Refused(_TOO_LARGE)
    if max(hex_rect.columns, hex_rect.rows) > MAX_MAP_SIDE:
        raise Refused(f"The new map would be over {MAX_MAP_SIDE} hexes long. Select less.")
    return hex_rect, miles


def suggested_name(parent: Map, hexes: tuple[Hex, ...]) -> str:
    """A name from a site there, or else from a hex's number. Players may read it, so it tells no secret."""
    concealed = concealed_hexes(parent.regions)
    shown = set(hexes) - concealed
    sites = [site for site in parent.sites if site.at in shown and site.name and site.visibility == "obvious"]
    if sites:
        return f"Around {min(sites, key=importance).name}"
    number = parent.hex_number(hexes[len(hexes) // 2])
    return f"Hex {number}" if len(hexes) == 1 else f"Around hex {number}"


def _draw_child(enlargement: Enlargement) -> Map:
    parent, hex_rect, nesting = enlargement.parent, enlargement.hex_rect, enlargement.nesting
    child = Map(
        parent=MapParent(map=parent.id, hexes=nesting.hexes, centre=nesting.centre, across=nesting.across),
        orientation=parent.orientation,
        shifted=parent.shifted,
        origin=hex_rect.hex(0, 0),
        legend=parent.legend,
        terrain=ByteGrid.filled((hex_rect.rows, hex_rect.columns)),
        look=replace(
            parent.look, locked=(), coarse_grid=CoarseGrid(across=nesting.across, centre=nesting.centre)
        ),
    )
    for add in (with_blended_terrain, with_lines, with_places):
        child = add(enlargement, child)
    child = resized_map(child, enlargement.child_rect, None)
    return Renumbering.of(child).apply_to_map(with_links_to_parent(child, parent))
