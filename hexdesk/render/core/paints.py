"""How the painted style shows each terrain: its colours, its landform and what grows on it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from PySide6.QtGui import QColor

from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain

Landform = Literal["", "hills", "peaks", "snowy peaks", "volcano", "mesas", "dunes", "drifts"]
Shape = Literal[
    "broadleaf", "conifer", "snowy conifer", "palm", "dead tree", "bush",
    "grass", "reeds", "heath", "stones", "wave",
]  # fmt: skip


@dataclass(frozen=True)
class Growth:
    """Something that is scattered over a terrain."""

    shape: Shape
    colour: str
    cover: float  # the share of the places that it takes


@dataclass(frozen=True)
class Paint:
    """One terrain's look."""

    flat: str  # its colour from afar, trees and all
    ground: str
    patches: str  # a second colour, which mottles the first
    landform: Landform = ""
    trees: tuple[Growth, ...] = ()
    marks: tuple[Growth, ...] = ()  # small things, under the trees
    grain: float = 1.0
    pools: bool = False
    reefs: bool = False
    farms: bool = False

    @property
    def tree_cover(self) -> float:
        return sum(growth.cover for growth in self.trees)


_LEAF, _PINE = "#71934f", "#527c5a"
_WAVES = (Growth("wave", "#d5e8ea", 0.035),)

_PAINTS = {
    BLANK: Paint("#f1e9d2", "#f1e9d2", "#f1e9d2", grain=0),
    "plains": Paint("#d5cd94", "#d8cf96", "#c9c586", marks=(Growth("grass", "#a39a5c", 0.3),)),
    "grassland": Paint(
        "#b4c288", "#bbc78c", "#a8ba7e",
        trees=(Growth("broadleaf", _LEAF, 0.006),), marks=(Growth("grass", "#7c9654", 0.3),),
    ),
    "farmland": Paint("#cdc380", "#c2c480", "#cbc583", trees=(Growth("broadleaf", _LEAF, 0.02),), farms=True),
    "light-forest": Paint(
        "#97b070", "#a9bd7a", "#97b06e",
        trees=(Growth("broadleaf", "#7a9d52", 0.36),), marks=(Growth("grass", "#728e50", 0.2),),
    ),
    "forest": Paint("#6f9154", "#a3b878", "#96ae70", trees=(Growth("broadleaf", _LEAF, 1),)),
    "dense-forest": Paint(
        "#4f7553", "#8fa972", "#85a06c",
        trees=(Growth("conifer", _PINE, 0.88), Growth("broadleaf", "#547d4a", 0.12)),
    ),
    "jungle": Paint(
        "#4f8a5c", "#8ab074", "#7da56e",
        trees=(Growth("broadleaf", "#4c8c58", 0.74), Growth("palm", "#79ad58", 0.26))
    ),
    "hills": Paint("#c0b67f", "#c6bc86", "#b2b67c", "hills", marks=(Growth("grass", "#8f8a55", 0.1),)),
    "forested-hills": Paint(
        "#8aa065", "#a5b070", "#94a668", "hills",
        trees=(Growth("conifer", "#588155", 0.3), Growth("broadleaf", _LEAF, 0.22)),
    ),
    "mountains": Paint("#a69c8b", "#a9a484", "#9c9f7c", "peaks"),
    "snowy-peaks": Paint("#d3d7dc", "#c9cfd0", "#dde3e6", "snowy peaks"),
    "volcano": Paint("#7d6f6a", "#7f716a", "#72665f", "volcano"),
    "badlands": Paint("#c9966c", "#d3a67a", "#c89569", "mesas", marks=(Growth("stones", "#b27d58", 0.14),)),
    "desert": Paint("#e6cf98", "#e8d19a", "#e2c78e", "dunes", grain=0.6),
    "scrub": Paint(
        "#c4bb88", "#cfc290", "#bdb682",
        marks=(Growth("bush", "#8d9a62", 0.7), Growth("grass", "#998f5a", 0.25)),
    ),
    "swamp": Paint(
        "#88a082", "#94a87e", "#7d9775", pools=True,
        trees=(Growth("broadleaf", "#5f8058", 0.05), Growth("dead tree", "#5c5544", 0.025)),
        marks=(Growth("reeds", "#52683f", 0.6),),
    ),
    "tundra": Paint(
        "#bcc2ab", "#c9d0c0", "#a9b592", grain=1.3,
        marks=(
            Growth("heath", "#8b9a74", 0.42), Growth("heath", "#ad9678", 0.2),
            Growth("stones", "#a9aaa2", 0.12),
        ),
    ),
    "snow": Paint("#e9eef0", "#eff2f1", "#e2e9ee", "drifts", grain=0.4),
    "snowy-forest": Paint(
        "#a9bfb6", "#e3eaea", "#d2dee0", trees=(Growth("snowy conifer", "#5b8075", 0.74),), grain=0.5
    ),
    "dead-forest": Paint("#9a917c", "#c2b997", "#b0ac88", trees=(Growth("dead tree", "#5a4d42", 0.62),)),
    "lake": Paint("#86b4be", "#6a9dac", "#6a9dac", marks=_WAVES),
    "sea": Paint("#6d9bad", "#6190a6", "#6190a6", marks=_WAVES),
    "deep-sea": Paint("#4f7992", "#466f8a", "#466f8a", marks=_WAVES),
    "reef": Paint("#86bfba", "#7dbdb8", "#b4d6bf", reefs=True),
}  # fmt: skip


def paint_of(terrain: Terrain) -> Paint:
    """A terrain's paint. The GM's own has that of the one that it is based on, in its own colour."""
    return _paint_of(terrain.drawn_as, terrain.colour, terrain.water, terrain.has_own_art)


def model_of(drawn_as: str, water: Literal["lake", "sea"] | None) -> Terrain:
    """The stock terrain whose paint one borrows. Water is always painted as water, and land as land."""
    model = STOCK_TERRAINS.get(drawn_as)
    return model if model and bool(model.water) == bool(water) else STOCK_TERRAINS[water or "plains"]


@lru_cache(maxsize=512)
def _paint_of(drawn_as: str, colour: str, water: Literal["lake", "sea"] | None, has_image: bool) -> Paint:
    model = model_of(drawn_as, water)
    paint, usual = _PAINTS[model.id], model.colour
    if has_image:  # which takes the place of landforms and plants
        return Paint(colour, colour, QColor(colour).darker(105).name())
    if colour == usual:
        return paint

    def regrown(growths: tuple[Growth, ...]) -> tuple[Growth, ...]:
        return tuple(replace(each, colour=_shifted(each.colour, usual, colour, 1.25)) for each in growths)

    return replace(
        paint,
        flat=_shifted(paint.flat, usual, colour),
        ground=_shifted(paint.ground, usual, colour),
        patches=_shifted(paint.patches, usual, colour),
        trees=regrown(paint.trees),
        marks=regrown(paint.marks),
    )


def _shifted(colour: str, old: str, new: str, power: float = 1) -> str:
    """A colour with each channel scaled as it is from `old` to `new`."""
    channels = zip(*(bytes.fromhex(QColor(each).name()[1:]) for each in (colour, old, new)), strict=True)
    return "#" + bytes(min(255, round(own * (now / was) ** power)) for own, was, now in channels).hex()
