"""How a map's hexes compare with the hexes that its rulebook was written for."""

import math
from fractions import Fraction
from typing import NamedTuple

from hexdesk.model.map import Map
from hexdesk.numbers import precise_text


class Scale(NamedTuple):
    """The size of a map's hexes, in the rulebook's own hexes.

    A check that the rules make once a hex *covers* one of the rulebook's hexes. What is left of that
    distance is saved with the party, and the next check falls due when a step is longer than it.
    """

    ratio: Fraction = Fraction(1)
    factor: float = 1.0  # the ratio, for planning
    miles: Fraction = Fraction(0)  # across a hex of the map, unless its scale is the usual one
    is_usual: bool = True  # the map has the rulebook's own scale
    is_coarse: bool = False  # its hexes are larger than the rulebook's
    whole_hexes: int = 1  # the ratio rounded up, for limits on the days or the rounds of one step

    @staticmethod
    def of(hex_map: Map, rulebook_miles: Fraction) -> "Scale":
        miles = hex_map.hex_miles
        if miles is None or miles == rulebook_miles:
            return _USUAL
        ratio = miles / rulebook_miles
        return Scale(ratio, float(ratio), miles, False, ratio > 1, math.ceil(ratio))

    @property
    def granularity(self) -> Fraction:
        """What to multiply a search's unit of cost by: it divides the ratio, and is never more than 1."""
        return self.ratio / self.whole_hexes if self.is_coarse else self.ratio

    @property
    def hex_text(self) -> str:
        """Such as "a 24-mile hex"."""
        miles = precise_text(self.miles)
        article = "an" if miles.startswith("8") or miles.partition(".")[0] in ("11", "18") else "a"
        return f"{article} {miles}-mile hex"


_USUAL = Scale()


def checks_due(cover: Fraction, distance: Fraction) -> tuple[int, Fraction]:
    """The checks that a distance needs beyond what is covered, at 1 each, and the cover left after it."""
    count = max(0, math.ceil(distance - cover))
    return count, cover + count - distance
