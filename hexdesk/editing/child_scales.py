"""Keeps a child map's scale in step with its parent's."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import MIN_MILES, Map
from hexdesk.rules.registry import rulebook_of


def with_children_rescaled(before: Campaign, after: Campaign) -> Campaign:
    """`after`, in which each child that fitted its parent's scale in `before` fits it again.

    A parent's scale changes with the rulebook or the house rules, or by hand. Both have the same maps.
    """
    old_rulebook, new_rulebook = rulebook_of(before), rulebook_of(after)

    def miles(new: Map) -> Fraction:
        old = before.map_by_id(new.id)
        if old.parent and new.parent and new.parent.hexes and new.hex_miles == old.hex_miles:
            fitted = old_rulebook.map_miles(before, before.map_by_id(old.parent.map)) / old.parent.across
            if old.hex_miles == fitted:
                return max(miles(after.map_by_id(new.parent.map)) / new.parent.across, MIN_MILES)
        return new_rulebook.map_miles(after, new)

    rescaled = after
    for hex_map in after.maps:
        if hex_map.hex_miles and (wanted := miles(hex_map)) != hex_map.hex_miles:
            rescaled = rescaled.with_map(hex_map, replace(hex_map, hex_miles=wanted))
    return rescaled
