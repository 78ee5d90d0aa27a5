"""One move under way, as stages that each advance by one round or one leg at a time."""

from collections.abc import Callable
from operator import methodcaller
from typing import NamedTuple, Protocol

from hexdesk.grid import Hex
from hexdesk.rules.trials import Mask, either, no, some

MOST_ROUNDS = 500  # for one move; past that it is hopeless
_pending = methodcaller("pending")


class Stage(Protocol):
    def pending(self) -> Mask: ...

    def advance(self, go: Mask) -> None:
        """One round, for the trials in `go`."""


class Once:
    """A stage that takes a single round. It is not saved, so only a task's last stage can be one."""

    def __init__(self, act: Callable[[Mask], None]) -> None:
        self._act = act
        self._pending: Mask = True

    def pending(self) -> Mask:
        return self._pending

    def advance(self, go: Mask) -> None:
        self._act(go)
        self._pending = self._pending & no(go)


class Hazard(NamedTuple):
    """Something that travel stops before, so that the GM can weigh it."""

    text: str
    choices: tuple[str, ...]  # the fields of the rulebook's choices that apply
    advice: str = ""
    follows: bool = False  # whether following an expert would count

    @staticmethod
    def of(hazards: "list[Hazard]") -> "Hazard | None":
        """Several on one step, as one."""
        if not hazards:
            return None
        texts, choices, advice, follows = zip(*hazards, strict=True)
        return Hazard(
            " ".join(texts), sum(choices, ()), " ".join(filter(None, dict.fromkeys(advice))), any(follows)
        )


class Task:
    def __init__(self, place: Hex, why: str, stages: list[Stage]) -> None:
        self.place = place  # the hex where its cost is paid
        self.why = why
        self.stages = stages

    def pending(self) -> Mask:
        return either(map(_pending, self.stages))

    def advance(self, go: Mask) -> None:
        """Each trial in `go` does one round of the first stage that it has not finished."""
        for stage in self.stages:
            if some(turn := go & stage.pending()):
                stage.advance(turn)
                if not some(go := go & no(turn)):
                    return

    def must_rest(self) -> Mask:
        """Whether the next round has to wait for tomorrow."""
        return False

    def hazard(self) -> Hazard | None:
        return None

    def swept_to(self) -> list[tuple[Hex, Mask]]:
        """Once finished: where trials came out, if not where they aimed."""
        return []

    def finish(self) -> None:
        """Called once, when nothing is pending."""

    def save(self) -> None:
        """Leaves with the march how far an unfinished task has got."""
