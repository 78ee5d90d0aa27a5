"""The shapes of single peaks, ridges, hills and volcanoes, as heights round their centres."""

import math
import random
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from hexdesk.render.fields.samples import Field, Samples

REACH = 100.0  # no shape goes further from its centre
PEAK_HEIGHT = 66.0
VOLCANO_HEIGHT = 52.0
_STEEPNESS = 1.25  # of a ridge's sides
_MOST_CACHED_DENSITY = 1.6  # pixels for each scene unit; beyond it, a piece holds only a part of a shape


class Form(NamedTuple):
    """One of the shapes. A ridge runs along `angle`."""

    kind: Literal["peak", "ridge", "hills", "volcano"]
    variant: int
    angle: int = 0


class _Crest(NamedTuple):
    """A straight piece of a ridge's line, whose ends are (x, y, height)."""

    start: tuple[float, float, float]
    end: tuple[float, float, float]


def heights_of(form: Form, part: Samples) -> Field:
    """A form's heights on a part of a grid, whose origin is the form's centre. Do not change the result."""
    if 1 / part.step > _MOST_CACHED_DENSITY:
        return _heights(form, part)
    return _whole(form, part.step)[extent(part.step).slices(part)]


@lru_cache(maxsize=8)
def extent(step: float) -> Samples:
    return Samples.covering((-REACH, -REACH, REACH, REACH), step)


@lru_cache(maxsize=96)
def _whole(form: Form, step: float) -> Field:
    return _heights(form, extent(step))


def _heights(form: Form, part: Samples) -> Field:
    salt = form.variant + form.angle
    x = part.xs.astype(np.float32) + part.noise(34, 20 + salt, 0.45) * 1.5
    y = part.ys.astype(np.float32)[:, None] + part.noise(34, 50 + salt, 0.45) * 1.5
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
            spur((0, 0, PEAK_HEIGHT), angle, dice.uniform(80, 94), True)
        return crests
    angle = math.radians(form.angle)
    line = []
    for along, height in zip(range(-48, 49, 16), (44, 37, 33, 41, 32, 37, 44), strict=True):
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
    dice = random.Random(form.variant)
    heights, turn = np.zeros_like(x), dice.uniform(0, math.tau)
    for index, size in enumerate((1.1, 0.92, 0.75)):
        angle = turn + index * math.tau / 3
        dx, dy = x - 27 * math.cos(angle), y - 27 * math.sin(angle)
        dy = dy + dx * dice.uniform(-0.3, 0.3)
        inside = (1 - ((dx / 42) ** 2 + (dy / 33) ** 2) / size**2).clip(0)
        np.maximum(heights, inside * inside * (20 * size), out=heights)
    return heights


def _volcano(form: Form, x: Field, y: Field) -> Field:
    radius, angle = np.hypot(x, y), np.arctan2(y, x) + form.variant
    gullies = np.abs(np.sin(angle * 6 + np.sin(angle * 5) * 0.9 + radius * 0.03))
    cone = (1 - (radius - 12) / 58).clip(0, 1) ** 1.45
    cone *= 1 - gullies * 0.3 * (1 - cone)
    return np.asarray(cone * VOLCANO_HEIGHT - (12 - radius).clip(0, 5) * 1.3)
