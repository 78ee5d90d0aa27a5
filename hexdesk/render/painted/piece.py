"""Paints one piece of the painted style's terrain, from the ground up."""

from collections.abc import Callable

import numpy as np

from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.fields.country import Country
from hexdesk.render.fields.samples import Samples
from hexdesk.render.painted.farms import paint_farms
from hexdesk.render.painted.ground import paint_ground, paint_pools
from hexdesk.render.painted.light import paint_haze, paint_light
from hexdesk.render.painted.plants import paint_marks, paint_trees
from hexdesk.render.painted.relief import Relief
from hexdesk.render.painted.water import paint_water
from hexdesk.render.terrain.pieces import Piece


def paint_piece(snapshot: MapSnapshot, pixels: Samples, scale: float, pause: Callable[[], object]) -> Piece:
    country = Country(snapshot, pixels, scale)
    pause()
    relief = Relief(country, pause)
    pause()
    if country.land.any():
        canvas = paint_ground(country)
        pause()
        paint_pools(country, canvas)
        paint_farms(country, canvas)
        pause()
        paint_light(country, relief, canvas)
    else:
        canvas = np.zeros(pixels.shape, np.uint32)
    pause()
    wet = paint_water(country, canvas)
    pause()
    paint_marks(country, relief, canvas)
    pause()
    paint_trees(country, relief, canvas)
    pause()
    paint_haze(country, canvas)
    return Piece.of(pixels, canvas, wet)
