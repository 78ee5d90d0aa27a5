"""Builds a handout: a route's map, with its itinerary underneath."""

from hexdesk.export.map_picture import MapPicture
from hexdesk.export.planned_route import PlannedRoute
from hexdesk.export.report import Report, ReportBlock, ReportLine, ReportSection, ReportTable
from hexdesk.export.source import ExportSource
from hexdesk.numbers import count_text
from hexdesk.planning import itinerary_text


def build_handout(source: ExportSource, picture: MapPicture, planned_route: PlannedRoute) -> Report:
    campaign, itinerary, places = source.campaign, planned_route.itinerary, planned_route.journey.places
    first, last = places[0], places[-1]
    with_maps = {first.map, last.map} != {source.hex_map.id}
    ends = " to ".join(itinerary_text.place_name_on(campaign, *place, with_maps) for place in (first, last))
    subtitle = [source.title, source.edition]
    if planned_route.route.name:  # otherwise the ends are the title
        subtitle.insert(1, ends)
    opening: list[ReportBlock] = [
        ReportLine(" · ".join(subtitle), quiet=True),
        ReportLine(f"{itinerary.headline()}, if no check fails.", "At best"),
    ]
    if source.fog and source.party and (unseen := planned_route.unseen_count(source.party)):
        count = count_text(unseen, "hex", "hexes")
        opening.append(ReportLine(f"{count} of the way, supposed to be easy going.", "Unseen"))
    sections = []
    for day, lines, camp in itinerary.by_day():
        blocks: list[ReportBlock] = []
        if rows := [itinerary_text.itinerary_cells(campaign, line) for line in lines]:
            blocks.append(ReportTable(itinerary_text.itinerary_header(itinerary), rows, (24, 8, 8, 30, 30)))
        if camp:
            blocks.append(ReportLine(itinerary_text.camp_name(campaign, itinerary, day), "Camp"))
        sections.append(ReportSection(3, f"Day {day}", blocks))
    return Report(planned_route.route.name or ends, opening, picture, sections)
