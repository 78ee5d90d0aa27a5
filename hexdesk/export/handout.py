"""Builds a handout: a route's map, with its itinerary underneath."""

from dataclasses import replace

from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import ExportOptions
from hexdesk.export.planned_route import PlannedRoute
from hexdesk.export.report import Report, ReportBlock, ReportLine, ReportSection, ReportTable
from hexdesk.export.source import ExportSource
from hexdesk.model.campaign import Campaign
from hexdesk.numbers import count_text
from hexdesk.planning import itinerary_text
from hexdesk.planning.itinerary import ItineraryLine


def build_handout(
    source: ExportSource, options: ExportOptions, picture: MapPicture, planned_route: PlannedRoute
) -> Report:
    """A route that touches other maps has a picture of each, before the day on which it gets there."""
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
    if source.fogs and source.party and (unseen := planned_route.unseen_count(source.party)):
        count = count_text(unseen, "hex", "hexes")
        opening.append(ReportLine(f"{count} of the way, supposed to be easy going.", "Unseen"))
    maps_by_day = (
        _maps_first_reached(planned_route) if {place.map for place in places} != {source.hex_map.id} else {}
    )
    sections = []
    for day, lines, camp in itinerary.by_day():
        sections += [_map_section(source, options, planned_route, each) for each in maps_by_day.get(day, ())]
        blocks: list[ReportBlock] = []
        if rows := _rows(campaign, lines, itinerary.spans_maps):
            blocks.append(ReportTable(itinerary_text.itinerary_header(itinerary), rows, (24, 8, 8, 30, 30)))
        if camp:
            blocks.append(ReportLine(itinerary_text.camp_name(campaign, itinerary, day), "Camp"))
        sections.append(ReportSection(3, f"Day {day}", blocks))
    return Report(planned_route.route.name or ends, opening, None if maps_by_day else picture, sections)


def _maps_first_reached(planned_route: PlannedRoute) -> dict[int, list[str]]:
    """By day, the ids of the maps that the journey comes to for the first time."""
    first_days = {planned_route.journey.start.map: 1}
    for line in planned_route.itinerary.lines:
        if line.passage:
            first_days.setdefault(line.passage.end.map, line.day)
    by_day: dict[int, list[str]] = {}
    for map_id, day in first_days.items():
        by_day.setdefault(day, []).append(map_id)
    return by_day


def _map_section(
    source: ExportSource, options: ExportOptions, planned_route: PlannedRoute, map_id: str
) -> ReportSection:
    hex_map = source.campaign.map_by_id(map_id)
    if hex_map.id != source.hex_map.id:  # a part is of the source's own map
        options = replace(options, part=None)
    picture = MapPicture(source.on_map(hex_map), options, planned_route)
    return ReportSection(3, hex_map.display_name, [], picture=picture)


def _rows(campaign: Campaign, lines: list[ItineraryLine], with_maps: bool) -> list[list[str]]:
    """A day's rows. With `with_maps`, the first row on each map names it."""
    rows, last_map = [], None
    for line in lines:
        _, *others = itinerary_text.itinerary_cells(campaign, line)
        place = itinerary_text.place_name_on(campaign, line.map, line.at, with_maps and line.map != last_map)
        rows.append([place, *others])
        last_map = line.map
    return rows
