"""Running a task to its end without a GM, for itineraries and odds."""

from collections.abc import Callable

from hexdesk.rules.march import March
from hexdesk.rules.task import MOST_ROUNDS, Task
from hexdesk.rules.trials import Mask, no, some


def see_through(
    march: March,
    task: Task,
    mask: Mask,
    before_camp: Callable[[], None] | None = None,
    each_round: Callable[[], None] | None = None,
) -> Mask:
    """Takes a task to its end, resting as needed. Returns the trials that got through."""
    last_day = march.day + march.campaign.rules.idle_days
    working = mask & task.pending()
    for _ in range(MOST_ROUNDS):
        if not some(working):
            break
        if each_round:
            each_round()
        if some(tired := working & task.must_rest()):
            if before_camp:
                before_camp()
            march.camp(tired)
            mask = mask & (march.day <= last_day)
            working = working & mask
            tired = tired & task.must_rest()
        damage = march.damage
        task.advance(working & no(tired))
        if march.damage is not damage:
            mask = mask & no(march.down())
        working = working & mask & task.pending()
    return mask & no(working)
