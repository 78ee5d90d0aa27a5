"""Importing a calendar, with a preview of what the campaign's dates will be."""

from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.importers.calendars import read_calendar
from hexdesk.files.importers.calendars.merge import summary_text, with_calendar
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.size_limits import naming_file
from hexdesk.model.campaign import Campaign
from hexdesk.ui.features.importing.report_box import ReportBox
from hexdesk.ui.features.upkeep.calendar_preview import CalendarPreview
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import DropDown, column, label, message_box, panel, row


def open_calendar_import(context: WindowContext, file: Path) -> None:
    source = SourceFile(file)
    try:
        with naming_file(file):
            with_calendar(context.session.campaign, read_calendar(source), context.session.today)
    except BadInput as error:
        message_box(context.window, "The calendar could not be imported.", str(error))
    else:
        _CalendarImportDialog(context, source).open()


class _CalendarImportDialog(CampaignEditor):
    def __init__(self, context: WindowContext, source: SourceFile) -> None:
        session = context.session
        self._source, self._draft = source, read_calendar(source)
        self._summary, self._report = label(wrap=True), ReportBox()
        self._preview = CalendarPreview(session.today)
        self._parts = DropDown("Calendar", self._choose)
        self._parts.set_choices(list(enumerate(self._draft.parts)), 0)
        left = panel(column(self._summary, self._parts, self._report))
        self._parts.setVisible(len(self._draft.parts) > 1)
        body = row(left, self._preview)
        body.setSpacing(14)
        body.setStretch(0, 1)
        title = f"Import the calendar in {source.path.name}"
        super().__init__(
            context.window, title, panel(body), session, "Import a calendar", "Import", adding=True
        )
        self._part = 0
        self.resize(900, 520)
        self._refresh()

    def edited_campaign(self) -> Campaign:
        return with_calendar(self._session.campaign, self._draft, self._session.today)[0]

    def save(self) -> None:
        super().save()
        self._session.show_message("The calendar is under Campaign > Calendar and events.")

    def _choose(self, part: int) -> None:
        try:
            self._draft, self._part = read_calendar(self._source, part), part
        except BadInput as error:
            self._parts.setCurrentIndex(self._part)
            message_box(self, "That calendar cannot be imported.", str(error))
        self._refresh()

    def _refresh(self) -> None:
        today = self._session.today
        campaign, report = with_calendar(self._session.campaign, self._draft, today)
        self._summary.setText(summary_text(campaign, self._draft, today))
        self._report.show_report(report)
        self._preview.show_campaign(campaign)
