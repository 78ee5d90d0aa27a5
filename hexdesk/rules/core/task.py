"""Tasks: a move under way, as stages that each advance by one round or one leg at a time."""

from collections.abc import Callable
from operator import methodcaller
from typing import NamedTuple, Protocol

from hexdesk.grid import Hex
from hexdesk.model.record import Record
from hexdesk.rules.core.trial_arithmetic import TrialMask, any_, any_of, not_

MAX_ROUNDS = 500  # for one move; past that it is hopeless
_pending = methodcaller("pending")


class Stage(Protocol):
    """One part of a task, such as climbing a cliff or paying for a hex."""

    def pending(self) -> TrialMask:
        """The trials that have not finished this stage."""

    def advance(self, mask: TrialMask) -> None:
        """One round, for the trials in `mask`."""


class SingleRound:
    """A stage that takes a single round. It is not saved, so only a task's last stage can be one."""

    def __init__(self, act: Callable[[TrialMask], None]) -> None:
        self._act = act
        self._pending: TrialMask = True

    def pending(self) -> TrialMask:
        return self._pending

    def advance(self, mask: TrialMask) -> None:
        self._act(mask)
        self._pending = self._pending & not_(mask)


class GentlerRule(NamedTuple):
    """A setting of the rulebook that would make a hazard easier."""

    name: str  # such as "six rounds"
    explanation: str
    settings: Record  # the rulebook's section of the rules, with that setting


class Hazard(NamedTuple):
    """A danger that travel stops before, so that the GM can decide how to meet it."""

    text: str
    options: tuple[str, ...]  # the move options that apply
    advice: str = ""
    follows: bool = False  # whether following an expert would count
    gentler: GentlerRule | None = None

    @staticmethod
    def combine(hazards: "list[Hazard]") -> "Hazard | None":
        """The hazards of one step, combined into one."""
        if not hazards:
            return None
        texts, options, advice, follows, gentler = zip(*hazards, strict=True)
        return Hazard(
            " ".join(texts),
            sum(options, ()),
            " ".join(filter(None, dict.fromkeys(advice))),
            any(follows),
            next(filter(None, gentler), None),
        )


class Task:
    """One move under way: a list of stages, which each trial finishes in order."""

    always_gets_on = False  # each day brings its end nearer, so it is never given up as hopeless

    def __init__(self, place: Hex, why: str, stages: list[Stage]) -> None:
        self.place = place  # the hex where its cost is paid
        self.why = why
        self.stages = stages

    def pending(self) -> TrialMask:
        return any_of(map(_pending, self.stages))

    def advance(self, mask: TrialMask) -> None:
        """Each trial in `mask` does one round of the first stage that it has not finished."""
        for stage in self.stages:
            advancing = mask & stage.pending()
            if any_(advancing):
                stage.advance(advancing)
                mask = mask & not_(advancing)
                if not any_(mask):
                    return

    def must_rest(self) -> TrialMask:
        """Whether the next round has to wait for tomorrow."""
        return False

    def hazard(self) -> Hazard | None:
        return None

    def swept_to(self) -> list[tuple[Hex, TrialMask]]:
        """Once finished: the hexes other than the target where some trials ended up."""
        return []

    def under_way(self) -> TrialMask:
        """The trials that have got so far with a step that they finish it, though they get lost."""
        return False

    def astray(self) -> TrialMask:
        """Once finished: the trials that are lost, and end up in a random neighbour."""
        return False

    def finish(self) -> None:
        """Called once, when nothing is pending."""

    def save(self) -> None:
        """Stores an unfinished task's progress in the travel state."""
