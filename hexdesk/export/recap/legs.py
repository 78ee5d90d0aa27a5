"""The words for the course of one leg: its roads, directions, regions, terrain and rivers."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hexdesk.export.facts import terrain_name
from hexdesk.export.recap.places import MapNames
from hexdesk.export.recap.words import listed, named
from hexdesk.grid import Hex
from hexdesk.model.party import Transport
from hexdesk.model.terrain import BLANK

_VERBS = {
    "": ("went", "walked", "made their way"),
    "mount": ("rode",),
    "vehicle": ("drove",),
    "ship": ("sailed",),
}
_ACROSS = ("plains", "grassland", "farmland", "tundra", "desert", "badlands", "snow")
_MAX_STRETCHES = 3
_SHORT_CUT = 2  # steps off a path that do not count as leaving it


class _Stretch(NamedTuple):
    """A part of a leg that keeps to one path, or to none."""

    path: str
    hexes: list[Hex]


def course_text(
    names: MapNames, hexes: Sequence[Hex], transport: Transport | None, variant: int, told: str = ""
) -> str:
    """Such as "rode east along the Queen’s Road, then north through the hills".

    It names no region again that is in the text `told`.
    """
    kind = transport.kind if transport else ""
    verb = _VERBS[kind][variant % len(_VERBS[kind])]
    if kind == "ship":
        return f"{verb} {_by_water(names, hexes)}"
    stretches = _stretches(names, hexes)
    parts: list[str] = []
    last_direction = ""
    for path, run in stretches:
        direction = names.direction(run[0], run[-1])
        heading, last_direction = "" if direction == last_direction else direction, direction
        land = _land(names, run, " ".join((told, *parts))) if len(stretches) == 1 or not path else ""
        if len(parts) == 2 and path and path == stretches[0].path:
            words = ["back onto", path]
        elif parts:
            words = [heading, path and f"along {path}", land]
        elif path and variant % 2:
            words = ["followed" if variant % 4 == 1 else "took", path, heading, land]
        else:
            words = [verb, heading, path and f"along {path}", land]
        parts.append(" ".join(filter(None, words)))
    return f"{parts[0]}, then {' and '.join(parts[1:])}" if len(parts) > 1 else parts[0]


def crossings_text(names: MapNames, hexes: Sequence[Hex]) -> str:
    """Such as "crossing the Wend at Tollbridge"; empty if nothing with a name was crossed."""
    rivers: dict[str, str] = {}
    others = []
    for step in pairwise(hexes):
        river, crossing = names.river_crossed(*step), names.crossing(*step)
        how = {"ford": " at a ford", "ferry": " by ferry"}.get(crossing.kind, "") if crossing else ""
        if river and river.name:
            rivers.setdefault(
                named(river.name), f" at {named(crossing.name)}" if crossing and crossing.name else how
            )
        elif crossing and crossing.name:
            others.append(named(crossing.name))
    crossed = " and then ".join(name + how for name, how in rivers.items())
    return ", ".join(
        filter(None, (f"by way of {listed(others)}" if others else "", crossed and f"crossing {crossed}"))
    )


def _stretches(names: MapNames, hexes: Sequence[Hex]) -> list[_Stretch]:
    """The leg cut where it joins or leaves a path. A leg of too many parts is told as one."""
    stretches: list[_Stretch] = []
    for path, group in groupby(pairwise(hexes), lambda step: _path_name(names, *step)):
        steps = list(group)
        run = [steps[0][0], *(target for _, target in steps)]
        if (
            path
            and len(stretches) > 1
            and stretches[-2].path == path
            and len(stretches[-1].hexes) <= _SHORT_CUT + 1
        ):
            short_cut = stretches.pop()
            stretches[-1].hexes.extend(short_cut.hexes[1:] + run[1:])
        else:
            stretches.append(_Stretch(path, run))
    return stretches if len(stretches) <= _MAX_STRETCHES else [_Stretch("", list(hexes))]


def _path_name(names: MapNames, origin: Hex, target: Hex) -> str:
    path = names.path(origin, target)
    return (named(path.name) or ("the road" if path.kind == "road" else "a trail")) if path else ""


def _land(names: MapNames, hexes: Sequence[Hex], told: str) -> str:
    """The regions, or else the two commonest terrains, as in "through farmland and forest"."""
    passed = [at for at in hexes[1:] if not names.site(at)]
    regions = [named(region) for at in passed if (region := names.region(at))]
    if any(region not in told for region in regions):
        enters = names.region(hexes[-1]) and not names.region(hexes[0])
        return f"{'into' if enters else 'through'} {listed(regions)}"
    if not (terrains := [terrain for terrain in map(names.terrain, passed) if terrain.id != BLANK]):
        return ""
    commonest = {name for name, _ in Counter(map(terrain_name, terrains)).most_common(2)}
    common = [terrain for terrain in terrains if terrain_name(terrain) in commonest]
    preposition = "across" if all(each.base in _ACROSS or each.water for each in common) else "through"
    words = listed(terrain_name(each).lower() for each in common)
    return (
        f"{preposition} the {words}"
        if words in ("plains", "hills", "mountains")
        else f"{preposition} {words}"
    )


def _by_water(names: MapNames, hexes: Sequence[Hex]) -> str:
    direction = names.direction(hexes[0], hexes[-1])
    inland = [at for at in hexes[1:-1] if not names.terrain(at).water]
    if rivers := listed(named(river) for at in inland if (river := names.river_at(at))):
        return f"{direction} along {rivers}"
    waters = listed(named(water) for at in hexes if (water := names.water_at(at)))
    return f"{direction} on {waters}" if waters else direction
