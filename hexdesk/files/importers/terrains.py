"""Which of Hexdesk's terrains a source's terrain is."""

import colorsys
import re
import unicodedata
import zlib
from collections.abc import Mapping

from msgspec.structs import replace

from hexdesk.files.importers.draft import Ground
from hexdesk.files.importers.looks import colour_code
from hexdesk.files.importers.vocabulary import meaning, meanings, place_kind, words
from hexdesk.model.terrain import BLANK, STOCK, Terrain

# Earlier rows win: a mountain forest is mountains, and a wetland forest is forest.
_MEANINGS = (
    ("mountains", "mountain moutain mount peak volcano volcanic crag alpine"),
    ("lake", "lake pond loch lagoon"),
    ("sea", "sea ocean water reef shoal kelp shallow bay gulf"),
    ("swamp", "swamp"),
    ("hills", "hill hilly highland foothill wold downs upland ridge"),
    ("jungle", "jungle rainforest"),
    ("forest", "forest forested wood wooded taiga timber"),
    ("light-forest", "woodland tree fir grove orchard"),
    ("swamp", "marsh marshland swampland wetland bog fen mire mud"),
    ("badlands", "badland broken rough barren waste wasteland canyon mesa lava"),
    ("tundra", "tundra"),
    ("snow", "snow snowy snowfield ice glacier arctic"),
    ("desert", "desert sand dune dust"),
    ("farmland", "farmland farm field cultivated countryside"),
    ("grassland", "grassland grass grassy grazing meadow pasture prairie moor moorland heath moss"),
    ("plains", "plain steppe savanna savannah shrubland scrubland scrub brushland bush bushe dirt soil"),
    (BLANK, "blank empty unexplored none unknown"),
)
_KNOWN = {word: (rank, id) for rank, (id, names) in enumerate(_MEANINGS) for word in names.split()}
_ENDINGS = re.compile(r"(wood|forest|marsh|swamp|mire|moor|hill|peak|field)s?$|^(fen|marsh|swamp)")
# Not a terrain of their own, but what an unknown one is most like.
_NEAR = {"beach": "plains", "coast": "plains", "shore": "plains", "valley": "grassland", "rock": "badlands"}
_DENSE = {"heavy", "dense", "deep", "thick"}
_IDLE = (
    "flat other land lands open light sparse deciduous evergreen mixed broadleaf pine conifer coniferous "
    "poor varied rocky sandy cold coast coastal cactus hard clay snowcapped dormant extinct active high low "
    "rolling green yellow red base tile hex transition berg bergs beds cooled and with the of"
)
_QUALIFIERS = _DENSE | set(_IDLE.split())
_OPEN = ("plains", "grassland", "farmland", "desert", "badlands", "tundra")
ICY = " (icy)"


def guess(ground: Ground, table: Mapping[str, Terrain]) -> Terrain:
    """One of `table`, or a new terrain where the name says more than any of those does."""
    for terrain in table.values():
        if not ground.means and ground.name.casefold() in (terrain.id, terrain.name.casefold()):
            return terrain
    base, whole = _reading(ground.means or ground.name)
    if ground.name.endswith(ICY) and base:
        if STOCK[base].water:
            return _known(replace(_new(f"Frozen {base}", "snow"), colour="#d5e6ec"), table)
        base = "snow" if base in _OPEN else base
    return table[base] if whole else own(ground, table)


def own(ground: Ground, table: Mapping[str, Terrain]) -> Terrain:
    """A terrain with the source's own name."""
    made = _new(ground.name, _reading(ground.means or ground.name)[0])
    return _known(replace(made, colour=ground.colour or made.colour), table)


def is_terrain(name: str) -> bool:
    return bool(meanings(name, _KNOWN))


def is_open(ground: Ground) -> bool:
    """Whether it is bare ground, on which a wood or a hill could stand."""
    return _reading(ground.means or ground.name)[0] in (*_OPEN, "snow", BLANK, "")


def _reading(name: str) -> tuple[str, bool]:
    """The stock terrain that a name points to, and whether that is all that it says."""
    said = words(name)
    ranked = sorted(meanings(name, _KNOWN))
    rest = [word for word in said if not meaning(word, _KNOWN) and word not in _QUALIFIERS and len(word) > 1]
    if not ranked:
        parts = (_KNOWN[match[1] or match[2]][1] for word in rest if (match := _ENDINGS.search(word)))
        near = (_NEAR[word] for word in said if word in _NEAR)
        return next(parts, "") or next(near, "plains" if place_kind(name) else ""), False
    base, all_of_them = ranked[0][1], {id for _, id in ranked}
    if base == "hills" and all_of_them & {"forest", "jungle", "light-forest"}:
        base = "forested-hills"
    elif base == "forest" and _DENSE.intersection(said):
        base = "dense-forest"
    elif base == "forest" and {"light", "sparse"}.intersection(said):
        base = "light-forest"
    return base, all(map(place_kind, rest))


def _new(name: str, base: str) -> Terrain:
    like = STOCK.get(base)
    return Terrain(
        id="-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name.casefold())))
        or f"terrain-{_hash(name):x}",
        name=name,
        like=base,
        colour=_colour(name, like),
        water=like.water if like else None,
    )


def _known(made: Terrain, table: Mapping[str, Terrain]) -> Terrain:
    return table.get(made.id, made)


def _hash(name: str) -> int:
    return zlib.crc32(name.casefold().encode("utf-8", "replace"))


def _colour(name: str, like: Terrain | None) -> str:
    """A shade of its base, or a muted colour of its own. A name always gives the same one."""
    turn = _hash(name) % 1000 / 1000
    hue, light, saturation = turn, 0.74, 0.26
    if like:
        hue, light, saturation = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(like.colour[1:])))
        hue, light = (hue + (turn - 0.5) * 0.07) % 1, light - 0.04
    return colour_code(colorsys.hls_to_rgb(hue, light, saturation))
