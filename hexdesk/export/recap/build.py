"""Builds a recap. All but its last section, which only the GM's edition has, comes from the players' view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexdesk.export.recap.happenings import happenings
from hexdesk.export.recap.hindsight import without_later_finds
from hexdesk.export.recap.places import PlaceNames, as_noun
from hexdesk.export.recap.secrets import secret_blocks
from hexdesk.export.recap.stages import Stage, stages_of
from hexdesk.export.recap.standing import how_things_stand
from hexdesk.export.recap.way import way_paragraphs
from hexdesk.export.recap.words import days_text, duration, listed, named
from hexdesk.export.report import Report, ReportBlock, ReportLine, ReportNote, ReportSection
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.campaign import Campaign
from hexdesk.model.game_sessions import real_date_text
from hexdesk.model.map_links import Place
from hexdesk.model.party import JournalLine, Party
from hexdesk.play.journal_span import JournalSpan
from hexdesk.wording import capitalised, join_facts

THE_WAY, AS_THINGS_STAND = "The way", "As things stand"


class Recap(NamedTuple):
    """A recap's text, and what its maps are drawn from."""

    report: Report
    view: Campaign
    stages: list[Stage]


def build_recap(campaign: Campaign, party: Party, span: JournalSpan, for_gm: bool = False) -> Recap:
    recap = recap_of_view(players_view(campaign, party), span, for_gm)
    if for_gm:
        is_latest = span.reaches_the_present(recap.view, recap.view.parties[0])
        if blocks := list(secret_blocks(campaign, party, span, is_latest)):
            recap.report.sections.append(ReportSection(2, "Behind the screen", blocks))
    return recap


def recap_of_view(view: Campaign, span: JournalSpan, for_gm: bool = False) -> Recap:
    """All that a players' view can tell. `for_gm` only names the edition."""
    known = view.parties[0]
    lines = span.lines_of(known)
    view = without_later_finds(view, lines)
    names = PlaceNames(view)
    stages = stages_of(known, lines, names)
    is_latest = span.reaches_the_present(view, known)
    parts: dict[str, list[ReportBlock]] = {
        "What happened": list(happenings(view, lines, names)),
        THE_WAY: list(way_paragraphs(view, stages, names)),
        AS_THINGS_STAND: list(how_things_stand(view, names)) if is_latest else [],
    }
    sections = [ReportSection(2, heading, blocks) for heading, blocks in parts.items() if blocks]
    summary = _summary(view, lines, stages, names)
    title, opening = _heading(view, span, lines, for_gm, with_party=named(known.name) not in summary)
    if summary:
        opening.append(ReportLine(summary))
    if (session := span.session_in(view)) and session.notes.strip():
        opening.append(ReportNote(session.notes))
    if not lines and len(opening) == 1:
        opening.append(ReportLine("The journal has nothing to tell."))
    return Recap(Report(title, opening, None, sections), view, stages)


def _heading(
    view: Campaign, span: JournalSpan, lines: Sequence[JournalLine], for_gm: bool, with_party: bool
) -> tuple[str, list[ReportBlock]]:
    session, known = span.session_in(view), view.parties[0]
    # The weather of the morning on which play stopped does not make that a day of the session.
    played_days = span.days_of(known, [line for line in lines if line.kind != "weather"] or lines)
    days = days_text(view, *played_days, year=True)
    if session:
        title = session.name
        played = f"played {real_date_text(session.date)}" if session.date else ""
        facts = [view.name, known.name if with_party else "", days if lines else "", played]
    else:
        title, facts = ": ".join(filter(None, (view.name, known.name))), [days]
    if for_gm:
        facts.append("GM’s edition")
    return title, [ReportLine(join_facts(*facts), quiet=True)]


def _summary(view: Campaign, lines: Sequence[JournalLine], stages: Sequence[Stage], names: PlaceNames) -> str:
    """The whole journey in brief, and who died."""
    # With one night or none, the way is short enough to read.
    is_long = bool(stages) and stages[-1].last_day - stages[0].first_day + min(stages[-1].nights, 1) > 1
    sentences = list(_journey_sentences(view, stages, names)) if is_long else []
    last_news = {line.about: line.kind for line in lines if line.kind in ("death", "member") and line.about}
    if dead := [name for name, kind in last_news.items() if kind == "death"]:
        sentences.append(f"{listed(dead)} did not survive.")
    return " ".join(sentences)


def _journey_sentences(view: Campaign, stages: Sequence[Stage], names: PlaceNames) -> Iterator[str]:
    """The days of travel and where they led; then the stays, which are not among those days."""
    places = [place for stage in stages for place in (stage.start, stage.end) if place]
    moving = (stage for stage in stages if stage.kind != "stay")
    days = len({day for stage in moving for day in range(stage.first_day, stage.last_day + 1)})
    if not (places and days):
        return
    course = _course(places[0], places[-1], names, stages[-1].is_over)
    yield f"{capitalised(duration(view, days))} of travel took {named(view.parties[0].name)} {course}."
    stays: Counter[str] = Counter()
    for stage in stages:
        if stage.is_long_stay:
            stays["there" if stage.end == places[-1] else names.where(stage.end)] += stage.nights
    if len(stays) == 1 and (stages[-1].is_over or "there" not in stays):
        yield f"They spent {duration(view, stays.total(), 'night')} {next(iter(stays))}."
    elif stays:
        yield f"They also halted for {duration(view, stays.total(), 'night')} in all."


def _course(first: Place, last: Place, names: PlaceNames, knows_its_way: bool) -> str:
    if not knows_its_way:
        return f"out of {names.what(first)}, and left them lost"
    start, end = _end_name(first, last, names), _end_name(last, first, names)
    is_at_site = any(names.on(place.map).site(place.at) for place in (first, last))
    if first == last or (start == end and is_at_site):  # a site may also be on its own child map
        return f"out from {names.what(first)} and back"
    if start == end:  # a region or a road has one name for many hexes
        return f"from one part of {names.what(first)} to another"
    return f"from {start} to {end}"


def _end_name(place: Place, other_end: Place, names: PlaceNames) -> str:
    """A region does not name one end of a journey if it holds the other too."""
    on_map = names.on(place.map)
    region = on_map.naming_region(place.at)
    if not (region and on_map is names.on(other_end.map) and on_map.is_in_region_of(other_end.at, place.at)):
        return on_map.what(place.at)
    land = as_noun(on_map.by_terrain(place.at))
    return land if on_map.bearings(place.at) else f"{land} in {region}"
