"""The itinerary beside the editor's pages."""

from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from PySide6.QtWidgets import QTextBrowser, QWidget

from hexdesk.editing.rulebook_draft.sample import itinerary_of, sample_journey, working_route
from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.planning.itinerary import Itinerary
from hexdesk.planning.itinerary_text import itinerary_cells, itinerary_header
from hexdesk.routing.cancellation import StillNeeded, cancel_unless
from hexdesk.ui.widgets import DropDown, button, column, label, row, set_text_or_hide
from hexdesk.wording import join_facts

_MAX_DAYS = 40


class Sample(NamedTuple):
    """A journey under one version of the rules, in words."""

    headline: str
    html: str


def try_journey(campaign: Campaign, on_own_route: bool, wanted: StillNeeded) -> Sample:
    """Runs on a background thread."""
    route = working_route(campaign) if on_own_route else None
    if route is None:
        campaign, route = sample_journey(campaign)
    try:
        itinerary = itinerary_of(campaign, route, cancel_unless(wanted))
    except Refused as error:
        return Sample("No way through", escape(str(error)))
    return Sample(itinerary.headline(), "".join(_table(campaign, itinerary, on_own_route)))


def _table(campaign: Campaign, itinerary: Itinerary, with_places: bool) -> Iterator[str]:
    unit = escape(itinerary_header(itinerary)[1])
    yield '<table width="100%" cellspacing="0" cellpadding="2">'
    for day, lines, _ in itinerary.by_day()[:_MAX_DAYS]:
        yield f'<tr><td><b>Day {day}</b></td><td align="right"><b>{unit if day == 1 else ""}</b></td></tr>'
        for line in lines:
            place, cost, _, why, checks = map(escape, itinerary_cells(campaign, line))
            start = place if with_places else "By road" if line.at in campaign.maps[0].paths[0].hexes else ""
            text = join_facts(start, why) + (checks and f"<br><i>{checks}</i>")
            yield f'<tr><td>{text}</td><td align="right">{cost}</td></tr>'
    yield "</table>" + ("<p>And so on.</p>" if itinerary.days > _MAX_DAYS else "")


class SampleView(QWidget):
    """Shows the latest itinerary, and above it any mistake that keeps it from being up to date."""

    def __init__(
        self, has_route: bool, on_switch: Callable[[], object], show_problem: Callable[[], object]
    ) -> None:
        super().__init__()
        self.on_own_route, self._on_switch = has_route, on_switch
        which: QWidget = label("A sample journey", "strong")
        if has_route:
            which = DropDown("Journey to try", self._switch)
            which.set_choices([(True, "Your route in Plan"), (False, "A sample journey")], True)
        self._headline, self._before = label(role="title", wrap=True), label(role="quiet", wrap=True)
        self._headline.setAccessibleName("Journey’s length")
        self._problem = label(role="warning", wrap=True)
        self._show_me = button("Show me", show_problem)
        self._lines = QTextBrowser()
        self._lines.setAccessibleName("Sample itinerary")
        mistake = row(self._problem, self._show_me)
        mistake.setStretch(0, 1)
        self.setLayout(column(which, self._headline, self._before, mistake, self._lines))
        self.setFixedWidth(300)
        self.show_problem("")

    def _switch(self, on_own_route: bool) -> None:
        self.on_own_route = on_own_route
        self._on_switch()

    def show_sample(self, sample: Sample, before: str) -> None:
        self._headline.setText(sample.headline)
        set_text_or_hide(self._before, f"Before your changes: {before}" if before != sample.headline else "")
        bar = self._lines.verticalScrollBar()
        position = bar.value()
        self._lines.setHtml(sample.html)
        bar.setValue(position)

    def show_problem(self, text: str) -> None:
        set_text_or_hide(self._problem, text and f"⚠ {text}")
        self._show_me.setVisible(bool(text))
        self._lines.setEnabled(not text)
        self._headline.setEnabled(not text)
