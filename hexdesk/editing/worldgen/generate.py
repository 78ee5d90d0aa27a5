"""Runs the steps of world generation, in order."""

from collections.abc import Callable

from msgspec.structs import replace

from hexdesk.editing.worldgen import regions
from hexdesk.editing.worldgen.names import NameGenerator
from hexdesk.editing.worldgen.noise_grid import Floats, NoiseGrid, top_share
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.editing.worldgen.realms import generate_realms
from hexdesk.editing.worldgen.rivers_and_cliffs import Drainage
from hexdesk.editing.worldgen.roads import with_roads
from hexdesk.editing.worldgen.sites import generate_sites, place_settlements
from hexdesk.editing.worldgen.terrain import GeneratedTerrain, generate_terrain
from hexdesk.editing.worldgen.varieties import paint_varieties
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.cartography import NEW_MAP_STYLE, MapLook
from hexdesk.model.map import Map
from hexdesk.rules.registry import with_own_copy

# Called with the share that is done and the current step. It may raise, to stop the work.
Progress = Callable[[float, str], None]


def generate(options: WorldOptions, progress: Progress = lambda share, step: None) -> Campaign:
    progress(0, "Raising the land")
    hex_map, generated = _new_terrain(options)
    name_generator = NameGenerator(options.seed)
    name = name_generator.world()
    progress(0.15, "Running the rivers")
    drainage = Drainage(generated, options.rivers)
    riverside = drainage.riverside
    _apply_river_moisture(generated, riverside)
    progress(0.35, "Founding towns")
    settlements = place_settlements(generated, riverside, options.people)
    sites = generate_sites(generated, riverside, settlements, name_generator)
    progress(0.42, "Naming the land")
    rivers = tuple(drainage.rivers(name_generator))
    realms = tuple(generate_realms(generated, settlements, sites, name_generator))
    hex_map = replace(
        generated.apply_to(hex_map),
        rivers=rivers,
        cliffs=tuple(drainage.cliffs()),
        sites=tuple(sites),
        regions=(
            *realms,
            *regions.generate_regions(generated, name_generator),
            *regions.generate_islands(generated, realms, name_generator),
        ),
        labels=(
            *regions.generate_sea_labels(generated, name_generator),
            *regions.generate_lake_labels(generated, name_generator),
        ),
        look=replace(hex_map.look, title=name, legend=True, scale_bar=True, compass=True),
    )
    hex_map = with_roads(
        hex_map, generated, settlements, lambda share: progress(0.5 + share / 2, "Laying roads")
    )
    return _campaign(options, name, hex_map)


def generate_terrain_only(options: WorldOptions) -> Campaign:
    """A campaign with only the terrain, which is quick enough to preview a large world."""
    hex_map, generated = _new_terrain(options)
    return _campaign(options, NameGenerator(options.seed).world(), generated.apply_to(hex_map))


def _new_terrain(options: WorldOptions) -> tuple[Map, GeneratedTerrain]:
    hex_map = Map.new(options.columns, options.rows, options.orientation, options.shifted)
    hex_map = replace(hex_map, look=MapLook(style=NEW_MAP_STYLE))
    generated = generate_terrain(NoiseGrid(hex_map.hex_rect, options.seed), options)
    paint_varieties(generated)
    return hex_map, generated


def _apply_river_moisture(generated: GeneratedTerrain, riverside: Floats) -> None:
    """Make dry terrain beside rivers greener, and turn the wettest flat land into swamp."""
    grid = generated.grid
    generated.paint((riverside > 0) & generated.mask_of("plains"), "grassland")
    generated.paint((riverside > 0) & generated.mask_of("desert"), "plains")
    wetness = (
        grid.blur(riverside + generated.water, 2)
        + 0.3 * generated.moisture
        + 0.35 * grid.noise("swamps", 12, 3)
    )
    flat = (
        (generated.relief < 0.05)
        & (generated.moisture > -0.2)
        & ~generated.water
        & ~generated.mask_of("snow", "tundra")
    )
    swamp = top_share(wetness, flat, 0.1)
    generated.paint(swamp & grid.beside(swamp), "swamp")


def _campaign(options: WorldOptions, name: str, hex_map: Map) -> Campaign:
    return with_own_copy(Campaign(name=name, rules=Rules(system=options.system), maps=(hex_map,)))
