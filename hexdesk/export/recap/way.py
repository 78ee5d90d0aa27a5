"""Tells the stages of a journey in prose. The wording varies; each fact is the journal's or the map's."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hexdesk.export.recap.legs import course_text, crossings_text
from hexdesk.export.recap.places import PlaceNames, as_noun
from hexdesk.export.recap.stages import Stage
from hexdesk.export.recap.words import days_text, duration, listed, named, spelled
from hexdesk.export.report import ReportLine
from hexdesk.knowledge.other_maps import all_transports
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import Place
from hexdesk.model.map_weather import weather_over
from hexdesk.model.weather import weather_text
from hexdesk.wording import capitalised

_PARAGRAPH = 220  # characters, after which the next stage starts another; about six lines on a phone
_MAX_SIGHTS = 4


def way_paragraphs(view: Campaign, stages: Sequence[Stage], names: PlaceNames) -> Iterator[ReportLine]:
    """Paragraphs, each headed by its days. A stay is a line of its own."""
    narrator = _Narrator(view, stages, names)
    run: list[Stage] = []
    text = ""
    for stage, following in zip(stages, [*stages[1:], None], strict=False):
        text = " ".join(filter(None, (text, *narrator.sentences(stage, following, opens=not text))))
        run.append(stage)
        ends_day = following is None or following.first_day > stage.last_day
        is_full = len(text) > _PARAGRAPH * (1 if ends_day else 2)
        if following is None or is_full or stage.is_long_stay or following.is_long_stay:
            if text:
                yield ReportLine(text, days_text(view, run[0].first_day, stage.last_day))
            run, text = [], ""


def _explores_end(stage: Stage) -> bool:
    """If so, the sentence on exploring says where the stage ended."""
    return any(line.kind == "exploring" and line.place == stage.end for line in stage.asides)


class _Narrator:
    """Gives the sentences for each stage in turn, remembering what it has already said."""

    def __init__(self, view: Campaign, stages: Sequence[Stage], names: PlaceNames) -> None:
        self._view, self._names = view, names
        self._transports = {each.name: each for each in all_transports(view.parties[0])}
        ends = (place for stage in stages for place in (stage.start, stage.end) if place)
        self._sites_told = {site.name for end in ends for site in view.map_by_id(end.map).sites_at(end.at)}
        self._sites_told.update(stage.about for stage in stages if stage.kind == "passage")
        self._legs_told, self._was_timed, self._was_lost = 0, False, False
        self._last_transport, self._last_weather = "", ""
        self._reached: set[tuple[str, object]] = set()
        self._paragraph = ""  # so far

    def sentences(self, stage: Stage, following: Stage | None, opens: bool) -> Iterator[str]:
        if opens:
            self._paragraph = ""
        for sentence in self._sentences(stage, following, opens):
            self._paragraph += sentence
            yield sentence

    def _repeats_region(self, place: Place | None, also_told: str = "") -> bool:
        """Whether saying where this is would only name a region that the paragraph has named."""
        if not (place and self._names.has(place)):
            return False
        region = self._names.on(place.map).naming_region(place.at)
        return bool(region) and region in self._paragraph + also_told

    def _where(self, place: Place | None) -> str:
        if place and self._repeats_region(place):
            return self._names.on(place.map).by_terrain(place.at)
        return self._names.where(place)

    def _sentences(self, stage: Stage, following: Stage | None, opens: bool) -> Iterator[str]:
        match stage.kind:
            case "leg":
                yield self._leg(stage, following, opens)
                yield self._weather(stage)
            case "stay":
                yield self._stay(stage)
            case "passage":
                yield self._passage(stage)
            case "jump" if stage.end and not _explores_end(stage):
                yield f"Their next stop was {as_noun(self._where(stage.end))}."
            case "lost":
                yield self._lost(stage)
        yield from self._asides(stage)

    def _leg(self, leg: Stage, following: Stage | None, opens: bool) -> str:
        assert leg.start and leg.end
        names, variant = self._names.on(leg.end.map), self._legs_told
        days = leg.last_day - leg.first_day + 1
        if days == 2 and not (leg.nights or (following and following.kind == "stay")):
            days = 1  # a night and part of a day are not two days
        if len(leg.hexes) == 1:
            time = f" for {duration(self._view, days)}" if days > 1 else ""
            return f"They were on the move {self._where(leg.end)}{time}."
        self._legs_told += 1
        transport = self._transports.get(leg.about)
        opening = self._opening(leg, opens, days)
        course = course_text(names, leg.hexes, transport, variant, self._paragraph)
        crossings = "" if transport and transport.kind == "ship" else crossings_text(names, leg.hexes)
        self._reached.add((names.hex_map.id, leg.start.at))
        course = f"{course}, {crossings}" if crossings else course
        return f"{opening} {course}{self._arrival(leg, following, variant, course)}."

    def _opening(self, leg: Stage, opens: bool, days: int) -> str:
        """The sentence up to its verb."""
        assert leg.start
        transport, before = self._transports.get(leg.about), self._last_transport
        self._last_transport, is_first = leg.about, self._legs_told == 1
        site = self._names.on(leg.start.map).site(leg.start.at)
        if transport and transport.kind == "ship" and leg.about != before:
            return f"Aboard {named(transport.name)} they"
        if before and not leg.about:
            was_ship = before in self._transports and self._transports[before].kind == "ship"
            return "Ashore, they" if was_ship else "On foot now, they"
        if leg.turns_back and not site:
            return "Turning back, they"
        if site and opens:
            return (
                f"From {named(site.name)} they"
                if self._legs_told % 2
                else f"Leaving {named(site.name)}, they"
            )
        was_timed, self._was_timed = self._was_timed, days > 1 and not self._was_timed
        if days > 1 and not was_timed:
            return f"For {duration(self._view, days)} they"
        return "They" if opens or is_first else ("From there they", "Next they", "They")[self._legs_told % 3]

    def _arrival(self, leg: Stage, following: Stage | None, variant: int, course: str) -> str:
        """The sentence's end. A leg that stops in the wilds says where, unless the next goes straight on."""
        assert leg.end
        names = self._names.on(leg.end.map)
        if not (site := names.site(leg.end.at)):
            what = names.what(leg.end.at)
            if (
                what.removeprefix("the ") in course
                or self._repeats_region(leg.end)
                or (following and not following.turns_back)
                or _explores_end(leg)
            ):
                return ""
            if leg.nights and names.is_on_road_or_river(leg.end.at):  # which the course has named
                return f", and camped {names.bearings(leg.end.at, brief=True)}".rstrip()
            return f", and camped {names.where(leg.end.at)}" if leg.nights else f", as far as {what}"
        name, night = named(site.name), ", where they spent the night" if leg.nights else ""
        if (names.hex_map.id, leg.end.at) in self._reached:
            return f", and returned to {name}{night}"
        if "," in course:
            return f", and {('reached', 'came to', 'arrived at')[variant % 3]} {name}{night}"
        return f" to {name}{night}"

    def _weather(self, leg: Stage) -> str:
        """The commonest bad weather of a leg, unless it was slight or the last leg had the same."""
        assert leg.end
        hex_map, days = self._view.map_by_id(leg.end.map), range(leg.first_day, leg.last_day + 1)
        counts = Counter(weather_over(self._view, hex_map, day) for day in days)
        bad = [(weather, count) for weather, count in counts.most_common() if weather not in (None, "clear")]
        weather, count = (weather_text(bad[0][0]), bad[0][1]) if bad else ("", 0)
        before, self._last_weather = self._last_weather, weather
        if weather in ("", before) or (count == 1 and weather.startswith("light")):
            return ""
        if count < len(days):
            return f"They had {spelled(count, 'day')} of {weather}."
        return f"There was {weather} all the way." if count > 1 else f"It was a day of {weather}."

    def _stay(self, stay: Stage) -> str:
        if stay.nights == 1:
            return f"They spent the night {self._where(stay.end)}."
        return f"{capitalised(duration(self._view, stay.nights))} {self._names.where(stay.end)}."

    def _passage(self, passage: Stage) -> str:
        if not passage.about:  # stepping into or out of a finer map is no journey
            return ""
        link = named(passage.about)
        if not passage.end:
            return f"They passed through {link}."
        was_below = passage.start and self._view.map_by_id(passage.start.map).underground
        if self._view.map_by_id(passage.end.map).underground and not was_below:
            return f"They went underground through {link}."
        return f"They passed through {link}, and came out {self._where(passage.end)}."

    def _lost(self, lost: Stage) -> str:
        days = lost.last_day - lost.first_day
        near = self._near(lost.start) if lost.start and not self._repeats_region(lost.start) else ""
        is_news = lost.end != lost.start and not self._repeats_region(lost.end, near)
        where = self._names.where(lost.end) if is_news else ""
        if not lost.start:
            time = f" for {duration(self._view, days)} more" if days else ""
            found = f", but found their bearings {where}".rstrip() if lost.is_over else ""
            return f"They were still lost{time}{found}."
        again, self._was_lost = " again" if self._was_lost else "", True
        start = f"Somewhere {near} they lost their way{again}" if near else f"They lost their way{again}"
        when = f"{spelled(days, 'day')} later" if days else "the same day"
        if not lost.is_over:
            return f"{start}."
        return (
            f"{start}. They found their bearings {when}, {where}."
            if where
            else f"{start}, but found it {when}."
        )

    def _near(self, place: Place) -> str:
        site = self._names.on(place.map).site(place.at)
        return f"near {named(site.name)}" if site else self._names.where(place)

    def _asides(self, stage: Stage) -> Iterator[str]:
        sights = [line.about for line in stage.asides if line.kind == "sighting" and line.about]
        sights = [name for name in dict.fromkeys(sights) if name not in self._sites_told][:_MAX_SIGHTS]
        self._sites_told.update(sights)
        if sights:
            seen = listed(map(named, sights))
            if self._legs_told % 2:
                yield f"{capitalised(seen)} came into view."
            else:
                yield f"They caught sight of {seen}."
        if explored := [line.place for line in stage.asides if line.kind == "exploring" and line.place]:
            yield f"They explored {listed(self._country(place, stage) for place in explored[:_MAX_SIGHTS])}."
        if any(line.kind == "foraging" for line in stage.asides):
            yield (
                "They foraged while they were there." if stage.kind == "stay" else "They foraged on the way."
            )

    def _country(self, place: Place, stage: Stage) -> str:
        names = self._names.on(place.map)
        if site := names.site(place.at):
            return f"the country round {'about' if place == stage.end else named(site.name)}"
        if names.is_on_road_or_river(place.at):
            return f"the country {names.where(place.at)}"
        if self._repeats_region(place):
            return as_noun(self._where(place))
        return f"part of {named(region)}" if (region := names.region(place.at)) else names.what(place.at)
