"""`hexdesk import` of a calendar."""

from hexdesk.cli.importing.request import Outcome, Request, report_lines
from hexdesk.errors import BadInput
from hexdesk.files.importers.calendars import read_calendar
from hexdesk.files.importers.calendars.merge import summary_text, with_calendar
from hexdesk.model.party_choices import in_play
from hexdesk.play.upkeep.dates import date_text


def import_calendar(request: Request) -> Outcome:
    draft = read_calendar(request.source, request.options.part)
    if not request.existing:
        raise BadInput("it is a calendar, and has no map. Add it to a campaign with --merge.")
    party = in_play(request.existing)
    today = party.day if party else 1
    campaign, report = with_calendar(request.existing, draft, today)
    as_json = {
        "format": draft.format,
        "parts": draft.parts,
        "today": date_text(campaign, today),
        "events": len(draft.events),
        "report": report,
    }
    return campaign, as_json, [summary_text(campaign, draft, today), *report_lines(report)]
