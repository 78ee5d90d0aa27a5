"""The body of the editor: the list of pages, the page in view, and the journey that tries each change."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QListWidget, QWidget

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.paths import Path
from hexdesk.editing.rulebook_draft.problems import Problem, campaign_under, problem_in
from hexdesk.editing.rulebook_draft.sample import working_route
from hexdesk.files.campaign.encode import dumps_record
from hexdesk.model.campaign import Campaign
from hexdesk.routing.cancellation import StillNeeded
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.features.campaign.rulebook_editor.fields import Fields
from hexdesk.ui.features.campaign.rulebook_editor.history import DraftHistory
from hexdesk.ui.features.campaign.rulebook_editor.pages import PAGES, page_for
from hexdesk.ui.features.campaign.rulebook_editor.sample_view import Sample, SampleView, try_journey
from hexdesk.ui.widgets import STRETCH, column, row, scroll_area, single_shot_timer

_PAUSE_MS = 200  # in typing, after which the rulebook is checked and tried


class _Outcome(NamedTuple):
    """Either a mistake, or the journey under the draft and its headline before any change."""

    problem: Problem | None = None
    sample: Sample | None = None
    before: str = ""


def _try(
    campaign: Campaign, draft: RulebookDraft, own_route: bool, before: str, wanted: StillNeeded
) -> _Outcome:
    if problem := problem_in(campaign, draft):
        return _Outcome(problem)
    before = before or try_journey(campaign, own_route, wanted).headline
    return _Outcome(None, try_journey(campaign_under(campaign, draft), own_route, wanted), before)


class Workbench(QWidget):
    """Shows one page of the draft at a time, beside its itinerary."""

    def __init__(self, campaign: Campaign, history: DraftHistory) -> None:
        super().__init__()
        self._campaign, self._history = campaign, history
        self._page = PAGES[0]
        self._refusal: Problem | None = None
        self._headline_before = ""
        self._list = QListWidget()
        self._list.setProperty("role", "roomy")
        self._list.ensurePolished()  # or its rows are measured without their padding
        self._list.setAccessibleName("Parts of the rulebook")
        self._list.addItems([page.title for page in PAGES])
        self._list.setFixedWidth(self._list.sizeHintForColumn(0) + 16)
        self._list.setCurrentRow(0)
        self._list.currentRowChanged.connect(self._on_page_chosen)
        self._area = scroll_area(None)
        self._sample = SampleView(bool(working_route(campaign)), self._on_journey_switched, self.show_problem)
        self.setLayout(row(self._list, self._area, self._sample))
        self._job = Job(self)
        self._pause = single_shot_timer(self, _PAUSE_MS, self._start_trying)
        self._build_page(())
        history.changed.connect(self._on_changed)
        history.reshaped.connect(self.show_path)
        self._start_trying()

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or self._job.busy

    def typed_lines(self) -> list[str]:
        """For crash recovery while the rulebook does not work, and so cannot be in a campaign."""
        draft = self._history.draft
        written = dumps_record(draft.finished(self._campaign)).decode()
        return [written, *(each.text for each in draft.mistyped.values())]

    def focus_first(self) -> None:
        self._list.setFocus()

    def show_problem(self) -> bool:
        """Goes to the first mistake, and returns whether there is one."""
        if problem := problem_in(self._campaign, self._history.draft):
            self._refusal = problem
            self.show_path(problem.path)
        return problem is not None

    def show_path(self, path: Path) -> None:
        """Makes the page of this path afresh, with the focus on its control."""
        page = page_for(self._history.draft, path, self._page)
        position = self._area.verticalScrollBar().value() if page is self._page else 0
        self._page = page
        self._list.setCurrentRow(PAGES.index(page))
        self._build_page(path)
        self._area.verticalScrollBar().setValue(position)
        if control := self._fields.control_for(path):
            control.setFocus()
            if isinstance(control, QLineEdit):
                control.selectAll()
            if len(path) == 2 and isinstance(card := control.parentWidget(), QFrame):
                self._area.ensureWidgetVisible(card)
            self._area.ensureWidgetVisible(control)

    def _on_page_chosen(self, index: int) -> None:
        if PAGES[index] is not self._page:
            self._page = PAGES[index]
            self._build_page(())

    def _build_page(self, opened: Path) -> None:
        page = QWidget()
        self._fields = Fields(self._campaign, self._history, page, opened)
        layout = column(*self._page.parts(self._fields), STRETCH)
        layout.setContentsMargins(8, 2, 8, 8)
        page.setLayout(layout)
        if old := self._area.takeWidget():
            old.setParent(self)  # one of its controls may still be sending a signal
            old.deleteLater()
        self._fields.refresh()
        self._show_problems()
        self._area.setWidget(page)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # so that it can be scrolled at once

    def _on_changed(self) -> None:
        self._job.cancel()
        self._pause.start()
        if self._history.has_same_rows:
            self._fields.refresh()
            self._show_problems()
        else:
            self._refusal = None

    def _on_journey_switched(self) -> None:
        self._headline_before = ""
        self._start_trying()

    def _start_trying(self) -> None:
        draft, own_route = self._history.draft, self._sample.on_own_route
        work = partial(_try, self._campaign, draft, own_route, self._headline_before)
        self._job.start(work, self._on_tried, lambda error: self._on_tried(_Outcome(Problem((), str(error)))))

    def _on_tried(self, outcome: _Outcome) -> None:
        self._refusal = outcome.problem
        if outcome.sample:
            self._headline_before = outcome.before
            self._sample.show_sample(outcome.sample, outcome.before)
        self._show_problems()

    def _show_problems(self) -> None:
        draft = self._history.draft
        problems = [Problem(path, each.problem) for path, each in draft.mistyped.items()]
        problems += [self._refusal] if self._refusal else []
        self._fields.show_problems(problems)
        self._sample.show_problem(problems[0].with_place(draft.data) if problems else "")
