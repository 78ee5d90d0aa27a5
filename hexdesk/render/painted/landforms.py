"""The shapes of single peaks, ridges, hills and volcanoes, as heights round their centres."""

import math
import random
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from hexdesk.render.core.shapes import Floats, are_inside
from hexdesk.render.fields.samples import Field, Samples, smoothstep

REACH = 118.0  # no shape goes further from its centre
_LESSER_REACH = 92.0
PEAK_HEIGHT = 76.0
VOLCANO_HEIGHT = 52.0
_STEEPNESS = 1.15  # of a ridge's sides
_GREATEST_DENSITY = 2.1  # pixels for each scene unit; a finer shape would be slow to make and large to keep


class Form(NamedTuple):
    """One of the shapes. A ridge runs along `angle`."""

    kind: Literal["peak", "ridge", "hills", "volcano"]
    variant: int
    angle: int = 0


class _Crest(NamedTuple):
    """A straight piece of a ridge's line, whose ends are (x, y, height)."""

    start: tuple[float, float, float]
    end: tuple[float, float, float]


def stamp(part: Samples, forms: Iterable[Form], centres: Floats, drops: Floats) -> Field:
    """The highest of these forms at each point, each lowered by its drop."""
    if 1 / part.step > _GREATEST_DENSITY:
        coarser = Samples.covering(part.box(part.step * 6), part.step * 2)
        return part.enlarge(coarser, stamp(coarser, forms, centres, drops), cubic=True)
    heights, step = part.zeros(), part.step
    near = are_inside(centres, part.box(REACH))
    places = (np.rint(centres[near] / step).astype(int) - (part.left, part.top)).tolist()
    for form, (x, y), drop in zip(compress(forms, near), places, drops[near].tolist(), strict=True):
        extent, whole = _whole(form, step)
        left, top = max(0, x + extent.left), max(0, y + extent.top)
        right = min(part.width, x + extent.left + extent.width)
        bottom = min(part.height, y + extent.top + extent.height)
        if right <= left or bottom <= top:
            continue
        seen = Samples(left - x, top - y, right - left, bottom - top, step)
        own = heights[top:bottom, left:right]
        np.maximum(own, whole[extent.slices(seen)] - drop, out=own)
    return heights


@lru_cache(maxsize=50)
def _whole(form: Form, step: float) -> tuple[Samples, Field]:
    """The samples round a form's centre, and its heights at them."""
    reach = REACH if form.kind == "peak" else _LESSER_REACH
    extent = Samples.covering((-reach, -reach, reach, reach), step)
    return extent, _heights(form, extent)


def _heights(form: Form, part: Samples) -> Field:
    salt = form.variant + form.angle
    crookedness = 0.9 if form.kind == "hills" else 1.4
    x = part.xs.astype(np.float32) + part.noise(38, 20 + salt, 0.42) * crookedness
    y = part.ys.astype(np.float32)[:, None] + part.noise(38, 50 + salt, 0.42) * crookedness
    if form.kind == "hills":
        return _hills(form, x, y)
    if form.kind == "volcano":
        return _volcano(form, x, y)
    heights = part.zeros()
    for crest in _crests(form):
        (ax, ay, a_height), (bx, by, b_height) = crest
        reach = max(a_height, b_height) / _STEEPNESS + 6
        box = min(ax, bx) - reach, min(ay, by) - reach, max(ax, bx) + reach, max(ay, by) + reach
        near = part.slices(part & Samples.covering(box, part.step))
        dx, dy, run_x, run_y = x[near] - ax, y[near] - ay, bx - ax, by - ay
        along = ((dx * run_x + dy * run_y) / (run_x**2 + run_y**2)).clip(0, 1)
        distance = np.sqrt((dx - along * run_x) ** 2 + (dy - along * run_y) ** 2)
        np.maximum(
            heights[near], a_height + along * (b_height - a_height) - distance * _STEEPNESS, out=heights[near]
        )
    return heights


@lru_cache(maxsize=64)
def _crests(form: Form) -> list[_Crest]:
    """The branching ridge lines of a peak, or of the saddle between two."""
    dice = random.Random(form.variant * 360 + form.angle)
    crests: list[_Crest] = []

    def spur(start: tuple[float, float, float], angle: float, length: float, branches: bool) -> None:
        (x, y, top), count, side = start, 5 if branches else 2, dice.choice((-1, 1))
        for index in range(1, count + 1):
            heading = angle + dice.uniform(-0.5, 0.5)
            x, y = x + math.cos(heading) * length / count, y + math.sin(heading) * length / count
            height = top * (1 - index / count) ** 1.1 * dice.uniform(0.94, 1.08)
            crests.append(_Crest(start, (x, y, height)))
            start, side = (x, y, height), -side
            if branches and index < count:
                spur((x, y, height - 1), angle + side * dice.uniform(0.8, 1.2), height * 1.15, False)

    if form.kind == "peak":
        count, turn = dice.choice((3, 4, 4)), dice.uniform(0, math.tau)
        for index in range(count):
            angle = turn + (index + dice.uniform(-0.2, 0.2)) * math.tau / count
            spur((0, 0, PEAK_HEIGHT), angle, dice.uniform(98, 112), True)
        return crests
    angle = math.radians(form.angle)
    line = []
    for along, height in zip(range(-48, 49, 16), (46, 41, 37, 42, 36, 41, 46), strict=True):
        aside = dice.uniform(-8, 8)
        x, y = (
            along * math.cos(angle) - aside * math.sin(angle),
            along * math.sin(angle) + aside * math.cos(angle),
        )
        line.append((x, y, height + dice.uniform(-3, 3)))
    crests += map(_Crest, line, line[1:])
    for index, side in ((1, 1), (3, -1), (3, 1), (5, -1)):
        spur(line[index], angle + side * dice.uniform(1.3, 1.8), line[index][2] * 1.35, True)
    return crests


def _hills(form: Form, x: Field, y: Field) -> Field:
    """A long, bent down with a crest and gullied sides, and a lesser one beside it."""
    dice = random.Random(form.variant)
    heights, side = np.zeros_like(x), dice.choice((-1, 1))
    for east, south, size in ((-10 * side, -14, 1.0), (24 * side, 25, 0.72)):
        tilt = dice.uniform(-0.9, 0.4)
        dx, dy = (x - east) / size, (y - south) / size
        along, across = dx * math.cos(tilt) + dy * math.sin(tilt), dy * math.cos(tilt) - dx * math.sin(tilt)
        across += np.sin(along / 24 + dice.uniform(0, math.tau)) * 4
        radius = np.hypot(along / 66, across / 45)
        turn = np.arctan2(across, along * 0.75)
        gullies = 1 - np.sqrt(np.sin(turn * 4 + np.sin(turn * 3 + form.variant)) ** 2 + 0.02)
        radius *= 1 + gullies * 0.2 * smoothstep(radius, 0.1, 0.6)
        foot = (1 - np.sqrt(radius * radius + 0.012)).clip(0)
        np.maximum(heights, foot * np.sqrt(foot + 0.12) * (33 * size), out=heights)
    return heights


def _volcano(form: Form, x: Field, y: Field) -> Field:
    radius, angle = np.hypot(x, y), np.arctan2(y, x) + form.variant
    gullies = np.abs(np.sin(angle * 6 + np.sin(angle * 5) * 0.9 + radius * 0.03))
    cone = (1 - (radius - 12) / 58).clip(0, 1) ** 1.45
    cone *= 1 - gullies * 0.3 * (1 - cone)
    return np.asarray(cone * VOLCANO_HEIGHT - (12 - radius).clip(0, 5) * 1.3)
