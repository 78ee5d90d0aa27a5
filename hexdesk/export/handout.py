"""Builds a handout: a route's map, with its itinerary underneath."""

from hexdesk.export.map_picture import MapPicture
from hexdesk.export.planned_route import PlannedRoute
from hexdesk.export.report import Report, ReportBlock, ReportLine, ReportSection, ReportTable
from hexdesk.export.source import ExportSource
from hexdesk.model.party import FogState
from hexdesk.numbers import count_text
from hexdesk.planning import itinerary_text


def build_handout(source: ExportSource, picture: MapPicture, planned_route: PlannedRoute) -> Report:
    hex_map, itinerary, hexes, fog = (
        source.hex_map,
        planned_route.itinerary,
        planned_route.journey.hexes,
        source.fog,
    )
    ends = " to ".join(itinerary_text.place_name(hex_map, at) for at in (hexes[0], hexes[-1]))
    subtitle = [source.title, source.edition]
    if planned_route.route.name:  # otherwise the ends are the title
        subtitle.insert(1, ends)
    opening: list[ReportBlock] = [
        ReportLine(" · ".join(subtitle), quiet=True),
        ReportLine(f"{itinerary.headline()}, if no check fails.", "At best"),
    ]
    unseen = {at for at in hexes if fog and fog[hex_map.hex_rect.cell(at)] < FogState.SEEN}
    if unseen:
        count = count_text(len(unseen), "hex", "hexes")
        opening.append(ReportLine(f"{count} of the way, supposed to be easy going.", "Unseen"))
    sections = []
    for day, lines, camp in itinerary.by_day():
        blocks: list[ReportBlock] = []
        if rows := [itinerary_text.itinerary_cells(hex_map, line) for line in lines]:
            blocks.append(ReportTable(itinerary_text.itinerary_header(itinerary), rows, (24, 8, 8, 30, 30)))
        if camp:
            blocks.append(ReportLine(itinerary_text.place_name(hex_map, camp), "Camp"))
        sections.append(ReportSection(3, f"Day {day}", blocks))
    return Report(planned_route.route.name or ends, opening, picture, sections)
