"""The odds of a journey of 40 hexes: the first estimate, and the settled one."""

import random
import statistics

from msgspec.structs import replace

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.starters import blank_rulebook, ready_made_rules, with_ready_made
from hexdesk.editing.rulebooks import with_rulebook
from hexdesk.planning.odds import progressive_odds
from hexdesk.rules.registry import shipped_ids
from tests import builders
from tests.benchmarks import worlds
from tests.benchmarks.timing import timed, within
from tests.calibration import UPKEEP

_LOWLAND = "gggfh"
_ROWS_EACH_SIDE = 6


def one_row(row, system):
    """A party that gets lost has nowhere to stray to."""
    return worlds.four_members(builders.campaign(row).maps[0], system), 1


def open_country(row, system, rng):
    """Each mountain is part of a range that runs right across the map."""
    others = [
        "".join(each if each == "m" else rng.choice(_LOWLAND) for each in row)
        for _ in range(2 * _ROWS_EACH_SIDE)
    ]
    start = _ROWS_EACH_SIDE + 1
    party = {"at": f"1,{start}", "supplies": {"rations": 400}}
    upkept = builders.campaign(
        *others[:_ROWS_EACH_SIDE], row, *others[_ROWS_EACH_SIDE:], system=system, party=party, top=UPKEEP
    )
    members = worlds.four_members(upkept.maps[0], system).parties[0].members
    return upkept.with_party(replace(upkept.parties[0], members=members)), start


def under_a_hazard_die(row, rng):
    """Watches, a hazard die and getting lost, as the editor offers them."""
    draft = RulebookDraft.of(blank_rulebook(), is_new=True)
    for rule in ("A hazard die, each watch", "Getting lost on 1 in 6, off a path", "A night’s rest heals"):
        draft = with_ready_made(draft, ready_made_rules(draft.data)[rule])
    game, start = open_country(row, "bx", rng)
    return with_rulebook(game, draft.finished(game)), start


def first_and_settled(game, row_number):
    moves = builders.route(game, f"1,{row_number}", f"41,{row_number}")[0].moves
    times = []
    for _ in range(3):
        estimates = progressive_odds(builders.planner_of(game), moves)
        times.append((timed(next, estimates), timed(next, estimates)))
    return map(statistics.median, zip(*times, strict=True))


def rows(run):
    rng = random.Random(run.seed)
    for system, mountains in (("pf2e", 3), ("pf2e", 8), ("gurps", 8), *((id, 8) for id in shipped_ids())):
        hexes = [*rng.choices(_LOWLAND, k=40 - mountains), *"m" * mountains]
        rng.shuffle(hexes)
        row = "g" + "".join(hexes)
        for where, journey in (
            ("in one row", one_row(row, system)),
            ("in open country, with weather, encounters and rations", open_country(row, system, rng)),
        ):
            first, settled = first_and_settled(*journey)
            what = f"40 hexes with {mountains} mountains {where}, {system}"
            yield within(f"{what}: a first estimate", first, 100)
            yield within(f"{what}: settled", settled, 500)
    first, settled = first_and_settled(*under_a_hazard_die(row, rng))
    what = "40 hexes in open country, under watches, a hazard die and getting lost"
    yield within(f"{what}: a first estimate", first, 100)
    yield within(f"{what}: settled", settled, 500)
