"""Which hexes lie on a river."""

from hexdesk.grid import Hex
from hexdesk.model.river_sides import RiverOnSides


def riverside_hexes(course: RiverOnSides) -> set[Hex]:
    """Those that the river runs through, or along a side of."""
    if course.river.through_centres:
        return {point.hex for point in course.river.points}
    return {at for banks in course.sides for at in banks}
