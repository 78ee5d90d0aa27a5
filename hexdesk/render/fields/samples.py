"""`Samples`: a grid of points that is fixed to the scene, and noise and resampling on it."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.render.core.shapes import Box, Floats

Field = NDArray[np.floating[Any]]  # a value for each point of a `Samples`, as (rows, columns)

_TEXTURE_SIDE = 512
_WAVELENGTH = 48  # texels from one of the texture's largest features to the next
_COARSEST_MIPMAP = 4


@dataclass(frozen=True)
class Samples:
    """A rectangle of the endless grid whose cells are `step` scene units wide, such as a device's pixels.

    A point is at its cell's centre, whatever the rectangle, so two rectangles agree where they overlap.
    """

    left: int
    top: int
    width: int
    height: int
    step: float

    @classmethod
    def covering(cls, box: Box, step: float) -> "Samples":
        left, top = math.floor(box[0] / step), math.floor(box[1] / step)
        return cls(left, top, math.ceil(box[2] / step) - left, math.ceil(box[3] / step) - top, step)

    @cached_property
    def xs(self) -> Floats:
        return (np.arange(self.left, self.left + self.width) + 0.5) * self.step

    @cached_property
    def ys(self) -> Floats:
        return (np.arange(self.top, self.top + self.height) + 0.5) * self.step

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    def box(self, reach: float = 0) -> Box:
        x, y = self.left * self.step, self.top * self.step
        return x - reach, y - reach, x + self.width * self.step + reach, y + self.height * self.step + reach

    def grown(self, left: float, top: float, right: float, bottom: float) -> "Samples":
        """With margins of at least these many scene units."""
        x0, y0, x1, y1 = (math.ceil(margin / self.step) + 1 for margin in (left, top, right, bottom))
        return Samples(self.left - x0, self.top - y0, self.width + x0 + x1, self.height + y0 + y1, self.step)

    def __and__(self, other: "Samples") -> "Samples":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return Samples(left, top, max(0, right - left), max(0, bottom - top), self.step)

    def slices(self, part: "Samples") -> tuple[slice, slice]:
        """Where a part of this rectangle is in its fields."""
        x, y = part.left - self.left, part.top - self.top
        return slice(y, y + part.height), slice(x, x + part.width)

    def zeros(self) -> Field:
        return np.zeros(self.shape, np.float32)

    def noise(self, size: float, salt: int, roughness: float = 0.5, stretch: float = 1) -> Field:
        """Fractal noise with a mean of 0 and a deviation of 1, whose largest features are `size` apart.

        Each octave is `roughness` times as strong as the one before. `stretch` widens the features.
        """
        texels = _WAVELENGTH / size
        level = min(max(0, math.floor(math.log2(texels * self.step))), _COARSEST_MIPMAP)
        ys, xs = self.ys * texels + salt * 89.7, self.xs * texels / stretch + salt * 197.3
        return _resample(_noise_texture(roughness, level), ys / 2**level, xs / 2**level, cubic=False)

    def enlarge(self, coarse: "Samples", values: Field, cubic: bool = False) -> Field:
        """A field of a coarser grid, at these points. If `cubic`, its slope is smooth too."""
        ys, xs = self.ys / coarse.step - 0.5 - coarse.top, self.xs / coarse.step - 0.5 - coarse.left
        return _resample(values, ys, xs, cubic)

    def cells_at(self, points: Floats) -> NDArray[np.int64]:
        """For each scene point, the index of its cell in a flattened field."""
        cells = np.floor(points / self.step).astype(np.int64)
        rows = (cells[:, 1] - self.top).clip(0, self.height - 1)
        return np.asarray(rows * self.width + (cells[:, 0] - self.left).clip(0, self.width - 1))


def smoothstep(values: Field, low: float, high: float) -> Field:
    """0 at `low` and 1 at `high`, with a smooth curve between."""
    share = ((values - low) * (1 / (high - low))).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def blur(values: Field) -> Field:
    """A binomial blur. It reaches one cell, and leaves the outermost cells as they are."""
    result = values.copy()
    result[1:-1] = (result[:-2] + result[2:]) * 0.25 + result[1:-1] * 0.5
    result[:, 1:-1] = (result[:, :-2] + result[:, 2:]) * 0.25 + result[:, 1:-1] * 0.5
    return result


def diagonal_rise(heights: Field) -> Field:
    """The rise across each cell from north-west to south-east, so positive where it faces the light."""
    return np.asarray(np.roll(heights, (-1, -1), (0, 1)) - np.roll(heights, (1, 1), (0, 1)))


def _resample(values: Field, ys: Floats, xs: Floats, cubic: bool) -> Field:
    """`values`, which repeat for ever, at these fractional rows and columns. The rows must ascend."""
    first = math.floor(ys[0]) - 1
    rows = values.take(np.arange(first, math.floor(ys[-1]) + 3) % len(values), axis=0)
    return _interpolate(_interpolate(rows, xs, 1, cubic), ys - first, 0, cubic)


def _interpolate(values: Field, places: Floats, axis: int, cubic: bool) -> Field:
    """Linear or cubic B-spline interpolation along one axis."""
    whole = np.floor(places).astype(np.intp)
    t = (places - whole).astype(np.float32)
    t = t if axis else t[:, None]
    weights: dict[int, Field]
    if cubic:
        u = 1 - t
        weights = {-1: u**3 / 6, 0: 2 / 3 - t * t * (1 - t / 2), 1: 2 / 3 - u * u * (1 - u / 2), 2: t**3 / 6}
    else:
        weights = {0: 1 - t, 1: t}
    result = None
    for shift, weight in weights.items():
        term = values.take((whole + shift) % values.shape[axis], axis)
        term *= weight
        result = term if result is None else np.add(result, term, out=result)
    return np.asarray(result)


@cache
def _noise_texture(roughness: float, level: int) -> Field:
    """A mipmap level of a tile of noise. It comes from an inverse FFT, so it repeats with no seam."""
    if level:
        finer = _noise_texture(roughness, level - 1)
        for axis in (0, 1):
            finer = (np.roll(finer, 1, axis) + np.roll(finer, -1, axis)) / 4 + finer / 2
        return finer[::2, ::2].copy()
    across, down = np.fft.rfftfreq(_TEXTURE_SIDE), np.fft.fftfreq(_TEXTURE_SIDE)[:, None]
    frequency = np.maximum(np.hypot(across, down) * _WAVELENGTH, 1e-3).astype(np.float32)
    strength = frequency ** (math.log2(roughness) - 1) * smoothstep(frequency, 0.45, 1.1)
    strength *= smoothstep(frequency, 14, 7)  # finer waves would show the texels
    angles = np.random.default_rng(20).random(strength.shape, np.float32) * np.float32(2 * np.pi)
    texture = np.fft.irfft2(strength * (np.cos(angles) + 1j * np.sin(angles)))
    return np.asarray(texture / texture.std(), np.float32)
