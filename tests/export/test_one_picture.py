"""More pixels make an export sharper, and change nothing else."""

from typing import get_args

import numpy as np
import pytest
from PIL import Image

from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.model.cartography import StyleName

_CELL = 6  # pixels of the smaller export; the two may be a part of a pixel out of line


def cells(file, share):
    with Image.open(file) as image:
        return np.asarray(image.convert("RGB").reduce(_CELL * share)).astype(int)


@pytest.mark.parametrize("style", get_args(StyleName))
def test_an_export_at_three_times_the_size_scaled_down_matches(run, style):
    world = generate(WorldOptions(seed=11, columns=16, rows=12, people=100))
    small, large = (
        cells(run(world, "map.png", "--hex-size", str(50 * share), "--style", style)[0], share)
        for share in (1, 3)
    )
    rows, columns, _ = np.minimum(small.shape, large.shape) - 1
    difference = np.abs(small[:rows, :columns] - large[:rows, :columns]).max(2)
    assert difference.mean() < 4 and (difference > 40).mean() < 0.001
