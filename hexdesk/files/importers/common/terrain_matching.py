"""Matches a source's terrain names to Hexdesk's terrains, by the words in them."""

import colorsys
import re
import unicodedata
import zlib
from collections.abc import Mapping

from msgspec.structs import replace

from hexdesk.files.importers.common.map_draft import SourceTerrain
from hexdesk.files.importers.common.unit_conversion import colour_code
from hexdesk.files.importers.common.vocabulary import look_up, look_up_words, site_kind, words
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain

# Earlier rows win: a mountain forest is mountains, and a wetland forest is forest.
_MEANINGS = (
    ("mountains", "mountain moutain mount peak volcano volcanic crag alpine gebirge berge montagne montaña"),
    ("lake", "lake pond loch lagoon"),
    ("sea", "sea ocean water reef shoal kelp shallow bay gulf meer mer"),
    ("swamp", "swamp sumpf marais pantano"),
    ("hills", "hill hilly highland foothill wold downs upland ridge hügel colline colina"),
    ("jungle", "jungle rainforest dschungel selva"),
    ("forest", "forest forested wood wooded taiga timber wald forêt bosque"),
    ("light-forest", "woodland tree fir grove orchard"),
    ("swamp", "marsh marshland swampland wetland bog fen mire mud"),
    ("badlands", "badland broken rough barren waste wasteland canyon mesa lava"),
    ("tundra", "tundra"),
    ("snow", "snow snowy snowfield ice glacier arctic"),
    ("desert", "desert sand dune dust wüste désert desierto"),
    ("farmland", "farmland farm field cultivated countryside"),
    ("grassland", "grassland grass grassy grazing meadow pasture prairie moor moorland heath moss"),
    ("plains", "plain steppe savanna savannah shrubland scrubland scrub brushland bush bushe dirt soil"),
    (BLANK, "blank empty unexplored none unknown"),
)
_TERRAIN_WORDS = {word: (rank, id) for rank, (id, names) in enumerate(_MEANINGS) for word in names.split()}
_COMPOUND_WORD = re.compile(r"(wood|forest|marsh|swamp|mire|moor|hill|peak|field)s?$|^(fen|marsh|swamp)")
# Words that name no stock terrain, each with the one that a new terrain of that name is based on.
_SIMILAR = {
    "beach": "plains",
    "coast": "plains",
    "shore": "plains",
    "valley": "grassland",
    "rock": "badlands",
}
_DENSE = {"heavy", "dense", "deep", "thick"}
_NEUTRAL_WORDS = (
    "flat other land lands open light sparse deciduous evergreen mixed broadleaf pine conifer coniferous "
    "poor varied rocky sandy cold coast coastal cactus hard clay snowcapped dormant extinct active high low "
    "rolling green yellow red base tile hex transition berg bergs beds cooled and with the of"
)
_QUALIFIERS = _DENSE | set(_NEUTRAL_WORDS.split())
_OPEN = ("plains", "grassland", "farmland", "desert", "badlands", "tundra")
ICY = " (icy)"


def best_match(source: SourceTerrain, table: Mapping[str, Terrain]) -> Terrain:
    """The best match in `table`, or a new terrain if the name says more than any of those does."""
    for terrain in table.values():
        if not source.match_words and source.name.casefold() in (terrain.id, terrain.name.casefold()):
            return terrain
    base, exact = _classify(source.match_words or source.name)
    if source.name.endswith(ICY) and base:
        if STOCK_TERRAINS[base].water:
            return _prefer_existing(replace(_new_terrain(f"Frozen {base}", "snow"), colour="#d5e6ec"), table)
        base = "snow" if base in _OPEN else base
    return table[base] if exact else custom_terrain(source, table)


def custom_terrain(source: SourceTerrain, table: Mapping[str, Terrain]) -> Terrain:
    """A custom terrain with the source's name, or the one in `table` that already has its id."""
    terrain = _new_terrain(source.name, _classify(source.match_words or source.name)[0])
    return _prefer_existing(replace(terrain, colour=source.colour or terrain.colour), table)


def is_terrain(name: str) -> bool:
    """Whether any word of the name is a terrain's."""
    return bool(look_up_words(name, _TERRAIN_WORDS))


def is_only_terrain(name: str) -> bool:
    """Whether the name says nothing but a terrain: "Rocky hills", but not "Tom Hill" or "Hill Fort"."""
    return is_terrain(name) and all(
        look_up(word, _TERRAIN_WORDS) or word in _QUALIFIERS or word == "or" for word in words(name)
    )


def terrains_named(text: str, table: Mapping[str, Terrain]) -> list[str]:
    """The ids of the terrains that a heading mentions, by their own names or by words that mean them."""
    by_name = {" ".join(words(name)): each.id for each in table.values() for name in (each.id, each.name)}
    names = sorted(filter(None, by_name), key=len, reverse=True)
    found = []
    for part in re.split(r"[,;/&+:()]| - |\b(?:and|or)\b", text, flags=re.IGNORECASE):
        phrase = f" {' '.join(words(part))} "
        own = next((name for name in names if f" {name} " in phrase or f" {name}s " in phrase), "")
        stock = _classify(part)[0] if is_terrain(part) else ""
        # "Wooded hills" holds the name of hills, and means something narrower.
        found.append(by_name[own] if own and not (stock != own and own in stock.split("-")) else stock)
    return [id for id in dict.fromkeys(found) if id and id != BLANK]


def is_open(source: SourceTerrain) -> bool:
    """Whether it is open terrain, which a wood or a hill on a higher layer may replace."""
    return _classify(source.match_words or source.name)[0] in (*_OPEN, "snow", BLANK, "")


def _classify(name: str) -> tuple[str, bool]:
    """The id of the stock terrain that a name suggests, and whether that accounts for all its words."""
    name_words = words(name)
    ranked = sorted(look_up_words(name, _TERRAIN_WORDS))
    rest = [
        word
        for word in name_words
        if not look_up(word, _TERRAIN_WORDS) and word not in _QUALIFIERS and len(word) > 1
    ]
    if not ranked:
        parts = (
            _TERRAIN_WORDS[match[1] or match[2]][1] for word in rest if (match := _COMPOUND_WORD.search(word))
        )
        near = (_SIMILAR[word] for word in name_words if word in _SIMILAR)
        default = "plains" if site_kind(name) else ""
        return next(parts, "") or next(near, default), False
    base, matched_ids = ranked[0][1], {id for _, id in ranked}
    if base == "hills" and matched_ids & {"forest", "jungle", "light-forest"}:
        base = "forested-hills"
    elif base == "forest" and _DENSE.intersection(name_words):
        base = "dense-forest"
    elif base == "forest" and {"light", "sparse"}.intersection(name_words):
        base = "light-forest"
    return base, all(map(site_kind, rest))


def _new_terrain(name: str, base: str) -> Terrain:
    like = STOCK_TERRAINS.get(base)
    slug = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name.casefold())))
    return Terrain(
        id=slug or f"terrain-{_hash(name):x}",
        name=name,
        like=base,
        colour=_colour(name, like),
        water=like.water if like else None,
    )


def _prefer_existing(terrain: Terrain, table: Mapping[str, Terrain]) -> Terrain:
    return table.get(terrain.id, terrain)


def _hash(name: str) -> int:
    return zlib.crc32(name.casefold().encode("utf-8", "replace"))


def _colour(name: str, like: Terrain | None) -> str:
    """A shade of the base terrain, or else a muted colour. A name always gives the same one."""
    shift = _hash(name) % 1000 / 1000
    hue, light, saturation = shift, 0.74, 0.26
    if like:
        hue, light, saturation = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(like.colour[1:])))
        hue, light = (hue + (shift - 0.5) * 0.07) % 1, light - 0.04
    return colour_code(colorsys.hls_to_rgb(hue, light, saturation))
