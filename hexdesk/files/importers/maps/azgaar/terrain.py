"""Finds the cell that each hex stands for, and from that its terrain."""

import re
from collections.abc import Iterable

import numpy as np
from scipy.spatial import KDTree

from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft, SourceTerrain
from hexdesk.files.importers.maps.azgaar.frame import Frame
from hexdesk.files.importers.maps.azgaar.records import SEA_LEVEL, AzgaarFile, Biome, Floats, Ints
from hexdesk.files.progress import Progress
from hexdesk.grid import Hex, Point

# The words that each stock biome is matched by, and what it is on hills.
_BIOMES = {
    "marine": ("plains", "Hills"),  # on land only where the GM has raised the sea's floor
    "hot desert": ("desert", "Hills"),
    "cold desert": ("badlands", "Hills"),
    "savanna": ("plains", "Hills"),
    "grassland": ("grassland", "Hills"),
    "tropical seasonal forest": ("light forest", "Forested hills"),
    "temperate deciduous forest": ("forest", "Forested hills"),
    "tropical rainforest": ("jungle", "Forested hills"),
    "temperate rainforest": ("dense forest", "Forested hills"),
    "taiga": ("forest", "Forested hills"),
    "tundra": ("tundra", "Hills"),
    "glacier": ("snow", ""),
    "wetland": ("swamp", ""),
}
_SEA = SourceTerrain("Sea")
_ODD_LAKES = {"dry": "desert", "lava": "badlands"}
_BATCH = 200_000  # hexes
_WAVES = 12


def source_colour(colour: str) -> str:
    """A colour of the generator's, or "" for a hatching."""
    return colour.lower() if re.fullmatch("#[0-9a-fA-F]{6}", colour) else ""


def roughen(pixels: Floats, spacing: float) -> Floats:
    """Shifts points by smooth noise, so that a cell of many hexes does not have straight sides."""
    rng, shifted = np.random.default_rng(0), pixels.copy()
    coarse = pixels.astype(np.float32)
    for wavelength in (spacing * np.geomspace(0.25, 2, _WAVES)).tolist():
        heading, phase = rng.uniform(0, 2 * np.pi, 2).tolist()
        along = np.array([np.cos(heading), np.sin(heading)], np.float32)
        wave = np.sin(coarse @ along * (2 * np.pi / wavelength) + phase)
        shifted += np.outer(wave, along[::-1] * (-1, 1)) * (0.045 * (wavelength * spacing) ** 0.5)
    return shifted


class HexCells:
    """The cell of each hex."""

    def __init__(self, source: AzgaarFile, frame: Frame, options: ImportOptions, progress: Progress) -> None:
        self._frame, self._cells = frame, source.cells
        self._is_land = source.cells.height >= SEA_LEVEL
        self._land = np.flatnonzero(self._is_land)
        self._tree, self._land_tree = KDTree(source.cells.points), KDTree(source.cells.points[self._land])
        self._terrains, self._codes = _cell_terrains(source, options)
        centres, batches = frame.hex_centres(), []
        for start in range(0, len(centres), _BATCH):
            progress(start / len(centres))
            batches.append(self._sample(centres[start : start + _BATCH], source.spacing))
        self.array: Ints = np.concatenate(batches).reshape(frame.hex_rect.rows, frame.hex_rect.columns)
        self.raised = 0  # hexes turned from water to land

    def is_water(self, at: Hex) -> bool:
        return at in self._frame.hex_rect and not self._is_land[self._cell(at)]

    def is_lake(self, at: Hex) -> bool:
        return self.is_water(at) and self._terrains[self._codes[self._cell(at)]] != _SEA

    def is_on_land(self, pixel: Point) -> bool:
        return bool(self._is_land[self._tree.query(pixel)[1]])

    def land_cell(self, pixel: Point) -> int:
        """The nearest cell that is land."""
        return int(self._land[self._land_tree.query(pixel)[1]])

    def settle(self, at: Hex, cell: int) -> None:
        """Gives a hex to a cell of land, and joins it by land to that cell's middle."""
        hex_rect = self._frame.hex_rect
        self.make_land([at])
        self.array[hex_rect.cell(at)] = cell
        middle = self._frame.hex_at(self._cells.points[cell])
        if middle is not None and 1 < hex_rect.layout.distance(at, middle) <= 2 * self._frame.hexes_per_cell:
            self.make_land(hex_rect.line(at, middle))

    def make_land(self, hexes: Iterable[Hex]) -> None:
        hex_rect = self._frame.hex_rect
        for at in filter(self.is_water, hexes):
            x, y = self._frame.to_pixels(np.array(hex_rect.layout.centre(at))).tolist()
            self.array[hex_rect.cell(at)] = self.land_cell((x, y))
            self.raised += 1

    def paint(self, draft: MapDraft) -> None:
        codes = np.array([draft.terrain_code(terrain) for terrain in self._terrains], np.int32)
        draft.cells = codes[self._codes][self.array]

    def _cell(self, at: Hex) -> int:
        return int(self.array[self._frame.hex_rect.cell(at)])

    def _sample(self, centres: Floats, spacing: float) -> Ints:
        if self._frame.hexes_per_cell < 0.75:
            return self._vote(centres)
        if self._frame.hexes_per_cell > 2:
            centres = roughen(centres, spacing)
        return np.asarray(self._tree.query(centres)[1], np.int64)

    def _vote(self, centres: Floats) -> Ints:
        """For hexes of several cells: land or water by a vote of seven points, and then the terrain."""
        angles = np.arange(6) * np.pi / 3
        ring = np.column_stack([np.cos(angles), np.sin(angles)]) * self._frame.hex_pixels / 3
        samples = np.array([self._tree.query(centres + offset)[1] for offset in ((0, 0), *ring)], np.int64)
        land, codes = self._is_land[samples], self._codes[samples]
        votes = 8 * (land[:, None] == land).sum(1) + (codes[:, None] == codes).sum(1)
        chosen: Ints = samples[votes.argmax(0), np.arange(len(centres))]
        return chosen


def _cell_terrains(source: AzgaarFile, options: ImportOptions) -> tuple[list[SourceTerrain], Ints]:
    """The terrains of the world, and which of them each cell has."""
    cells = source.cells
    biomes = {biome.i: biome for biome in source.biomes}
    lakes = {each.i: each.subtype or each.group for each in source.features if each.type == "lake"}
    terrains: dict[SourceTerrain, int] = {}
    codes = []
    for height, biome, feature in np.column_stack([cells.height, cells.biome, cells.feature]).tolist():
        if height >= SEA_LEVEL:
            terrain = _land_terrain(biomes.get(biome) or Biome(i=biome), height, options)
        elif feature not in lakes:
            terrain = _SEA
        elif (kind := lakes[feature]) in _ODD_LAKES:
            terrain = SourceTerrain(f"{kind.capitalize()} lake", _ODD_LAKES[kind])
        else:
            terrain = SourceTerrain("Lake")
        codes.append(terrains.setdefault(terrain, len(terrains)))
    return list(terrains), np.array(codes, np.int64)


def _land_terrain(biome: Biome, height: int, options: ImportOptions) -> SourceTerrain:
    """No biome is hills or mountains, so those come from the height. The GM's own biomes stay on hills."""
    name = biome.name.strip()[:100] or f"Biome {biome.i}"
    words, on_hills = _BIOMES.get(name.casefold(), ("", ""))
    if height >= options.mountains_from:
        return SourceTerrain("Snowy peaks" if words == "snow" else "Mountains")
    if height >= options.hills_from and on_hills:
        return SourceTerrain(on_hills)
    return SourceTerrain(name, words, source_colour(biome.color))
