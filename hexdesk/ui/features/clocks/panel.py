"""The dial and the buttons on a clock's page."""

from PySide6.QtWidgets import QWidget

from hexdesk.editing.topics import with_topic_changed
from hexdesk.model.clocks import Clock
from hexdesk.play.upkeep.clocks import status_text
from hexdesk.play.upkeep.dates import date_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.clocks.actions import tick_clock
from hexdesk.ui.widgets import STRETCH, ElidedLabel, button, column, row
from hexdesk.ui.widgets.clock_dial import ClockDial


class ClockPanel(QWidget):
    """Shows how a clock stands today, and ticks, sets back, pauses or finishes it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._clock = session, Clock(name="")
        self._dial, self._state = ClockDial(lines=3.4), ElidedLabel()
        self._dial.setAccessibleName("Tick the clock")
        self._dial.ticked.connect(self._tick)
        self._set_back = button("Set back", lambda: self._tick(-1))
        self._pause, self._finish = button("", self._toggle_paused), button("", self._toggle_finished)
        self._finish.setToolTip("A finished clock keeps its notes, but stops and leaves the lists.")
        buttons = row(self._set_back, self._pause, self._finish, STRETCH)
        self.setLayout(row(self._dial, column(self._state, buttons)))

    def show_clock(self, clock: Clock) -> None:
        self._clock, today = clock, self._session.today
        is_running, full_day = not clock.is_finished_on(today), clock.full_day(today)
        self._dial.show_steps(clock.filled_on(today), clock.steps)
        self._dial.setEnabled(is_running)
        state = status_text(clock, today)
        if full_day and full_day > today:
            state += f" ({date_text(self._session.campaign, full_day, weekday=False)})"
        self._state.setText(state)
        self._set_back.setEnabled(is_running and clock.filled_on(today) > 0)
        self._pause.setText("Resume" if clock.is_paused_on(today) else "Pause")
        self._pause.setVisible(is_running and clock.every_days is not None and not clock.is_full_on(today))
        self._finish.setText("Finish" if is_running else "Reopen")

    def _tick(self, by: int) -> None:
        tick_clock(self._session, self._clock, by)

    def _toggle_paused(self) -> None:
        today = self._session.today
        self._change(self._pause.text(), self._clock.with_paused(today, not self._clock.is_paused_on(today)))

    def _toggle_finished(self) -> None:
        today = self._session.today
        self._change(
            self._finish.text(), self._clock.with_finished(today, not self._clock.is_finished_on(today))
        )

    def _change(self, verb: str, clock: Clock) -> None:
        self._session.edit(
            f"{verb} {clock.name}", with_topic_changed(self._session.campaign, self._clock, clock)
        )
