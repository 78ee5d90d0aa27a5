"""How long races take to work out, and how closely they agree with Play."""

from functools import partial

from tests.benchmarks.timing import Row, median, within
from tests.builders import campaign
from tests.planning.test_races import WOODS, journey_and_races, pursuer, race_gaps

JOURNEYS = 1000
MAX_POINTS = 5


def rows(run):
    for system, speed in (("pf2e", 30), ("gurps", 40), ("bx", 40)):
        gaps = race_gaps(system, JOURNEYS, speed)
        worst = 100 * max(abs(forecast - played) for forecast, played in gaps.values())
        measured = f"within {worst:.1f} points; {gaps['caught'][0]:.0%} are caught"
        peer = f"played: {gaps['caught'][1]:.0%}"
        yield Row(
            f"a pursuer and a rival, {system}", f"{MAX_POINTS} points", measured, worst <= MAX_POINTS, peer
        )
    game = campaign(*WOODS, party={"at": "4,2"}, top={"movers": [pursuer("1,2", "4,2")]})
    yield within(
        "the odds of 8 hexes, with a pursuit", median(partial(journey_and_races, game, "12,2"), 3), 500
    )
