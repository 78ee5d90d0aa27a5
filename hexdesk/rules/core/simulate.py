"""Running a task to its end without a GM, for itineraries and a hazard's outlook."""

from collections.abc import Callable

from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import TrialMask, any_, not_


def run_to_end(
    state: TravelState,
    task: Task,
    mask: TrialMask,
    before_camp: Callable[[], None] | None = None,
    after_camp: Callable[[], None] | None = None,
) -> TrialMask:
    """Takes a task to its end, resting as needed. Returns the trials that got through."""
    last_day = state.day + state.most_idle_days
    working = mask & task.pending()
    for _ in range(state.most_rounds):
        if not any_(working):
            break
        if any_(tired := working & task.must_rest()):
            if before_camp:
                before_camp()
            state.camp(tired)
            if after_camp:
                after_camp()
            if not task.always_gets_on:
                mask = mask & (state.day <= last_day)
            working = working & mask
            tired = tired & task.must_rest()
        damage = state.damage
        task.advance(working & not_(tired))
        if state.damage is not damage:
            mask = mask & not_(state.anyone_down())
        working = working & mask & task.pending()
    return mask & not_(working)
