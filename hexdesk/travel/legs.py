"""The hexes of one leg of a route, where its transport does not carry the party all the way."""

from contextlib import suppress
from itertools import pairwise

from hexdesk.grid import Hex
from hexdesk.model.route import Waypoint
from hexdesk.rules.passage import is_ship
from hexdesk.travel.planner import NoRoute, Planner, Start
from hexdesk.travel.search import Solver
from hexdesk.travel.tariff import Terms


def find_leg(
    planner: Planner, terms: Terms, at: Hex, berth: Hex | None, end: Waypoint, solver: Solver
) -> list[Hex]:
    """`berth` is where the transport is; None if it is with the party."""
    start, transport = planner.start(at, terms.using, berth), planner.party.transport(terms.using)
    if berth not in (None, at) and end.at != at:
        assert berth is not None
        aboard = _unbarred(planner, terms, start, [at, berth])
        return aboard[:1] + find_leg(planner, terms, berth, berth, end, solver)
    if end.direct:
        return _unbarred(planner, terms, start, planner.world.frame.line(at, end.at))
    if transport and not is_ship(transport) and terms.allow:
        return _riding_or_leaving(planner, terms, start, end.at, solver)
    return planner.path(terms, start, end.at, solver)


def _unbarred(planner: Planner, terms: Terms, start: Start, hexes: list[Hex]) -> list[Hex]:
    if (barred := planner.in_the_way(terms._replace(avoid=frozenset()), start, hexes)).obstacles:
        raise barred
    return hexes


def _riding_or_leaving(planner: Planner, terms: Terms, start: Start, end: Hex, solver: Solver) -> list[Hex]:
    """A search prices a whole leg on one transport, but mounts and wheels stay behind at a barrier.

    So this weighs riding round them all against leaving at the first that a rider or a walker would cross.
    """
    afoot = terms._replace(using=None)

    def ridden(hexes: list[Hex]) -> int:
        """How many steps come before the first barrier."""
        sides = (planner.land.side(a, b) for a, b in pairwise(hexes))
        return next((n for n, side in enumerate(sides) if side.rapids or side.cliff), len(hexes) - 1)

    def cost(hexes: list[Hex]) -> float:
        steps, total = list(pairwise(hexes)), 0.0
        for part, each in ((steps[: ridden(hexes)], terms), (steps[ridden(hexes) :], afoot)):
            tariff = planner.tariff(each)
            total += sum(tariff.step_weight(*step) for step in part) * float(
                planner.paper.grain(tariff.transport)
            )
        return total

    ways = []
    with suppress(NoRoute):
        ways.append(planner.path(terms._replace(allow=()), start, end, solver))
    for guide in (terms, afoot):
        with suppress(NoRoute):
            hexes = planner.path(guide, start, end, solver)
            if (last := ridden(hexes)) < len(hexes) - 1:
                ride = planner.path(terms._replace(allow=()), start, hexes[last], solver)
                ways.append(ride + planner.path(afoot, Start(hexes[last + 1]), end, solver))
    return min(ways, key=cost) if ways else planner.path(terms, start, end, solver)
