"""A route's itinerary, under its map."""

from hexdesk.export.document import Block, Document, Line, Section, Table
from hexdesk.export.scene import Scene
from hexdesk.export.subject import Subject
from hexdesk.export.trip import Trip
from hexdesk.model.party import Known
from hexdesk.numbers import counted
from hexdesk.travel import wording


def handout(subject: Subject, scene: Scene, trip: Trip) -> Document:
    world, steps, hexes, fog = subject.world, trip.steps, trip.journey.hexes, subject.fog
    ends = " to ".join(wording.place_name(world, at) for at in (hexes[0], hexes[-1]))
    opening: list[Block] = [
        Line(" · ".join([subject.title, *[ends] * bool(trip.route.name), subject.edition]), quiet=True),
        Line(f"{steps.headline()}, if no check fails.", "At best"),
    ]
    if unseen := len({at for at in hexes if fog and fog[world.frame.cell(at)] < Known.SEEN}):
        opening.append(
            Line(f"{counted(unseen, 'hex', 'hexes')} of the way, supposed to be easy going.", "Unseen")
        )
    sections = []
    for day, lines, camp in steps.by_day():
        rows = [wording.cells(world, line) for line in lines]
        blocks: list[Block] = [Table(wording.header(steps), rows, (24, 8, 8, 30, 30))] if rows else []
        blocks += [Line(wording.place_name(world, camp), "Camp")] if camp else []
        sections.append(Section(3, f"Day {day}", blocks))
    return Document(trip.route.name or ends, opening, scene, sections)
