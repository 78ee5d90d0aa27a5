"""Builds a handout: a route's map, with its itinerary underneath."""

from hexdesk.export.document import Block, Document, Line, Section, Table
from hexdesk.export.scene import Scene
from hexdesk.export.subject import Subject
from hexdesk.export.trip import Trip
from hexdesk.model.party import Known
from hexdesk.numbers import counted
from hexdesk.travel import wording


def build_handout(source: Subject, picture: Scene, planned_route: Trip) -> Document:
    world, itinerary, hexes, fog = (
        source.world,
        planned_route.itinerary,
        planned_route.journey.hexes,
        source.fog,
    )
    ends = " to ".join(wording.place_name(world, at) for at in (hexes[0], hexes[-1]))
    subtitle = [source.title, source.edition]
    if planned_route.route.name:  # otherwise the ends are the title
        subtitle.insert(1, ends)
    opening: list[Block] = [
        Line(" · ".join(subtitle), quiet=True),
        Line(f"{itinerary.headline()}, if no check fails.", "At best"),
    ]
    unseen = {at for at in hexes if fog and fog[world.frame.cell(at)] < Known.SEEN}
    if unseen:
        count = counted(len(unseen), "hex", "hexes")
        opening.append(Line(f"{count} of the way, supposed to be easy going.", "Unseen"))
    sections = []
    for day, lines, camp in itinerary.by_day():
        blocks: list[Block] = []
        if rows := [wording.cells(world, line) for line in lines]:
            blocks.append(Table(wording.header(itinerary), rows, (24, 8, 8, 30, 30)))
        if camp:
            blocks.append(Line(wording.place_name(world, camp), "Camp"))
        sections.append(Section(3, f"Day {day}", blocks))
    return Document(planned_route.route.name or ends, opening, picture, sections)
