"""Clocks, which fill with the days or by hand.

How full a clock is follows from the day and the GM's dated changes, so undo, and parties on different days,
need nothing more.
"""

from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from hexdesk.model.calendar import DAY_FORM, Day
from hexdesk.model.record import GmNotes, Name, Notes, Record

MAX_STEPS = 99
VISIBILITY_WORDS = {"secret": "secret", "named": "known by name", "obvious": "open"}
DayCount = Annotated[int, Meta(ge=1, le=9999)]


class ClockChange(Record, frozen=True, kw_only=True):
    """What the GM did to a clock on a day, after any step that the day itself brought."""

    day: Day
    by: Annotated[int, Meta(ge=-MAX_STEPS, le=MAX_STEPS)] = 0
    paused: bool | None = None  # None leaves it as it was


class _Reading(NamedTuple):
    """A clock at the end of a day."""

    day: int
    filled: int = 0
    days_into_step: int = 0
    paused: bool = False


class Clock(Record, frozen=True, kw_only=True):
    """A countdown. How full it is follows from the day."""

    name: Name
    steps: Annotated[int, Meta(title="Steps", ge=1, le=MAX_STEPS)] = 4
    every_days: Annotated[
        DayCount | None, Meta(title="Days to a step", description="Without this, it fills only by hand.")
    ] = None
    from_day: Annotated[Day, Meta(title="Starts on", extra=DAY_FORM)] = 1
    changes: tuple[ClockChange, ...] = ()
    finished_day: Day | None = None  # when the GM put it away; it stays as it was then
    visibility: Annotated[
        Literal["secret", "named", "obvious"],
        Meta(
            title="Visibility",
            description="Players get nothing, its name, or also how full it is.",
            extra={"choices": "clock visibilities"},
        ),
    ] = "secret"
    notes: Notes = ""
    gm_notes: GmNotes = ""

    def filled_on(self, day: int) -> int:
        """How many steps are filled at the end of that day."""
        return self._reading_on(day).filled

    def is_full_on(self, day: int) -> bool:
        return self.filled_on(day) == self.steps

    def is_paused_on(self, day: int) -> bool:
        return self._reading_on(day).paused

    def is_finished_on(self, day: int) -> bool:
        return self.finished_day is not None and self.finished_day <= day

    def full_day(self, since: int = 1) -> int | None:
        """The first day, from `since` on, that ends with it full. None if that takes the GM's hand."""
        later_changes = sorted({change.day for change in self.changes if change.day > since})
        for start, next_start in zip([since, *later_changes], [*later_changes, None], strict=True):
            day = self._full_day_if_left_alone(self._reading_on(start))
            if day is not None and (next_start is None or day < next_start):
                return day if self.is_full_on(day) else None  # it may be finished with before then
        return None

    def with_filled(self, day: int, filled: int) -> Self:
        """Fills it, or sets it back, to this many steps on that day."""
        untouched = self._with_change(day, by=0)
        return untouched._with_change(day, by=max(0, min(filled, self.steps)) - untouched.filled_on(day))

    def with_paused(self, day: int, paused: bool) -> Self:
        untouched = self._with_change(day, paused=None)
        return untouched if untouched.is_paused_on(day) == paused else self._with_change(day, paused=paused)

    def with_finished(self, day: int, finished: bool) -> Self:
        """One that is taken up again goes on from where it was put away."""
        if finished:
            return replace(self, finished_day=day)
        reopened = replace(self, finished_day=None)
        if self.finished_day is None or self.is_paused_on(day):
            return reopened
        return reopened.with_paused(self.finished_day, True).with_paused(day, False)

    def with_rate(self, day: int, every_days: int | None) -> Self:
        """One that went by hand starts to run on that day, and does not make up for the days before."""
        from_day = self.from_day if self.every_days or not every_days else max(day, self.from_day)
        return replace(self, every_days=every_days, from_day=from_day)

    def _with_change(self, day: int, **fields: int | None) -> Self:
        """Sets fields of the day's one change, which is dropped if it then does nothing."""
        old = next((change for change in self.changes if change.day == day), ClockChange(day=day))
        new = replace(old, **fields)
        changes = [change for change in self.changes if change is not old]
        if new != ClockChange(day=day):
            changes.append(new)
        return replace(self, changes=tuple(sorted(changes, key=lambda change: change.day)))

    def _reading_on(self, day: int) -> _Reading:
        day = min(day, self.finished_day or day)
        reading = _Reading(0)
        for change in sorted(self.changes, key=lambda change: change.day):
            if change.day > day:
                break
            reading = self._run_until(reading, change.day)
            reading = reading._replace(
                filled=max(0, min(reading.filled + change.by, self.steps)),
                paused=reading.paused if change.paused is None else change.paused,
            )
        return self._run_until(reading, day)

    def _run_until(self, reading: _Reading, day: int) -> _Reading:
        if reading.paused or not self.every_days:
            return reading._replace(day=day)
        days_run = max(0, day - max(reading.day, self.from_day))
        gained, days_into_step = divmod(reading.days_into_step + days_run, self.every_days)
        if reading.filled + gained >= self.steps:  # a full clock that is set back starts its step afresh
            return _Reading(day, self.steps)
        return _Reading(day, reading.filled + gained, days_into_step)

    def _full_day_if_left_alone(self, reading: _Reading) -> int | None:
        if reading.filled == self.steps:
            return reading.day
        if reading.paused or not self.every_days:
            return None
        days_left = (self.steps - reading.filled) * self.every_days - reading.days_into_step
        return max(reading.day, self.from_day) + days_left
