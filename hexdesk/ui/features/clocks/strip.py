"""The row of clocks in the Play dock."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.model.clocks import Clock
from hexdesk.play.upkeep.clocks import running_clocks, status_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.clocks.actions import tick_clock
from hexdesk.ui.widgets import STRETCH, plain_tooltip, row
from hexdesk.ui.widgets.clock_dial import ClockDial
from hexdesk.ui.widgets.link_button import LinkButton

_MAX_SHOWN = 3


class _ClockChip(QWidget):
    """A dial that ticks a clock, and its name, which opens it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._clock = session, Clock(name="")
        self._dial, self._name = ClockDial(), LinkButton()
        self._dial.ticked.connect(lambda by: tick_clock(session, self._clock, by))
        self._name.clicked.connect(lambda: session.topic_requested.emit(self._clock))
        layout = row(self._dial, self._name)
        layout.setSpacing(3)
        self.setLayout(layout)

    def show_clock(self, clock: Clock) -> None:
        self._clock, today = clock, self._session.today
        self._dial.show_steps(clock.filled_on(today), clock.steps)
        self._dial.setAccessibleName(f"Tick {clock.name}")
        self._name.show_text(clock.name)
        state = f"{clock.name}: {status_text(clock, today)}"
        self._name.setToolTip(plain_tooltip(state))


class ClockStrip(QWidget):
    """The first few running clocks, in an order that a tick does not change. Hidden while there are none."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._chips = [_ClockChip(session) for _ in range(_MAX_SHOWN)]
        self._more = LinkButton()
        self._more.setToolTip("Where things stand lists them all")
        self._more.clicked.connect(session.standing_requested)
        layout = row(*self._chips, STRETCH, self._more)
        for chip in self._chips:  # short of room, they share it equally
            chip.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
            layout.setStretchFactor(chip, 1)
        self.setLayout(layout)
        self.hide()
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        clocks = running_clocks(self._session.campaign, self._session.today)
        # Those that wait for the GM's hand come first, since the others need no clicks.
        clocks.sort(key=lambda clock: clock.every_days is not None)
        for index, chip in enumerate(self._chips):
            chip.setVisible(index < len(clocks))
            if index < len(clocks):
                chip.show_clock(clocks[index])
        self._more.show_text(f"+{len(clocks) - _MAX_SHOWN}")
        self._more.setVisible(len(clocks) > _MAX_SHOWN)
        self.setVisible(bool(clocks))
